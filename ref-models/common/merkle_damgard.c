#include "merkle_damgard.h"

#include <string.h>

#include "bytes.h"

void merkle_damgard(uint8_t *chain, compression *compress, size_t block_bytes, const uint8_t *message,
                    size_t message_bytes) {
    uint8_t block[128];
    size_t at = 0, used;
    while ((used = read_block(block, block_bytes, message, message_bytes, at, 0x80)) == block_bytes) {
        compress(chain, chain, block);
        at += block_bytes;
    }
    if (used >= block_bytes - block_bytes / 8) {
        compress(chain, chain, block);
        memset(block, 0, block_bytes);
    }
    store64_be(block + block_bytes - 8, 8 * (uint64_t)message_bytes);
    compress(chain, chain, block);
}
