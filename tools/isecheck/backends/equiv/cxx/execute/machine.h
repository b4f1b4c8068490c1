// Runs a call symbolically. It moves values between registers, memory and the instructions' gates, and
// knows no instruction by itself.
#pragma once

#include "addresses.h"
#include "frames.h"
#include "instruction.h"
#include "joins.h"

struct TooManyProducts {};

class Machine {
 public:
  struct Options {
    bool is_reference = false, observes = false, ends_with_measured_call = false, keeps_results = false;
    // Whether a literal is surely false.
    std::function<bool(Lit)> is_impossible;
  };

  Machine(Graph &graph, const Task &task, Decoder &decoder, const Request &request, Options options)
      : g_(graph), task_(task), decoder_(decoder), request_(request), options_(std::move(options)),
        program_(options_.is_reference ? task.reference : task.implementation),
        side_(options_.is_reference ? uint32_t(kOfTheReference) : 0), xlen_(task.xlen),
        space_(graph, task, program_, request, side_), arithmetic_(graph) {}

  // `contents` has the bits of each buffer.
  Execution call(const std::vector<Word> &contents) {
    State s;
    for (unsigned n = 1; n < 32; n++) spoil(s, n, kRegisters);
    set(s, kRa, kCaller), set(s, kSp, task_.stack_top), set(s, kA0, task_.request_at), set(s, kA0 + 1, task_.arena_at);
    s.pc = program_.entry;
    s.returns = {{kCaller, task_.stack_top}};
    for (size_t n = 0; n < contents.size(); n++)
      s.memory.store(request_.buffers[n].start, contents[n].size() / 8, contents[n].data());
    for (uint32_t n = 0; n < task_.units.size(); n++) {
      Word &bits = s.unit_states.emplace_back();
      for (char bit : task_.units[n].state)
        bits.push_back(bit == 'x' ? g_.input((kState + n) | side_, uint32_t(bits.size()), kGarbage) : bit == '1');
    }
    run(s, kReturn, 1);
    if (!s.stopped) finish(s);
    return std::move(result_);
  }

 private:
  static constexpr unsigned kRa = 1, kSp = 2, kA0 = 10, kMostNestedBranches = 300;
  // sp, gp, tp and s0 to s11; and t0 to t6.
  static constexpr uint32_t kPreserved = 0x0ffc031c, kTemporaries = 0xf00000e0;
  // No code is there.
  static constexpr uint64_t kCaller = 16;

  Graph &g_;
  const Task &task_;
  Decoder &decoder_;
  const Request &request_;
  const Options options_;
  const Program &program_;
  const uint32_t side_;
  const unsigned xlen_;
  AddressSpace space_;
  Arithmetic arithmetic_;
  Execution result_;
  Word slots_ = Word(kStateSlots), a_, b_, y_, address_, data_;
  std::unordered_map<uint64_t, uint64_t> joins_;
  std::array<std::pair<uint64_t, const Instruction *>, 4096> fetched_{};
  // The gates of each table of constants, and its outputs, by the size and the addresses of its entries.
  std::map<std::pair<unsigned, std::vector<uint64_t>>, std::pair<Graph, Word>> tables_;
  unsigned nested_branches_ = 0;
  // Whether the instruction at hand may write below sp, and the words that it has written there.
  bool has_scratch_ = false;
  std::set<uint64_t> scratch_;

  void set(State &s, unsigned n, uint64_t value) { std::copy_n(constant_word(value, 64).begin(), 64, s.x[n].begin()); }
  Word bits_of(const State::Register &x) const { return Word(x.begin(), x.begin() + xlen_); }

  void spoil(State &s, unsigned n, Name name) {
    for (unsigned i = 0; i < xlen_; i++) s.x[n][i] = g_.input(name | side_, 64 * n + i, kGarbage);
  }

