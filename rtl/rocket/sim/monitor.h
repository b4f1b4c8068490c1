// Rebuilds the stream of retired instructions from the write-back stage.
//
// Operands come from a shadow of the register file, fed by its write port alone, and never from
// what a unit was given. A fault between the registers and the unit therefore shows.
#pragma once

#include <algorithm>
#include <deque>

#include "decoder.h"
#include "host.h"
#include "lockstep.h"

class Monitor {
 public:
  Monitor(Decoder &decoder, Lockstep &lockstep, Host &host)
      : decoder_(decoder), lockstep_(lockstep), host_(host) {}

  // With `late`, the write port carries nothing useful yet, and late_write() follows.
  void retire(Record record, bool late, unsigned written, uint64_t value) {
    read_sources(record);
    if (record.flags & Record::kUnit) check_issue(record);
    if (written) {
      registers_[written] = value;
      record.flags |= Record::kWrote;
    }
    record.value = registers_[record.rd()];
    if (late && record.rd()) {
      awaited_ |= 1u << record.rd();
      record.flags |= Record::kAwaited;
    }
    ++retired;
    if (queue_.empty() && !(record.flags & Record::kAwaited)) complete(record);
    else queue_.push_back(record);
  }

  void trap(Record record) {
    read_sources(record);
    record.value = registers_[record.rd()];
    if (queue_.empty()) complete(record);
    else queue_.push_back(record);
  }

  void late_write(unsigned rd, uint64_t value) {
    if (rd == 0) return;
    const auto owner = std::find_if(queue_.begin(), queue_.end(), [rd](const Record &record) {
      return record.flags & Record::kAwaited && record.rd() == rd;
    });
    if (owner == queue_.end()) finish({"unit-fault", "it gave an answer that nothing awaited", last_});
    registers_[rd] = owner->value = value;
    owner->flags &= ~Record::kAwaited;
    awaited_ &= ~(1u << rd);
    for (; !queue_.empty() && !(queue_.front().flags & Record::kAwaited); queue_.pop_front()) {
      complete(queue_.front());
    }
  }

  bool stuck() const { return cycle - last_.cycle > kPatience; }

  [[noreturn]] void give_up() {
    // A unit is not to blame for a result that merely happens to be on its way.
    if (!queue_.empty() && cycle - queue_.front().cycle > kOverdue) {
      const Record &oldest = queue_.front();
      const int unit = oldest.flags & Record::kUnit ? decoder_.decode(oldest.insn).unit : -1;
      finish({"hang", "its result never came", oldest, unit});
    }
    finish({"hang", stuck() ? "nothing retires any more" : "the cycle limit was reached", last_});
  }

  uint64_t register_value(unsigned number) const { return registers_[number]; }
  const Record &last() const { return last_; }

  uint64_t cycle = 0, retired = 0;
  uint32_t refills = 0;

 private:
  static constexpr uint64_t kPatience = 200000, kOverdue = 10000;

  void read_sources(Record &record) const {
    record.cycle = cycle;
    record.refills = refills;
    for (unsigned i = 0; i < 3; ++i) {
      record.sources[i] = registers_[source_register(record.expanded, i)];
    }
  }

  void check_issue(const Record &record) {
    const Decoded &word = decoder_.decode(record.insn);
    if (word.unit < 0) lockstep_.refuse_unclaimed(record);
    for (unsigned i = 0; awaited_ && i < 3; ++i) {
      if (word.reads >> i & 1 && awaited_ >> source_register(record.insn, i) & 1) {
        finish({"mismatch", "it ran before a source register was written", record, word.unit});
      }
    }
  }

  void complete(const Record &record) {
    last_ = record;
    host_.trace(record);
    if (record.flags & (Record::kUnit | Record::kTrapped)) lockstep_.check(record);
    host_.observe(record);
  }

  Decoder &decoder_;
  Lockstep &lockstep_;
  Host &host_;
  uint64_t registers_[32] = {};
  uint32_t awaited_ = 0;
  std::deque<Record> queue_;  // from the oldest instruction whose result is still awaited
  Record last_{};
};
