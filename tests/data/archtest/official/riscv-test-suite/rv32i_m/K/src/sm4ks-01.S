#include "model_test.h"
#include "arch_test.h"

#ifdef TEST_CASE_1
RVTEST_CASE(0,"//check ISA:=regex(.*I.*Zk.*);def TEST_CASE_1=True;",sm4ks)
SIGNATURE_OF sm4ks
#endif
