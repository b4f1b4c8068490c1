#ifndef ISECHECK_INTTYPES_H
#define ISECHECK_INTTYPES_H

#include <stdint.h>

/* They only have to compile, since output is discarded. */
#define PRId32 "d"
#define PRId64 "lld"
#define PRIu8  "u"
#define PRIu16 "u"
#define PRIu32 "u"
#define PRIu64 "llu"
#define PRIx8  "x"
#define PRIx16 "x"
#define PRIx32 "x"
#define PRIx64 "llx"
#define PRIX32 "X"
#define PRIX64 "llX"

#endif
