/* The memory map. rtl/rocket/sim/memory.h has the same one. Any other address faults. */
OUTPUT_ARCH(riscv)
ENTRY(_start)

MEMORY {
  program (rwx) : ORIGIN = 0x40000000, LENGTH = 112M
}

/* The stack has the 16 MiB between the program and the input. */
isecheck_stack_top  = 0x48000000;
isecheck_input_size = 0x48000000;
isecheck_input      = 0x48000040;

/* There is no __global_pointer$, so the linker leaves gp to the program. */
SECTIONS {
  .text   : { KEEP(*(.isecheck.entry)) *(.text .text.*) } > program
  .rodata : ALIGN(64) { *(.srodata .srodata.* .rodata .rodata.*) } > program
  .data   : ALIGN(64) { *(.sdata .sdata.* .data .data.*) } > program
  .bss    : ALIGN(64) { *(.sbss .sbss.* .bss .bss.* COMMON) } > program
  /DISCARD/ : { *(.eh_frame .comment) }
}
