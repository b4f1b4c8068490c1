/* Where the rounds of Xoodoo keep the state: the planes A, B and C, of four lanes each. */
#ifndef XOODYAK_REGISTERS_H
#define XOODYAK_REGISTERS_H

#define A0 a1
#define A1 a2
#define A2 a3
#define A3 a4
#define B0 a6
#define B1 a7
#define B2 t1
#define B3 t2
#define C0 t3
#define C1 t4
#define C2 t5
#define C3 t6

/* Scratch. The ISE has no use for ROTATED, and only plain.S has one for PARITY. */
#define TEMP    a5
#define EFFECT0 s0
#define ROTATED s1
#define PARITY  s2

#endif
