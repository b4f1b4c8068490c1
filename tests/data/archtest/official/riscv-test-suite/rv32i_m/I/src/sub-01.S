#include "model_test.h"
#include "arch_test.h"

#ifdef TEST_CASE_1
RVTEST_CASE(0,"//check ISA:=regex(.*32.*I.*);def TEST_CASE_1=True;",sub)
SIGNATURE_OF sub
#endif
