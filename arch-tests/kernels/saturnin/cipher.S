/* Saturnin in the form of saturnin.h, two super-rounds to a turn of the loop. */
#include "../common/asm.h"
#include "../common/rotate.h"
#include "saturnin.h"

#define X0 a1
#define X1 a5
#define X2 a6
#define X3 a7
#define Y0 t0
#define Y1 t1
#define Y2 t2
#define Y3 t3
#define STATE X0, X1, X2, X3, Y0, Y1, Y2, Y3

#define KEY        a2
#define CONSTANTS  a3
#define END        a4
#define TEMP       t4
#define SPARE      t5
#define SWAPPED    t6
#define TURNED_KEY s0, s1, s2, s3, s4, s5, s6, s7
#define SLICE      s8
#define SHEET      s9
#define CALLEE_SAVED TURNED_KEY, SLICE, SHEET

.macro add_term op, to, left, right
    \op     TEMP, \left, \right
    xor     \to, \to, TEMP
.endm

/* Both S-boxes, but for the order of their outputs. */
.macro s_box a, b, c, d
    add_term and, \a, \b, \c
    add_term or,  \b, \a, \d
    add_term or,  \d, \b, \c
    add_term and, \c, \b, \d
    add_term or,  \b, \a, \c
    add_term or,  \a, \b, \d
.endm

/* TEMP ^ SPARE = `from`, with each group of `width` bits rotated left. */
.macro rotate_groups from, mask, width, amount
    and     TEMP, \from, \mask
    xor     SPARE, \from, TEMP
    srli    TEMP, TEMP, \width - \amount
    slli    SPARE, SPARE, \amount
.endm

/* to ^= from, shifted by one place in a slice or a sheet, or not at all. */
.macro add_shifted kind, to, from
    .ifc \kind, even
    xor     \to, \to, \from
    .else
    .ifc \kind, slices
    rotate_groups \from, SLICE, 4, 1
    .else
    rotate_groups \from, SHEET, 16, 4
    .endif
    xor     \to, \to, TEMP
    xor     \to, \to, SPARE
    .endif
.endm

/* Rows 0 and 2 get rows 1 and 3. */
.macro add_y_to_x kind, x0, x1, x2, x3, y0, y1, y2, y3
    add_shifted \kind, \x0, \y0
    add_shifted \kind, \x1, \y1
    add_shifted \kind, \x2, \y2
    add_shifted \kind, \x3, \y3
.endm

.macro add_swapped kind, to, from
    rotate_left SWAPPED, \from, 16, TEMP
    add_shifted \kind, \to, SWAPPED
.endm

/* Rows 1 and 3 get rows 2 and 0. */
.macro add_x_to_y kind, x0, x1, x2, x3, y0, y1, y2, y3
    add_swapped \kind, \y0, \x0
    add_swapped \kind, \y1, \x1
    add_swapped \kind, \y2, \x2
    add_swapped \kind, \y3, \x3
.endm

/* The S-boxes and the LFSR steps of the matrix reorder the words. Renaming does that: the results
 * are in x3, x0, x1, x2 and y1, y0, y2, y3. */
.macro round kind, x0, x1, x2, x3, y0, y1, y2, y3
    s_box   \x0, \x1, \x2, \x3
    s_box   \y0, \y1, \y2, \y3
    add_y_to_x \kind, \x1, \x2, \x3, \x0, \y3, \y1, \y0, \y2
    xor     \y3, \y3, \y1
    add_x_to_y \kind, \x1, \x2, \x3, \x0, \y1, \y0, \y2, \y3
    xor     \x1, \x1, \x2
    xor     \x2, \x2, \x3
    add_y_to_x \kind, \x3, \x0, \x1, \x2, \y1, \y0, \y2, \y3
    add_x_to_y \kind, \x3, \x0, \x1, \x2, \y1, \y0, \y2, \y3
.endm

/* Two words at a time, so that no load is used in the next cycle. */
.macro add_key offset, first, second, rest:vararg
    each_word lw, \offset, KEY, TEMP, SPARE
    xor     \first, \first, TEMP
    xor     \second, \second, SPARE
    .ifnb \rest
    add_key (\offset + 8), \rest
    .endif
.endm

.macro add_turned_key words:vararg
    .set    .Lword, 0
    .irp    word, \words
    xor_nth \word, \word, .Lword, TURNED_KEY
    .set    .Lword, .Lword + 1
    .endr
.endm

function saturnin_encrypt
    enter   0, CALLEE_SAVED
    slli    END, END, 2
    add     END, END, CONSTANTS
    mv      TEMP, a1
    each_word lw, 0, TEMP, STATE
    each_word lw, 0, KEY, TURNED_KEY
    add_turned_key STATE
    li      SWAPPED, KEY_MASK
    .irp    word, TURNED_KEY
    rotate_groups \word, SWAPPED, 16, 11
    or      \word, TEMP, SPARE
    .endr
    li      SLICE, SLICE_MASK
    li      SHEET, SHEET_MASK

    .balign 4
1:  round   even,   X0, X1, X2, X3, Y0, Y1, Y2, Y3
    round   slices, X3, X0, X1, X2, Y1, Y0, Y2, Y3
    lw      SWAPPED, 0(CONSTANTS)
    add_turned_key X2, X3, X0, X1, Y0, Y1, Y2, Y3
    xor     X2, X2, SWAPPED
    round   even,   X2, X3, X0, X1, Y0, Y1, Y2, Y3
    round   sheets, X1, X2, X3, X0, Y1, Y0, Y2, Y3
    lw      SWAPPED, 4(CONSTANTS)
    add_key 0, STATE
    xor     X0, X0, SWAPPED
    addi    CONSTANTS, CONSTANTS, 8
    bne     CONSTANTS, END, 1b

    each_word sw, 0, a0, STATE
    leave   0, CALLEE_SAVED
    ret
end_function saturnin_encrypt
