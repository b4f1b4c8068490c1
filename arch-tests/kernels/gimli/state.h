/* Gimli as C sees it. The state is the words of row X, then those of Y and of Z. */
#ifndef GIMLI_STATE_H
#define GIMLI_STATE_H

#include "../common/pinned.h"
#include "../common/words.h"
#include "registers.h"

enum { STATE_WORDS = 12 };

/* The permutation on a state in memory. */
void gimli(uint32_t s[STATE_WORDS]);

ALWAYS_INLINE void permute(uint32_t s[STATE_WORDS]) {
#ifdef IN_C
  gimli(s);
#else
  PINNED(x0, X0, s[0]); PINNED(x1, X1, s[1]); PINNED(x2, X2, s[2]);  PINNED(x3, X3, s[3]);
  PINNED(y0, Y0, s[4]); PINNED(y1, Y1, s[5]); PINNED(y2, Y2, s[6]);  PINNED(y3, Y3, s[7]);
  PINNED(z0, Z0, s[8]); PINNED(z1, Z1, s[9]); PINNED(z2, Z2, s[10]); PINNED(z3, Z3, s[11]);
  __asm__("jal t0, gimli_rounds"
          : "+r"(x0), "+r"(x1), "+r"(x2), "+r"(x3), "+r"(y0), "+r"(y1), "+r"(y2), "+r"(y3),
            "+r"(z0), "+r"(z1), "+r"(z2), "+r"(z3)
          :
          : "t0", REGISTER_NAME(TEMP), REGISTER_NAME(TURNED_X), REGISTER_NAME(TURNED_Y),
            REGISTER_NAME(CONSTANT));
  s[0] = x0; s[1] = x1; s[2]  = x2; s[3]  = x3;
  s[4] = y0; s[5] = y1; s[6]  = y2; s[7]  = y3;
  s[8] = z0; s[9] = z1; s[10] = z2; s[11] = z3;
#endif
}

#endif
