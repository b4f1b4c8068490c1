// Copies the live nodes of a run into one hashed graph, and merges each with an earlier node that a lemma
// shows it equal to. A lemma that stays open merges nothing, so the copy means what the original does.
#pragma once

#include "../execute/execution.h"
#include "lemmas.h"

struct OpenLemma {
  // A node of the implementation, and the literal that it looks like.
  Lit node, twin;
  uint32_t pc;
};

class Sweeper {
 public:
  Graph graph{Graph::Kind::Hashed};
  Signatures signatures;
  AdderLinks links;
  ByteFunctions bytes;
  Lemmas lemmas;
  std::vector<OpenLemma> open;
  // For each node of the run, its copy or kUnset.
  Word image;
  // For a node of the run that may be a share, the other share.
  std::unordered_map<Id, Lit> partners;

  // A thorough one goes on trying behind an open lemma.
  Sweeper(const Task &task, bool thorough)
      : lemmas(graph, signatures, links, bytes, task.deadline), task_(task), thorough_(thorough) {
    links.sum_of.push_back(AdderLinks::kNone);
  }

  // The run's graph has been cut back to this size.
  void forget_from(const Graph &run) {
    image.resize(std::min<size_t>(image.size(), run.size()));
    adder_image_.resize(std::min(adder_image_.size(), run.adders.size()));
    partners.clear(), table_outputs_.clear();
  }

  Lit variable(uint32_t name, uint32_t bit, uint8_t tags) {
    const auto [found, is_new] = variables_.emplace(uint64_t(name) << 32 | bit, kFalse);
    if (is_new) found->second = graph.input(name, bit, tags), note_new_node(kOfReference);
    return found->second;
  }

  // A gate of the copy, for which no lemma is sought.
  Lit gate(Op op, Lit a, Lit b) {
    const Lit made = graph.gate(op, a, b);
    note_new_node(0);
    return merged(made);
  }

  // `by` is the implementation's run that made the nodes, or null for the reference's.
  Word copy(const Graph &run, const Word &roots, const Execution *by) {
    by_ = by, wasted_ = 0;
    image.resize(run.size(), kUnset), image[0] = kFalse;
    adder_image_.resize(run.adders.size(), AdderLinks::kNone);
    const std::vector<bool> live = live_nodes(run, roots);
    for (Id id = 1, copied = 0; id < live.size(); id++) {
      if (!live[id] || image[id] != kUnset) continue;
      if (++copied % 1024 == 0) task_.check_deadline();
      image[id] = copy_node(run, id);
    }
    Word result;
    for (Lit root : roots) result.push_back(copy_of(root));
    return result;
  }

  // A table's output is an instruction's result, or is added to one of its sources.
  void expect_tables(const Graph &run, const Execution &execution) {
    for (const Word &word : execution.looked_up)
      for (Lit bit : word)
        if (run.at(bit).op == Op::Xor) table_outputs_.insert({node_of(bit), node_of(run.at(bit).b)});
  }

  Lit copy_of(Lit x) const { return image[node_of(x)] ^ (x & 1); }

 private:
  static constexpr long kFewMonomials = 500, kManyMonomials = 1'500'000;
  static constexpr size_t kMostTwins = 4, kMostWasted = 12, kMostTableGates = 4000;
  const Task &task_;
  const bool thorough_;
  const Execution *by_ = nullptr;
  std::unordered_map<uint64_t, Lit> variables_;
  // For each node of the copy: the literal that replaces it, and the open lemmas in a row that lead to it.
  Word replacement_{kFalse};
  std::vector<uint8_t> doubt_{0};
  // For each, the highest node of the reference from which it was computed.
  std::vector<Id> anchor_{0};
  // Whether it is a sum of inputs.
  std::vector<bool> is_linear_{true};
  std::vector<uint32_t> adder_image_;
  Word twins_;
  std::set<Id> table_outputs_;
  // Costly attempts that failed.
  size_t wasted_ = 0;

  Lit merged(Lit x) const { return replacement_[node_of(x)] ^ (x & 1); }

  bool note_new_node(uint8_t marks) {
    if (signatures.size() == graph.size()) return false;
    graph.nodes.back().marks = marks;
    signatures.add(graph.nodes.back());
    const Lit same = bytes.add(graph.nodes.back());
    replacement_.push_back(same == literal(graph.size() - 1) ? same : merged(same));
    doubt_.push_back(0);
    const Node &node = graph.nodes.back();
    anchor_.push_back(marks ? graph.size() - 1 : std::max(anchor_[node_of(node.a)], anchor_[node_of(node.b)]));
    is_linear_.push_back(node.op == Op::Input || (node.op == Op::Xor && is_linear_[node_of(node.a)] && is_linear_[node_of(node.b)]));
    links.sum_of.push_back(AdderLinks::kNone);
    return true;
  }

