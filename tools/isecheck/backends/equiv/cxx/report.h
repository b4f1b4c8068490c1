// One line of JSON on the standard output, for backends/equiv/engine.py. No text here needs escapes.
#pragma once

#include <cstdio>

#include "graph.h"

class Json {
 public:
  Json &text(const std::string &key, const std::string &value) { return raw(key, '"' + value + '"'); }
  Json &number(const std::string &key, uint64_t value) { return raw(key, std::to_string(value)); }

  Json &bytes(const std::string &key, const std::vector<bool> &bits) {
    std::string digits;
    for (size_t at = 0; at < bits.size(); at += 4) {
      const size_t low = at ^ 4;
      digits += "0123456789abcdef"[bits[low] | bits[low + 1] << 1 | bits[low + 2] << 2 | bits[low + 3] << 3];
    }
    return text(key, digits);
  }

  Json &list(const std::string &key, const std::vector<std::string> &items) {
    std::string joined;
    for (const std::string &item : items) joined += (joined.empty() ? "" : ",") + item;
    return raw(key, '[' + joined + ']');
  }

  std::string str() const { return '{' + members_ + '}'; }

  void print() const {
    std::puts(str().c_str());
    std::fflush(stdout);
  }

 private:
  std::string members_;

  Json &raw(const std::string &key, const std::string &value) {
    members_ += (members_.empty() ? "\"" : ",\"") + key + "\":" + value;
    return *this;
  }
};
