/* The ring of ML-KEM or of ML-DSA, for C and for the assembler. */
#ifndef KERNELS_NTT_RING_H
#define KERNELS_NTT_RING_H

#ifdef ML_KEM
#define Q           3329
#define ROOT        17
#define LAYERS      7
#define LANE_BITS   16
#define NAMED(name) mlkem_##name
#else
#define Q           8380417
#define ROOT        1753
#define LAYERS      8
#define LANE_BITS   32
#define NAMED(name) mldsa_##name
#endif

/* The inverse of 2^LAYERS, which divides Q - 1. */
#define SCALE (Q - ((Q - 1) >> LAYERS))

#endif