  static size_t adder_with(const Graph &run, Id id) {
    const auto after = [](Id node, const FullAdder &adder) { return node < adder.end; };
    return std::upper_bound(run.adders.begin(), run.adders.end(), id, after) - run.adders.begin();
  }

  std::vector<bool> live_nodes(const Graph &run, const Word &roots) const {
    std::vector<bool> live(run.size());
    for (Lit root : roots) live[node_of(root)] = true;
    for (Id id = run.size(); --id;) {
      if (!live[id] || image[id] != kUnset || run.nodes[id].op == Op::Input) continue;
      const Node &node = run.nodes[id];
      live[node_of(node.a)] = true, live[node_of(node.b)] = true;
      if (node.marks & (kSum | kCarry)) {
        const FullAdder &adder = run.adders[adder_with(run, id)];
        for (Lit x : {adder.in[0], adder.in[1], adder.in[2], adder.sum}) live[node_of(x)] = true;
      }
      if (const auto found = partners.find(id); found != partners.end()) live[node_of(found->second)] = true;
    }
    return live;
  }

  // The copied adder whose carry this literal of the run is, also by way of a column that only passes it on.
  uint32_t carrier(const Graph &run, Lit x) const {
    if (!(run.at(x).marks & (kSum | kCarry))) return AdderLinks::kNone;
    const uint32_t n = adder_image_[adder_with(run, node_of(x))];
    if (n == AdderLinks::kNone || run.at(x).marks & kCarry) return n;
    for (size_t k = 0; k < 3; k++)
      if (node_of(graph.adders[n].sum) == node_of(graph.adders[n].in[k])) return links.carries_from[n][k];
    return AdderLinks::kNone;
  }

  // The node `id` of the run, whose copy is `made`, is the sum or the carry of an adder.
  void copy_adder(const Graph &run, Id id, Lit made) {
    const size_t n = adder_with(run, id);
    const FullAdder &adder = run.adders[n];
    const auto copied = [&](Lit x) { return node_of(x) == id ? made ^ (x & 1) : copy_of(x); };
    if (adder_image_[n] == AdderLinks::kNone) {
      adder_image_[n] = uint32_t(graph.adders.size());
      graph.adders.emplace_back().carry = kUnset;
      links.carries_from.push_back({carrier(run, adder.in[0]), carrier(run, adder.in[1]), carrier(run, adder.in[2])});
      for (size_t k = 0; k < 3; k++) graph.adders.back().in[k] = copy_of(adder.in[k]);
    }
    FullAdder &copy = graph.adders[adder_image_[n]];
    copy.sum = copied(adder.sum);
    if (node_of(adder.carry) == id) copy.carry = copied(adder.carry);
    uint32_t &role = links.sum_of[node_of(copy.sum)];
    const bool passes_through = std::any_of(copy.in.begin(), copy.in.end(), [&](Lit x) { return (x ^ copy.sum) < 2; });
    if (role == AdderLinks::kNone && run.nodes[id].marks & kSum && !is_constant(copy.sum) && !passes_through) role = adder_image_[n];
  }

  Lit copy_node(const Graph &run, Id id) {
    const Node &node = run.nodes[id];
    if (node.op == Op::Input) return variable(node.a, node.b, node.tags);
    const Lit made = graph.gate(node.op, copy_of(node.a), copy_of(node.b));
    const bool is_new = note_new_node(by_ ? 0 : kOfReference), in_adder = node.marks & (kSum | kCarry);
    if (is_new) {
      graph.nodes.back().tags |= node.tags & kProduct;
      if (in_adder) copy_adder(run, id, made);
      seek_twin(node_of(made), id);
    }
    if (table_outputs_.count(id) && merged(made) == made && !(graph.at(made).marks & kOfReference)) linearize(node_of(made));
    if (const auto found = partners.find(id); found != partners.end()) unmask(merged(made), copy_of(found->second), id);
    if (in_adder) copy_adder(run, id, merged(made));
    return merged(made);
  }

  // If two shares add up to a value of the reference, the later one becomes that value plus the other.
  void unmask(Lit share, Lit other, Id origin) {
    if (graph.at(share).marks & kOfReference) return;
    const Lit sum = graph.Xor(share, other);
    if (note_new_node(0)) seek_twin(node_of(sum), origin);
    if (!(graph.at(merged(sum)).marks & kOfReference)) return;
    const Lit rebuilt = gate(Op::Xor, merged(sum), other);
    replacement_[node_of(share)] = rebuilt ^ (share & 1);
  }

