/* `tap_using` gives the 32 bits from `bit` on of the pair high:low. It may change `scratch`. */
#ifndef KERNELS_GRAIN_TAP_H
#define KERNELS_GRAIN_TAP_H

#if defined(USE_ISE) || defined(USE_ATOMIC)
#include "isecheck_ise.h"
#endif

.macro tap_using scratch, to, high, low, bit
#if defined(USE_ISE)
    grain.extr \to, \high, \low, \bit
#elif defined(USE_ATOMIC)
    crisax.rotorimd \to, \low, \high, \bit
#else
    .if \bit == 16
    srli    \scratch, \low, 16
    pack    \to, \scratch, \high
    .else
    slli    \scratch, \high, 32 - \bit
    srli    \to, \low, \bit
    or      \to, \to, \scratch
    .endif
#endif
.endm

#endif
