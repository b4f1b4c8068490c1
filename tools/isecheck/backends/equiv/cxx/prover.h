// Works through a task's cases. All share one swept graph, so that what they have in common is proved once.
#pragma once

#include "claims.h"
#include "execute/machine.h"
#include "report.h"
#include "search/leaks.h"
#include "search/parting.h"
#include "search/planted.h"
#include "search/shares.h"

class Prover {
 public:
  explicit Prover(const Task &task) : task_(task), decoder_(task) { start_afresh(); }

  void prove() {
    try {
      unsigned misled = 0;
      for (const Case &one : task_.cases) {
        if (sweeper_->graph.size() > kSweptNodes || misled > 1) start_afresh();
        for (bool is_fresh = sweeper_->graph.size() == 1;; is_fresh = true) {
          is_last_try_ = thorough_ && is_fresh;
          if (prove(one)) break;
          // Earlier calls may have left nodes that mislead the search.
          misled += !is_fresh, thorough_ |= is_fresh;
          start_afresh();
        }
      }
      if (!planted_) plant(run_.input(kKey, 0, kSecret));
      summary().print();
    } catch (const Exhausted &limit) {
      const uint32_t pc = open_before_ < sweeper_->open.size() ? sweeper_->open[open_before_].pc : 0;
      Json().text("line", "exhausted").text("cause", limit.what()).number("parts", pc).print();
    }
  }

 private:
  static constexpr Id kSweptNodes = 4'000'000;
  const Task &task_;
  Decoder decoder_;
  Graph run_;
  std::unique_ptr<Sweeper> sweeper_;
  std::unique_ptr<Goals> goals_;
  bool thorough_ = false, is_last_try_ = false, planted_ = false;
  // How many lemmas were open before the latest call.
  size_t open_before_ = 0;
  // The checks that no further call can mend.
  std::set<std::string> concluded_{""};
  // Over all calls: what they leave in the program's variables and the units, and which first values they use.
  std::set<uint64_t> changed_, first_values_used_;
  std::map<size_t, std::string> left_states_;
  std::map<std::string, uint64_t> counts_;

  void start_afresh() {
    if (sweeper_) count_lemmas();
    goals_.reset(), sweeper_.reset(), open_before_ = 0;
    sweeper_ = std::make_unique<Sweeper>(task_, thorough_);
    goals_ = std::make_unique<Goals>(*sweeper_, task_);
  }

  void count_lemmas() {
    const Lemmas &lemmas = sweeper_->lemmas;
    counts_["nodes"] += sweeper_->graph.size();
    counts_["by_rewriting"] += lemmas.by_rewriting, counts_["by_truth_table"] += lemmas.by_truth_table;
    counts_["by_adders"] += lemmas.by_adders, counts_["by_sat"] += lemmas.by_sat;
  }

  Json summary() {
    count_lemmas();
    std::vector<std::string> carried, states;
    for (uint64_t address : changed_)
      if (first_values_used_.count(address)) carried.push_back(std::to_string(address));
    for (const auto &[unit, bits] : left_states_) states.push_back('"' + bits + '"');
    Json json;
    for (const auto &[name, count] : counts_) json.number(name, count);
    return json.text("line", "summary").list("carried", carried).list("states", states);
  }

  void plant(Lit bit) {
    if (!refutes_a_planted_fault(run_, bit, *sweeper_, *goals_)) {
      task_.check_deadline();
      throw std::logic_error("the prover did not refute a planted fault, so none of its proofs counts");
    }
    planted_ = true;
  }

  bool is_wanted(const std::string &check) const { return !concluded_.count(check); }
  bool compares(const Call &call) const { return is_wanted(call.equality) || is_wanted(call.forgery); }

  Execution execute(Graph &graph, const Request &request, const std::vector<Word> &contents, Machine::Options options) {
    Frontier frontier(graph);
    Window window;
    options.is_impossible = [&](Lit x) {
      if (graph.is_opaque() || is_constant(x)) return x == kFalse;
      frontier.start({x});
      frontier.grow_to(2000);
      window.cut(graph, frontier.inside(), {x});
      Random random;
      window.simulate([&](size_t, Id) { return random(); });
      return !window.value(window.roots[0]) && Sat(window, task_.deadline).satisfy(1000) == Answer::Unsatisfiable;
    };
    Execution execution = Machine(graph, task_, decoder_, request, options).call(contents);
    counts_["instructions"] += execution.steps;
    return execution;
  }

