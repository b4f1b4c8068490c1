// Stands in for a core whose scoreboard is broken, and shows the monitor what such a core retires.
#include <cstdlib>

#include "report.h"

namespace {
Options *options;
Decoder *decoder;
Lockstep *lockstep;
Host *host;
Monitor *monitor;

Record retiring(uint32_t insn, uint8_t flags) {
  Record record{};
  record.insn = record.expanded = insn;
  record.flags = flags;
  return record;
}
}  // namespace

void finish(const Verdict &verdict) {
  host->flush();
  write_report(options->report, verdict, *monitor, *decoder, *lockstep, *host);
  std::exit(0);
}

// The input is three words: a division, the register that its result arrives in, and a word of the unit.
int main(int argc, char **argv) {
  options = new Options(argc, argv);
  decoder = new Decoder(*options, [](const char *) { std::abort(); });
  lockstep = new Lockstep(*options, *decoder);
  host = new Host(*options);
  monitor = new Monitor(*decoder, *lockstep, *host);

  uint32_t words[3];
  std::ifstream(options->input, std::ios::binary).read(reinterpret_cast<char *>(words), sizeof words);
  monitor->retire(retiring(words[0], 0), true, 0, 0);
  monitor->late_write(words[1], 0);
  monitor->retire(retiring(words[2], Record::kUnit), false, 0, 0);
  finish({"exit", "", monitor->last(), -1, -1, {}, 0});
}
