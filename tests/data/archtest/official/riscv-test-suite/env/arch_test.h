/* With the tests beside it, a checkout in the layout of riscv-arch-test 3, small enough to ship. */
#define RVTEST_CASE(number, conditions, label)

.macro SIGNATURE_OF operation
RVMODEL_BOOT
        li    a0, 0x01020300
        li    a1, 0x00010302
        \operation a2, a0, a1
        sw    a2, begin_signature, t0
RVMODEL_HALT
        .data
RVMODEL_DATA_BEGIN
        .4byte 0xdeadbeef
RVMODEL_DATA_END
.endm
