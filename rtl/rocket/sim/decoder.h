// The loaded units, and which of them claims each word.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "loaded_unit.h"
#include "options.h"
#include "record.h"

using ModelStep = int(uint32_t insn, uint64_t rs1, uint64_t rs2, uint64_t rs3, uint64_t *rd);

struct Unit {
  UnitOptions options;
  LoadedUnit rtl;
  ModelStep *model;
};

struct Decoded {
  uint32_t insn;
  int unit = -1, other_unit = -1;
  // Further units that claim the word and whose specifications have it too.
  std::vector<int> twins = {};
  uint8_t reads = 0;
  uint8_t route = 0;  // route_t of isecheck_dpi_pkg.sv
  uint64_t retired = 0;
};

class Decoder {
 public:
  Decoder(const Options &options, void (*fatal)(const char *)) : faults_(options.faults) {
    for (const UnitOptions &unit : options.units) {
      ModelStep *model = nullptr;
      if (!unit.model.empty()) {
        load_symbol<void()>(unit.model, "isecheck_model_init")();
        model = load_symbol<ModelStep>(unit.model, "isecheck_model_step");
      }
      units.push_back({unit, LoadedUnit(unit.library, fatal), model});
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
  enum Route : uint8_t {
    kLeave = 0, kExecute = 8, kPipelined = 16, kRefuse = 32, kWrites = 64, kLikeMultiply = 128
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
      if (!units[i].rtl.settle({insn}).claim) continue;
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
    word.reads = pattern ? static_cast<uint8_t>(pattern->reads) : 7;
    if (unit.port == Port::kRocc) {
      word.reads = (word.insn >> 13 & 1) | (word.insn >> 12 & 1) << 1;
      return;
    }
    word.route = word.reads | (unit.port == Port::kExecute ? kExecute : kPipelined);
    if (unit.latency == 2) word.route |= kLikeMultiply;
    const unsigned rd = word.insn >> 7 & 31;
    if (rd == 0 || rd != faults_.dropped_register) word.route |= kWrites;
  }

  Faults faults_;
  std::array<Decoded *, 4096> recent_{};
};
