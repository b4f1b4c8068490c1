// Runs one program on Rocket. The status is 0 whenever a report was written, whatever its verdict.
#include <cstdlib>

#include "Vcore.h"
#include "Vcore__Dpi.h"
#include "fatal.h"
#include "memory.h"
#include "ports.h"
#include "report.h"
#include "rocc.h"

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
  Ports ports{options, decoder, monitor};
  Rocc rocc{options, decoder, monitor};
};

Simulation *sim;

void unit_failed(const char *why) {
  if (!sim) throw std::runtime_error(std::string("a unit cannot start: ") + why);
  finish({"unit-fault", why, sim->monitor.last()});
}

Record describe(uint32_t pc, uint32_t raw, uint32_t expanded, uint32_t address, int flags) {
  Record record{};
  record.pc = pc;
  record.insn = (raw & 3) == 3 ? raw : raw & 0xffff;
  record.expanded = expanded;
  record.address = address;
  record.flags = static_cast<uint8_t>(flags);
  return record;
}

[[noreturn]] void simulate() {
  report_fatal = [](const char *why) { throw std::runtime_error(why); };
  VerilatedContext context;
  context.threads(1);
  Vcore core(&context);
  Monitor &monitor = sim->monitor;
  for (; monitor.cycle < sim->options.max_cycles && !monitor.stuck(); ++monitor.cycle) {
    core.clk_i = 0;
    core.eval_step();
    core.clk_i = 1;
    core.eval_step();
  }
  monitor.give_up();
}

}  // namespace

void finish(const Verdict &verdict) {
  sim->host.flush();
  write_report(sim->options.report, verdict, sim->monitor, sim->decoder, sim->lockstep, sim->host);
  std::exit(0);
}

int main(int argc, char **argv) try {
  const Options options(argc, argv);
  sim = new Simulation(options);
  sim->memory.load(options.program, options.input);
  simulate();
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}

// The imports of isecheck_dpi_pkg.sv.

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;

u16 isecheck_decode(u32 insn) { return sim->decoder.decode(insn).route; }

void isecheck_execute(u32 insn, u64 rs1, u64 rs2, u64 rs3, u8 paths, u64 *result, u64 *second) {
  const UnitOutputs out = sim->ports.execute({insn, rs1, rs2, rs3}, paths);
  *result = out.rd;
  *second = out.rd2;
}

svBit isecheck_has_pipelined() { return sim->decoder.uses(Port::kPipelined); }

void isecheck_pipelined_settle(svBit, svBit valid, u32 insn, u64 rs1, u64 rs2, u64 rs3, u8 paths,
                               u64 *mem_result, u64 *wb_result, u64 *mem_second, u64 *wb_second) {
  const auto results = sim->ports.settle_pipelined({insn, rs1, rs2, rs3, false, valid != 0}, paths);
  *mem_result = results[0].rd;
  *wb_result = results[1].rd;
  *mem_second = results[0].rd2;
  *wb_second = results[1].rd2;
}

void isecheck_pipelined_tick() { sim->ports.tick_pipelined(); }

svBit isecheck_has_rocc() { return sim->decoder.uses(Port::kRocc); }

void isecheck_rocc_settle(svBit, svBit cmd_valid, svBit resp_ready, u32 insn, u64 rs1, u64 rs2,
                          svBit mem_ready, svBit mem_done, u64 mem_rdata, svBit *cmd_ready,
                          svBit *resp_valid, svBit *busy, u8 *rd, u64 *data, svBit *mem_valid,
                          svBit *mem_write, u32 *mem_addr, u64 *mem_wdata) {
  const UnitOutputs out = sim->rocc.settle({insn, rs1, rs2, 0, false, cmd_valid != 0, resp_ready != 0,
                                            mem_ready != 0, mem_done != 0, mem_rdata});
  *cmd_ready = out.req_ready;
  *resp_valid = out.rsp_valid;
  *busy = out.busy;
  *rd = out.destination;
  *data = out.rd;
  *mem_valid = out.mem_valid;
  *mem_write = out.mem_write;
  *mem_addr = static_cast<u32>(out.mem_addr);
  *mem_wdata = out.mem_wdata;
}

void isecheck_rocc_tick() { sim->rocc.tick(); }

void isecheck_rocc_cancelled(u32 insn, svBit replayed) { sim->rocc.cancelled(insn, replayed != 0); }

void isecheck_retire(u32 pc, u32 raw, u32 expanded, svBit unit, svBit access, u32 address,
                     svBit late, u8 written, u64 value, u8 second, u64 second_value) {
  // fence.i goes to the data cache too, but has no address.
  const bool has_address = access && (expanded & 0x7f) != 0x0f;
  const int flags = (unit ? Record::kUnit : 0) | (has_address ? Record::kAccess : 0);
  sim->monitor.retire(describe(pc, raw, expanded, has_address ? address : 0, flags), late, written,
                      value, second, second_value);
}

void isecheck_trap(u32 pc, u32 raw, u32 expanded, u8 cause, u32 address) {
  // The causes from 4 to 7 are those of loads and stores.
  const bool access = cause >> 2 == 1;
  Record record = describe(pc, raw, expanded, access ? address : 0,
                           Record::kTrapped | (access ? Record::kAccess : 0));
  record.cause = cause;
  sim->monitor.trap(record);
}

void isecheck_late_write(u8 rd, u64 value) { sim->monitor.late_write(rd, value); }

u64 isecheck_memory_read(u32 address) { return sim->memory.read(address); }

void isecheck_memory_write(u32 address, u64 data) {
  sim->memory.write(address, static_cast<Word>(data));
}

void isecheck_count_refill() { ++sim->monitor.refills; }
