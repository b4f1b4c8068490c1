/* One table-based block from nothing. The state fills the registers, so the schedule goes first. */
#include "skinny.h"

void skinny_encrypt(uint32_t block[4], uint64_t tk1, const uint32_t tk2[4], const uint32_t tk3[4]) {
  skinny cipher;
  skinny_add_tk3(cipher.tk3, skinny_constants, tk3);
  skinny_run_once(&cipher, block, tk1, tk2);
}
