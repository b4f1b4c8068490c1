// Compares what the units did with their Sail C models, in program order, and counts what retired.
#pragma once

#include "decoder.h"
#include "memory.h"

class Lockstep {
 public:
  Lockstep(const Options &options, Decoder &decoder)
      : histories(decoder.units.size()), decoder_(decoder) {
    for (const Unit &unit : decoder.units) {
      if (!unit.model || !unit.rtl.has_memory() || memory_) continue;
      memory_.emplace();
      memory_->load(options.program, options.input);
    }
  }

  // Takes every instruction. One of a unit with state or memory comes with its answer.
  void check(const Record &record, const Answer &answer) {
    if (record.flags & Record::kTrapped) {
      if (record.cause == kIllegalInstruction && (record.insn & 3) == 3) check_refusal(record);
    } else if (record.flags & Record::kUnit) {
      check_result(record, answer);
    } else if (memory_ && record.flags & Record::kAccess) {
      follow_own_access(record);
    }
  }

  [[noreturn]] void refuse_unclaimed(const Record &record) {
    check_refusal(record);
    finish({"unclaimed", "no unit claims it, and RoCC cannot trap", record});
  }

  struct Step {
    uint64_t insn, sources[3], loads[Model::kMaxAccesses];
  };

  // For each unit with state or memory, its latest instructions: what led to a mismatch.
  std::vector<std::deque<Step>> histories;
  uint64_t compared = 0;

 private:
  static constexpr uint8_t kIllegalInstruction = 2;
  static constexpr uint32_t kStoreBit = 0x20;
  static constexpr size_t kHistory = 200000;

  std::optional<Word> ask_model(int unit, const Record &record) const {
    uint64_t rd = 0;
    const uint64_t *sources = record.sources;
    const int status = decoder_.units[unit].model->step(record.insn, sources[0], sources[1], sources[2], &rd);
    if (status < 0) finish({"model-fault", "the specification fails on it", record, unit});
    return status ? std::optional(static_cast<Word>(rd)) : std::nullopt;
  }

  void check_result(const Record &record, const Answer &answer) {
    Decoded &word = decoder_.decode(record.insn);
    Unit &unit = decoder_.units[word.unit];
    ++word.retired;
    for (const int twin : word.twins) check_twin(record, word, twin);
    const std::vector<Access> made = follow(answer.accesses);
    if (!made.empty()) last_to_access_ = word.unit;
    if (!unit.model) return;
    ++compared;
    if (unit.rtl.stateful()) prepare_step(word.unit, record, made);
    const std::optional<Word> rd = ask_model(word.unit, record);
    if (!rd) finish({"mismatch", "the specification does not decode it", record, word.unit});
    if (unit.rtl.has_memory()) check_accesses(record, word.unit, answer.accesses, made);
    if (word.writes && record.rd() && record.value != *rd) {
      finish({"mismatch", "the result differs from the specification", record, word.unit, -1, *rd});
    }
    if (word.pair && record.rd2() && record.second != unit.model->rd2()) {
      finish({"mismatch", "the second result differs from the specification", record, word.unit, -1, *rd, {},
              {"rd2", hex(unit.model->rd2()), hex(record.second)}});
    }
    if (!answer.state.empty() && answer.state != unit.model->state()) {
      finish({"mismatch", "the state differs from the specification", record, word.unit, -1, *rd, {},
              {"state", hex(unit.model->state()), hex(answer.state)}});
    }
  }

  void prepare_step(int unit, const Record &record, const std::vector<Access> &made) {
    Step step{record.insn, {record.sources[0], record.sources[1], record.sources[2]}, {}};
    unsigned loads = 0;
    for (const Access &access : made) {
      if (!access.write && loads < Model::kMaxAccesses) step.loads[loads++] = access.value;
    }
    decoder_.units[unit].model->set_loads(step.loads);
    histories[unit].push_back(step);
    if (histories[unit].size() > kHistory) histories[unit].pop_front();
  }

  // `made` is `seen` with each load's value as memory architecturally holds it.
  void check_accesses(const Record &record, int unit, const std::vector<Access> &seen,
                      const std::vector<Access> &made) const {
    const std::vector<Access> wanted = decoder_.units[unit].model->accesses();
    const auto same = [](const Access &one, const Access &other) {
      return one.write == other.write && one.address == other.address &&
             (!one.write || one.value == other.value);
    };
    if (!std::equal(wanted.begin(), wanted.end(), seen.begin(), seen.end(), same)) {
      finish({"mismatch", "the memory accesses differ from the specification", record, unit, -1, {}, {},
              {"accesses", describe(wanted), describe(seen)}});
    }
    for (size_t i = 0; i < seen.size(); ++i) {
      if (seen[i].value == made[i].value) continue;
      finish({"mismatch", "it loaded something other than the value last stored", record, unit, -1, {}, {},
              {"memory", hex(made[i].value), hex(seen[i].value)}});
    }
  }

  std::vector<Access> follow(std::vector<Access> accesses) {
    for (Access &access : accesses) {
      if (!memory_ || !Memory::holds(access.address)) continue;
      if (access.write) memory_->write(access.address, static_cast<Word>(access.value));
      else access.value = memory_->read(access.address);
    }
    return accesses;
  }

  // The core's own loads show whether a unit's store took effect, and in its turn.
  void follow_own_access(const Record &record) {
    const unsigned size = 1u << (record.expanded >> 12 & 3);
    if (!Memory::holds(record.address) || !Memory::holds(uint64_t{record.address} + size - 1)) return;
    if (record.expanded & kStoreBit) return memory_->write_bytes(record.address, record.sources[1], size);
    const uint64_t held = memory_->read_bytes(record.address, size);
    const uint64_t loaded = record.value & ~0ull >> (64 - 8 * size);
    if (record.rd() && loaded != held) {
      finish({"mismatch", "the core loaded something other than the value last stored", record,
              last_to_access_, -1, {}, {}, {"memory", hex(held), hex(loaded)}});
    }
  }

  // Only the first claimant ran. A clocked one cannot be asked aside.
  void check_twin(const Record &record, const Decoded &word, int twin) {
    Unit &other = decoder_.units[twin];
    if (other.options.port != Port::kExecute || !word.writes || !record.rd()) return;
    const uint64_t *sources = record.sources;
    if (other.rtl.settle({record.insn, sources[0], sources[1], sources[2]}).rd != record.value) {
      finish({"double-claim", "two units share it, and their results differ", record, word.unit, twin});
    }
  }

  // A word that a model does not decode leaves its state alone, and one that it does ends the run.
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

  static std::string hex(const std::vector<uint8_t> &bytes) {
    std::string text = "0x";
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
      text += {"0123456789abcdef"[*byte >> 4], "0123456789abcdef"[*byte & 15]};
    }
    return text;
  }

  static std::string hex(uint64_t value) {
    std::vector<uint8_t> bytes(sizeof(Word));
    std::memcpy(bytes.data(), &value, bytes.size());
    return hex(bytes);
  }

  static std::string describe(const std::vector<Access> &accesses) {
    std::string text;
    for (const Access &access : accesses) {
      text += text.empty() ? "" : ", ";
      text += (access.write ? "store " + hex(access.value) + " at " : "load at ") + hex(access.address);
    }
    return text.empty() ? "no access" : text;
  }

  Decoder &decoder_;
  // What memory holds in program order. It is kept only where a checked unit can access memory.
  std::optional<Memory> memory_;
  int last_to_access_ = -1;
};
