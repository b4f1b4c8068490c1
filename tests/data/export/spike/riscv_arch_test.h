/* The few macros of riscv-arch-test 4 that exported tests use, for a signature that Spike writes out. */
#include "model_test.h"

#if __riscv_xlen == 64
#define STORE sd
#else
#define STORE sw
#endif

#define RVTEST_BEGIN        .globl main; main: lla x2, begin_signature
#define RVTEST_CODE_END     RVMODEL_HALT
#define LI(register, value) li register, value

#define RVTEST_SIGUPD(pointer, link, temporary, result, place, text) \
        STORE result, 0(pointer); addi pointer, pointer, __riscv_xlen / 8

#define RVTEST_DATA_BEGIN .data
#define RVTEST_DATA_END
#define RVTEST_SIG_SETUP  RVMODEL_DATA_BEGIN .fill SIGUPD_COUNT, __riscv_xlen / 8, 0x5a; RVMODEL_DATA_END
