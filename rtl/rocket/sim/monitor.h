// Rebuilds the stream of retired instructions from the write-back stage.
//
// Operands come from a shadow of the register file, fed by its write ports alone, and never from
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
  void retire(Record record, bool late, unsigned written, uint64_t value, unsigned second = 0,
              uint64_t second_value = 0) {
    read_sources(record);
    if (record.flags & Record::kUnit) issue(record);
    if (written) {
      registers_[written] = value;
      record.flags |= Record::kWrote;
    }
    if (second) registers_[second] = second_value;
    record.value = registers_[record.rd()];
    record.second = registers_[record.rd2()];
    if (late && record.rd()) {
      awaited_ |= 1u << record.rd();
      record.flags |= Record::kAwaited;
    }
    ++retired;
    if (queue_.empty() && is_whole(record)) complete(record);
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
    drain();
  }

  // Follows each tick of a clocked unit, with the signals of that edge. An instruction of a unit
  // with state or memory is complete once it has retired and been answered, in either order.
  void clocked(int number, const UnitInputs &in, const UnitOutputs &out, bool for_program = true) {
    Unit &unit = decoder_.units[number];
    if (out.broken) finish({"unit-fault", out.broken, queue_.empty() ? last_ : queue_.front(), number});
    if (!unit.rtl.stateful()) return;
    unit.log.observe(in, out, unit.rtl);
    if (out.answered && !for_program) unit.log.answers.pop_back();
    if (out.answered) drain();
  }

  bool stuck() const { return cycle - last_.cycle > kPatience; }

  [[noreturn]] void give_up() {
    at_cycle_limit = !stuck();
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
  bool at_cycle_limit = false;

 private:
  static constexpr uint64_t kPatience = 200000, kOverdue = 10000;
  static constexpr uint8_t kLoadFault = 5, kStoreFault = 7;

  void read_sources(Record &record) const {
    record.cycle = cycle;
    record.refills = refills;
    for (unsigned i = 0; i < 3; ++i) {
      record.sources[i] = registers_[source_register(record.expanded, i)];
    }
  }

  void issue(Record &record) {
    const Decoded &word = decoder_.decode(record.insn);
    if (word.unit < 0) lockstep_.refuse_unclaimed(record);
    record.sources[2] = registers_[word.source(2)];
    for (unsigned i = 0; awaited_ && i < 3; ++i) {
      if (word.reads >> i & 1 && awaited_ >> word.source(i) & 1) {
        finish({"mismatch", "it ran before a source register was written", record, word.unit});
      }
    }
  }

  // That of the instruction's unit, if it has state or memory.
  UnitLog *log_of(const Record &record) {
    if (!(record.flags & Record::kUnit)) return nullptr;
    Unit &unit = decoder_.units[decoder_.decode(record.insn).unit];
    return unit.rtl.stateful() ? &unit.log : nullptr;
  }

  bool is_whole(const Record &record) {
    const UnitLog *log = log_of(record);
    return !(record.flags & Record::kAwaited) && !(log && log->answers.empty());
  }

  void drain() {
    for (; !queue_.empty() && is_whole(queue_.front()); queue_.pop_front()) complete(queue_.front());
  }

  void complete(Record &record) {
    UnitLog *log = log_of(record);
    const Answer &answer = log ? log->answers.front() : no_answer_;
    if (!answer.accesses.empty()) {
      record.flags |= Record::kAccess;
      record.address = static_cast<uint32_t>(answer.accesses.back().address);
      record.accesses = static_cast<uint8_t>(std::min<size_t>(answer.accesses.size(), UINT8_MAX));
      record.longest_wait = static_cast<uint8_t>(std::min<uint64_t>(answer.longest_wait, UINT8_MAX));
    }
    last_ = record;
    host_.trace(record);
    lockstep_.check(record, answer);
    for (const Access &access : answer.accesses) check_address(record, access);
    host_.observe(record, answer);
    if (log) log->answers.pop_front();
  }

  // A unit's access cannot trap, so the run ends as if it had, with no handler.
  static void check_address(Record record, const Access &access) {
    if (Memory::holds(access.address)) return;
    record.address = static_cast<uint32_t>(access.address);
    record.cause = access.write ? kStoreFault : kLoadFault;
    finish({"trap", "", record});
  }

  Decoder &decoder_;
  Lockstep &lockstep_;
  Host &host_;
  uint64_t registers_[32] = {};
  uint32_t awaited_ = 0;
  std::deque<Record> queue_;  // from the oldest instruction whose result or answer is still awaited
  const Answer no_answer_{};
  Record last_{};
};
