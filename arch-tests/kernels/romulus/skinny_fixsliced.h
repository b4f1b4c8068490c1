/* The functions of skinny.h for both fix-sliced implementations. */
#ifndef SKINNY_FIXSLICED_H
#define SKINNY_FIXSLICED_H

typedef struct {
  uint32_t key[4];
  /* TK1 repeats after 16 rounds, and is zero in every other one. */
  uint32_t tk1[8][4];
  /* With the round constants. */
  uint32_t tk23[40][4];
} skinny;

void skinny_tweakey1(uint32_t schedule[8][4], uint64_t tk1);
void skinny_tweakey23(uint32_t schedule[40][4], const uint32_t tk2[4], const uint32_t tk3[4]);
void skinny_rounds(uint32_t block[4], const uint32_t *tk1, const uint32_t *tk23);

ALWAYS_INLINE void skinny_set_key(skinny *cipher, const uint8_t *key) {
  load_words(cipher->key, key, 4);
}

ALWAYS_INLINE void skinny_set_tweak(skinny *cipher, const uint32_t tweak[4]) {
  skinny_tweakey23(cipher->tk23, tweak, cipher->key);
}

ALWAYS_INLINE void skinny_run(skinny *cipher, uint32_t block[4], uint64_t tk1) {
  skinny_tweakey1(cipher->tk1, tk1);
  skinny_rounds(block, (const uint32_t *)cipher->tk1, (const uint32_t *)cipher->tk23);
}

ALWAYS_INLINE void skinny_run_once(skinny *cipher, uint32_t block[4], uint64_t tk1,
                                   const uint32_t tweak[4]) {
  skinny_set_tweak(cipher, tweak);
  skinny_run(cipher, block, tk1);
}

#endif