  void fault(State &s, const char *kind, Lit condition, uint64_t value, bool is_fatal) {
    const Lit both = g_.And(s.path, condition);
    if (both != kFalse && (result_.faults.size() < 16 || both != result_.faults.back().condition || is_fatal))
      result_.faults.push_back({kind, both, s.pc, value, is_fatal});
    if (is_fatal && condition == kTrue) s.stopped = true;
  }
  void stop(State &s, const char *kind, uint64_t value = 0) { fault(s, kind, kTrue, value, true); }

  void observe(const State &s, const char *kind, std::vector<Word> values) {
    uint8_t tags = 0;
    for (const Word &value : values)
      for (Lit bit : value) tags |= g_.at(bit).tags;
    if (options_.observes && s.measured_depth && tags & (kSecret | kGarbage))
      result_.observations.push_back({kind, s.pc, s.path, std::move(values)});
  }

  // Null outside the code.
  const Instruction *fetch(uint64_t pc) {
    auto &[address, known] = fetched_[pc / 2 % fetched_.size()];
    if (address == pc) return known;
    const Region *region = space_.find(pc, 2, false);
    if (!region || !region->bytes || region->writable_end > region->start || pc % 2) return nullptr;
    address = pc;
    return known = &decoder_.decode(word_at(*region, pc), !options_.is_reference);
  }

  static uint32_t word_at(const Region &region, uint64_t pc) {
    uint32_t word = 0;
    for (unsigned n = 0; n < ((word & 3) == 3 ? 4 : 2); n++) word |= uint32_t(AddressSpace::initial(region, pc + n)) << 8 * n;
    return word;
  }

  Lit slot(Lit x) const { return slots_[node_of(x)] ^ (x & 1); }

  Word &gather(const Word &bits, Word &into) const {
    into.resize(bits.size());
    for (size_t i = 0; i < bits.size(); i++) into[i] = slot(bits[i]);
    return into;
  }

  void begin(const Instruction &instruction, uint64_t pc) {
    if (slots_.size() < instruction.slots) slots_.resize(instruction.slots);
    for (unsigned i = 0; instruction.reads_pc && i < xlen_; i++) slots_[kPcSlots + i] = pc >> i & 1;
  }

  void evaluate(const Instruction &instruction, size_t first, size_t end) {
    for (size_t n = first; n < end; n++) {
      const Instruction::Gate &gate = instruction.gates[n];
      if (gate.op != Op::Input) {
        slots_[gate.slot] = g_.gate(gate.op, slot(gate.a), slot(gate.b));
        continue;
      }
      const Cell &cell = instruction.cells[gate.a];
      y_.resize(cell.y.size());
      arithmetic_.compute(cell.type, cell.is_signed, gather(cell.a, a_), gather(cell.b, b_), y_);
      std::copy(y_.begin(), y_.end(), &slots_[node_of(cell.y[0])]);
    }
  }

  // Until the pc is `join` at this depth of calls, or the function at this depth has returned.
  void run(State &s, uint64_t join, size_t depth) {
    while (!s.stopped && s.returns.size() >= depth && (s.pc != join || s.returns.size() > depth)) {
      if (s.pc == program_.measured) name_measured_function(s);
      else if (s.pc == program_.trampoline) enter_measured_function(s);
      else step(s);
    }
  }

