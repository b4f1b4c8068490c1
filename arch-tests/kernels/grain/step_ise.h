/* 32 clocks of Grain with its ISE, in 47 instructions. Part of generator.S. */

#define STREAM_SAVED s0

.macro add_terms sum, instruction, high, low
    \instruction U, \high, \low
    xor     \sum, \sum, U
.endm

.macro step y, l0, l1, l2, l3, n0, n1, n2, n3
    tap     V, \n3, \n2, 31
    output_products \y, \l0, \l1, \l2, \l3, \n0, \n1
    add_terms \y, grain.hln0, \l1, \l0
    add_terms \y, grain.hnn0, \n1, \n0
    add_terms \y, grain.hnn1, \n2, \n1
    add_terms \y, grain.hnn2, \n3, \n2

    grain.gnn0 G, \n1, \n0
    add_terms G, grain.gnn1, \n2, \n1
    add_terms G, grain.gnn2, \n3, \n2
    add_product G, \n1, \n0, 3, \n3, \n2, 3         /* b3 b67 */
    add_product G, \n1, \n0, 27, \n2, \n1, 27       /* b27 b59 */
    add_product G, \n2, \n1, 29, \n3, \n2, 1        /* b61 b65 */
    xor     \n0, G, \l0

    grain.fln0 \l0, \l1, \l0
    add_terms \l0, grain.fln2, \l3, \l2
    add_tap \l0, \l2, \l1, 6                        /* s38 */
.endm

/* Nothing but the state passes from one step to the next. */
.macro start_stream n0, n1, n2, n3
.endm

.macro lone_step operands:vararg
    step    \operands
.endm

.macro even_step operands:vararg
    step    \operands
.endm

.macro odd_step operands:vararg
    step    \operands
.endm
