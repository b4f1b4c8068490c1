/* Shows what a folder's api.h says, as the sizes of symbols. Each is one more, since none may be 0. */
#include "api.h"

#ifdef CRYPTO_KEYBYTES
char isecheck_CRYPTO_KEYBYTES[(CRYPTO_KEYBYTES) + 1] = {1};
#endif
#ifdef CRYPTO_NSECBYTES
char isecheck_CRYPTO_NSECBYTES[(CRYPTO_NSECBYTES) + 1] = {1};
#endif
#ifdef CRYPTO_NPUBBYTES
char isecheck_CRYPTO_NPUBBYTES[(CRYPTO_NPUBBYTES) + 1] = {1};
#endif
#ifdef CRYPTO_ABYTES
char isecheck_CRYPTO_ABYTES[(CRYPTO_ABYTES) + 1] = {1};
#endif
#ifdef CRYPTO_BYTES
char isecheck_CRYPTO_BYTES[(CRYPTO_BYTES) + 1] = {1};
#endif