  void step(State &s) {
    if (++result_.steps > request_.most_steps) return stop(s, "hang");
    if (result_.steps % 4096 == 0) task_.check_deadline();
    const Instruction *found = fetch(s.pc);
    if (!found) return stop(s, "fetch", s.pc);
    const Instruction &i = *found;
    if (!i.legal || (i.needs_zicond && !options_.is_reference))
      return stop(s, "illegal", word_at(*space_.find(s.pc, 2, false), s.pc));
    const Id size = g_.size();
    begin(i, s.pc);
    for (size_t n = 0; n < i.sources.size(); n++) std::copy_n(s.x[i.sources[n]].begin(), xlen_, &slots_[kSourceSlots + 64 * n]);
    if (i.unit >= 0) std::copy(s.unit_states[i.unit].begin(), s.unit_states[i.unit].end(), slots_.begin() + kStateSlots);
    observe_latency(s, i);
    size_t done = 0, loads = 0;
    // No interrupt comes within an instruction, so one that reads sp by itself may use the words below.
    has_scratch_ = i.unit >= 0 && i.sources[2] == kSp, scratch_.clear();
    if (!i.accesses.empty()) std::fill_n(&slots_[kLoadSlots], i.accesses.size() * xlen_, kFalse);
    for (const Access &access : i.accesses) {
      evaluate(i, std::exchange(done, access.end), access.end);
      if (slot(access.happens) == kFalse) break;
      if (slot(access.happens) != kTrue || !is_constant(slot(access.is_store))) return stop(s, "accesses");
      gather(access.address, address_);
      if (slot(access.is_store)) store(s, access.bytes, gather(access.data, data_));
      else load(s, access.bytes, &slots_[kLoadSlots + xlen_ * loads++]);
      if (s.stopped) return;
    }
    for (uint64_t at : scratch_) s.memory.store(at, xlen_ / 8, Word(xlen_, kUnset).data());
    evaluate(i, done, i.gates.size());
    if (options_.is_reference && arithmetic_.wide_products > task_.most_products) throw TooManyProducts();
    if (i.refused != kFalse) fault(s, "illegal", slot(i.refused), word_at(*space_.find(s.pc, 2, false), s.pc), true);
    if (i.unit >= 0) gather(i.state, s.unit_states[i.unit]);
    write(s, i.destination, slot(i.writes), i.value);
    write(s, i.second_destination, slot(i.writes), i.second_value);
    if (options_.keeps_results) result_.results.emplace_back(s.pc, bits_of(s.x[i.destination]));
    if (options_.keeps_results && i.looks_up) result_.looked_up.push_back(bits_of(s.x[i.destination]));
    if (g_.size() > size) result_.origins.emplace_back(g_.size(), uint32_t(s.pc));
    transfer(s, i);
  }

  void write(State &s, unsigned n, Lit writes, const Word &value) {
    Lit *bits = s.x.at(n).data();
    for (size_t k = 0, end = n ? value.size() : 0; k < end; k++)
      bits[k] = writes == kTrue ? slot(value[k]) : g_.Mux(writes, slot(value[k]), bits[k]);
  }

  void observe_latency(const State &s, const Instruction &i) {
    if (options_.observes && ((i.multiplies && task_.multiplier_varies) || (i.divides && task_.divider_varies)))
      observe(s, i.multiplies ? "multiply" : "divide", {bits_of(s.x[i.sources[0]]), bits_of(s.x[i.sources[1]])});
  }

  // ---- Memory

  uint64_t stack_pointer(const State &s) const {
    uint64_t sp;
    return as_number(s.x[kSp].data(), xlen_, sp) ? sp : 0;
  }

  // The fault of an access at this address, or null.
  const char *objection(const State &s, uint64_t address, unsigned bytes, bool to_write) const {
    if (address % bytes && !task_.allows_misaligned && !options_.is_reference) return "misaligned";
    if (!space_.find(address, bytes, to_write) || (s.frames && !s.frames->allows(address, bytes)))
      return to_write ? "write" : "read";
    if (!s.frames || address < task_.stack_bottom || address >= s.frames->bottom()) return nullptr;
    // A function that has put other data in sp has no frame that could be told.
    const uint64_t sp = stack_pointer(s);
    return address < sp && sp <= s.frames->bottom() && !scratch_.count(address) ? "below" : nullptr;
  }

  // Replaces the bits that only seem to vary, as after a value is added and taken off again.
  void settle(Word &bits) {
    size_t varying = 0;
    for (size_t i = 0; i < bits.size() && varying <= kMostIndexBits; i++) {
      if (is_constant(bits[i])) continue;
      if (options_.is_impossible(bits[i])) bits[i] = kFalse;
      else if (options_.is_impossible(bits[i] ^ 1)) bits[i] = kTrue;
      else varying++;
    }
  }