  // With no graph: whether nothing but constants reaches what an attacker can observe.
  bool is_plainly_constant_time(const Case &one, const Call &call) {
    Graph opaque(Graph::Kind::Opaque);
    const std::vector<Word> contents = Inputs(opaque, one).contents(call.request, 0);
    const Execution execution = execute(opaque, call.request, contents, {false, true, true, false, {}});
    const auto is_fatal = [](const Fault &fault) { return fault.is_fatal; };
    if (!execution.observations.empty() || std::any_of(execution.faults.begin(), execution.faults.end(), is_fatal)) return false;
    note_leftovers(execution);
    return true;
  }

  // False asks for another attempt, and is never the answer of the last.
  bool prove(const Case &one, bool has_reference = true) {
    std::vector<const Call *> calls;
    bool needs_reference = false;
    for (const Call &call : one.calls) {
      if (!compares(call) && !is_wanted(call.timing)) continue;
      if (!compares(call) && is_plainly_constant_time(one, call)) {
        finding(call, call.timing, "proved").print();
        continue;
      }
      calls.push_back(&call);
      needs_reference |= has_reference && (call.kind == "decrypt" || is_wanted(call.equality));
    }
    run_.truncate(1);
    sweeper_->forget_from(run_);
    Inputs inputs(run_, one);
    Execution expected;
    if (needs_reference && !run_reference(one, *calls[0], inputs, expected)) return prove(one, false);
    const Id first_own = run_.size();
    for (const Call *call : calls) {
      if (!prove(*call, inputs, expected)) return false;
      run_.truncate(first_own);
      sweeper_->forget_from(run_);
    }
    return true;
  }

  bool run_reference(const Case &one, const Call &first, Inputs &inputs, Execution &expected) {
    // Constant time needs no reference, and goes on.
    const auto give_up = [&](const char *verdict, const Fault &fault) {
      for (const Call &call : one.calls)
        for (const std::string &check : {call.equality, call.forgery})
          if (concluded_.insert(check).second) describe(finding(call, check, verdict), fault).print();
      return false;
    };
    try {
      expected = execute(run_, one.reference, inputs.contents(one.reference, kOfTheReference), {true, false, false, false, {}});
    } catch (const TooManyProducts &) {
      return give_up("product", {"products", kTrue, 0, task_.most_products, true});
    }
    for (const Fault &fault : expected.faults) {
      const Verdict verdict = goals_->decide(sweeper_->copy(run_, {fault.condition}, nullptr)[0], true);
      if (verdict.kind != Verdict::Proved) return give_up("reference", fault);
    }
    if (!expected.returned) throw std::logic_error("the reference stopped on no path");
    Json sample;
    std::map<std::string, Word> words = inputs.words;
    words["output"] = expected.buffers.at("output"), words["status"] = expected.status;
    for (const auto &[name, word] : words) {
      std::vector<bool> values;
      for (Lit bit : sweeper_->copy(run_, word, nullptr)) values.push_back(sweeper_->signatures.value(bit));
      sample.bytes(name, values);
    }
    sample.text("line", "sample").number("call", first.number).print();
    return true;
  }

  static Json finding(const Call &call, const std::string &check, const char *verdict) {
    return Json().text("line", "finding").number("call", call.number).text("check", check).text("verdict", verdict);
  }

  static Json describe(Json json, const Fault &fault) {
    return json.text("kind", fault.kind).number("pc", fault.pc).number("value", fault.value);
  }

  // With `leaks`, those of the second run.
  std::string inputs_under(const Witness &witness, const Inputs &inputs, const Execution &by, Leaks *leaks = nullptr) {
    Json json;
    for (const auto &[name, word] : inputs.words) {
      Word bits = sweeper_->copy(run_, word, &by);
      for (Lit &bit : bits) bit = leaks ? leaks->twin(bit) : bit;
      json.bytes(name, goals_->evaluate(bits, witness));
    }
    return json.str();
  }

