// Evaluates rows of operands on one unit, with no core. Arguments: LIBRARY TABLE SEED.
//
// TABLE is a file of `Row`s, filled in in place, so that a hang or a crash leaves behind how far
// the unit got. When the unit misbehaves, the reason is on standard error and the status is 1.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <random>

#include "loaded_unit.h"

namespace {

struct Row {
  uint64_t rs1, rs2, rs3, rd, rd2;
  uint32_t insn;
  uint8_t claimed, done;
  uint16_t latency;  // from the first cycle of the offer to that of the answer, modulo 2^16

  UnitInputs inputs() const { return {insn, rs1, rs2, rs3}; }
};

constexpr unsigned kPatience = 100000, kQuietCycles = 256;

[[noreturn]] void misbehaved(const char *why) {
  std::fprintf(stderr, "%s\n", why);
  _exit(1);
}

void evaluate_combinational(LoadedUnit &unit, Row *row, Row *end) {
  for (; row != end; ++row) {
    const UnitOutputs outputs = unit.settle(row->inputs());
    row->rd = outputs.claim ? outputs.rd : 0;
    row->rd2 = outputs.rd2;
    row->claimed = outputs.claim;
    row->done = 1;
  }
}

// Drives the handshake, with stalls on both sides and noise on the inputs between requests.
// The seed 0 means no stalls.
class Handshake {
 public:
  Handshake(LoadedUnit &unit, uint64_t seed) : unit_(unit), random_(seed), steady_(seed == 0) {}

  void evaluate(Row *first, Row *end) {
    Row *next = first;
    bool offering = false;
    while (next != end || !inside_.empty()) {
      if (!steady_ && now_ % 64 == 0) vary_pace();
      if (!offering && next != end && random_() % 8 >= gaps_) {
        offering = true;
        next->latency = now_;
      }
      if (cycle(offering ? next : nullptr, first[random_() % (end - first)].insn)) {
        offering = false;
        ++next;
      }
      if (++waited_ > kPatience) {
        misbehaved(inside_.empty() ? "it took no request in 100000 cycles"
                                   : "it gave no answer in 100000 cycles");
      }
    }
    for (unsigned i = 0; i < kQuietCycles; ++i) cycle(nullptr, first->insn);
  }

 private:
  // Spells at full speed fill a pipeline, and spells of stalls back it up.
  void vary_pace() {
    constexpr unsigned eighths[] = {0, 0, 3, 7};
    gaps_ = eighths[random_() % 4];
    stalls_ = eighths[random_() % 4];
  }

  // Returns whether the unit is finished with the inputs of `offered`.
  bool cycle(Row *offered, uint32_t idle_insn) {
    UnitInputs in = {idle_insn, random_(), random_(), random_()};
    if (offered) in = offered->inputs();
    in.req_valid = offered != nullptr;
    in.rsp_ready = random_() % 8 >= stalls_;
    const UnitOutputs out = unit_.settle(in);
    if (out.broken) misbehaved(out.broken);
    unit_.tick();

    const bool passed = offered && (!out.claim || out.req_ready);
    if (passed) {
      waited_ = 0;
      offered->claimed = out.claim;
      offered->done = !out.claim;
      if (out.claim) inside_.push_back(offered);
    }
    if (out.rsp_valid && in.rsp_ready) {
      waited_ = 0;
      inside_.front()->rd = out.rd;
      inside_.front()->rd2 = out.rd2;
      inside_.front()->latency = now_ - inside_.front()->latency;
      inside_.front()->done = 1;
      inside_.pop_front();
    }
    ++now_;
    return passed;
  }

  LoadedUnit &unit_;
  std::mt19937_64 random_;
  std::deque<Row *> inside_;
  unsigned gaps_ = 0, stalls_ = 0, waited_ = 0;
  uint16_t now_ = 0;
  bool steady_;
};

}  // namespace

int main(int argc, char **argv) try {
  if (argc != 4) throw std::runtime_error("usage: rows LIBRARY TABLE SEED");
  const int file = open(argv[2], O_RDWR);
  struct stat status;
  if (file < 0 || fstat(file, &status) != 0) throw std::runtime_error("cannot open the table");
  void *table = mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (table == MAP_FAILED) throw std::runtime_error("cannot map the table");
  Row *first = static_cast<Row *>(table), *end = first + status.st_size / sizeof(Row);

  LoadedUnit unit(argv[1], misbehaved);
  if (unit.clocked()) {
    Handshake(unit, std::strtoull(argv[3], nullptr, 0)).evaluate(first, end);
  } else {
    evaluate_combinational(unit, first, end);
  }
  return 0;
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
