/* Where the rounds of Gimli keep the state: the rows X, Y and Z, of four words each. */
#ifndef GIMLI_REGISTERS_H
#define GIMLI_REGISTERS_H

#define X0 a1
#define X1 a2
#define X2 a3
#define X3 a4
#define Y0 a6
#define Y1 a7
#define Y2 t1
#define Y3 t2
#define Z0 t3
#define Z1 t4
#define Z2 t5
#define Z3 t6

/* Scratch. */
#define TEMP     a5
#define TURNED_X s0
#define TURNED_Y s1
#define CONSTANT s2

#endif