  // An S-box and then its inverse leave a sum of the first one's inputs, which no node need have yet.
  void linearize(Id id) {
    Lit sum = kFalse;
    const Word terms = lemmas.affine_terms(literal(id), kMostTableGates);
    for (Lit term : terms) sum = graph.Xor(sum, term), note_new_node(0);
    if (!terms.empty() && node_of(sum) != id && lemmas.truth_table(literal(id), sum, kMostTableGates)) replacement_[id] = merged(sum);
  }

  bool is_cheaply_equal(Lit x, Lit twin, unsigned doubt) {
    if (lemmas.adders(x, twin)) return true;
    // Two such sums that look alike are equal, and rewriting takes each of their nodes once.
    if (is_linear_[node_of(x)] && is_linear_[node_of(twin)]) return lemmas.rewriting(x, twin, kManyMonomials);
    if (doubt > (thorough_ ? 64 : by_ ? 12 : 1)) return false;
    const bool is_unlikely = doubt || !by_ || signatures.is_sparse(node_of(x));
    return lemmas.rewriting(x, twin, is_unlikely ? kFewMonomials / 3 : kFewMonomials) ||
           lemmas.truth_table(x, twin, is_unlikely && !thorough_ ? 48 : 2000) ||
           (by_ && !signatures.is_sparse(node_of(x)) && lemmas.narrow_truth_table(x, twin));
  }

  bool is_dearly_equal(Lit x, Lit twin) {
    if (wasted_ > kMostWasted * (1 + 3 * thorough_)) return false;
    const bool proved = lemmas.rewriting(x, twin, kManyMonomials / (wasted_ ? 8 : 1)) || lemmas.sat(x, twin, 8000, 4000);
    wasted_ += !proved;
    return proved;
  }

  // The earlier nodes that look like this one, the likeliest first. Both programs do their work in much the
  // same order, so that is the reference's node nearest to those from which this one was computed.
  void list_twins(Id id) {
    twins_.clear();
    if (signatures.looks_constant(id)) return twins_.push_back(signatures.alike(id, 0));
    for (Id other = signatures.newest(id); other && twins_.size() < (by_ ? 512 : 2); other = signatures.older(other))
      twins_.push_back(merged(signatures.alike(id, other)));
    const auto distance = [&](Lit x) {
      const int64_t ahead = int64_t(node_of(x)) - anchor_[id];
      return std::pair(!(graph.at(x).marks & kOfReference), ahead < 0 ? -8 * ahead : ahead);
    };
    std::sort(twins_.begin(), twins_.end(), [&](Lit x, Lit y) { return distance(x) < distance(y); });
    twins_.resize(std::min(twins_.size(), kMostTwins));
  }

  // For the newest node, which is the copy of the run's node `origin`.
  void seek_twin(Id id, Id origin) {
    if (replacement_[id] != literal(id)) return;
    const Node node = graph.nodes[id];
    // The reference's own open lemmas cast no doubt on the implementation.
    const auto doubt_of = [&](Lit x) { return by_ && graph.at(x).marks & kOfReference ? 0 : doubt_[node_of(x)]; };
    const unsigned doubt = std::max(doubt_of(node.a), doubt_of(node.b));
    const bool is_rare = signatures.looks_constant(id);
    const bool follows_rare = (graph.at(node.a).marks | graph.at(node.b).marks) & kRare;
    // Such a node differs from its fanin, or from a constant, in the rare case.
    const auto is_hopeless = [&](Lit twin) {
      return follows_rare && (is_rare || node_of(twin) == node_of(node.a) || node_of(twin) == node_of(node.b));
    };
    const bool may_be_dear = by_ && (!doubt || thorough_) && !signatures.is_sparse(id);
    list_twins(id);
    // Two such nodes have been merged if they are equal.
    const auto differs = [&](Lit x) { return bytes.has(literal(id)) && (is_constant(x) || bytes.has(x)); };
    twins_.erase(std::remove_if(twins_.begin(), twins_.end(), differs), twins_.end());
    for (bool dearly : {false, true}) {
      for (Lit twin : twins_) {
        if (is_hopeless(twin) || (dearly && !(may_be_dear && graph.at(twin).marks & kOfReference))) continue;
        if (dearly ? is_dearly_equal(literal(id), twin) : is_cheaply_equal(literal(id), twin, doubt))
          return void(replacement_[id] = twin);
      }
    }
    if (is_rare) graph.nodes[id].marks |= kRare;
    else signatures.enter(id);
    if (by_ || !twins_.empty()) doubt_[id] = uint8_t(std::min(doubt + !twins_.empty(), 255u));
    if (by_ && !twins_.empty() && !is_rare && open.size() < 100'000) open.push_back({literal(id), twins_[0], by_->origin(origin)});
  }
};
