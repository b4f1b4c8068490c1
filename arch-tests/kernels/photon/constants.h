/* The constants of PHOTON-256's AddConstant, for the assembler. */
#ifndef KERNELS_PHOTON_CONSTANTS_H
#define KERNELS_PHOTON_CONSTANTS_H

#define ROUND_CONSTANTS 1, 3, 7, 14, 13, 11, 6, 12, 9, 2, 5, 10
#define ROW_CONSTANTS   0x8cef7310 /* nibble i is that of row i */

#endif
