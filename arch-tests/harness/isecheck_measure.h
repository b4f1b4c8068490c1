/* ISECHECK_MEASURE(function, argument, ...) calls the function through the C ABI and has its value.
 * On the core, the call is timed and traced, and the callee-saved registers are checked. */
#ifndef ISECHECK_MEASURE_H
#define ISECHECK_MEASURE_H

#ifdef ISECHECK_ON_HOST

#define ISECHECK_MEASURE(function, ...) (function)(__VA_ARGS__)

#else

typedef void isecheck_function(void);

/* Returns a stand-in for the function, which takes the same arguments. */
isecheck_function *isecheck_measured(isecheck_function *function);

#define ISECHECK_MEASURE(function, ...) \
  ((__typeof__(&*(function)))isecheck_measured((isecheck_function *)(function)))(__VA_ARGS__)

#endif
#endif
