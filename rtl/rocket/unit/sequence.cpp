// Runs a sequence on one unit with state or memory, with no core. Arguments: LIBRARY SEED XLEN.
//
// Standard input has, in hexadecimal, the number of `Row`s and each one's members, and likewise any
// cycles to be played exactly before the host takes over. The seed 0 means no stalls and no noise.
// Standard output has one line for each event:
//   done CLAIMED RD [WRITE ADDRESS VALUE]...   the next row is through
//   cycles COUNT                               how long it was on offer or inside the unit
//   state VALUE                                state_o, with no request unanswered
//   reset
//   fault WHY                                  the unit broke a rule, which ends the run
#include <iostream>
#include <random>
#include <utility>

#include "sequence_monitor.h"

namespace {

constexpr unsigned kPatience = 100000, kQuietCycles = 64;

class Host {
 public:
  Host(LoadedUnit &unit, const std::vector<Row> &rows, uint64_t seed, unsigned xlen)
      : rows_(rows), monitor_(unit, rows, xlen), random_(seed), shift_(64 - xlen), steady_(seed == 0) {}

  // Returns false if the cycles do not fit this unit, as happens when its timing differs.
  bool play(const std::vector<UnitInputs> &cycles) {
    for (const UnitInputs &in : cycles) {
      if (monitor_.lost() || (in.mem_done && !in.reset && !monitor_.accessing())) return false;
      monitor_.cycle(in);
    }
    return true;
  }

  void run() {
    unsigned waited = 0;
    for (unsigned now = 0; !monitor_.lost() && (monitor_.busy() || monitor_.next()); ++now) {
      if (!steady_ && now % 32 == 0) vary_pace();
      const size_t done = monitor_.done();
      step();
      if (monitor_.done() != done) std::cout << "cycles " << std::exchange(latency_, 0) << '\n';
      waited = monitor_.done() == done ? waited + 1 : 0;
      if (waited > kPatience) {
        misbehaved(monitor_.busy() ? "it gave no answer in 100000 cycles"
                                   : "it took no request in 100000 cycles");
      }
    }
    for (unsigned i = 0; i < kQuietCycles && !monitor_.lost(); ++i) monitor_.cycle(idle());
  }

 private:
  bool chance(unsigned eighths) { return random_() % 8 < eighths; }

  void vary_pace() {
    constexpr unsigned eighths[] = {0, 0, 3, 6};
    for (unsigned *pace : {&gaps_, &stalls_, &memory_stalls_}) *pace = eighths[random_() % 4];
  }

  // Other units' words, and offers that are withdrawn before they are taken.
  UnitInputs idle() {
    UnitInputs in;
    in.rsp_ready = !chance(stalls_);
    in.mem_ready = !chance(memory_stalls_);
    in.mem_done = monitor_.accessing() && !chance(memory_stalls_);
    if (steady_) return in;
    in.insn = chance(1) ? random_() : rows_[random_() % rows_.size()].insn;
    if (chance(4)) in.insn ^= 1u << random_() % 32;
    for (uint64_t *value : {&in.rs1, &in.rs2, &in.rs3, &in.mem_rdata}) *value = random_() >> shift_;
    in.req_valid = chance(4);
    if (monitor_.would_take(in)) in.req_valid = false;
    return in;
  }

  void step() {
    UnitInputs in = idle();
    const Row *row = monitor_.next();
    const bool resetting = row && row->reset && !monitor_.fresh();
    // Without noise, the state is seen after every row.
    const bool waits = (steady_ || resetting) && (monitor_.busy() || !monitor_.state_seen());
    if (!row || waits || chance(gaps_)) {
      latency_ += monitor_.busy();
      monitor_.cycle(in);
    } else if (resetting) {
      in.reset = true;
      monitor_.cycle(in);
    } else {
      in.insn = row->insn;
      in.rs1 = row->rs1;
      in.rs2 = row->rs2;
      in.rs3 = row->rs3;
      in.req_valid = true;
      ++latency_;
      monitor_.cycle(in, true);
    }
  }

  const std::vector<Row> &rows_;
  SequenceMonitor monitor_;
  std::mt19937_64 random_;
  unsigned shift_, gaps_ = 0, stalls_ = 0, memory_stalls_ = 0, latency_ = 0;
  bool steady_;
};

size_t count() {
  size_t number = 0;
  std::cin >> number;
  return number;
}

}  // namespace

int main(int argc, char **argv) try {
  if (argc != 4) throw std::runtime_error("usage: sequence LIBRARY SEED XLEN");
  std::ios::sync_with_stdio(false);
  std::cin >> std::hex;
  std::cout << std::hex;
  std::vector<Row> rows(count());
  for (Row &row : rows) {
    std::cin >> row.insn >> row.rs1 >> row.rs2 >> row.rs3 >> row.reset >> row.has_rd >> row.reads;
    for (uint64_t &data : row.loads) std::cin >> data;
  }
  std::vector<UnitInputs> cycles(count());
  for (UnitInputs &in : cycles) {
    std::cin >> in.insn >> in.rs1 >> in.rs2 >> in.rs3 >> in.mem_rdata;
    std::cin >> in.reset >> in.req_valid >> in.rsp_ready >> in.mem_ready >> in.mem_done;
  }
  if (!std::cin) throw std::runtime_error("cannot read the rows");

  LoadedUnit unit(argv[1], misbehaved);
  Host host(unit, rows, std::strtoull(argv[2], nullptr, 0), std::stoi(argv[3]));
  if (host.play(cycles)) host.run();
  return 0;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 2;
}
