/* What SUPERCOP gives a submission: the entry points, and its sizes under other names. */
#ifndef ISECHECK_SUPERCOP_H
#define ISECHECK_SUPERCOP_H

#include "crypto_api.h"

#define crypto_aead_KEYBYTES  CRYPTO_KEYBYTES
#define crypto_aead_NSECBYTES CRYPTO_NSECBYTES
#define crypto_aead_NPUBBYTES CRYPTO_NPUBBYTES
#define crypto_aead_ABYTES    CRYPTO_ABYTES
#define crypto_hash_BYTES     CRYPTO_BYTES

#endif
