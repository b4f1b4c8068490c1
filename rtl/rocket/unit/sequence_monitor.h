// Clocks a unit with state or memory, and prints what it does.
#pragma once

#include <unistd.h>

#include <iostream>
#include <optional>
#include <vector>

#include "loaded_unit.h"

constexpr unsigned kMaxAccesses = 4;

struct Row {
  uint32_t insn;
  uint64_t rs1, rs2, rs3;
  bool reset, has_rd;
  unsigned reads;  // a bit for each source
  uint64_t loads[kMaxAccesses];

  bool is(const UnitInputs &in) const {
    const unsigned differing = (in.rs1 != rs1) | (in.rs2 != rs2) << 1 | (in.rs3 != rs3) << 2;
    return in.insn == insn && !(differing & reads);
  }
};

[[noreturn]] inline void misbehaved(const char *why) {
  std::cout << "fault " << why << std::endl;
  _exit(0);
}

class SequenceMonitor {
 public:
  SequenceMonitor(LoadedUnit &unit, const std::vector<Row> &rows, unsigned xlen)
      : unit_(unit), rows_(rows), word_(-uint64_t{xlen / 8}) {}

  size_t done() const { return done_; }
  bool busy() const { return open_.has_value(); }
  bool accessing() const { return accessing_; }
  bool state_seen() const { return state_.has_value(); }
  // Whether no row has been taken since the last reset.
  bool fresh() const { return fresh_ && !busy(); }
  // Whether the unit has answered a request that is no row, so that the rows no longer apply.
  bool lost() const { return lost_; }

  // The first row that has not been taken.
  const Row *next() const {
    const size_t index = done_ + busy();
    return index < rows_.size() && !(busy() && !open_->row) ? &rows_[index] : nullptr;
  }

  bool would_take(const UnitInputs &in) {
    const UnitOutputs out = unit_.settle(with_data(in));
    return in.req_valid && out.req_ready && out.claim;
  }

  // With `offers_row`, the next row is through if the unit does not claim it.
  void cycle(const UnitInputs &given, bool offers_row = false) {
    const UnitInputs in = with_data(given);
    const UnitOutputs out = unit_.settle(in);
    if (in.reset) {
      forget();
    } else {
      const bool was_busy = busy();
      if (!was_busy) show_state();
      if (out.broken) misbehaved(out.broken);
      const Row *row = offered(in);
      accessing_ = accessing_ && !in.mem_done;
      if (was_busy && out.answered) answer(out.rd);
      if (out.taken) open_ = Request{row};
      if (!was_busy && out.answered) answer(out.rd);
      if (out.mem_valid && in.mem_ready) access(out);
      if (offers_row && !out.claim && !was_busy) finish(false, 0, {});
    }
    unit_.tick();
  }

 private:
  struct Access {
    bool write;
    uint64_t address, value;
  };

  struct Request {
    // Null for one that exact cycles bring in, and that a reset may yet cancel.
    const Row *row;
    std::vector<Access> accesses = {};
    unsigned loads = 0;
  };

  UnitInputs with_data(UnitInputs in) const {
    if (in.mem_done && accessing_ && open_->row && !open_->accesses.back().write) {
      in.mem_rdata = open_->accesses.back().value;
    }
    if (const Row *row = offered(in)) in.has_rd = row->has_rd;
    return in;
  }

  void forget() {
    std::cout << "reset\n";
    open_.reset();
    state_.reset();
    accessing_ = false;
    fresh_ = true;
  }

  void show_state() {
    const std::vector<uint8_t> state = unit_.state();
    if (state_ == state) return;
    state_ = state;
    std::cout << "state 0";
    for (auto byte = state.rbegin(); byte != state.rend(); ++byte) std::cout << (*byte >> 4) << (*byte & 15);
    std::cout << '\n';
  }

  // The next row, if that is what is on offer.
  const Row *offered(const UnitInputs &in) const {
    const Row *row = next();
    return row && row->is(in) && (row->reset || done_ + busy() == 0) == fresh() ? row : nullptr;
  }

  void answer(uint64_t rd) {
    lost_ = lost_ || !open_->row;
    if (!lost_) finish(true, rd, open_->accesses);
    open_.reset();
  }

  void access(const UnitOutputs &out) {
    const uint64_t loaded = open_->row ? open_->row->loads[open_->loads] : 0;
    open_->accesses.push_back({out.mem_write, out.mem_addr & word_, out.mem_write ? out.mem_wdata : loaded});
    open_->loads += !out.mem_write;
    accessing_ = true;
  }

  void finish(bool claimed, uint64_t rd, const std::vector<Access> &accesses) {
    std::cout << "done " << claimed << ' ' << rd;
    for (const Access &made : accesses) {
      std::cout << ' ' << made.write << ' ' << made.address << ' ' << made.value;
    }
    std::cout << '\n';
    ++done_;
    fresh_ = false;
    state_.reset();
  }

  LoadedUnit &unit_;
  const std::vector<Row> &rows_;
  // The bits of an address that count.
  uint64_t word_;
  size_t done_ = 0;
  std::optional<Request> open_;
  std::optional<std::vector<uint8_t>> state_;
  bool accessing_ = false, fresh_ = true, lost_ = false;
};
