/* The hint that turns on the trace of rtl/chipyard/isecheck_trace.sv. It follows a write of the limit
 * of cycles to t0. */
#define TRACE_START sltiu x0, t0, 0x7c5
