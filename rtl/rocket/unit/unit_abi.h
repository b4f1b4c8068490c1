// The interface of a unit's shared library.
#pragma once

#include <cstdint>

// Behind the RoCC adapter, req_* is RoCC's command and rsp_* its response.
struct UnitInputs {
  uint32_t insn = 0;
  uint64_t rs1 = 0, rs2 = 0, rs3 = 0;
  bool reset = false, req_valid = false, rsp_ready = false;
  bool mem_ready = false, mem_done = false;
  uint64_t mem_rdata = 0;
  bool has_rd = true;  // whether the word writes a register
};

struct UnitOutputs {
  uint64_t rd, rd2;
  bool claim, req_ready, rsp_valid;
  bool busy;            // RoCC only
  uint8_t destination;  // RoCC only
  // Whether the unit itself, behind any adapter, takes a request and delivers an answer at the next edge.
  bool taken, answered;
  bool rd_clear;
  // The first rule of the handshakes that this cycle breaks, in words; or null.
  const char *broken;
  bool mem_valid, mem_write;
  uint64_t mem_addr, mem_wdata;
};

struct UnitLibrary {
  bool clocked, has_memory;
  unsigned state_bytes;
  // `fatal` is called, and must not return, when the unit's simulation cannot go on.
  void *(*create)(void (*fatal)(const char *message));
  // Applies the inputs with the clock low.
  void (*settle)(void *unit, const UnitInputs &, UnitOutputs &);
  // Raises the clock on the inputs last applied.
  void (*tick)(void *unit);
  // Copies state_o, lowest byte first.
  void (*get_state)(void *unit, uint8_t *bytes);
};