  // Names a piece of garbage on which the literals depend.
  void name_garbage(Json &json, const Word &bits) const {
    const Graph &g = sweeper_->graph;
    for (Lit x : bits) {
      if (!(g.at(x).tags & kGarbage)) continue;
      while (g.at(x).op != Op::Input) x = g.at(g.at(x).a).tags & kGarbage ? g.at(x).a : g.at(x).b;
      return void(json.list("garbage", {std::to_string(g.at(x).a), std::to_string(g.at(x).b)}));
    }
  }

  static Word output_before(const Request &request, const std::vector<Word> &contents) {
    Word before = contents.at(0);
    for (size_t n = 1; n < contents.size(); n++)
      if (request.buffers[n].start == request.buffers[0].start)
        std::copy_n(contents[n].begin(), std::min(before.size(), contents[n].size()), before.begin());
    return before;
  }

  bool prove(const Call &original, Inputs inputs, const Execution &expected) {
    Call call = original;
    for (std::string *check : {&call.equality, &call.forgery, &call.timing})
      if (!is_wanted(*check)) check->clear();
    const Id first_own = run_.size();
    const bool is_sealed = call.kind == "decrypt" && expected.returned;
    const auto contents = inputs.contents(call.request, 0, is_sealed ? &expected.buffers.at("output") : nullptr);
    const bool ends_early = !compares(call) && call.kind == "same";
    const Execution actual = execute(run_, call.request, contents, {false, !call.timing.empty(), ends_early, thorough_, {}});
    std::vector<Claim> claims;
    if (compares(call)) claims = claims_of(run_, call, inputs, output_before(call.request, contents), expected, actual);
    Word conditions;
    for (const Claim &claim : claims) conditions.push_back(claim.fault.condition);
    if (task_.hasty && fails_in_simulation(conditions)) throw Exhausted("a call fails in simulation");
    if (thorough_) find_partners(run_, first_own, actual, *sweeper_), sweeper_->expect_tables(run_, actual);
    open_before_ = sweeper_->open.size();
    conditions = sweeper_->copy(run_, conditions, &actual);
    // Only the reference decides on a skip, so that no implementation can earn one with a needless product.
    const auto rests_on_a_product = [&](Lit x) { return run_.at(x).tags & kProduct; };
    const Word none, &right = expected.returned ? expected.buffers.at("output") : none;
    const bool is_out_of_reach = std::any_of(right.begin(), right.end(), rests_on_a_product);
    for (size_t n = 0; n < claims.size(); n++) {
      if (!is_wanted(claims[n].check)) continue;
      const Verdict verdict = goals_->decide(conditions[n], is_last_try_);
      if (verdict.kind == Verdict::Proved) continue;
      const bool has_product = is_out_of_reach && sweeper_->graph.at(conditions[n]).tags & kProduct;
      if (verdict.kind == Verdict::Open && !is_last_try_ && !has_product) return false;
      const char *word = verdict.kind == Verdict::Refuted ? "refuted" : has_product ? "product" : "open";
      Json json = describe(finding(call, claims[n].check, word), claims[n].fault);
      if (verdict.kind == Verdict::Refuted) json.list("inputs", {inputs_under(verdict.witness, inputs, actual)});
      name_garbage(json, {conditions[n]});
      if (!claims[n].fault.pc) json.number("parts", parting(call, first_own, conditions[n], verdict, inputs, expected, actual));
      json.print();
      concluded_.insert(claims[n].check);
    }
    if (!call.timing.empty()) prove_timing(call, inputs, actual);
    for (const std::string &check : {call.equality, call.forgery, call.timing})
      if (is_wanted(check)) finding(call, check, "proved").print();
    note_leftovers(actual);
    if (!planted_ && actual.returned && is_wanted(call.equality) && !actual.buffers.at("output").empty())
      plant(actual.buffers.at("output").back());
    return true;
  }

  bool fails_in_simulation(const Word &conditions) {
    const std::vector<uint64_t> values = simulate_run(run_, *sweeper_);
    return std::any_of(conditions.begin(), conditions.end(), [&](Lit x) { return lanes_of(x, values[node_of(x)]); });
  }

