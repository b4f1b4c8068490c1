/* The Cyclist mode over Xoodoo[12], from Daemen, Hoffert, Mella, Peeters, Van Assche and Van Keer,
 * "Xoodyak, a lightweight cryptographic scheme": the calls that the NIST AEAD and hash make. */
#ifndef REF_CYCLIST_H
#define REF_CYCLIST_H

#include <stddef.h>

#include "aead.h"
#include "xoodoo.h"

typedef struct {
    enum { CYCLIST_HASH, CYCLIST_KEYED } mode;
    enum { CYCLIST_UP, CYCLIST_DOWN } phase;
    size_t absorb_rate, squeeze_rate;
    uint8_t state[XOODOO_STATE_BYTES];
} cyclist;

cyclist cyclist_start_hash(void);

/* With no counter. The key and its identifier have at most 43 bytes together. */
cyclist cyclist_start_keyed(const uint8_t *key, size_t key_bytes, const uint8_t *id,
                            size_t id_bytes);

void cyclist_absorb(cyclist *c, const uint8_t *data, size_t bytes);

/* Encrypt or Decrypt, from call->in to call->out. Keyed mode only. */
void cyclist_crypt(cyclist *c, const aead_call *call);

void cyclist_squeeze(cyclist *c, uint8_t *out, size_t bytes);

#endif
