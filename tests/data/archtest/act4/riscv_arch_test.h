/* The few macros of riscv-arch-test 4 that exported tests use, reduced to printing the signature. */
#include "isecheck.h"

#define POINTER_MARK 0x123

#define RVTEST_BEGIN    .globl main; main: li x2, POINTER_MARK
#define RVTEST_CODE_END addi a0, x2, -POINTER_MARK; tail isecheck_exit
#define LI(register, value) li register, value

/* Like the real one, it spoils its two helpers before it reads the result. */
#define RVTEST_SIGUPD(pointer, link, temporary, result, place, text) \
        lla link, place; lla temporary, text; slti x0, result, ISECHECK_PUT_XLEN

#define RVTEST_DATA_BEGIN .data
#define RVTEST_DATA_END
#define RVTEST_SIG_SETUP
