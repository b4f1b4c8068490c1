// The instruction at which an implementation parts from the reference. It is a pointer, and no verdict.
#pragma once

#include "goals.h"

// Of the first open lemma that the witness refutes, or 0.
inline uint32_t refuted_lemma(Sweeper &sweeper, Goals &goals, Lit goal, const Witness &witness) {
  const std::vector<OpenLemma> lemmas = goals.open_lemmas(cone_of(sweeper.graph, {goal}), 10'000);
  Word pairs;
  for (const OpenLemma &lemma : lemmas) pairs.insert(pairs.end(), {lemma.node, lemma.twin});
  const std::vector<bool> values = goals.evaluate(pairs, witness);
  for (size_t n = 0; n < lemmas.size(); n++)
    if (values[2 * n] != values[2 * n + 1]) return lemmas[n].pc;
  return 0;
}

// Of the first value that reaches the output, is none of the reference's, and leads to none; or 0.
inline uint32_t first_stray_value(const Graph &run, Id first_own, const Word &output, const Execution &execution,
                                  const Sweeper &sweeper) {
  std::vector<bool> reaches(run.size()), leads_back(run.size());
  for (Lit bit : output) reaches[node_of(bit)] = true;
  Id first = 0;
  for (Id id = Id(sweeper.image.size()); id-- > first_own;) {
    const Node &node = run.nodes[id];
    if (!reaches[id] || node.op == Op::Input || sweeper.image[id] == kUnset) continue;
    const bool agrees = leads_back[id] || sweeper.graph.at(sweeper.image[id]).marks & kOfReference;
    for (Id fanin : {node_of(node.a), node_of(node.b)}) reaches[fanin] = true, leads_back[fanin] = leads_back[fanin] || agrees;
    if (!agrees) first = id;
  }
  return first ? execution.origin(first) : 0;
}
