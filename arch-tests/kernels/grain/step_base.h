/* 32 clocks of Grain without its ISE. Part of generator.S.
 *
 * A tap costs three instructions, and tap n + 32 of one step is tap n of the next. In a stream of
 * steps, register `kN` therefore carries a tap whose number is N modulo 32. Where the value waits
 * for two steps, two registers take turns. */

#define STREAM_SAVED s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11

/* A tap that an earlier step has left in its register, unless this step stands alone. */
.macro recall to, high, low, bit
    .if .Lalone
    tap     \to, \high, \low, \bit
    .endif
.endm

.macro add_scaled_tap sum, factor, high, low, bit
    tap     U, \high, \low, \bit
    xor_and U, \sum, \sum, U, \factor
.endm

.macro step k4, k13, k29, k18, k24, k25, k27, k56, k59, y, l0, l1, l2, l3, n0, n1, n2, n3
    xor     G, \n0, \n3
    add_tap G, \n1, \n0, 26
    add_product G, \n2, \n1, 8, \n2, \n1, 16        /* b40 b48 */
    recall  \k56, \n2, \n1, 24
    xor     G, G, \k56
    recall  \k29, \n2, \n1, 29
    add_scaled_tap G, \k29, \n3, \n2, 1             /* b61 b65 */
    recall  \k13, \n1, \n0, 13
    add_scaled_tap G, \k13, \n1, \n0, 11            /* b11 b13 */
    recall  \k18, \n1, \n0, 18
    add_scaled_tap G, \k18, \n1, \n0, 17            /* b17 b18 */
    recall  \k24, \n1, \n0, 24
    recall  \k25, \n1, \n0, 25
    and     V, \k24, \k25
    add_scaled_tap G, V, \n1, \n0, 22               /* b22 b24 b25 */
    recall  \k27, \n1, \n0, 27
    recall  \k59, \n2, \n1, 27
    xor_and U, G, G, \k27, \k59                     /* b27 b59 */
    tap     \k27, \n3, \n2, 27
    xor     G, G, \k27                              /* b91 */
    and     U, \n0, \n2
    and     V, \n1, \n3
    add_tap G, V, U, 3                              /* b3 b67 */
    tap     \k18, \n3, \n2, 18
    tap     V, \n3, \n2, 14
    and     V, V, \k18
    add_scaled_tap G, V, \n3, \n2, 6                /* b70 b78 b82 */
    tap     V, \n3, \n2, 31
    tap     \k24, \n3, \n2, 24
    and     \y, V, \k24
    tap     \k29, \n3, \n2, 29
    and     \y, \y, \k29
    add_scaled_tap G, \y, \n3, \n2, 28              /* b88 b92 b93 b95 */

    output_products \y, \l0, \l1, \l2, \l3, \n0, \n1
    add_product \y, \l1, \l0, 13, \l1, \l0, 20      /* s13 s20 */
    add_tap \y, \n1, \n0, 2
    add_tap \y, \n1, \n0, 15
    recall  \k4, \n2, \n1, 4
    xor     \y, \y, \k4                             /* b36 */
    tap     \k13, \n2, \n1, 13
    xor     \y, \y, \k13                            /* b45 */
    xor     \y, \y, \n2
    add_tap \y, \n3, \n2, 9                         /* b73 */
    tap     \k25, \n3, \n2, 25
    xor     \y, \y, \k25                            /* b89 */

    tap     \k4, \n3, \n2, 4
    add_scaled_tap G, \k4, \n3, \n2, 20             /* b68 b84 */
    xor     \n0, G, \l0

    add_tap \l0, \l1, \l0, 7
    xor     U, \l1, \l2
    xor     V, \l2, \l3
    add_tap \l0, V, U, 6                            /* s38 + s70 */
    add_tap \l0, \l3, \l2, 17                       /* s81 */
    xor     \l0, \l0, \l3
.endm

/* Loads the carried taps for an even step. */
.macro start_stream n0, n1, n2, n3
    tap     s1, \n2, \n1, 4
    tap     s2, \n1, \n0, 13
    tap     s3, \n2, \n1, 29
    tap     s4, \n1, \n0, 18
    tap     s5, \n1, \n0, 24
    tap     s6, \n1, \n0, 25
    tap     s7, \n1, \n0, 27
    tap     s8, \n2, \n1, 18
    tap     s9, \n2, \n1, 24
    tap     s10, \n2, \n1, 25
    tap     s11, \n2, \n1, 27
    .set    .Lalone, 0
.endm

.macro even_step operands:vararg
    step    s1, s2, s3, s4, s5, s6, s7, s9, s11, \operands
.endm

.macro odd_step operands:vararg
    step    s1, s2, s3, s8, s9, s10, s11, s5, s7, \operands
.endm

/* Alone, a step has at most two of these taps at a time, and saves no register. */
.macro lone_step operands:vararg
    .set    .Lalone, 1
    step    a2, a2, a2, a2, a2, V, a2, a2, V, \operands
.endm
