/* Xoodoo[12] on two Boolean shares, with first-order masking.
 *
 * The shares move between two buffers in the stack frame: the linear steps take each share in turn from
 * EAST to WEST, and chi and rho-east take each column back. Both shares pass through the same registers,
 * which is safe only because of shares.h. */
#include "../common/asm.h"
#include "shares.h"

#define STATE     a0
#define RANDOM    s0
#define CONSTANTS s1
#define CONSTANT  s2
#define CALLEE_SAVED RANDOM, CONSTANTS, CONSTANT, s3, s4, s5, s6, s7, s8, s9
#define PLANE_A   a1, a2, a3, a4
#define PLANE_B   a5, a6, a7, t5
#define PLANE_C   t6, s3, s4, s5
#define EFFECTS   s6, s7, s8, s9

/* A buffer has two shares of twelve words, and each share of each buffer has a seed of its own. */
#define EAST 0
#define WEST 1
#define BUFFER_BYTES 96
#define GENERATOR_AT 96

.macro get to, buffer, number, plane, x
    load_share \to, (BUFFER_BYTES*\buffer+48*\number+16*\plane+4*((\x)%4)), (2*\buffer+\number)
.endm

.macro put from, buffer, number, plane, x
    store_share \from, (BUFFER_BYTES*\buffer+48*\number+16*\plane+4*((\x)%4)), (2*\buffer+\number)
.endm

/* Marsaglia's xorshift32. It stands in for a true generator, and is fit only for tests. */
.macro next_random
    slli    t4, RANDOM, 13
    xor     RANDOM, RANDOM, t4
    srli    t4, RANDOM, 17
    xor     RANDOM, RANDOM, t4
    slli    t4, RANDOM, 5
    xor     RANDOM, RANDOM, t4
.endm

/* A word is safe to overwrite only under another seed than that of its last store. */
.macro reseed buffer
#ifdef USE_SEEDS
    .irp    number, 0, 1
    next_random
    sec.csrrw zero, (2*\buffer+\number), RANDOM
    .endr
#endif
.endm

.macro rotate_left to, from, bits
    share   slli, t2, \from, \bits
    share   srli, t3, \from, (32-\bits)
    share   or, \to, t2, t3
.endm

.macro get_plane number, plane, x0, x1, x2, x3
    get     \x0, EAST, \number, \plane, 0
    get     \x1, EAST, \number, \plane, 1
    get     \x2, EAST, \number, \plane, 2
    get     \x3, EAST, \number, \plane, 3
.endm

/* What theta adds to the next column, from the parity of this one. */
.macro effect to, a, b, c
    share   xor, t0, \a, \b
    share   xor, t1, t0, \c
    rotate_left t0, t1, 5
    rotate_left t4, t1, 14
    share   xor, \to, t0, t4
.endm

/* The rest of theta, rho-west and iota on a column. */
.macro put_column number, x, effect, a, b, c
    share   xor, t0, \a, \effect
    .if \number == 0 && \x == 0
    share   xor, t1, t0, CONSTANT
    put     t1, WEST, \number, 0, \x
    .else
    put     t0, WEST, \number, 0, \x
    .endif
    share   xor, t0, \b, \effect
    put     t0, WEST, \number, 1, (\x+1)
    share   xor, t0, \c, \effect
    rotate_left t1, t0, 11
    put     t1, WEST, \number, 2, \x
.endm

.macro linear number, a0, a1, a2, a3, b0, b1, b2, b3, c0, c1, c2, c3, e0, e1, e2, e3
    get_plane \number, 0, \a0, \a1, \a2, \a3
    get_plane \number, 1, \b0, \b1, \b2, \b3
    get_plane \number, 2, \c0, \c1, \c2, \c3
    effect  \e1, \a0, \b0, \c0
    effect  \e2, \a1, \b1, \c1
    effect  \e3, \a2, \b2, \c2
    effect  \e0, \a3, \b3, \c3
    put_column \number, 0, \e0, \a0, \b0, \c0
    put_column \number, 1, \e1, \a1, \b1, \c1
    put_column \number, 2, \e2, \a2, \b2, \c2
    put_column \number, 3, \e3, \a3, \b3, \c3
.endm

