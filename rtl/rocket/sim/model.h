// A unit's Sail C model. One with state keeps it from step to step.
#pragma once

#include <vector>

#include "unit_log.h"

class Model {
 public:
  static constexpr unsigned kMaxAccesses = 4;

  Model(const std::string &path, bool has_state, bool has_memory) {
    load_symbol<void()>(path, "isecheck_model_init")();
    bind(step, path, "isecheck_model_step");
    bind(rd2, path, "isecheck_model_rd2");
    if (has_state) {
      load_symbol<void()>(path, "isecheck_model_reset")();
      state_.resize(load_symbol<int()>(path, "isecheck_model_state_bytes")());
      bind(get_state_, path, "isecheck_model_get_state");
    }
    if (has_memory) {
      bind(set_loads_, path, "isecheck_model_set_loads");
      bind(accesses_, path, "isecheck_model_accesses");
    }
  }

  // 1 if the word is claimed, 0 if it is illegal, negative if the specification is at fault.
  int (*step)(uint32_t insn, uint64_t rs1, uint64_t rs2, uint64_t rs3, uint64_t *rd);
  // Of the last step.
  uint64_t (*rd2)();

  void set_loads(const uint64_t values[kMaxAccesses]) {
    if (set_loads_) set_loads_(values);
  }

  // Those of the last step.
  std::vector<Access> accesses() {
    uint8_t write[kMaxAccesses];
    uint64_t address[kMaxAccesses], value[kMaxAccesses];
    const int count = accesses_ ? accesses_(write, address, value) : 0;
    std::vector<Access> made;
    for (int i = 0; i < count; ++i) made.push_back({write[i] != 0, word_address(address[i]), value[i]});
    return made;
  }

  const std::vector<uint8_t> &state() {
    if (get_state_) get_state_(state_.data());
    return state_;
  }

 private:
  template <typename T>
  static void bind(T *&function, const std::string &path, const char *name) {
    function = load_symbol<T>(path, name);
  }

  void (*get_state_)(uint8_t *) = nullptr;
  void (*set_loads_)(const uint64_t *) = nullptr;
  int (*accesses_)(uint8_t *, uint64_t *, uint64_t *) = nullptr;
  std::vector<uint8_t> state_;
};
