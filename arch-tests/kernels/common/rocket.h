/* Put this before an RV64 function with many products. Unless told the core, Clang uses each one at once
 * and the pipeline stalls. gcc schedules for Rocket by default, and neither knows how long an
 * ISE takes. */
#ifndef KERNELS_ROCKET_H
#define KERNELS_ROCKET_H

#if defined __clang__ && !USE_ISE
#define SCHEDULED __attribute__((target("tune=rocket-rv64")))
#else
#define SCHEDULED
#endif

#endif
