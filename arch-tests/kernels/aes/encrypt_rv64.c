/* AES-128 encryption with Zkne on RV64, unrolled. */
#include "../common/words.h"
#include "aes128.h"
#include "isecheck_ise.h"

void aes128_encrypt(uint32_t out[AES_WORDS], const uint32_t in[AES_WORDS],
                    const uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  const aes_half *keys = (const aes_half *)round_keys;
  uint64_t low = load_pair(in) ^ keys[0], high = load_pair(in + 2) ^ keys[1];
  UNROLLED
  for (int round = 1; round < 10; round++) {
    const uint64_t next_low = isecheck_aes64esm(low, high) ^ keys[2 * round];
    high = isecheck_aes64esm(high, low) ^ keys[2 * round + 1];
    low = next_low;
  }
  store_pair(out, isecheck_aes64es(low, high) ^ keys[20]);
  store_pair(out + 2, isecheck_aes64es(high, low) ^ keys[21]);
}
