// The ways into a unit from within the pipeline: the execute stage, and the later stages.
//
// Verilator may settle a port any number of times in a cycle; only a tick changes a unit's state.
#pragma once

#include <utility>

#include "decoder.h"
#include "monitor.h"

class Ports {
 public:
  Ports(const Options &options, Decoder &decoder, Monitor &monitor)
      : faults_(options.faults), decoder_(decoder), monitor_(monitor) {
    for (size_t i = 0; i < decoder.units.size(); ++i) {
      const Port port = decoder.units[i].options.port;
      if (port == Port::kPipelined) pipelined_.push_back({static_cast<int>(i)});
    }
  }

  UnitOutputs execute(UnitInputs in, uint8_t paths) {
    const int unit = decoder_.decode(in.insn).unit;
    plant_faults(in, paths);
    const UnitOutputs out = rtl(unit).settle(in);
    if (!out.claim) misbehaved(unit, in.insn, "its claim depends on more than the word");
    return out;
  }

  // The results of the instructions now in the memory stage and in write-back.
  std::array<UnitOutputs, 2> settle_pipelined(UnitInputs in, uint8_t paths) {
    const int wanted = in.req_valid ? decoder_.decode(in.insn).unit : -1;
    plant_faults(in, paths);
    in.rsp_ready = true;
    std::array<UnitOutputs, 2> results{};
    for (Clocked &slot : pipelined_) {
      in.req_valid = slot.unit == wanted;
      slot.in = in;
      slot.out = rtl(slot.unit).settle(in);
      if (slot.inside[last_stage(slot)]) results[last_stage(slot)] = slot.out;
    }
    return results;
  }

  // Rocket drops the answer to a request that it has cancelled in the meantime.
  void tick_pipelined() {
    for (Clocked &slot : pipelined_) {
      const std::optional<uint32_t> due = slot.inside[last_stage(slot)];
      if (slot.in.req_valid && !(slot.out.claim && slot.out.req_ready)) {
        misbehaved(slot.unit, slot.in.insn, "it refused a request, and the pipeline cannot wait");
      }
      if (slot.out.rsp_valid != due.has_value()) {
        misbehaved(slot.unit, due.value_or(slot.in.insn),
                   "its latency changed, and the pipeline cannot wait");
      }
      slot.inside[1] = slot.inside[0];
      slot.inside[0] = slot.in.req_valid ? std::optional(slot.in.insn) : std::nullopt;
      rtl(slot.unit).tick();
    }
  }

 private:
  struct Clocked {
    int unit;
    UnitInputs in = {};
    UnitOutputs out = {};
    std::optional<uint32_t> inside[2] = {};  // a pipelined unit's requests, newest first
  };

  LoadedUnit &rtl(int unit) { return decoder_.units[unit].rtl; }
  unsigned last_stage(const Clocked &slot) const {
    return decoder_.units[slot.unit].options.latency - 1;
  }

  void plant_faults(UnitInputs &in, uint8_t paths) const {
    if (faults_.stale_path && (paths >> 2 * faults_.stale_operand & 3) == faults_.stale_path) {
      uint64_t *operands[] = {&in.rs1, &in.rs2, &in.rs3};
      *operands[faults_.stale_operand] =
          monitor_.register_value(decoder_.decode(in.insn).source(faults_.stale_operand));
    }
    if (faults_.swap_operands) std::swap(in.rs1, in.rs2);
  }

  // The instruction has not retired, so its address is not known: the last one's is near.
  [[noreturn]] void misbehaved(int unit, uint32_t insn, const char *why) const {
    Record at{};
    at.cycle = monitor_.cycle;
    at.pc = monitor_.last().pc;
    at.insn = at.expanded = insn;
    finish({"unit-fault", why, at, unit});
  }

  Faults faults_;
  Decoder &decoder_;
  Monitor &monitor_;
  std::vector<Clocked> pipelined_;
};
