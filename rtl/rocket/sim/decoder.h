// The loaded units, and which of them claims each word.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "loaded_unit.h"
#include "model.h"
#include "options.h"
#include "record.h"

struct Unit {
  UnitOptions options;
  LoadedUnit rtl;
  // Says which words it claims. For a clocked unit this is a second copy, so asking disturbs nothing.
  LoadedUnit probe;
  std::optional<Model> model;
  UnitLog log = {};
};

struct Decoded {
  uint32_t insn;
  int unit = -1, other_unit = -1;
  // Further units that claim the word and whose specifications have it too.
  std::vector<int> twins = {};
  uint8_t reads = 0;
  bool rs3_is_sp = false, rs3_is_rd = false, writes = true, pair = false;
  uint16_t route = 0;  // route_t of isecheck_dpi_pkg.sv
  uint64_t retired = 0;

  unsigned source(unsigned operand) const {
    constexpr unsigned sp = 2;
    if (operand == 2 && rs3_is_rd) return insn >> 7 & 31;
    return operand == 2 && rs3_is_sp ? sp : source_register(insn, operand);
  }
};

class Decoder {
 public:
  Decoder(const Options &options, void (*fatal)(const char *)) : faults_(options.faults) {
    for (const UnitOptions &unit : options.units) {
      const LoadedUnit rtl(unit.library, fatal);
      std::optional<Model> model;
      if (!unit.model.empty()) model.emplace(unit.model, rtl.has_state(), rtl.has_memory());
      units.push_back({unit, rtl, rtl.clocked() ? LoadedUnit(unit.library, fatal) : rtl, model});
    }
  }

  // A claim depends on the word alone, so the units are asked once for each.
  Decoded &decode(uint32_t insn) {
    Decoded *&recent = recent_[insn * 0x9e3779b1u >> 20];
    if (!recent || recent->insn != insn) {
      auto found = words.find(insn);
      if (found == words.end()) found = words.emplace(insn, ask_units(insn)).first;
      recent = &found->second;
    }
    return *recent;
  }

  bool uses(Port port) const {
    for (const Unit &unit : units) {
      if (unit.options.port == port) return true;
    }
    return false;
  }

  std::vector<Unit> units;
  std::unordered_map<uint32_t, Decoded> words;

 private:
  enum Route : uint16_t {
    kLeave = 0, kExecute = 8, kPipelined = 16, kRefuse = 32, kWrites = 64, kLikeMultiply = 128,
    kAccesses = 256, kReadsRd = 512, kPair = 1024
  };

  const Pattern *specified(int unit, uint32_t insn) const {
    for (const Pattern &pattern : units[unit].options.patterns) {
      if ((insn & pattern.mask) == pattern.match) return &pattern;
    }
    return nullptr;
  }

  Decoded ask_units(uint32_t insn) {
    Decoded word{insn};
    for (size_t i = 0; i < units.size(); ++i) {
      if (!units[i].probe.settle({insn}).claim) continue;
      const int claimant = static_cast<int>(i);
      if (word.unit < 0) word.unit = claimant;
      else if (specified(word.unit, insn) && specified(claimant, insn)) word.twins.push_back(claimant);
      else word.other_unit = claimant;
    }
    if (word.unit < 0) {
      word.route = uses(Port::kRocc) ? kLeave : kRefuse;
    } else if (word.other_unit >= 0) {
      // This fetch may be speculative. If it is not, the trap brings the verdict.
      word.route = kRefuse;
    } else {
      route_to_claimant(word);
    }
    return word;
  }

  void route_to_claimant(Decoded &word) const {
    const UnitOptions &unit = units[word.unit].options;
    // A word that the specification does not know is given every source.
    const Pattern *pattern = specified(word.unit, word.insn);
    const uint32_t traits = pattern ? pattern->traits : Pattern::kSources | Pattern::kAccessesMemory;
    word.reads = traits & Pattern::kSources;
    word.rs3_is_sp = traits & Pattern::kStackPointer;
    word.rs3_is_rd = traits & Pattern::kReadsRd;
    word.pair = traits & Pattern::kPair;
    word.writes = !(traits & Pattern::kNoDestination);
    if (unit.port == Port::kRocc) {
      word.reads = (word.insn >> 13 & 1) | (word.insn >> 12 & 1) << 1;
      const bool accesses = traits & Pattern::kAccessesMemory && units[word.unit].rtl.has_memory();
      if (accesses && !faults_.unordered_memory) word.route = kAccesses;
      return;
    }
    word.route = word.reads | (unit.port == Port::kExecute ? kExecute : kPipelined);
    if (unit.latency == 2) word.route |= kLikeMultiply;
    const unsigned rd = word.insn >> 7 & 31;
    if (word.writes && (rd == 0 || rd != faults_.dropped_register)) word.route |= kWrites;
    if (word.rs3_is_rd) word.route |= kReadsRd;
    if (word.pair && (rd == 31 || rd + 1 != faults_.dropped_register)) word.route |= kPair;
  }

  Faults faults_;
  std::array<Decoded *, 4096> recent_{};
};
