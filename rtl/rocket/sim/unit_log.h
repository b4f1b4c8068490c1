// What a unit with state or memory did for each request, gathered from its ports.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "loaded_unit.h"
#include "memory.h"

struct Access {
  bool write;
  uint64_t address;  // of a whole word
  uint64_t value;
};

struct Answer {
  std::vector<Access> accesses;
  uint64_t longest_wait = 0;  // cycles from an access's acceptance to its end
  // Afterwards. Empty if the unit was already at work on the next request.
  std::vector<uint8_t> state;
};

class UnitLog {
 public:
  // Takes the signals of the clock edge that has just passed.
  void observe(const UnitInputs &in, const UnitOutputs &out, LoadedUnit &rtl) {
    ++now_;
    if (in.mem_done && access_) {
      if (!access_->write) access_->value = static_cast<Word>(in.mem_rdata);
      current_.accesses.push_back(*access_);
      current_.longest_wait = std::max(current_.longest_wait, now_ - accepted_);
      access_.reset();
    }
    inside_ += out.taken;
    if (out.answered) {
      if (!--inside_) current_.state = rtl.state();
      answers.push_back(std::move(current_));
      current_ = {};
    }
    if (out.mem_valid && in.mem_ready) {
      access_ = {out.mem_write, word_address(out.mem_addr), out.mem_wdata};
      accepted_ = now_;
    }
  }

  bool busy() const { return inside_ != 0; }
  bool awaits_memory() const { return access_.has_value(); }

  std::deque<Answer> answers;

 private:
  Answer current_;
  std::optional<Access> access_;
  unsigned inside_ = 0;
  uint64_t now_ = 0, accepted_ = 0;
};