  // For an address that is not constant. Those that the call may not access become 0.
  std::optional<Addresses> candidates(State &s, unsigned bytes, bool to_write) {
    if (options_.observes) observe(s, "address", {address_});
    std::optional<Addresses> found = enumerate(g_, address_);
    if (!found) settle(address_), found = enumerate(g_, address_);
    if (!found) return stop(s, "wide-address"), found;
    std::map<const char *, std::pair<Column, uint64_t>> refused;
    for (size_t k = 0; k < found->values.size(); k++) {
      if (const char *kind = objection(s, found->values[k], bytes, to_write)) {
        refused[kind].first[k] = true;
        refused[kind].second = std::exchange(found->values[k], 0);
      }
    }
    for (const auto &[kind, entries] : refused)
      fault(s, kind, ConstantTable(g_, found->index).build({entries.first})[0], entries.second, true);
    return found;
  }

  void load(State &s, unsigned bytes, Lit *bits) {
    uint64_t address;
    if (as_number(address_, address)) {
      // A stray load gives garbage, so that constant time can still be judged.
      if (const char *kind = objection(s, address, bytes, false)) fault(s, kind, kTrue, address, address % bytes);
      return s.memory.load(space_, address, bytes, bits);
    }
    const std::optional<Addresses> table = candidates(s, bytes, false);
    if (!table) return;
    const auto is_read_only = [&](uint64_t at) { return at && at < task_.stack_bottom && !space_.find(at, 1, true); };
    if (!std::all_of(table->values.begin(), table->values.end(), is_read_only)) {
      std::copy_n(look_up(g_, s, table->index, table->values, bytes).begin(), 8 * bytes, bits);
      return;
    }
    auto &[gates, outputs] = tables_[{bytes, table->values}];
    if (outputs.empty()) {
      Word index;
      while (index.size() < table->index.size()) index.push_back(gates.input(0, 0, 0));
      outputs = look_up(gates, s, index, table->values, bytes);
    }
    y_.assign(1, kFalse), y_.insert(y_.end(), table->index.begin(), table->index.end());
    const auto copy = [&](Lit x) { return y_[node_of(x)] ^ (x & 1); };
    for (Id id = Id(y_.size()); id < gates.size(); id++)
      y_.push_back(g_.gate(gates.nodes[id].op, copy(gates.nodes[id].a), copy(gates.nodes[id].b)));
    std::transform(outputs.begin(), outputs.end(), bits, copy);
  }

  Word look_up(Graph &graph, const State &s, const Word &index, const std::vector<uint64_t> &addresses, unsigned bytes) {
    const size_t count = addresses.size(), width = 8 * bytes;
    Word entries(count * width), column(count), result;
    for (size_t k = 0; k < count; k++)
      if (addresses[k]) s.memory.load(space_, addresses[k], bytes, &entries[k * width]);
    if (std::all_of(entries.begin(), entries.end(), is_constant)) {
      std::vector<Column> columns(width);
      for (size_t k = 0; k < count; k++)
        for (size_t i = 0; i < width; i++) columns[i][k] = entries[k * width + i];
      return ConstantTable(graph, index).build(std::move(columns));
    }
    for (size_t i = 0; i < width; i++) {
      for (size_t k = 0; k < count; k++) column[k] = entries[k * width + i];
      result.push_back(select(graph, index, column));
    }
    return result;
  }