  uint64_t parting(const Call &call, Id first_own, Lit goal, const Verdict &verdict, const Inputs &inputs,
                   const Execution &expected, const Execution &actual) {
    Word output = actual.buffers.at("output");
    if (verdict.kind == Verdict::Open) {
      for (const OpenLemma &lemma : goals_->open_lemmas(cone_of(sweeper_->graph, {goal}), 1)) return lemma.pc;
    } else if (const uint32_t pc = refuted_lemma(*sweeper_, *goals_, goal, verdict.witness)) {
      return pc;
    }
    if (call.kind != "same") output.insert(output.end(), actual.status.begin(), actual.status.end());
    const Word copied = sweeper_->copy(run_, output, &actual);
    if (const uint32_t pc = first_stray_value(run_, first_own, output, actual, *sweeper_)) return pc;
    // Every value is one of the reference's, so one was stored in the wrong place.
    const Word right = sweeper_->copy(run_, call.kind == "same" ? expected.buffers.at("output") : inputs.words.at("message"), &actual);
    const size_t bit = std::mismatch(right.begin(), right.end(), copied.begin(), copied.end()).first - right.begin();
    const auto writer = actual.writers.find(call.request.buffers[0].start + bit / 8);
    return writer == actual.writers.end() ? 0 : writer->second;
  }

  void prove_timing(const Call &call, const Inputs &inputs, const Execution &actual) {
    Word roots{call.kind == "same" ? kFalse : run_.any(actual.status)};
    for (const Fault &fault : actual.faults) roots.push_back(fault.condition);
    for (const Observation &seen : actual.observations) {
      roots.push_back(seen.path);
      for (const Word &value : seen.values) roots.insert(roots.end(), value.begin(), value.end());
    }
    if (roots.size() == 1) return;
    Leaks leaks(*sweeper_, *goals_, sweeper_->copy(run_, roots, &actual)[0]);
    for (Observation seen : actual.observations) {
      seen.path = sweeper_->copy_of(seen.path);
      for (Word &value : seen.values)
        for (Lit &bit : value) bit = sweeper_->copy_of(bit);
      Leak leak = leaks.decide(seen);
      if (leak.verdict.kind == Verdict::Proved) continue;
      Json json = finding(call, call.timing, leak.verdict.kind == Verdict::Open ? "open" : "leak");
      std::vector<std::string> pairs;
      if (leak.verdict.kind == Verdict::Refuted) leak.extremes.push_back(leak.verdict.witness);
      for (const Witness &witness : leak.extremes)
        for (Leaks *side : {(Leaks *)nullptr, &leaks}) pairs.push_back(inputs_under(witness, inputs, actual, side));
      for (const Word &value : seen.values) name_garbage(json, value);
      json.text("kind", seen.kind).number("pc", seen.pc).list("inputs", pairs).print();
      return void(concluded_.insert(call.timing));
    }
    // What follows a fatal fault was not observed.
    for (const Fault &fault : actual.faults) {
      if (!fault.is_fatal) continue;
      const Verdict verdict = goals_->decide(sweeper_->copy_of(fault.condition), true);
      if (verdict.kind == Verdict::Proved) continue;
      Json json = describe(finding(call, call.timing, verdict.kind == Verdict::Open ? "open" : "refuted"), fault);
      if (verdict.kind == Verdict::Refuted) json.list("inputs", {inputs_under(verdict.witness, inputs, actual)});
      json.print();
      return void(concluded_.insert(call.timing));
    }
  }

  void note_leftovers(const Execution &actual) {
    changed_.insert(actual.changed.begin(), actual.changed.end());
    first_values_used_.insert(actual.first_values_used.begin(), actual.first_values_used.end());
    counts_["unchecked_frames"] += actual.has_unchecked_frame;
    for (const std::vector<Word> &states : actual.unit_states) {
      for (size_t unit = 0; unit < states.size(); unit++) {
        std::string bits;
        for (Lit bit : states[unit]) bits += is_constant(bit) ? char('0' + bit) : 'x';
        std::string &known = left_states_.emplace(unit, bits).first->second;
        for (size_t i = 0; i < bits.size(); i++)
          if (known[i] != bits[i]) known[i] = 'x';
      }
    }
  }
};
