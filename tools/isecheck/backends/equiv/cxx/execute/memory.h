// What a call may access, and the bytes that one path has written.
#pragma once

#include <memory>
#include <set>

#include "../task.h"

struct Region {
  uint64_t start, end, writable_end;
  // What an unwritten byte holds: these and then zeros, or without them garbage.
  const std::string *bytes;
};

class AddressSpace {
 public:
  Graph &graph;
  std::vector<Region> regions;
  // The bytes of the program's own variables whose first values it has used.
  std::set<uint64_t> first_values_used;

  // `side` is added to the names of garbage.
  AddressSpace(Graph &g, const Task &task, const Program &program, const Request &request, uint32_t side)
      : graph(g), task_(task), program_(program), side_(side) {
    regions.push_back({task.stack_bottom, task.stack_top, task.stack_top, nullptr});
    for (const Section &s : program.sections)
      regions.push_back({s.start, s.start + s.size, s.start + s.size * s.writable, &s.bytes});
    for (const Buffer &b : request.buffers) regions.push_back({b.start, b.start + b.size, b.start + b.room, nullptr});
    regions.push_back({task.request_at, task.request_at + request.header.size(), 0, &request.header});
  }

  const Region *find(uint64_t address, uint64_t bytes, bool to_write) const {
    for (const Region &region : regions) {
      const uint64_t end = to_write ? region.writable_end : std::max(region.end, region.writable_end);
      if (address >= region.start && address < end && bytes <= end - address) return &region;
    }
    return nullptr;
  }

  static uint8_t initial(const Region &region, uint64_t address) {
    return address - region.start < region.bytes->size() ? (*region.bytes)[address - region.start] : 0;
  }

  void unwritten(uint64_t address, Lit *bits) {
    const Region *region = find(address, 1, false);
    const bool is_loose = std::binary_search(program_.loose.begin(), program_.loose.end(), address);
    if (region && region->bytes && !is_loose) {
      if (address < region->writable_end) first_values_used.insert(address);
      for (int i = 0; i < 8; i++) bits[i] = initial(*region, address) >> i & 1;
      return;
    }
    const Name name = is_loose ? kOwnData : region == &regions[0] ? kStack : kOutside;
    const uint32_t byte = uint32_t(name == kStack ? task_.stack_top - 1 - address : address);
    for (uint32_t i = 0; i < 8; i++) bits[i] = graph.input(name | side_, 8 * byte + i, kGarbage);
  }

 private:
  const Task &task_;
  const Program &program_;
  uint32_t side_;
};

// A copy shares its pages with the original until one of them writes.
class Memory {
 public:
  void load(AddressSpace &space, uint64_t address, unsigned bytes, Lit *bits) const {
    const Page *page = nullptr;
    for (unsigned n = 0; n < bytes; n++, address++, bits += 8) {
      if (!n || address % kPageBytes == 0) {
        const auto found = pages_.find(address / kPageBytes);
        page = found == pages_.end() ? nullptr : found->second.get();
      }
      const Lit *stored = page ? &(*page)[address % kPageBytes * 8] : nullptr;
      if (stored && *stored != kUnset) std::copy_n(stored, 8, bits);
      else space.unwritten(address, bits);
    }
  }

  void store(uint64_t address, uint64_t bytes, const Lit *bits) {
    Page *page = nullptr;
    for (uint64_t n = 0; n < bytes; n++, address++, bits += 8) {
      if (!n || address % kPageBytes == 0) page = &own(address / kPageBytes);
      std::copy_n(bits, 8, &(*page)[address % kPageBytes * 8]);
    }
  }

  // The addresses from `start` up to `end` that have been written.
  std::vector<uint64_t> written(uint64_t start, uint64_t end) const {
    std::vector<uint64_t> found;
    for (const auto &[number, page] : pages_)
      for (uint64_t n = 0, at = number * kPageBytes; n < kPageBytes; n++, at++)
        if (at >= start && at < end && (*page)[8 * n] != kUnset) found.push_back(at);
    return found;
  }

  void forget(uint64_t start, uint64_t end) {
    for (uint64_t at : written(start, end)) own(at / kPageBytes)[at % kPageBytes * 8] = kUnset;
  }

  // Takes the other's bytes where `condition` holds.
  void merge(AddressSpace &space, Lit condition, const Memory &other) {
    std::set<uint64_t> numbers;
    for (const auto &[number, page] : other.pages_)
      if (!pages_.count(number) || pages_[number] != page) numbers.insert(number);
    for (const auto &[number, page] : pages_)
      if (!other.pages_.count(number)) numbers.insert(number);
    for (uint64_t number : numbers) {
      for (uint64_t at = number * kPageBytes; at < (number + 1) * kPageBytes; at++) {
        if (!holds(at) && !other.holds(at)) continue;
        Lit mine[8], theirs[8];
        load(space, at, 1, mine);
        other.load(space, at, 1, theirs);
        for (int i = 0; i < 8; i++) mine[i] = space.graph.Mux(condition, theirs[i], mine[i]);
        store(at, 1, mine);
      }
    }
  }

 private:
  static constexpr uint64_t kPageBytes = 64;
  // The first bit of an unwritten byte is kUnset.
  using Page = std::array<Lit, 8 * kPageBytes>;
  std::unordered_map<uint64_t, std::shared_ptr<Page>> pages_;

  bool holds(uint64_t address) const {
    const auto found = pages_.find(address / kPageBytes);
    return found != pages_.end() && (*found->second)[address % kPageBytes * 8] != kUnset;
  }

  Page &own(uint64_t number) {
    std::shared_ptr<Page> &page = pages_[number];
    if (!page) (page = std::make_shared<Page>())->fill(kUnset);
    else if (page.use_count() > 1) page = std::make_shared<Page>(*page);
    return *page;
  }
};
