/* Where the rounds of Ascon-p keep the state. LO and HI are the halves of a 64-bit lane, except
 * with Zbkb alone. Then they are its even and its odd bits, so that a rotation is two of 32 bits. */
#ifndef ASCON_REGISTERS_H
#define ASCON_REGISTERS_H

#define X0_LO a1
#define X0_HI a6
#define X1_LO a2
#define X1_HI a7
#define X2_LO a3
#define X2_HI t4
#define X3_LO a4
#define X3_HI t5
#define X4_LO a5
#define X4_HI t6

/* Scratch. */
#define Y2_LO t1
#define Y2_HI t2
#define TEMP  t3

#endif
