// The bytes of its callers' frames that the measured function may use.
#pragma once

#include "execution.h"

class CallersFrames {
 public:
  // False if a frame is allowed as a whole, as its variables are not known.
  bool is_exact = true;

  // At the function's entry.
  CallersFrames(AddressSpace &space, const Task &task, const Program &program, const State &s, uint64_t sp)
      : bottom_(sp), allowed_(task.stack_top - sp) {
    const unsigned bytes = task.xlen / 8;
    // What a caller has stored is an argument, unless it is a register that the caller must restore.
    for (uint64_t at : s.memory.written(sp, task.stack_top)) {
      Word word(task.xlen);
      s.memory.load(space, at - at % bytes, bytes, word.data());
      const Node &low = space.graph.at(word[0]);
      uint64_t value;
      const auto is_it = [&](const Return &one) { return one.address == value; };
      const bool is_link = as_number(word, value) && std::any_of(s.returns.begin(), s.returns.end(), is_it);
      allow(at, !is_link && !(low.op == Op::Input && low.a == kRegisters));
    }
    for (size_t n = 1; n < s.returns.size(); n++) {
      const uint64_t low = s.returns[n].sp, high = s.returns[n - 1].sp;
      const auto is_it = [&](const Function &one) { return s.returns[n].address - 1 - one.start < one.size; };
      const auto function = std::find_if(program.functions.begin(), program.functions.end(), is_it);
      bool is_known = function != program.functions.end();
      for (size_t k = 0; is_known && k < function->variables.size(); k++) {
        const Variable &variable = function->variables[k];
        allow((variable.from_top ? high : low) + variable.offset, variable.size);
      }
      // An argument may point to a temporary, which has no name.
      for (unsigned k = 10; k < 18; k++) {
        uint64_t to;
        is_known &= !(as_number(s.x[k].data(), task.xlen, to) && to >= low && to < high && !allows(to, 1));
      }
      if (!is_known && low < high) allow(low, high - low), is_exact = false;
    }
  }

  uint64_t bottom() const { return bottom_; }

  bool allows(uint64_t address, uint64_t bytes) const {
    for (uint64_t at = address - bottom_; bytes--; at++)
      if (at < allowed_.size() && !allowed_[at]) return false;
    return true;
  }

 private:
  uint64_t bottom_;
  std::vector<bool> allowed_;

  void allow(uint64_t address, uint64_t bytes) {
    for (uint64_t at = address - bottom_; bytes-- && at < allowed_.size(); at++) allowed_[at] = true;
  }
};
