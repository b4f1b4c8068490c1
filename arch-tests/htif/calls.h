/* Comes before every source. Another simulator ignores the hint `slti x0, ARGUMENT, CALL`, so this
 * makes it a write to the CSR numbered CALL. No core has those, and calls.c serves the trap. */
#ifdef __ASSEMBLER__
.macro slti rd, rs, number
  .ifc \rd, x0
    .insn i 0x73, 1, x0, \rs, \number
  .else
    .insn i 0x13, 2, \rd, \rs, \number
  .endif
.endm
#else
__asm__(
  ".macro slti rd, rs, number\n"
  "  .ifc \\rd, x0\n"
  "    .insn i 0x73, 1, x0, \\rs, \\number\n"
  "  .else\n"
  "    .insn i 0x13, 2, \\rd, \\rs, \\number\n"
  "  .endif\n"
  ".endm\n"
);
#endif
