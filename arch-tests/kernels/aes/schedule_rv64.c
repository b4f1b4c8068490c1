/* The key schedule of AES-128 on RV64, with Zkne or with Zknd. */
#include "aes128.h"
#include "isecheck_ise.h"

#define STEP(number)                                                                       \
  keys[2 * number + 2] = low = isecheck_aes64ks2(isecheck_aes64ks1i(high, number), low);   \
  keys[2 * number + 3] = high = isecheck_aes64ks2(low, high);

void aes128_expand_key(uint32_t round_keys[AES_ROUND_KEY_WORDS]) {
  aes_half *keys = (aes_half *)round_keys;
  uint64_t low = keys[0], high = keys[1];
  STEP(0) STEP(1) STEP(2) STEP(3) STEP(4) STEP(5) STEP(6) STEP(7) STEP(8) STEP(9)
}
