// Compares what the units did with their Sail C models, and counts what retired.
#pragma once

#include "decoder.h"
#include "memory.h"

class Lockstep {
 public:
  explicit Lockstep(Decoder &decoder) : decoder_(decoder) {}

  void check(const Record &record) {
    if (!(record.flags & Record::kTrapped)) check_result(record);
    else if (record.cause == kIllegalInstruction && (record.insn & 3) == 3) check_refusal(record);
  }

  [[noreturn]] void refuse_unclaimed(const Record &record) {
    check_refusal(record);
    finish({"unclaimed", "no unit claims it, and RoCC cannot trap", record});
  }

  uint64_t compared = 0;

 private:
  static constexpr uint8_t kIllegalInstruction = 2;

  std::optional<Word> ask_model(int unit, const Record &record) const {
    uint64_t rd = 0;
    const uint64_t *sources = record.sources;
    const int status = decoder_.units[unit].model(record.insn, sources[0], sources[1], sources[2], &rd);
    if (status < 0) finish({"model-fault", "the specification fails on it", record, unit});
    return status ? std::optional(static_cast<Word>(rd)) : std::nullopt;
  }

  void check_result(const Record &record) {
    Decoded &word = decoder_.decode(record.insn);
    ++word.retired;
    for (const int twin : word.twins) check_twin(record, word.unit, twin);
    if (!decoder_.units[word.unit].model) return;
    ++compared;
    const std::optional<Word> rd = ask_model(word.unit, record);
    if (!rd) finish({"mismatch", "the specification does not decode it", record, word.unit});
    if (record.rd() && record.value != *rd) {
      finish({"mismatch", "the result differs from the specification", record, word.unit, -1, *rd});
    }
  }

  // Only the first claimant ran. A clocked one cannot be asked aside.
  void check_twin(const Record &record, int unit, int twin) {
    Unit &other = decoder_.units[twin];
    if (other.options.port != Port::kExecute || !record.rd()) return;
    const uint64_t *sources = record.sources;
    if (other.rtl.settle({record.insn, sources[0], sources[1], sources[2]}).rd != record.value) {
      finish({"double-claim", "two units share it, and their results differ", record, unit, twin});
    }
  }

  void check_refusal(const Record &record) {
    const Decoded &word = decoder_.decode(record.insn);
    if (word.other_unit >= 0) {
      finish({"double-claim", "two units claim it", record, word.unit, word.other_unit});
    }
    for (int unit = 0; unit < static_cast<int>(decoder_.units.size()); ++unit) {
      if (!decoder_.units[unit].model) continue;
      if (const std::optional<Word> rd = ask_model(unit, record)) {
        finish({"mismatch", "the specification decodes it, but the core did not execute it", record,
                unit, -1, *rd});
      }
    }
  }

  Decoder &decoder_;
};
