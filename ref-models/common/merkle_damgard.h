/* The padding and chaining that SHA-2 and SM3 have in common. */
#ifndef REF_MERKLE_DAMGARD_H
#define REF_MERKLE_DAMGARD_H

#include <stddef.h>
#include <stdint.h>

/* out and chain may be the same buffer. */
typedef void compression(uint8_t *out, const uint8_t *chain, const uint8_t *block);

/* Takes chain from the initial value to the digest. A block has 64 or 128 bytes, and the last
 * eighth of the last one holds the length. */
void merkle_damgard(uint8_t *chain, compression *compress, size_t block_bytes, const uint8_t *message,
                    size_t message_bytes);

#endif