  void store(State &s, unsigned bytes, const Word &data) {
    uint64_t address;
    if (as_number(address_, address)) {
      if (has_scratch_ && address >= task_.stack_bottom && address < stack_pointer(s)) scratch_.insert(address);
      if (const char *kind = objection(s, address, bytes, true)) {
        fault(s, kind, kTrue, address, address % bytes || !space_.find(address, bytes, true));
        if (s.stopped) return;
      }
      for (unsigned n = 0; address >= task_.arena_at && n < bytes; n++) result_.writers[address + n] = s.pc;
      return s.memory.store(address, bytes, data.data());
    }
    const std::optional<Addresses> table = candidates(s, bytes, true);
    for (size_t k = 0; table && k < table->values.size(); k++) {
      if (!table->values[k]) continue;
      const Lit chosen = g_.differ(table->index, constant_word(k, table->index.size())) ^ 1;
      Word bits(8 * bytes);
      s.memory.load(space_, table->values[k], bytes, bits.data());
      for (size_t i = 0; i < bits.size(); i++) bits[i] = g_.Mux(chosen, data[i], bits[i]);
      s.memory.store(table->values[k], bytes, bits.data());
    }
  }

  // ---- Control

  static bool is_indirect(const Instruction &i) { return i.jumps == kTrue && i.sources[0]; }

  void transfer(State &s, const Instruction &i) {
    const Lit taken = slot(i.jumps);
    const uint64_t next = s.pc + i.bytes;
    uint64_t target;
    if (taken == kFalse) return void(s.pc = next);
    if (!as_number(gather(i.target, address_), target)) {
      observe(s, "branch", {address_});
      settle(address_);
      if (!as_number(address_, target)) return stop(s, "wide-jump");
    }
    if (taken != kTrue) return branch(s, taken, target, next);
    if (i.destination) s.returns.push_back({next, stack_pointer(s)}), s.pc = target;
    else if (is_indirect(i)) jump_or_return(s, target);
    else s.pc = target;
  }

  void jump_or_return(State &s, uint64_t target) {
    const auto is_it = [&](const Return &one) { return one.address == target; };
    const auto found = std::find_if(s.returns.rbegin(), s.returns.rend(), is_it);
    if (found != s.returns.rend()) s.returns.erase(std::next(found).base(), s.returns.end());
    if (s.returns.size() < s.measured_depth) leave_measured_function(s);
    s.pc = target;
  }

  std::vector<uint64_t> successors(uint64_t pc) {
    const Instruction *i = fetch(pc);
    if (!i || !i->legal) return {};
    if (i->jumps == kFalse || i->destination) return {pc + i->bytes};
    if (is_indirect(*i)) return {kReturn};
    begin(*i, pc);
    std::fill_n(&slots_[kSourceSlots], 128, kFalse);
    evaluate(*i, 0, i->gates.size());
    uint64_t target;
    as_number(gather(i->target, address_), target);
    return i->jumps == kTrue ? std::vector{target} : std::vector{target, pc + i->bytes};
  }

  // Runs both ways until they meet, and merges them.
  void branch(State &s, Lit taken, uint64_t target, uint64_t next) {
    observe(s, "branch", {{taken}});
    if (g_.is_opaque() && s.measured_depth) return stop(s, "paths");
    const Lit path = s.path, one = g_.And(path, taken), other = g_.And(path, taken ^ 1);
    // Otherwise a loop whose count is unknown, but bounded, would never end.
    if (nested_branches_ && options_.is_impossible(one)) return void(s.pc = next);
    if (nested_branches_ && options_.is_impossible(other)) return void(s.pc = target);
    if (nested_branches_ == kMostNestedBranches) return stop(s, "paths");
    if (!joins_.count(s.pc)) joins_[s.pc] = join_of(s.pc, [&](uint64_t pc) { return successors(pc); });
    const uint64_t pc = s.pc, join = joins_[pc];
    const size_t depth = s.returns.size();
    const auto t = std::make_unique<State>(s);
    t->pc = target, t->path = one, s.pc = next, s.path = other;
    nested_branches_++;
    for (uint64_t until : {join, kReturn}) {
      run(*t, until, depth), run(s, until, depth);
      if (s.stopped || t->stopped || s.pc == t->pc) break;
    }
    nested_branches_--;
    if (s.stopped) return void(s = *t);
    if (t->stopped) return;
    s.path = path;
    const auto place = [](const State &x) { return std::tie(x.pc, x.returns, x.measured_function, x.measured_calls, x.on_entry); };
    if (place(s) != place(*t)) return s.pc = pc, stop(s, "paths");
    for (unsigned n = 1; n < 32; n++)
      for (unsigned i = 0; i < xlen_; i++) s.x[n][i] = g_.Mux(taken, t->x[n][i], s.x[n][i]);
    for (size_t n = 0; n < s.unit_states.size(); n++)
      for (size_t i = 0; i < s.unit_states[n].size(); i++)
        s.unit_states[n][i] = g_.Mux(taken, t->unit_states[n][i], s.unit_states[n][i]);
    s.memory.merge(space_, taken, t->memory);
    result_.origins.emplace_back(g_.size(), uint32_t(pc));
  }

