// Shares Ibex's one port among the loaded units.
//
// Verilator may settle the port any number of times in a cycle; only a tick changes a unit's state.
#pragma once

#include <tuple>
#include <utility>

#include "decoder.h"
#include "monitor.h"

class Units {
 public:
  Units(const Options &options, Decoder &decoder, Monitor &monitor)
      : faults_(options.faults), decoder_(decoder), monitor_(monitor) {
    for (size_t i = 0; i < decoder.units.size(); ++i) {
      // Lock-step can ask a combinational unit about a word that it shares, as on Rocket.
      if (decoder.units[i].rtl.clocked()) clocked_.push_back(static_cast<int>(i));
      else decoder.units[i].options.port = Port::kExecute;
    }
  }

  // The word's uses_t, if it is claimed. One that two units claim traps, which brings the verdict.
  std::optional<uint8_t> uses(uint32_t insn) {
    const Decoded &word = decoder_.decode(insn);
    if (word.unit < 0 || word.other_unit >= 0) return std::nullopt;
    const unsigned rd = insn >> 7 & 31;
    const bool writes = word.writes && (rd == 0 || rd != faults_.dropped_register);
    return word.reads | word.rs3_is_sp << 3 | writes << 4;
  }

  // Of the unit that claims the word.
  const UnitOutputs &settle(const UnitInputs &port) {
    if (settled_ && signals(*settled_) == signals(port)) return out_;
    settled_ = in_ = port;
    if (faults_.swap_operands) std::swap(in_.rs1, in_.rs2);
    LoadedUnit &rtl = decoder_.units[decoder_.decode(port.insn).unit].rtl;
    out_ = rtl.settle(in_);
    if (!rtl.clocked()) {
      out_.req_ready = true;
      out_.rsp_valid = port.req_valid;
    }
    return out_;
  }

  void tick(bool claimed, uint32_t pc, const UnitInputs &port) {
    const int wanted = claimed ? decoder_.decode(port.insn).unit : -1;
    if (claimed) {
      if (!held_cycles_++) held_ = describe(pc, port.insn);
      settle(port);
      if (!out_.claim) finish({"unit-fault", "its claim depends on more than the word", held_, wanted});
    }
    for (const int unit : clocked_) {
      if (unit == wanted) tick(unit, in_, out_);
      else idle(unit, port);
    }
    if (!claimed || out_.rsp_valid) held_cycles_ = 0;
    settled_.reset();
  }

  // At the end of a run that did not finish: blames a unit that has held Ibex up for long.
  void blame_overdue() const {
    if (held_cycles_ < kOverdue) return;
    finish({"hang", "its result never came", held_, decoder_.decode(held_.insn).unit});
  }

 private:
  static constexpr uint64_t kOverdue = 10000;

  static std::tuple<uint32_t, uint64_t, uint64_t, uint64_t, uint64_t, bool, bool, bool> signals(
      const UnitInputs &in) {
    return {in.insn, in.rs1, in.rs2, in.rs3, in.mem_rdata, in.req_valid, in.mem_ready, in.mem_done};
  }

  void idle(int unit, UnitInputs in) {
    in.req_valid = in.mem_ready = in.mem_done = false;
    tick(unit, in, decoder_.units[unit].rtl.settle(in));
  }

  void tick(int unit, const UnitInputs &in, const UnitOutputs &out) {
    decoder_.units[unit].rtl.tick();
    monitor_.clocked(unit, in, out);
  }

  Record describe(uint32_t pc, uint32_t insn) const {
    Record record{};
    record.cycle = monitor_.cycle;
    record.pc = pc;
    record.insn = record.expanded = insn;
    record.flags = Record::kUnit;
    const Decoded &word = decoder_.decode(insn);
    for (unsigned i = 0; i < 3; ++i) record.sources[i] = monitor_.register_value(word.source(i));
    return record;
  }

  Faults faults_;
  Decoder &decoder_;
  Monitor &monitor_;
  std::vector<int> clocked_;
  // The port's signals as last settled in this cycle, what the unit got of them, and what it gave.
  std::optional<UnitInputs> settled_;
  UnitInputs in_;
  UnitOutputs out_{};
  // The claimed instruction in the decode stage.
  Record held_{};
  uint64_t held_cycles_ = 0;
};
