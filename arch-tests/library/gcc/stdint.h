/* gcc may leave this header to a C library. The types are those that Clang has, so that both
 * compilers take the same sources: gcc's own 32-bit type is a long. */
#ifndef ISECHECK_STDINT_H
#define ISECHECK_STDINT_H

#define ISECHECK_INTEGERS(bits, type)                                         \
  typedef signed type int##bits##_t, int_least##bits##_t, int_fast##bits##_t; \
  typedef unsigned type uint##bits##_t, uint_least##bits##_t, uint_fast##bits##_t

ISECHECK_INTEGERS(8, char);
ISECHECK_INTEGERS(16, short);
ISECHECK_INTEGERS(32, int);
#if __riscv_xlen == 64
ISECHECK_INTEGERS(64, long);
#define INT64_C(n)  n##L
#define UINT64_C(n) n##UL
#else
ISECHECK_INTEGERS(64, long long);
#define INT64_C(n)  n##LL
#define UINT64_C(n) n##ULL
#endif

typedef __INTPTR_TYPE__ intptr_t;
typedef __UINTPTR_TYPE__ uintptr_t;
typedef int64_t intmax_t;
typedef uint64_t uintmax_t;

#define INT8_C(n)    n
#define INT16_C(n)   n
#define INT32_C(n)   n
#define INTMAX_C(n)  INT64_C(n)
#define UINT8_C(n)   n
#define UINT16_C(n)  n
#define UINT32_C(n)  n##U
#define UINTMAX_C(n) UINT64_C(n)

#define INT8_MAX    127
#define INT16_MAX   32767
#define INT32_MAX   2147483647
#define INT64_MAX   INT64_C(9223372036854775807)
#define INTMAX_MAX  INT64_MAX
#define INTPTR_MAX  __INTPTR_MAX__
#define PTRDIFF_MAX __PTRDIFF_MAX__
#define INT8_MIN    (-INT8_MAX - 1)
#define INT16_MIN   (-INT16_MAX - 1)
#define INT32_MIN   (-INT32_MAX - 1)
#define INT64_MIN   (-INT64_MAX - 1)
#define INTMAX_MIN  INT64_MIN
#define INTPTR_MIN  (-INTPTR_MAX - 1)
#define PTRDIFF_MIN (-PTRDIFF_MAX - 1)
#define UINT8_MAX   255
#define UINT16_MAX  65535
#define UINT32_MAX  4294967295U
#define UINT64_MAX  UINT64_C(18446744073709551615)
#define UINTMAX_MAX UINT64_MAX
#define UINTPTR_MAX __UINTPTR_MAX__
#define SIZE_MAX    __SIZE_MAX__

#endif