/* to = a ^ (b & c0) ^ (b & c1). The share a covers the sum, so c never appears unmasked. */
.macro add_products to, a, b, c0, c1
    share   and, t1, \b, \c0
    share   xor, t2, \a, t1
    share   and, t1, \b, \c1
    share   xor, \to, t2, t1
.endm

/* to = a ^ (~b & c): a domain-oriented AND in which a's shares take the place of fresh randomness.
 * The step can be undone, so shares that were uniform stay so. */
.macro toffoli to0, to1, a0, a1, b0, b1, c0, c1
    share   xori, t0, \b0, -1
    add_products \to0, \a0, t0, \c0, \c1
    add_products \to1, \a1, \b1, \c0, \c1
.endm

.macro get_column number, x, a, b, c
    get     \a, WEST, \number, 0, \x
    get     \b, WEST, \number, 1, \x
    get     \c, WEST, \number, 2, \x
.endm

.macro rho_east number, x, a, b, c
    put     \a, EAST, \number, 0, \x
    rotate_left t0, \b, 1
    put     t0, EAST, \number, 1, \x
    rotate_left t0, \c, 8
    put     t0, EAST, \number, 2, (\x+2)
.endm

/* From a, b and c to d, e and f. On three bits, chi may use its own outputs as it goes. */
.macro chi x, a0, a1, b0, b1, c0, c1, d0, d1, e0, e1, f0, f1
    get_column 0, \x, \a0, \b0, \c0
    get_column 1, \x, \a1, \b1, \c1
    toffoli \d0, \d1, \a0, \a1, \b0, \b1, \c0, \c1
    toffoli \e0, \e1, \b0, \b1, \c0, \c1, \d0, \d1
    toffoli \f0, \f1, \c0, \c1, \d0, \d1, \e0, \e1
    rho_east 0, \x, \d0, \e0, \f0
    rho_east 1, \x, \d1, \e1, \f1
.endm

#define WORDS 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11

/* void masked_xoodoo12(masked_state *state) */
function masked_xoodoo12
    enter   ZERO_AT+4, CALLEE_SAVED
    /* The generator would never leave zero. */
    lw      t0, GENERATOR_AT(STATE)
    share   ori, RANDOM, t0, 1

    /* Each word gets a fresh mask on the way in. Ordinary loads keep to one register for each share. */
    reseed  EAST
    .irp    word, WORDS
    next_random
    lw      a1, 4*\word(STATE)
    share   xor, t0, a1, RANDOM
    put     t0, EAST, 0, (\word/4), \word
    lw      a2, 48+4*\word(STATE)
    share   xor, t0, a2, RANDOM
    put     t0, EAST, 1, (\word/4), \word
    .endr

    la      CONSTANTS, round_constants
    lhu     CONSTANT, 0(CONSTANTS)
.Lround:
    reseed  WEST
    linear  0, PLANE_A, PLANE_B, PLANE_C, EFFECTS
    linear  1, PLANE_A, PLANE_B, PLANE_C, EFFECTS
    reseed  EAST
    .irp    x, 0, 1, 2, 3
    chi     \x, PLANE_A, PLANE_B, PLANE_C
    .endr
    addi    CONSTANTS, CONSTANTS, 2
    lhu     CONSTANT, 0(CONSTANTS)
    beqz    CONSTANT, 1f
    j       .Lround
1:
    .irp    number, 0, 1
    .irp    word, WORDS
    get     t0, EAST, \number, (\word/4), \word
    sw      t0, 48*\number+4*\word(STATE)
    .endr
    .endr
    sw      RANDOM, GENERATOR_AT(STATE)

    /* The caller's ordinary instructions must find no share to overwrite. */
    .irp    register, t0, t1, t2, t3, t4, PLANE_A, PLANE_B, PLANE_C, EFFECTS
    share   andi, \register, zero, 0
    .endr
    leave   ZERO_AT+4, CALLEE_SAVED
    ret
end_function masked_xoodoo12

    .section .rodata.round_constants, "a", @progbits
    .balign 2
round_constants:
    .2byte  0x058, 0x038, 0x3c0, 0x0d0, 0x120, 0x014, 0x060, 0x02c, 0x380, 0x0f0, 0x1a0, 0x012, 0
