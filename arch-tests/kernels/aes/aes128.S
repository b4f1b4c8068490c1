/* AES-128, unrolled, with Zkne or with T-tables. The two differ only in how they add a column:
 * `mixed_column` and `plain_column` add row i of xi to `to`, with and without MixColumns. */
#include "../common/asm.h"
#include "../common/rotate.h"

#define EVEN a3, a4, a5, a6
#define ODD  t0, t1, t2, t3

#ifdef USE_ISE

.macro load_tables
.endm

.macro each_row instruction, to, x0, x1, x2, x3
    \instruction \to, \to, \x0, 0
    \instruction \to, \to, \x1, 1
    \instruction \to, \to, \x2, 2
    \instruction \to, \to, \x3, 3
.endm

.macro mixed_column operands:vararg
    each_row aes32esmi, \operands
.endm

.macro plain_column operands:vararg
    each_row aes32esi, \operands
.endm

#else

#define TABLES  a7
#define ENTRIES a1, t4, t5, t6

/* From their middle, the offset of a load reaches all four tables. */
.macro load_tables
    la      TABLES, aes_tables + 2048
.endm

.macro addresses x0, x1, x2, x3
    slli    a1, \x0, 2
    srli    t4, \x1, 8 - 2
    srli    t5, \x2, 16 - 2
    srli    t6, \x3, 24 - 2
    .irp    entry, ENTRIES
    andi    \entry, \entry, 0xff << 2
    add     \entry, \entry, TABLES
    .endr
.endm

.macro mixed_column to, x0, x1, x2, x3
    addresses \x0, \x1, \x2, \x3
    .set    .Ltable, -2048
    .irp    entry, ENTRIES
    lw      \entry, .Ltable(\entry)
    .set    .Ltable, .Ltable + 1024
    .endr
    .irp    entry, ENTRIES
    xor     \to, \to, \entry
    .endr
.endm

/* Byte 0 of an entry of the third table is the plain S-box. A word loads a cycle sooner than a
 * byte, and packh ignores the rest of it. PLAIN does without Zbkb. */
.macro plain_column to, x0, x1, x2, x3
    addresses \x0, \x1, \x2, \x3
#ifdef PLAIN
    .irp    entry, ENTRIES
    lbu     \entry, 0(\entry)
    .endr
    xor     \to, \to, a1
    slli    t4, t4, 8
    slli    t5, t5, 16
    slli    t6, t6, 24
    .irp    entry, t4, t5, t6
    xor     \to, \to, \entry
    .endr
#else
    .irp    entry, ENTRIES
    lw      \entry, 0(\entry)
    .endr
    packh   a1, a1, t4
    packh   t5, t5, t6
    pack    a1, a1, t5
    xor     \to, \to, a1
#endif
.endm

#endif

.macro round column, number, x0, x1, x2, x3, y0, y1, y2, y3
    each_word lw, 16 * \number, a2, \y0, \y1, \y2, \y3
    \column \y0, \x0, \x1, \x2, \x3
    \column \y1, \x1, \x2, \x3, \x0
    \column \y2, \x2, \x3, \x0, \x1
    \column \y3, \x3, \x0, \x1, \x2
.endm

function aes128_encrypt
    load_tables
    each_word lw, 0, a1, EVEN
    each_word lw, 0, a2, ODD
    xor     a3, a3, t0
    xor     a4, a4, t1
    xor     a5, a5, t2
    xor     a6, a6, t3
    .irp    number, 1, 3, 5, 7
    round   mixed_column, \number, EVEN, ODD
    round   mixed_column, (\number + 1), ODD, EVEN
    .endr
    round   mixed_column, 9, EVEN, ODD
    round   plain_column, 10, ODD, EVEN
    each_word sw, 0, a0, EVEN
    ret
end_function aes128_encrypt

function aes128_expand_key
    load_tables
    each_word lw, 0, a0, EVEN
    .set    .Lround_key, 0
    .irp    constant, 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36
    xori    a3, a3, \constant
#ifdef PLAIN
    rotate_left t0, a6, 24, t1
#else
    rori    t0, a6, 8
#endif
    plain_column a3, t0, t0, t0, t0
    xor     a4, a4, a3
    xor     a5, a5, a4
    xor     a6, a6, a5
    .set    .Lround_key, .Lround_key + 16
    each_word sw, .Lround_key, a0, EVEN
    .endr
    ret
end_function aes128_expand_key
