#include "model_test.h"
#include "arch_test.h"

#ifdef TEST_CASE_1
RVTEST_CASE(0,"//check ISA:=regex(.*I.*Zbkx.*);def TEST_CASE_1=True;",xperm8)
SIGNATURE_OF xperm8
#endif
