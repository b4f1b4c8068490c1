// One instruction word, compiled from its Sail's netlist into a list of gates over numbered slots.
#pragma once

#include "collapse.h"
#include "netlist.h"

// Where an instruction's inputs stand among the slots. Slot 0 is false.
constexpr Id kSourceSlots = 1, kPcSlots = kSourceSlots + 3 * 64, kLoadSlots = kPcSlots + 64;
constexpr Id kMostAccesses = 4, kStateSlots = kLoadSlots + kMostAccesses * 64;

struct Access {
  Lit happens, is_store;
  unsigned bytes;
  Word address, data;
  // The gates before this one compute it.
  size_t end = 0;
};

// All its literals are of slots.
struct Instruction {
  bool legal = false, multiplies = false, divides = false, needs_zicond = false, reads_pc = false;
  // Whether it has an S-box of a byte.
  bool looks_up = false;
  // Its number, or -1 for the base ISA.
  int unit = -1;
  unsigned bytes = 4, destination = 0, second_destination = 0;
  std::vector<unsigned> sources;
  Lit refused = kFalse, writes = kTrue, jumps = kFalse;
  // A unit may write the register after rd too.
  Word value, second_value, target, state;
  std::vector<Access> accesses;

  // With Op::Input, `a` is the number of a cell.
  struct Gate {
    Op op;
    Lit a, b;
    Id slot;
  };
  std::vector<Gate> gates;
  std::vector<Cell> cells;
  Id slots = 0;
};

class Compiler {
 public:
  Compiler(const Netlist &netlist, uint32_t word, unsigned xlen) : r_(netlist, word), xlen_(xlen) {
    const Id state_bits = Id(netlist.port("state_i").size());
    while (r_.graph.size() < kStateSlots + state_bits) r_.graph.input(0, 0, 0);
    for (Id n = 0; n < 3; n++) r_.bind("rs" + std::to_string(n + 1) + "_i", slots(kSourceSlots + 64 * n, xlen));
    r_.bind("pc_i", slots(kPcSlots, xlen));
    r_.bind("loads_i", slots(kLoadSlots, kMostAccesses * xlen));
    r_.bind("state_i", slots(kStateSlots, state_bits));
    made_.bytes = (word & 3) == 3 ? 4 : 2;
  }

  Instruction of_the_base() {
    if (!(made_.legal = decoded("legal_o"))) return made_;
    made_.multiplies = decoded("multiplies_o");
    made_.divides = decoded("divides_o");
    made_.needs_zicond = decoded("needs_zicond_o");
    made_.sources = {decoded("source1_o"), decoded("source2_o")};
    if ((made_.destination = decoded("destination_o"))) made_.value = r_.output("rd_o");
    if ((made_.jumps = r_.output("jumps_o").at(0)) != kFalse) made_.target = r_.output("target_o");
    if (decoded("accesses_o")) {
      const unsigned bytes = 1 << decoded("width_o"), is_store = decoded("is_store_o");
      const Word data = r_.output("stored_o", 0, 8 * bytes * is_store);
      made_.accesses.push_back({kTrue, is_store, bytes, r_.output("address_o"), data});
    }
    return scheduled();
  }

  Instruction of_a_unit(const UnitWord &word) {
    made_.legal = true;
    made_.unit = int(word.unit);
    made_.sources = word.sources;
    const Lit unclaimed = r_.output("claim_o").at(0) ^ 1;
    made_.refused = r_.graph.Or(unclaimed, r_.output("fault_o").at(0));
    for (Lit writes : r_.output("writes_rd_o")) made_.writes = writes;
    if (word.destinations.size() > 0) made_.destination = word.destinations[0], made_.value = result(0);
    if (word.destinations.size() > 1) made_.second_destination = word.destinations[1], made_.second_value = result(1);
    made_.state = r_.output("state_o");
    Word count = r_.output("accesses_o");
    for (size_t k = 0; k < kMostAccesses && !count.empty(); k++) {
      const Lit happens = Arithmetic(r_.graph).less(constant_word(k, count.size()), count);
      if (happens == kFalse) break;
      const Lit is_store = r_.output("access_write_o", k, 1).at(0);
      const Word data = r_.output("access_wdata_o", k * xlen_, is_store == kFalse ? 0 : xlen_);
      made_.accesses.push_back({happens, is_store, xlen_ / 8, r_.output("access_addr_o", k * xlen_, xlen_), data});
    }
    return scheduled();
  }

