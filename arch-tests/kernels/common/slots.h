/* RV64 assembly in which a register is a number, its slot, so that limbs can be indexed.
 * `r.add SUM+1, SUM+1, CARRY` is `add` on the registers in those slots.
 *
 * Slots 0 to 7 are a0..a7, and 8 to 14 are t0..t6. From 15 on come s0..s11 and ra, which a frame saves. */
#ifndef KERNELS_SLOTS_H
#define KERNELS_SLOTS_H

#include "asm.h"
#include "isecheck_ise.h"

#define ZERO        (-1)
#define FIRST_SAVED 15
#define SAVED_SLOTS 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27

.macro register_number symbol, slot
    .if (\slot) == ZERO
    .set    \symbol, 0
    .elseif (\slot) < 8
    .set    \symbol, (\slot) + 10
    .elseif (\slot) < 11
    .set    \symbol, (\slot) - 3
    .elseif (\slot) < 15
    .set    \symbol, (\slot) + 17
    .elseif (\slot) < 17
    .set    \symbol, (\slot) - 7
    .elseif (\slot) < 27
    .set    \symbol, (\slot) + 1
    .elseif (\slot) == 27
    .set    \symbol, 1
    .else
    .error  "no register is left for this slot"
    .endif
.endm

/* Only the alternate macro syntax can turn an expression into the digits of a register's name. */
.macro on_slots form, mnemonic, rest, first, second=ZERO, third=ZERO, fourth=ZERO
    register_number .Lfirst, \first
    register_number .Lsecond, \second
    register_number .Lthird, \third
    register_number .Lfourth, \fourth
    .altmacro
    spell   \form, \mnemonic, \rest, %.Lfirst, %.Lsecond, %.Lthird, %.Lfourth
.endm

.macro spell form_, mnemonic_, rest_, n1_, n2_, n3_, n4_
    .noaltmacro
    .ifc \form_, ri
    \mnemonic_ x\n1_, \rest_
    .endif
    .ifc \form_, rm
    \mnemonic_ x\n1_, .Limmediate(\rest_)
    .endif
    .ifc \form_, rri
    \mnemonic_ x\n1_, x\n2_, \rest_
    .endif
    .ifc \form_, rrr
    \mnemonic_ x\n1_, x\n2_, x\n3_
    .endif
    .ifc \form_, rrri
    \mnemonic_ x\n1_, x\n2_, x\n3_, \rest_
    .endif
    .ifc \form_, rrrr
    \mnemonic_ x\n1_, x\n2_, x\n3_, x\n4_
    .endif
.endm

.irp name, add, sub, and, or, xor, sltu, mul, mulhu
.macro r.\name rd, rs1, rs2
    on_slots rrr, \name, 0, \rd, \rs1, \rs2
.endm
.endr

.irp name, addi, andi, slli, srli, srai
.macro r.\name rd, rs1, immediate
    .set    .Limmediate, \immediate
    on_slots rri, \name, .Limmediate, \rd, \rs1
.endm
.endr

.irp name, maddlu, maddhu, cadd, madd51lu, madd51hu, madd57lu, madd57hu
.macro r.\name rd, rs1, rs2, rs3
    on_slots rrrr, \name, 0, \rd, \rs1, \rs2, \rs3
.endm
.endr

.macro r.sraiadd rd, rs1, rs2, immediate
    on_slots rrri, sraiadd, \immediate, \rd, \rs1, \rs2
.endm

.macro r.li rd, immediate
    .set    .Limmediate, \immediate
    on_slots ri, li, .Limmediate, \rd
.endm

/* These two take the index of a 64-bit word, and the name of the register that points to word 0. */
.irp name, ld, sd
.macro r.\name slot, index, base
    .set    .Limmediate, 8 * (\index)
    on_slots rm, \name, \base, \slot
.endm
.endr

.macro load_limbs first, count, base
    .irp limb, 0, 1, 2, 3, 4, 5, 6, 7, 8
    .if \limb < \count
    r.ld    \first+\limb, \limb, \base
    .endif
    .endr
.endm

.macro each_saved op
    .irp slot, SAVED_SLOTS
    .if \slot < .Lslots
    r.\op   \slot, .Llocals+\slot-FIRST_SAVED, sp
    .endif
    .endr
.endm

/* Starts a function that uses the slots below `slots`, and `locals` words from 0(sp) on. */
.macro begin name, slots=FIRST_SAVED, locals=0
    function \name
    .set    .Lslots, \slots
    .set    .Llocals, \locals
    .set    .Lframe, 8 * (.Llocals + .Lslots - FIRST_SAVED + 1) & -16
    .if .Lframe
    addi    sp, sp, -.Lframe
    .endif
    each_saved sd
.endm

.macro finish name
    each_saved ld
    .if .Lframe
    addi    sp, sp, .Lframe
    .endif
    ret
    end_function \name
.endm

#endif
