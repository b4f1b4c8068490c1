// The command line. backends/core writes it.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

enum class Port { kExecute, kPipelined, kRocc, kIbex };

// What the specification says of the words that match.
struct Pattern {
  // Bit 0 of kSources is for rs1, and so on. With kStackPointer or kReadsRd, rs3 is that register.
  enum Trait : uint32_t {
    kSources = 7, kStackPointer = 8, kNoDestination = 16, kAccessesMemory = 32, kReadsRd = 64, kPair = 128
  };

  uint32_t mask, match, traits;
};

struct UnitOptions {
  Port port;
  std::string library;
  unsigned latency = 0;  // of a pipelined unit: 1 or 2
  std::string model = {};
  std::vector<Pattern> patterns = {};
};

// Deliberate faults in the integration, with which tests show that the checks can fail.
struct Faults {
  bool swap_operands = false;
  unsigned dropped_register = 0;
  unsigned stale_operand = 0, stale_path = 0;
  bool runs_squashed = false, runs_replayed = false, unordered_memory = false;
};

struct Options {
  std::string program, input, output, report, trace;
  bool trace_regions_only = false;
  uint64_t max_cycles = UINT64_MAX;
  std::vector<UnitOptions> units;
  Faults faults;

  Options(int argc, char **argv) : next_(argv + 1), end_(argv + argc) {
    while (next_ != end_) parse(text());
  }

 private:
  void parse(const std::string &option) {
    if (option == "--program") program = text();
    else if (option == "--input") input = text();
    else if (option == "--output") output = text();
    else if (option == "--report") report = text();
    else if (option == "--trace") trace = text();
    else if (option == "--trace-regions-only") trace_regions_only = true;
    else if (option == "--max-cycles") max_cycles = std::stoull(text());
    else if (option == "--execute") units.push_back({Port::kExecute, text()});
    else if (option == "--pipelined") units.push_back({Port::kPipelined, text(), word()});
    else if (option == "--rocc") units.push_back({Port::kRocc, text()});
    else if (option == "--ibex") units.push_back({Port::kIbex, text()});
    else if (option == "--model") last_unit().model = text();
    else if (option == "--pattern") last_unit().patterns.push_back({word(), word(), word()});
    else if (option == "--fault-swap") faults.swap_operands = true;
    else if (option == "--fault-squashed") faults.runs_squashed = true;
    else if (option == "--fault-replayed") faults.runs_replayed = true;
    else if (option == "--fault-unordered") faults.unordered_memory = true;
    else if (option == "--fault-drop") faults.dropped_register = word();
    else if (option == "--fault-stale") {
      faults.stale_operand = word() % 3;
      faults.stale_path = word();
    } else throw std::runtime_error("unknown option " + option);
  }

  std::string text() {
    if (next_ == end_) throw std::runtime_error("an option lacks its value");
    return *next_++;
  }

  uint32_t word() { return static_cast<uint32_t>(std::stoul(text(), nullptr, 0)); }

  UnitOptions &last_unit() {
    if (units.empty()) throw std::runtime_error("--model and --pattern follow a unit");
    return units.back();
  }

  char **next_, **end_;
};
