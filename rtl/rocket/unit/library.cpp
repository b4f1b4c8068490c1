// Wraps one Verilated unit as a shared library.
#include "Vunit.h"
#include "fatal.h"
#include "unit_abi.h"

namespace {

constexpr int kRandomInitialValues = 2, kSeed = 0x15ec;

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
  unit.eval_step();
  out = {unit.rd_o,             unit.claim_o != 0, unit.req_ready_o != 0,
         unit.rsp_valid_o != 0, unit.busy_o != 0,  unit.destination_o};
}

void tick(void *handle) {
  Vunit &unit = *static_cast<Vunit *>(handle);
  unit.clk_i = 1;
  unit.eval_step();
}

}  // namespace

extern "C" __attribute__((visibility("default"))) const UnitLibrary isecheck_unit_library = {
    ISECHECK_HAS_CLOCK, create, settle, tick};
