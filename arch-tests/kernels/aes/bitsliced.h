/* AES-128 on two blocks, with no table. Plane i has bit i of each byte: that of row r and column c
 * of block b is its bit 8r + 2c + b.
 *
 * The rounds leave out ShiftRows (the fixslicing of Adomnicai and Peyrin). After n of them, the byte
 * below another in its column lies n columns to the right, and MixColumns and the round keys follow
 * that. The keys also hold the constant of the S-box, which passes through MixColumns unchanged. */
#ifndef AES_BITSLICED_H
#define AES_BITSLICED_H

#define SBOX_CONSTANT 0x63

/* In each row, the bits of the first n columns. */
#define FIRST_COLUMNS(n) (((1 << (2 * (n))) - 1) * 0x01010101)

/* ShiftRows, done n times, first exchanges these columns with the next but one. For an odd n, it then
 * exchanges neighbours in rows 1 and 3. */
#define FAR_COLUMNS_1 0x0c0f0300
#define FAR_COLUMNS_2 0x0f000f00
#define FAR_COLUMNS_3 0x030f0c00
#define NEAR_COLUMNS  0x33003300

#endif
