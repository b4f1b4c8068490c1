/* The four sigma functions, by Zknh or by shifts. */
#ifndef KERNELS_SHA2_SIGMA_H
#define KERNELS_SHA2_SIGMA_H

#include "../common/words.h"

#ifndef USE_ISE

ALWAYS_INLINE word turn(word x, int amount) { return x >> amount | x << (BITS / 8 - amount); }

#if BITS == 256
#define sum0(x) (turn(x, 2) ^ turn(x, 13) ^ turn(x, 22))
#define sum1(x) (turn(x, 6) ^ turn(x, 11) ^ turn(x, 25))
#define sig0(x) (turn(x, 7) ^ turn(x, 18) ^ (x) >> 3)
#define sig1(x) (turn(x, 17) ^ turn(x, 19) ^ (x) >> 10)
#else
#define sum0(x) (turn(x, 28) ^ turn(x, 34) ^ turn(x, 39))
#define sum1(x) (turn(x, 14) ^ turn(x, 18) ^ turn(x, 41))
#define sig0(x) (turn(x, 1) ^ turn(x, 8) ^ (x) >> 7)
#define sig1(x) (turn(x, 19) ^ turn(x, 61) ^ (x) >> 6)
#endif

#else

#include "isecheck_ise.h"

#if BITS == 256
/* RV64 keeps a 32-bit value sign-extended, so a signed operand needs no conversion. */
#define sum0(x) ((word)isecheck_sha256sum0((int32_t)(x)))
#define sum1(x) ((word)isecheck_sha256sum1((int32_t)(x)))
#define sig0(x) ((word)isecheck_sha256sig0((int32_t)(x)))
#define sig1(x) ((word)isecheck_sha256sig1((int32_t)(x)))
#elif __riscv_xlen == 64
#define sum0 isecheck_sha512sum0
#define sum1 isecheck_sha512sum1
#define sig0 isecheck_sha512sig0
#define sig1 isecheck_sha512sig1
#else
#define BY_HALVES(high, low, x) ((word)high((x) >> 32, x) << 32 | low(x, (x) >> 32))
#define sum0(x) BY_HALVES(isecheck_sha512sum0r, isecheck_sha512sum0r, x)
#define sum1(x) BY_HALVES(isecheck_sha512sum1r, isecheck_sha512sum1r, x)
#define sig0(x) BY_HALVES(isecheck_sha512sig0h, isecheck_sha512sig0l, x)
#define sig1(x) BY_HALVES(isecheck_sha512sig1h, isecheck_sha512sig1l, x)
#endif

#endif
#endif
