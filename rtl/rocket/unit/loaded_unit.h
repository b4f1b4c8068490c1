// A unit's shared library, loaded and reset.
#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "unit_abi.h"

template <typename T>
T *load_symbol(const std::string &path, const char *name) {
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *symbol = library ? dlsym(library, name) : nullptr;
  if (!symbol) throw std::runtime_error(dlerror());
  return reinterpret_cast<T *>(symbol);
}

class LoadedUnit {
 public:
  LoadedUnit(const std::string &path, void (*fatal)(const char *))
      : library_(*load_symbol<const UnitLibrary>(path, "isecheck_unit_library")),
        unit_(library_.create(fatal)) {
    reset();
  }

  // The ports promise a unit one clock edge in reset, so it gets no more than that.
  // An asynchronous reset needs a falling edge too.
  void reset() {
    UnitInputs inputs;
    settle(inputs);
    inputs.reset = true;
    settle(inputs);
    tick();
  }

  bool clocked() const { return library_.clocked; }
  bool has_memory() const { return library_.has_memory; }
  bool has_state() const { return library_.state_bytes != 0; }
  bool stateful() const { return has_state() || has_memory(); }

  UnitOutputs settle(const UnitInputs &inputs) {
    UnitOutputs outputs;
    library_.settle(unit_, inputs, outputs);
    return outputs;
  }

  void tick() { library_.tick(unit_); }

  std::vector<uint8_t> state() const {
    std::vector<uint8_t> bytes(library_.state_bytes);
    if (has_state()) library_.get_state(unit_, bytes.data());
    return bytes;
  }

 private:
  UnitLibrary library_;
  void *unit_;
};
