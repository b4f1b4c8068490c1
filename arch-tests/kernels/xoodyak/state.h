/* Xoodoo as C sees it. The state is the lanes of plane A, then those of B and of C. */
#ifndef XOODYAK_STATE_H
#define XOODYAK_STATE_H

#include "../common/pinned.h"
#include "../common/words.h"
#include "registers.h"

enum { STATE_WORDS = 12 };

/* The permutation on a state in memory. */
void xoodoo12(uint32_t s[STATE_WORDS]);

#ifdef IN_C

ALWAYS_INLINE void permute(uint32_t s[STATE_WORDS]) { xoodoo12(s); }

#else

#ifdef USE_ISE
#define SCRATCH REGISTER_NAME(TEMP), REGISTER_NAME(EFFECT0)
#elif defined PLAIN
#define SCRATCH \
  REGISTER_NAME(TEMP), REGISTER_NAME(EFFECT0), REGISTER_NAME(ROTATED), REGISTER_NAME(PARITY)
#else
#define SCRATCH REGISTER_NAME(TEMP), REGISTER_NAME(EFFECT0), REGISTER_NAME(ROTATED)
#endif

ALWAYS_INLINE void permute(uint32_t s[STATE_WORDS]) {
  PINNED(a0, A0, s[0]); PINNED(a1, A1, s[1]); PINNED(a2, A2, s[2]);  PINNED(a3, A3, s[3]);
  PINNED(b0, B0, s[4]); PINNED(b1, B1, s[5]); PINNED(b2, B2, s[6]);  PINNED(b3, B3, s[7]);
  PINNED(c0, C0, s[8]); PINNED(c1, C1, s[9]); PINNED(c2, C2, s[10]); PINNED(c3, C3, s[11]);
  __asm__("jal t0, xoodoo_rounds"
          : "+r"(a0), "+r"(a1), "+r"(a2), "+r"(a3), "+r"(b0), "+r"(b1), "+r"(b2), "+r"(b3),
            "+r"(c0), "+r"(c1), "+r"(c2), "+r"(c3)
          :
          : "t0", SCRATCH);
  s[0] = a0; s[1] = a1; s[2]  = a2; s[3]  = a3;
  s[4] = b0; s[5] = b1; s[6]  = b2; s[7]  = b3;
  s[8] = c0; s[9] = c1; s[10] = c2; s[11] = c3;
}

#endif
#endif
