/* The four T-tables of AES, worked out by the assembler. Entry x of table r is the column that
 * MixColumns makes of S(x) in row r. */

/* symbol = symbol * 2, in GF(256) */
.macro double symbol
    .set    \symbol, (\symbol << 1) ^ ((\symbol >> 7) * 0x11b)
.endm

/* symbol = symbol * factor */
.macro multiply symbol, factor
    .set    .Lproduct, 0
    .irp    bit, 7, 6, 5, 4, 3, 2, 1, 0
    double  .Lproduct
    .set    .Lproduct, .Lproduct ^ (((\factor >> \bit) & 1) * \symbol)
    .endr
    .set    \symbol, .Lproduct
.endm

/* .Lsbox = S(x): the inverse, which is x^254, and then the affine map. */
.macro substitute x
    .set    .Linverse, \x
    .rept   6
    multiply .Linverse, .Linverse
    multiply .Linverse, \x
    .endr
    multiply .Linverse, .Linverse
    .set    .Lsbox, 0x63
    .irp    turn, 0, 1, 2, 3, 4
    .set    .Lsbox, .Lsbox ^ (((.Linverse * 0x101) >> (8 - \turn)) & 0xff)
    .endr
.endm

.macro entries x
    substitute \x
    .set    .Ltwice, .Lsbox
    double  .Ltwice
    .set    .Lcolumn, (.Lsbox * 0x01010100) ^ (.Ltwice * 0x01000001)
    .irp    row, 0, 1, 2, 3
    .subsection \row
    .word   ((.Lcolumn << (8 * \row)) | (.Lcolumn >> (32 - 8 * \row))) & 0xffffffff
    .endr
.endm

    .section .rodata.aes_tables, "a", @progbits
    .globl  aes_tables
    .balign 4
aes_tables:
    .set    .Lx, 0
    .rept   256
    entries .Lx
    .set    .Lx, .Lx + 1
    .endr
