// Views of a task's first call that prove nothing, for comparisons with the core and with other provers.
#pragma once

#include "claims.h"
#include "execute/machine.h"
#include "search/cones.h"

inline Execution run_first_call(Graph &graph, const Task &task, Inputs &inputs, bool of_reference) {
  Decoder decoder(task);
  const Request &request = of_reference ? task.cases.at(0).reference : task.cases.at(0).calls.at(0).request;
  const Machine::Options options{of_reference, false, false, true, [](Lit x) { return x == kFalse; }};
  return Machine(graph, task, decoder, request, options).call(inputs.contents(request, of_reference * kOfTheReference));
}

// For each instruction: the pc, and what it leaves in rd, or x if that is not constant.
inline void print_trace(const Task &task) {
  Graph graph;
  Inputs inputs(graph, task.cases.at(0));
  for (const auto &[pc, result] : run_first_call(graph, task, inputs, false).results) {
    uint64_t value;
    std::printf("%lu %s\n", pc, as_number(result, value) ? std::to_string(value).c_str() : "x");
  }
}

// BLIF with an output for each bit, which is 1 where the two programs differ.
inline void print_miter(const Task &task) {
  Graph g;
  Inputs inputs(g, task.cases.at(0));
  Word outputs = run_first_call(g, task, inputs, true).buffers.at("output");
  const Word actual = run_first_call(g, task, inputs, false).buffers.at("output");
  for (size_t i = 0; i < outputs.size(); i++) outputs[i] = g.Xor(outputs[i], actual[i]);
  std::printf(".model miter\n");
  for (Id id = 1; id < g.size(); id++)
    if (g.nodes[id].op == Op::Input) std::printf(".inputs n%u\n", id);
  for (size_t i = 0; i < outputs.size(); i++) std::printf(".outputs o%zu\n", i);
  std::printf(".names n0\n");
  for (Id id : cone_of(g, outputs)) {
    const Node &node = g.nodes[id];
    std::printf(".names n%u n%u n%u\n", node_of(node.a), node_of(node.b), id);
    if (node.op == Op::And) std::printf("%u%u 1\n", ~node.a & 1, ~node.b & 1);
    else std::printf("01 1\n10 1\n");
  }
  for (size_t i = 0; i < outputs.size(); i++) std::printf(".names n%u o%zu\n%u 1\n", node_of(outputs[i]), i, ~outputs[i] & 1);
  std::printf(".end\n");
}
