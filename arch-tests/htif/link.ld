/* A bare program in the memory of Chipyard's default systems and of Spike. */
OUTPUT_ARCH(riscv)
ENTRY(_start)

PHDRS {
  code    PT_LOAD FLAGS(5);
  data    PT_LOAD FLAGS(6);
  zeros   PT_LOAD FLAGS(6);
  input   PT_LOAD FLAGS(6);
}

SECTIONS {
  . = 0x80000000;
  .text   : { KEEP(*(.htif.entry)) *(.text .text.*) } :code
  .htif   : ALIGN(64) { KEEP(*(.htif)) } :data
  .rodata : ALIGN(64) { *(.srodata .srodata.* .rodata .rodata.*) }
  .data   : ALIGN(64) { *(.sdata .sdata.* .data .data.*) }

  /* Loading is slow in a simulator, so the stacks and the buffers of isecheck's driver are in no segment. */
  .noinit (NOLOAD) : ALIGN(64) {
    *(.noinit) *-core_main.c.o(.bss.arena)
    . = ALIGN(64) + 1M;
    htif_stack_top = .;
  } :NONE

  .bss : ALIGN(64) { *(.sbss .sbss.* .bss .bss.* COMMON) } :zeros

  /* isecheck puts a run's input in the place of this segment: its size, a limit of cycles, its bytes. */
  .input (DEFINED(isecheck_input_address) ? isecheck_input_address : ALIGN(64)) : {
    isecheck_input_size = .;
    QUAD(0)
    isecheck_input = . + 56;
  } :input

  /DISCARD/ : { *(.eh_frame .comment) }
}
