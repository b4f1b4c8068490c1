/* Spongent-pi[160] with Zbkb and Zbkx: 54 instructions a round. */
#include "../common/asm.h"
#include "spongent.h"

#define STATE       a1, a2, a3, a4, a5
#define SBOX_LOW    t2                  /* entries 0 to 7 */
#define SBOX_HIGH   t3
#define EIGHTS      t4
#define COUNTERS    t5
#define END         t6
#define UNROLL      8

/* xperm4 gives zero for an index above 7, so each half of the table answers for its own inputs. */
.macro substitute word
    xor     t0, \word, EIGHTS
    xperm4  \word, SBOX_LOW, \word
    xperm4  t0, SBOX_HIGH, t0
    or      \word, \word, t0
.endm

/* Moves the 80 even bits to the bottom of the state and the odd ones to the top. */
.macro unshuffle
    .irp    word, STATE
    unzip   \word, \word
    .endr
    srli    t0, a1, 16
    srli    t1, a2, 16
    srli    a6, a3, 16
    srli    a7, a4, 16
    pack    a1, a1, a2
    pack    a2, a3, a4
    pack    a3, a5, t0
    pack    a4, t1, a6
    srli    a5, a5, 16
    pack    a5, a7, a5
.endm

.macro round offset
    lw      t0, \offset(COUNTERS)
    lw      t1, \offset + 4(COUNTERS)
    xor     a1, a1, t0
    xor     a5, a5, t1
    .irp    word, STATE
    substitute \word
    .endr
    /* Bit j goes to 40 j modulo 159, which is j / 4: two halvings. */
    unshuffle
    unshuffle
.endm

function spongent160
    each_word lw, 0, a0, STATE
    li      SBOX_LOW, 0xf4120bde
    li      SBOX_HIGH, 0x63c958a7
    li      EIGHTS, 0x88888888
    la      COUNTERS, spongent_counters
    addi    END, COUNTERS, 8 * ROUNDS
    .balign 4
1:  .set    .Loffset, 0
    .rept   UNROLL
    round   .Loffset
    .set    .Loffset, .Loffset + 8
    .endr
    addi    COUNTERS, COUNTERS, 8 * UNROLL
    bne     COUNTERS, END, 1b
    each_word sw, 0, a0, STATE
    ret
end_function spongent160

.macro counter_words counter, mirrored
    .word   \counter, \mirrored << 24
.endm

    .section .rodata.spongent_counters, "a", @progbits
    .balign 4
spongent_counters:
    each_round counter_words
