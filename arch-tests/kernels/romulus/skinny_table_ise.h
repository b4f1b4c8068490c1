/* The functions of skinny.h for the romulus-tb ISE. */
#ifndef SKINNY_TABLE_ISE_H
#define SKINNY_TABLE_ISE_H

typedef struct {
  uint32_t key[4];
  /* With the round constants. */
  uint32_t tk23[80];
} skinny;

void skinny_tweakey23(uint32_t schedule[80], const uint32_t tk2[4], const uint32_t tk3[4]);
void skinny_rounds(uint32_t block[4], uint64_t tk1, const uint32_t schedule[80]);
/* With the whole tweakey schedule on the fly. */
void skinny_encrypt(uint32_t block[4], uint64_t tk1, const uint32_t tk2[4], const uint32_t tk3[4]);

ALWAYS_INLINE void skinny_set_key(skinny *cipher, const uint8_t *key) {
  load_words(cipher->key, key, 4);
}

ALWAYS_INLINE void skinny_set_tweak(skinny *cipher, const uint32_t tweak[4]) {
  skinny_tweakey23(cipher->tk23, tweak, cipher->key);
}

ALWAYS_INLINE void skinny_run(skinny *cipher, uint32_t block[4], uint64_t tk1) {
  skinny_rounds(block, tk1, cipher->tk23);
}

ALWAYS_INLINE void skinny_run_once(skinny *cipher, uint32_t block[4], uint64_t tk1,
                                   const uint32_t tweak[4]) {
  skinny_encrypt(block, tk1, tweak, cipher->key);
}

#endif
