/* What SUPERCOP gives a submission: the entry points, and its sizes under other names. */
#ifndef ISECHECK_SUPERCOP_H
#define ISECHECK_SUPERCOP_H

#include "crypto_api.h"

/* A source may use these without api.h. A folder's other primitive has only the sizes that api.h gives. */
#ifdef ISECHECK_CRYPTO_KEYBYTES
#define crypto_aead_KEYBYTES  ISECHECK_CRYPTO_KEYBYTES
#define crypto_aead_NSECBYTES ISECHECK_CRYPTO_NSECBYTES
#define crypto_aead_NPUBBYTES ISECHECK_CRYPTO_NPUBBYTES
#define crypto_aead_ABYTES    ISECHECK_CRYPTO_ABYTES
#else
#define crypto_aead_KEYBYTES  CRYPTO_KEYBYTES
#define crypto_aead_NSECBYTES CRYPTO_NSECBYTES
#define crypto_aead_NPUBBYTES CRYPTO_NPUBBYTES
#define crypto_aead_ABYTES    CRYPTO_ABYTES
#endif

#ifdef ISECHECK_CRYPTO_BYTES
#define crypto_hash_BYTES ISECHECK_CRYPTO_BYTES
#else
#define crypto_hash_BYTES CRYPTO_BYTES
#endif

#endif
