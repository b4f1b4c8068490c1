// Comes first in Verilator's run-time and in all that is linked with it.
#ifndef ISECHECK_RUNTIME_H
#define ISECHECK_RUNTIME_H

#define VL_USER_FINISH
#define VL_USER_STOP
#define VL_USER_FATAL
#define VL_TIME_CONTEXT

// A unit is evaluated millions of times, so what it displays is dropped.
inline int isecheck_discard(const char *, ...) { return 0; }
#define VL_PRINTF isecheck_discard

#include "verilated.h"

#endif
