// Runs one program on Ibex. The options, the monitor, lock-step and the report are those of Rocket's
// simulator. The status is 0 whenever a report was written, whatever its verdict.
#include <cstdlib>

#include "Vcore.h"
#include "Vcore__Dpi.h"
#include "fatal.h"
#include "memory.h"
#include "report.h"
#include "rvfi.h"
#include "units.h"

namespace {

[[noreturn]] void unit_failed(const char *why);

struct Simulation {
  explicit Simulation(const Options &chosen) : options(chosen) {}

  Options options;
  Memory memory;
  Decoder decoder{options, unit_failed};
  Lockstep lockstep{options, decoder};
  Host host{options};
  Monitor monitor{decoder, lockstep, host};
  Units units{options, decoder, monitor};
  Rvfi rvfi{decoder, monitor};
};

Simulation *sim;

void unit_failed(const char *why) {
  if (!sim) throw std::runtime_error(std::string("a unit cannot start: ") + why);
  finish({"unit-fault", why, sim->monitor.last()});
}

Record describe(uint32_t pc, uint32_t raw, uint32_t expanded, int flags, bool access, uint32_t address) {
  Record record{};
  record.pc = pc;
  record.insn = raw;
  record.expanded = expanded;
  record.address = access ? address : 0;
  record.flags = static_cast<uint8_t>(flags | (access ? Record::kAccess : 0));
  return record;
}

[[noreturn]] void simulate() {
  report_fatal = [](const char *why) { throw std::runtime_error(why); };
  VerilatedContext context;
  context.threads(1);
  Vcore core(&context);
  Monitor &monitor = sim->monitor;
  for (; monitor.cycle < sim->options.max_cycles && !monitor.stuck(); ++monitor.cycle) {
    for (const bool level : {false, true}) {
      core.clk_i = level;
      core.eval_step();
    }
  }
  sim->units.blame_overdue();
  monitor.give_up();
}

}  // namespace

void finish(const Verdict &verdict) {
  sim->host.flush();
  write_report(sim->options.report, verdict, sim->monitor, sim->decoder, sim->lockstep, sim->host);
  std::exit(0);
}

int main(int argc, char **argv) try {
  sim = new Simulation(Options(argc, argv));
  sim->memory.load(sim->options.program, sim->options.input);
  simulate();
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

// The imports of isecheck_ibex_dpi_pkg.sv.

using u8 = unsigned char;
using u32 = unsigned int;

svBit isecheck_claims(u32 insn, u8 *uses) {
  const std::optional<uint8_t> found = sim->units.uses(insn);
  *uses = found.value_or(0);
  return found.has_value();
}

// Ibex is always ready for an answer.
static UnitInputs inputs(u32 insn, u32 rs1, u32 rs2, u32 rs3, u32 mem_rdata, bool req_valid,
                         bool mem_ready, bool mem_done) {
  return {insn, rs1, rs2, rs3, false, req_valid, true, mem_ready, mem_done, mem_rdata};
}

void isecheck_settle(svBit, u32 insn, u32 rs1, u32 rs2, u32 rs3, u32 mem_rdata, svBit req_valid,
                     svBit mem_ready, svBit mem_done, u32 *rd, u32 *mem_addr, u32 *mem_wdata,
                     svBit *req_ready, svBit *rsp_valid, svBit *rd_clear, svBit *mem_valid,
                     svBit *mem_write) {
  const UnitOutputs &out =
      sim->units.settle(inputs(insn, rs1, rs2, rs3, mem_rdata, req_valid, mem_ready, mem_done));
  *rd = static_cast<u32>(out.rd);
  *mem_addr = static_cast<u32>(out.mem_addr);
  *mem_wdata = static_cast<u32>(out.mem_wdata);
  *req_ready = out.req_ready;
  *rsp_valid = out.rsp_valid;
  *rd_clear = out.rd_clear;
  *mem_valid = out.mem_valid;
  *mem_write = out.mem_write;
}

void isecheck_tick(svBit claimed, u32 pc, u32 insn, u32 rs1, u32 rs2, u32 rs3, u32 mem_rdata,
                   svBit req_valid, svBit mem_ready, svBit mem_done) {
  sim->units.tick(claimed, pc, inputs(insn, rs1, rs2, rs3, mem_rdata, req_valid, mem_ready, mem_done));
}

void isecheck_show_source(u8 number, u32 value) { sim->rvfi.show_source(number, value); }

void isecheck_show_access(svBit write, u32 address, u32 value) {
  sim->rvfi.show_access({write != 0, address, value});
}

void isecheck_retire(u32 pc, u32 raw, u32 expanded, svBit unit, u32 address, u8 rd, u32 value) {
  // Ibex's RVFI gives every instruction a read mask, so the opcode must tell a load or a store.
  const bool access = !unit && (expanded & 0x5f) == 0x03;
  sim->rvfi.retire(describe(pc, raw, expanded, unit ? Record::kUnit : 0, access, address), rd, value);
}

void isecheck_trap(u32 pc, u32 raw, u32 expanded, u8 cause, u32 address) {
  // The causes from 4 to 7 are those of loads and stores.
  Record record = describe(pc, raw, expanded, Record::kTrapped, cause >> 2 == 1, address);
  record.cause = cause;
  sim->monitor.trap(record);
}

svBit isecheck_memory_holds(u32 address) { return Memory::holds(address); }

u32 isecheck_memory_read(u32 address) { return Memory::holds(address) ? sim->memory.read(address) : 0; }

void isecheck_memory_write(u32 address, u32 data, u32 mask) {
  if (!Memory::holds(address)) return;
  sim->memory.write(address, (sim->memory.read(address) & ~mask) | (data & mask));
}
