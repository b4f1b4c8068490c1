// RoCC: shares Rocket's one port, and its way into the data cache, among the units behind it.
//
// Verilator may settle the port any number of times in a cycle; only a tick changes a unit's state.
#pragma once

#include <utility>

#include "decoder.h"
#include "monitor.h"

class Rocc {
 public:
  Rocc(const Options &options, Decoder &decoder, Monitor &monitor)
      : faults_(options.faults), decoder_(decoder), monitor_(monitor) {
    for (size_t i = 0; i < decoder.units.size(); ++i) {
      if (decoder.units[i].options.port == Port::kRocc) slots_.push_back({static_cast<int>(i)});
    }
  }

  UnitOutputs settle(UnitInputs in) {
    const int wanted = in.req_valid ? decoder_.decode(in.insn).unit : -1;
    if (faults_.swap_operands) std::swap(in.rs1, in.rs2);
    UnitOutputs merged{};
    for (Slot &slot : slots_) {
      drive(slot, in, slot.unit == wanted);
      const UnitOutputs &out = slot.out;
      merged.req_ready |= !slot.haunted && slot.in.req_valid && out.req_ready;
      merged.busy |= out.busy;
      if (out.rsp_valid && !slot.haunted && !merged.rsp_valid) {
        merged.rsp_valid = true;
        merged.rd = out.rd;
        merged.destination = out.destination;
        in.rsp_ready = false;
      }
      if (out.mem_valid && Memory::holds(out.mem_addr)) {
        merged.mem_valid = true;
        merged.mem_write = out.mem_write;
        merged.mem_addr = word_address(out.mem_addr);
        merged.mem_wdata = out.mem_wdata;
      }
    }
    return merged;
  }

  void tick() {
    for (Slot &slot : slots_) {
      decoder_.units[slot.unit].rtl.tick();
      slot.strayed = slot.out.mem_valid && slot.in.mem_ready && !Memory::holds(slot.out.mem_addr);
      if (slot.haunted && slot.out.taken) slot.ghosts.pop_front();
      monitor_.clocked(slot.unit, slot.in, slot.out, /* for_program */ !slot.haunted);
      if (!slot.haunted || slot.out.answered) slot.haunted = !slot.ghosts.empty() && !log(slot).busy();
    }
  }

  // A RoCC instruction was squashed, or will be replayed. Only a planted fault lets a unit see it.
  void cancelled(uint32_t insn, bool replayed) {
    if (!(replayed ? faults_.runs_replayed : faults_.runs_squashed)) return;
    const auto source = [&](unsigned i) { return monitor_.register_value(source_register(insn, i)); };
    for (Slot &slot : slots_) {
      if (slot.unit != decoder_.decode(insn).unit || !decoder_.units[slot.unit].rtl.stateful()) continue;
      slot.ghosts.push_back({insn, source(0), source(1)});
    }
  }

 private:
  struct Slot {
    int unit;
    UnitInputs in = {};
    UnitOutputs out = {};
    // The cache never answers an address outside memory, so that is done here. The monitor reports it.
    bool strayed = false;
    // The cancelled instructions that a planted fault will run, and whether it is running one.
    std::deque<UnitInputs> ghosts = {};
    bool haunted = false;
  };

  const UnitLog &log(const Slot &slot) const { return decoder_.units[slot.unit].log; }
  bool has_memory(const Slot &slot) const { return decoder_.units[slot.unit].rtl.has_memory(); }

  // Units take turns at memory, which keeps their accesses in program order.
  bool must_wait(const Slot &slot) const {
    return has_memory(slot) && std::any_of(slots_.begin(), slots_.end(), [&](const Slot &other) {
             return &other != &slot && has_memory(other) && log(other).busy();
           });
  }

  void drive(Slot &slot, const UnitInputs &port, bool wanted) {
    slot.in = port;
    if (slot.haunted) {
      wanted = !log(slot).busy();
      if (wanted) slot.in = slot.ghosts.front();
      slot.in.rsp_ready = true;
    }
    slot.in.req_valid = wanted && !must_wait(slot);
    slot.in.mem_ready = port.mem_ready;
    slot.in.mem_done = log(slot).awaits_memory() && (port.mem_done || slot.strayed);
    slot.in.mem_rdata = slot.strayed ? 0 : port.mem_rdata;
    slot.out = decoder_.units[slot.unit].rtl.settle(slot.in);
  }

  Faults faults_;
  Decoder &decoder_;
  Monitor &monitor_;
  std::vector<Slot> slots_;
};
