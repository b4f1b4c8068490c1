// The engine of `isecheck equiv`. Usage: equiv prove|trace|miter TASK
#include <sys/resource.h>

#include "inspect.h"
#include "prover.h"

int main(int count, char **arguments) {
  // A netlist is walked by recursion.
  rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::min<rlim_t>(stack.rlim_max, std::max<rlim_t>(stack.rlim_cur, 120 << 20));
  setrlimit(RLIMIT_STACK, &stack);
  try {
    if (count != 3) throw std::runtime_error("usage: equiv prove|trace|miter TASK");
    Reader reader(arguments[2]);
    const Task task(reader);
    const std::string mode = arguments[1];
    if (mode == "trace") print_trace(task);
    else if (mode == "miter") print_miter(task);
    else Prover(task).prove();
  } catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
