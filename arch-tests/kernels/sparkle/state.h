/* SPARKLE-384 as C sees it. The state is the words x0, y0, x1, y1, ..., x5, y5. */
#ifndef SPARKLE_STATE_H
#define SPARKLE_STATE_H

#include "../common/pinned.h"
#include "../common/words.h"
#include "registers.h"

enum { STATE_WORDS = 12 };

#ifdef IN_C

void sparkle384(uint32_t s[STATE_WORDS], uint32_t steps);

ALWAYS_INLINE void permute_slim(uint32_t s[STATE_WORDS]) { sparkle384(s, 7); }

ALWAYS_INLINE void permute_big(uint32_t s[STATE_WORDS]) { sparkle384(s, 11); }

#else

#ifdef USE_ISE
#define SCRATCH REGISTER_NAME(SPARE_X), REGISTER_NAME(SPARE_Y)
#else
#define SCRATCH                                                                           \
  REGISTER_NAME(SPARE_X), REGISTER_NAME(SPARE_Y), REGISTER_NAME(TEMP), REGISTER_NAME(C0), \
      REGISTER_NAME(C1), REGISTER_NAME(C2), REGISTER_NAME(C3), REGISTER_NAME(C4),         \
      REGISTER_NAME(C5)
#endif

#define RUN_STEPS(s, calls)                                                                     \
  do {                                                                                          \
    PINNED(x0, X0, s[0]); PINNED(y0, Y0, s[1]); PINNED(x1, X1, s[2]);  PINNED(y1, Y1, s[3]);    \
    PINNED(x2, X2, s[4]); PINNED(y2, Y2, s[5]); PINNED(x3, X3, s[6]);  PINNED(y3, Y3, s[7]);    \
    PINNED(x4, X4, s[8]); PINNED(y4, Y4, s[9]); PINNED(x5, X5, s[10]); PINNED(y5, Y5, s[11]);   \
    __asm__(calls                                                                               \
            : "+r"(x0), "+r"(y0), "+r"(x1), "+r"(y1), "+r"(x2), "+r"(y2), "+r"(x3), "+r"(y3),   \
              "+r"(x4), "+r"(y4), "+r"(x5), "+r"(y5)                                            \
            :                                                                                   \
            : "t0", SCRATCH);                                                                   \
    s[0] = x0; s[1] = y0; s[2] = x1; s[3] = y1; s[4]  = x2; s[5]  = y2;                         \
    s[6] = x3; s[7] = y3; s[8] = x4; s[9] = y4; s[10] = x5; s[11] = y5;                         \
  } while (0)

ALWAYS_INLINE void permute_slim(uint32_t s[STATE_WORDS]) {
  RUN_STEPS(s, "jal t0, sparkle_first_7_steps");
}

ALWAYS_INLINE void permute_big(uint32_t s[STATE_WORDS]) {
  RUN_STEPS(s, "jal t0, sparkle_first_7_steps\n\tjal t0, sparkle_last_4_steps");
}

#endif

/* The big permutation on a state in memory. */
void sparkle384_11(uint32_t s[STATE_WORDS]);

#endif
