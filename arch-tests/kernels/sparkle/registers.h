/* Where the steps of SPARKLE-384 keep the state: six branches (x, y). */
#ifndef SPARKLE_REGISTERS_H
#define SPARKLE_REGISTERS_H

#define X0 a1
#define Y0 a2
#define X1 a3
#define Y1 a4
#define X2 a5
#define Y2 a6
#define X3 a7
#define Y3 t1
#define X4 t2
#define Y4 t3
#define X5 t4
#define Y5 t5

/* Scratch: a seventh branch. */
#define SPARE_X t6
#define SPARE_Y s0

/* More scratch, without the ISE: a temporary, and the constants of the six Alzette boxes. */
#define TEMP s1
#define C0   s2
#define C1   s3
#define C2   s4
#define C3   s5
#define C4   s6
#define C5   s7

#endif