 private:
  Residual r_;
  unsigned xlen_;
  Instruction made_;
  Word replacement_;
  std::vector<bool> done_;
  // For each cell, how many low bits of its result are used.
  std::vector<size_t> used_;

  static Word slots(Id first, size_t count) {
    Word word(count);
    for (size_t i = 0; i < count; i++) word[i] = literal(first + Id(i));
    return word;
  }

  Word result(unsigned part) {
    const Word bits = r_.output("rd_o", part * xlen_, xlen_);
    if (bits.size() != xlen_) throw std::logic_error("the Sail's netlist lacks a result");
    return bits;
  }

  unsigned decoded(const std::string &port) {
    uint64_t value;
    if (!as_number(r_.output(port), value)) throw std::logic_error("the word does not decide " + port);
    return unsigned(value);
  }

  void schedule(const Word &bits) {
    for (Lit bit : bits) schedule(node_of(bit));
  }

  void schedule(Id id) {
    if (done_[id]) return;
    done_[id] = true;
    Node node = r_.graph.nodes[id];
    if (replacement_[id] != kUnset) node = {replacement_[id], kFalse, Op::Xor, 0, 0};
    if (node.op != Op::Input) {
      schedule(node_of(node.a));
      schedule(node_of(node.b));
      made_.gates.push_back({node.op, node.a, node.b, id});
    } else if (node.a) {
      const size_t cell = node.a - 1, before = used_[cell];
      used_[cell] = std::max<size_t>(before, node.b + 1);
      if (before) return;
      schedule(r_.cells[cell].a);
      schedule(r_.cells[cell].b);
      made_.gates.push_back({Op::Input, Lit(cell), 0, 0});
    } else if (id >= kPcSlots && id < kLoadSlots) {
      made_.reads_pc = true;
    }
  }

  Instruction scheduled() {
    Word all{made_.refused, made_.writes, made_.jumps};
    const auto include = [&](const Word &bits) { all.insert(all.end(), bits.begin(), bits.end()); };
    for (const Word *bits : {&made_.value, &made_.second_value, &made_.target, &made_.state}) include(*bits);
    const Word results = all;
    for (const Access &access : made_.accesses) include(access.data);
    const Collapse collapse(r_.graph, made_.unit < 0 ? Word() : all);
    replacement_ = collapse.replacement, made_.looks_up = collapse.has_table_of_a_byte;
    done_.resize(made_.slots = r_.graph.size());
    used_.resize(r_.cells.size());
    // An access depends on no later load.
    for (Access &access : made_.accesses) {
      schedule({access.happens, access.is_store});
      schedule(access.address);
      schedule(access.data);
      access.end = made_.gates.size();
    }
    schedule(results);
    for (size_t n = 0; n < r_.cells.size(); n++) r_.cells[n].y.resize(used_[n]);
    made_.cells = std::move(r_.cells);
    return made_;
  }
};

// Compiles each word once.
class Decoder {
 public:
  explicit Decoder(const Task &task) : task_(task), base_(task.base) {
    for (const Unit &unit : task.units) units_.emplace_back(unit.netlist);
  }

  // The reference has no units, so a unit that takes a word of Zicond does not change what it computes.
  const Instruction &decode(uint32_t word, bool with_units) {
    const uint64_t key = 2 * uint64_t(word) + with_units;
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    Instruction made = Compiler(base_, word, task_.xlen).of_the_base();
    for (const UnitWord &one : task_.words)
      if (with_units && one.word == word && (!made.legal || made.needs_zicond))
        made = Compiler(units_.at(one.unit), word, task_.xlen).of_a_unit(one);
    return known_[key] = std::move(made);
  }

 private:
  const Task &task_;
  Netlist base_;
  std::vector<Netlist> units_;
  std::unordered_map<uint64_t, Instruction> known_;
};
