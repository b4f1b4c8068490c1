// Trusted. The inputs of a call, and all the ways in which it can be wrong.
//
// A decryption is given the reference's encryption of any message, with any mask on its tag. If it returns
// that message for the mask 0 and rejects every other, then no two messages share a ciphertext. So every
// ciphertext of that length has been covered, with every tag.
#pragma once

#include "execute/arithmetic.h"
#include "execute/execution.h"

class Inputs {
 public:
  // By their names in a saved case.
  std::map<std::string, Word> words;

  Inputs(Graph &graph, const Case &one) : g_(graph) {
    for (const Buffer &buffer : one.reference.buffers) {
      if (buffer.name == "key") words["key"] = variables(kKey, buffer.size, kSecret);
      if (buffer.name == "message") words["message"] = variables(kMessage, buffer.size, kSecret);
      if (buffer.name == "nonce") words["nonce"] = variables(kNonce, buffer.size, 0);
      if (buffer.name == "associated") words["associated"] = variables(kAssociated, buffer.size, 0);
    }
    size_t at = 0;
    for (const Bound &bound : one.bounds) at += keep_within(&words["message"].at(at), bound.largest);
  }

  // The bits of each buffer. `sealed` is the reference's output, for a decryption.
  std::vector<Word> contents(const Request &request, uint32_t side, const Word *sealed = nullptr) {
    std::vector<Word> all;
    for (const Buffer &buffer : request.buffers) {
      if (buffer.name == "output") all.push_back(variables(kOutput | side, buffer.size, kGarbage));
      else if (buffer.name == "length") all.push_back(variables(kLength | side, buffer.size, kGarbage));
      else if (buffer.name != "message") all.push_back(words.at(buffer.name));
      else all.push_back(sealed ? forged(*sealed) : variables_or_message(buffer.size));
    }
    return all;
  }

 private:
  Graph &g_;

  Word variables(uint32_t name, size_t bytes, uint8_t tags) {
    Word bits;
    for (uint32_t i = 0; i < 8 * bytes; i++) bits.push_back(g_.input(name, i, tags));
    return bits;
  }

  // Without a run of the reference, a ciphertext is any bytes.
  Word variables_or_message(size_t bytes) {
    if (words["message"].size() != 8 * bytes) words["message"] = variables(kMessage, bytes, kSecret);
    return words["message"];
  }

  Word forged(Word sealed) {
    const size_t text = words["message"].size();
    const Word &mask = words["forgery"] = variables(kForgery, (sealed.size() - text) / 8, kSecret);
    for (size_t i = 0; i < mask.size(); i++) sealed[text + i] = g_.Xor(sealed[text + i], mask[i]);
    return sealed;
  }

  // Leaves each allowed number as it is, and makes any other an allowed one. Returns its width.
  size_t keep_within(Lit *bits, const std::string &largest) {
    Word limit;
    for (size_t i = 0; i < 8 * largest.size(); i++) limit.push_back(largest[i / 8] >> i % 8 & 1);
    while (!limit.empty() && !limit.back()) limit.pop_back(), bits[limit.size()] = kFalse;
    if (!limit.empty()) {
      Lit &top = bits[limit.size() - 1];
      top = g_.And(top, Arithmetic(g_).less(limit, Word(bits, bits + limit.size())) ^ 1);
    }
    return 8 * largest.size();
  }
};

// A check fails if the condition of one of its claims can hold.
struct Claim {
  std::string check;
  Fault fault;
};

// `before` is what the output buffer held. `expected` is the reference's run.
inline std::vector<Claim> claims_of(Graph &g, const Call &call, Inputs &inputs, const Word &before,
                                    const Execution &expected, const Execution &actual) {
  const bool decrypts = call.kind != "same";
  const Lit forged = call.kind == "decrypt" ? g.any(inputs.words.at("forgery")) : decrypts;
  std::vector<Claim> claims;
  const auto add = [&](const std::string &check, Lit when, Fault fault) {
    fault.condition = g.And(when, fault.condition);
    if (!check.empty() && fault.condition != kFalse) claims.push_back({check, fault});
  };
  for (const Fault &fault : actual.faults) {
    add(call.equality, forged ^ 1, fault);
    add(call.forgery, forged, fault);
  }
  if (!actual.returned) return claims;
  const Word &output = actual.buffers.at("output");
  const Lit rejects = g.any(actual.status);
  if (!call.equality.empty()) {
    const Lit must_reject = decrypts ? forged : g.any(expected.status), must_accept = must_reject ^ 1;
    const Word &right = decrypts ? inputs.words.at("message") : expected.buffers.at("output");
    add(call.equality, must_accept, {"refused", rejects, 0, 0, false});
    add(call.equality, must_accept, {"output", g.differ(output, right), 0, 0, false});
    if (actual.buffers.count("length"))
      add(call.equality, must_accept, {"length", g.differ(actual.buffers.at("length"), constant_word(output.size() / 8, 64)), 0, 0, false});
    if (!decrypts) add(call.equality, must_reject, {"accepted", rejects ^ 1, 0, 0, false});
  }
  add(call.forgery, forged, {"accepted", rejects ^ 1, 0, 0, false});
  if (call.withholds) add(call.forgery, forged, {"released", g.And(g.any(output), g.differ(output, before)), 0, 0, false});
  return claims;
}
