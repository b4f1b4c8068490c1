// Clocks a unit with state or memory, holds it to the rules of its ports, and prints what it does.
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
      check_held(out);
      accessing_ = accessing_ && !in.mem_done;
      if (was_busy && out.rsp_valid) answer(in, out);
      if (in.req_valid && out.req_ready && out.claim) take(in);
      if (!was_busy && out.rsp_valid) answer(in, out);
      if (out.mem_valid) access(in, out);
      if (out.rd_clear) check_clear();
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
    std::optional<uint64_t> answer = {};
    std::optional<Access> offer = {};
  };

  bool working() const { return busy() && !open_->answer; }

  UnitInputs with_data(UnitInputs in) const {
    if (in.mem_done && accessing_ && open_->row && !open_->accesses.back().write) {
      in.mem_rdata = open_->accesses.back().value;
    }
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

  void check_held(const UnitOutputs &out) const {
    if (busy() && open_->answer) {
      if (!out.rsp_valid) misbehaved("it withdrew an answer before it was taken");
      const bool matters = open_->row && open_->row->has_rd;
      if (matters && out.rd != *open_->answer) misbehaved("it changed an answer before it was taken");
    }
    if (const std::optional<Access> &offer = busy() ? open_->offer : std::nullopt) {
      if (!out.mem_valid) misbehaved("it withdrew a memory access before it was taken");
      if (out.mem_write != offer->write || (out.mem_addr & word_) != offer->address ||
          (offer->write && out.mem_wdata != offer->value)) {
        misbehaved("it changed a memory access before it was taken");
      }
    }
  }

  void check_clear() const {
    if (!working()) misbehaved("it raised rd_clear_o outside its work on a request");
    if (open_->row && !open_->row->has_rd) misbehaved("it raised rd_clear_o for an instruction without rd");
  }

  void take(const UnitInputs &in) {
    if (busy()) misbehaved("it took a request while another was unanswered");
    const Row *row = next();
    const bool in_turn = row && row->is(in) && (row->reset || done_ == 0) == fresh_;
    open_ = Request{in_turn ? row : nullptr};
  }

  void answer(const UnitInputs &in, const UnitOutputs &out) {
    if (!busy()) misbehaved("it gave an answer with no request outstanding");
    if (accessing_ || open_->offer) misbehaved("it answered before its memory access was done");
    open_->answer = out.rd;
    if (!in.rsp_ready) return;
    lost_ = lost_ || !open_->row;
    if (!lost_) finish(true, out.rd, open_->accesses);
    open_.reset();
  }

  void access(const UnitInputs &in, const UnitOutputs &out) {
    if (!working()) misbehaved("it asked for memory outside its work on a request");
    if (accessing_) misbehaved("it asked for memory while an access was outstanding");
    if (open_->accesses.size() == kMaxAccesses) misbehaved("it asked for memory more than 4 times");
    const uint64_t loaded = open_->row ? open_->row->loads[open_->loads] : 0;
    open_->offer = Access{out.mem_write, out.mem_addr & word_, out.mem_write ? out.mem_wdata : loaded};
    if (!in.mem_ready) return;
    open_->accesses.push_back(*open_->offer);
    open_->offer.reset();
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
