// The report of a run, as JSON. backends/core/results.py reads it.
#pragma once

#include <fstream>

#include "monitor.h"

inline void write_string(std::ostream &out, const std::string &text) {
  out << '"';
  for (const char c : text) {
    if (c == '"' || c == '\\') out << '\\';
    out << (static_cast<unsigned char>(c) < ' ' ? ' ' : c);
  }
  out << '"';
}

inline void write_verdict(std::ostream &out, const Verdict &verdict) {
  out << "\"verdict\": \"" << verdict.kind << "\", \"detail\": ";
  write_string(out, verdict.detail);
  out << ", \"at\": \"";
  const auto *bytes = reinterpret_cast<const unsigned char *>(&verdict.at);
  for (size_t i = 0; i < sizeof verdict.at; ++i) {
    out << "0123456789abcdef"[bytes[i] >> 4] << "0123456789abcdef"[bytes[i] & 15];
  }
  out << "\", \"units\": [";
  if (verdict.unit >= 0) out << verdict.unit;
  if (verdict.other_unit >= 0) out << ", " << verdict.other_unit;
  out << "]";
  if (verdict.expected) out << ", \"expected\": " << *verdict.expected;
  if (verdict.exit_code) out << ", \"exit_code\": " << *verdict.exit_code;
  if (const auto &[aspect, expected, actual] = verdict.difference; !aspect.empty()) {
    out << ", \"difference\": [\"" << aspect << "\", \"" << expected << "\", \"" << actual << "\"]";
  }
}

inline void write_history(std::ostream &out, const std::deque<Lockstep::Step> &history) {
  out << ",\n\"history\": [";
  const char *comma = "";
  for (const Lockstep::Step &step : history) {
    out << comma << '[' << step.insn;
    for (const uint64_t value : step.sources) out << ',' << value;
    for (const uint64_t value : step.loads) out << ',' << value;
    out << ']';
    comma = ",";
  }
  out << ']';
}

inline void write_report(const std::string &path, const Verdict &verdict, const Monitor &monitor,
                         const Decoder &decoder, const Lockstep &lockstep, const Host &host) {
  std::ofstream out(path);
  out << "{\"schema\": 1, ";
  write_verdict(out, verdict);
  if (verdict.unit >= 0) write_history(out, lockstep.histories[verdict.unit]);
  out << ",\n\"cycles\": " << monitor.cycle << ", \"retired\": " << monitor.retired
      << ", \"stuck\": " << monitor.stuck() << ", \"at_cycle_limit\": " << monitor.at_cycle_limit
      << ", \"compared\": " << lockstep.compared << ",\n\"words\": [";
  const char *comma = "";
  for (const auto &[insn, word] : decoder.words) {
    if (!word.retired) continue;
    out << comma << '[' << insn << ',' << word.retired << ']';
    comma = ",";
  }
  out << "],\n\"regions\": [";
  comma = "";
  for (const Region &region : host.regions) {
    out << comma << '[' << region.tag << ',' << region.cycles << ',' << region.retired << ','
        << region.refills << ',' << region.pc_hash << ',' << region.address_hash << ']';
    comma = ",";
  }
  if (!(out << "]}\n").flush()) throw std::runtime_error("cannot write " + path);
}
