// Wraps one Verilated unit as a shared library.
#include <cstring>

#include "Vunit.h"
#include "fatal.h"
#include "unit_abi.h"

namespace {

constexpr int kRandomInitialValues = 2, kSeed = 0x15ec;
constexpr unsigned kStateBytes = (ISECHECK_STATE_BITS + 7) / 8;
constexpr const char *kRules[] = {ISECHECK_RULES};

void *create(void (*fatal)(const char *)) {
  report_fatal = fatal;
  auto *context = new VerilatedContext;
  context->threads(1);
  context->randReset(kRandomInitialValues);
  context->randSeed(kSeed);
  context->assertOn(false);
  return new Vunit(context);
}

void settle(void *handle, const UnitInputs &in, UnitOutputs &out) {
  Vunit &unit = *static_cast<Vunit *>(handle);
  unit.clk_i = 0;
  unit.rst_ni = !in.reset;
  unit.insn_i = in.insn;
  unit.rs1_i = in.rs1;
  unit.rs2_i = in.rs2;
  unit.rs3_i = in.rs3;
  unit.req_valid_i = in.req_valid;
  unit.rsp_ready_i = in.rsp_ready;
  unit.mem_ready_i = in.mem_ready;
  unit.mem_done_i = in.mem_done;
  unit.mem_rdata_i = in.mem_rdata;
  unit.word_has_rd_i = in.has_rd;
  unit.eval_step();
  out.rd = unit.rd_o;
  out.rd2 = unit.rd2_o;
  out.claim = unit.claim_o;
  out.req_ready = unit.req_ready_o;
  out.rsp_valid = unit.rsp_valid_o;
  out.busy = unit.busy_o;
  out.destination = unit.destination_o;
  out.taken = unit.taken_o;
  out.answered = unit.answered_o;
  out.rd_clear = unit.rd_clear_o;
  out.broken = unit.broken_o ? kRules[__builtin_ctz(unit.broken_o)] : nullptr;
  out.mem_valid = unit.mem_valid_o;
  out.mem_write = unit.mem_write_o;
  out.mem_addr = unit.mem_addr_o;
  out.mem_wdata = unit.mem_wdata_o;
}

void tick(void *handle) {
  Vunit &unit = *static_cast<Vunit *>(handle);
  unit.clk_i = 1;
  unit.eval_step();
}

void get_state(void *handle, uint8_t *bytes) {
  std::memcpy(bytes, &static_cast<Vunit *>(handle)->state_o, kStateBytes);
}

}  // namespace

extern "C" __attribute__((visibility("default"))) const UnitLibrary isecheck_unit_library = {
    ISECHECK_HAS_CLOCK, ISECHECK_HAS_MEMORY, kStateBytes, create, settle, tick, get_state};
