/* Put one of these before a loop, for either compiler. */
#ifndef KERNELS_LOOPS_H
#define KERNELS_LOOPS_H

#ifdef __clang__
#define ROLLED   _Pragma("clang loop unroll(disable)")
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define ROLLED   _Pragma("GCC unroll 1")
#define UNROLLED _Pragma("GCC unroll 64")
#endif

#endif
