// Holds what RVFI shows against the monitor's copy of the registers and against the units' own ports.
// It finds a fault of the register file or the data port, whichever instruction meets it.
#pragma once

#include <optional>

#include "decoder.h"
#include "monitor.h"

class Rvfi {
 public:
  Rvfi(Decoder &decoder, Monitor &monitor) : decoder_(decoder), monitor_(monitor) {}

  void show_source(unsigned number, uint32_t value) {
    sources_ |= 1u << number;
    stale_ |= value != monitor_.register_value(number);
  }

  void show_access(const Access &access) { access_ = access; }

  // Lock-step has the first word, since it can say what was expected.
  void retire(const Record &record, unsigned rd, uint32_t value) {
    const bool faithful = !(record.flags & Record::kUnit) || shows_what_the_unit_did(record.insn);
    monitor_.retire(record, false, rd, value);
    if (stale_) finish({"mismatch", "a source register did not hold the value last written", monitor_.last()});
    if (!faithful) finish({"mismatch", "RVFI does not show its sources and its last access", monitor_.last()});
    sources_ = 0;
    access_.reset();
  }

 private:
  bool shows_what_the_unit_did(uint32_t insn) const {
    const Decoded &word = decoder_.decode(insn);
    for (unsigned i = 0; i < 3; ++i) {
      if (word.reads >> i & 1 && !(sources_ >> word.source(i) & 1)) return false;
    }
    const std::deque<Answer> &answers = decoder_.units[word.unit].log.answers;
    if (answers.empty() || answers.front().accesses.empty()) return !access_;
    const Access &last = answers.front().accesses.back();
    return access_ && access_->write == last.write && access_->address == last.address &&
           access_->value == last.value;
  }

  Decoder &decoder_;
  Monitor &monitor_;
  uint32_t sources_ = 0;  // a bit for each register
  bool stale_ = false;
  std::optional<Access> access_;
};