  // ---- The driver. These three take the place of its trampoline, which tries one value of each register.

  void name_measured_function(State &s) {
    uint64_t caller;
    if (!as_number(s.x[kA0].data(), xlen_, s.measured_function) || !as_number(s.x[kRa].data(), xlen_, caller))
      return stop(s, "wide-jump");
    // So a register that the caller does not set after this call holds no argument.
    for (unsigned n = kA0 + 1; n < kA0 + 8; n++) spoil(s, n, kRegistersAtTheCall);
    set(s, kA0, program_.trampoline);
    jump_or_return(s, caller);
  }

  void enter_measured_function(State &s) {
    const uint64_t sp = stack_pointer(s);
    if (s.measured_calls++) return stop(s, "measured", s.measured_calls);
    if (sp < task_.stack_bottom || sp > task_.stack_top) return stop(s, "wide-address");
    s.callers = std::make_shared<const std::array<State::Register, 32>>(s.x);
    for (unsigned n = kSp + 1; n < 32; n++) {
      const bool leads_here = bits_of(s.x[n]) == constant_word(program_.trampoline, xlen_);
      if ((kPreserved | kTemporaries) >> n & 1 || leads_here) spoil(s, n, kRegistersAtTheCall);
    }
    if (!g_.is_opaque()) {
      s.frames = std::make_shared<const CallersFrames>(space_, task_, program_, s, sp);
      result_.has_unchecked_frame |= !s.frames->is_exact;
    }
    s.on_entry = std::make_shared<const std::array<State::Register, 32>>(s.x);
    s.memory.forget(task_.stack_bottom, sp);
    s.measured_depth = s.returns.size();
    s.pc = s.measured_function;
  }

  void leave_measured_function(State &s) {
    s.measured_depth = 0, s.frames = nullptr;
    if (options_.ends_with_measured_call) return s.stopped = true, note_leftovers(s);
    for (unsigned n = 0; n < 32; n++) {
      if (!(kPreserved >> n & 1)) continue;
      fault(s, "saved", g_.differ(bits_of(s.x[n]), bits_of((*s.on_entry)[n])), n, false);
      s.x[n] = (*s.callers)[n];
    }
    s.on_entry = nullptr;
  }

  void finish(State &s) {
    if (!options_.is_reference && !s.measured_calls) return stop(s, "measured", 0);
    result_.returned = true;
    result_.status.assign(s.x[kA0].begin(), s.x[kA0].begin() + 32);
    for (const Buffer &buffer : request_.buffers) {
      Word &bits = result_.buffers[buffer.name] = Word(8 * buffer.size);
      s.memory.load(space_, buffer.start, unsigned(buffer.size), bits.data());
    }
    note_leftovers(s);
  }

  // What the next call will find.
  void note_leftovers(const State &s) {
    result_.unit_states.push_back(s.unit_states);
    result_.first_values_used = space_.first_values_used;
    for (const Section &section : program_.sections) {
      for (uint64_t at : s.memory.written(section.start, section.start + section.size)) {
        Lit bits[8];
        uint64_t value;
        s.memory.load(space_, at, 1, bits);
        if (!as_number(bits, 8, value) || value != AddressSpace::initial(*space_.find(at, 1, false), at))
          result_.changed.insert(at);
      }
    }
  }
};
