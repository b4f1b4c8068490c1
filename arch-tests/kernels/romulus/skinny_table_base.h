/* The functions of skinny.h for the table-based implementation without an ISE. */
#ifndef SKINNY_TABLE_BASE_H
#define SKINNY_TABLE_BASE_H

typedef struct {
  /* Both with the round constants. */
  uint32_t tk3[80];
  uint32_t tk23[80];
} skinny;

extern const uint32_t skinny_constants[80];

/* Each writes the sum of a schedule and that of one more tweakey array. */
void skinny_add_tk2(uint32_t sum[80], const uint32_t schedule[80], const uint32_t tk2[4]);
void skinny_add_tk3(uint32_t sum[80], const uint32_t schedule[80], const uint32_t tk3[4]);
void skinny_rounds(uint32_t block[4], uint64_t tk1, const uint32_t schedule[80]);
/* With the whole tweakey schedule. */
void skinny_encrypt(uint32_t block[4], uint64_t tk1, const uint32_t tk2[4], const uint32_t tk3[4]);

ALWAYS_INLINE void skinny_set_key(skinny *cipher, const uint8_t *key) {
  uint32_t rows[4];
  load_words(rows, key, 4);
  skinny_add_tk3(cipher->tk3, skinny_constants, rows);
}

ALWAYS_INLINE void skinny_set_tweak(skinny *cipher, const uint32_t tweak[4]) {
  skinny_add_tk2(cipher->tk23, cipher->tk3, tweak);
}

ALWAYS_INLINE void skinny_run(skinny *cipher, uint32_t block[4], uint64_t tk1) {
  skinny_rounds(block, tk1, cipher->tk23);
}

ALWAYS_INLINE void skinny_run_once(skinny *cipher, uint32_t block[4], uint64_t tk1,
                                   const uint32_t tweak[4]) {
  skinny_set_tweak(cipher, tweak);
  skinny_run(cipher, block, tk1);
}

#endif
