// What a guest asks of the simulator, and the files that a run leaves.
//
// A guest calls with `slti x0, rs1, CALL`, a hint that RISC-V keeps for custom use. It takes one
// cycle and leaves the caches alone. arch-tests/runtime/isecheck.h has the same numbers.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <vector>

#include "options.h"
#include "record.h"
#include "unit_log.h"

class OutputFile {
 public:
  explicit OutputFile(const std::string &path)
      : file_(path.empty() ? nullptr : std::fopen(path.c_str(), "wb")) {
    if (!path.empty() && !file_) throw std::runtime_error("cannot write " + path);
  }

  bool is_open() const { return file_ != nullptr; }

  void write(const void *data, size_t size) {
    if (!file_) return;
    if ((size_ += size) > kLimit) throw std::runtime_error("the output or trace exceeds 2 GiB");
    fwrite_unlocked(data, 1, size, file_);
  }

  void flush() {
    if (file_ && (std::fflush(file_) != 0 || std::ferror(file_))) {
      throw std::runtime_error("cannot write the run's files: is the disk full?");
    }
  }

 private:
  static constexpr uint64_t kLimit = 1ull << 31;

  std::FILE *file_;
  uint64_t size_ = 0;
};

struct Region {
  uint64_t tag, cycles, retired, refills, pc_hash, address_hash;
};

class Host {
 public:
  explicit Host(const Options &options)
      : output_(options.output), trace_(options.trace), regions_only_(options.trace_regions_only) {}

  void trace(const Record &record) {
    if (trace_.is_open() && (!regions_only_ || open_ || call_number(record) == kBegin)) {
      trace_.write(&record, sizeof record);
    }
  }

  void observe(const Record &record, const Answer &answer) {
    if (record.flags & Record::kTrapped) last_trap_ = record;
    else if (const unsigned number = call_number(record)) return call(number, record);
    else if (record.expanded == kJumpToSelf) finish({"hang", "it jumps to itself", record});
    if (!open_) return;
    region_.retired += !(record.flags & Record::kTrapped);
    mix(region_.pc_hash, record.pc);
    if (record.flags & Record::kAccess) mix(region_.address_hash, record.address);
    for (const Access &access : answer.accesses) mix(region_.address_hash, access.address);
  }

  void flush() {
    output_.flush();
    trace_.flush();
  }

  std::vector<Region> regions;

 private:
  enum Call { kExit = 0x700, kUnhandledTrap, kBegin, kEnd, kPut8, kPut32, kPut64 };
  static constexpr uint32_t kJumpToSelf = 0x6f, kCallMask = 0xff807fff, kCallMatch = 0x70002013;

  static unsigned call_number(const Record &record) {
    return (record.expanded & kCallMask) == kCallMatch ? record.expanded >> 20 : 0;
  }

  static void mix(uint64_t &hash, uint32_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }

  void call(unsigned number, const Record &record) {
    const uint64_t argument = record.sources[0];
    switch (number) {
      case kPut8: return output_.write(&argument, 1);
      case kPut32: return output_.write(&argument, 4);
      case kPut64: return output_.write(&argument, 8);
      case kUnhandledTrap: finish({"trap", "", last_trap_});
      case kExit:
        if (open_) finish({"misuse", "it exits inside a region", record});
        finish({"exit", "", record, -1, -1, {}, argument});
      case kBegin:
        if (open_) finish({"misuse", "it begins a region inside another", record});
        open_ = true;
        region_ = {argument, record.cycle, 0, record.refills, 0, 0};
        return;
      case kEnd:
        if (!open_) finish({"misuse", "it ends a region that was not begun", record});
        open_ = false;
        region_.cycles = record.cycle - region_.cycles - 1;
        region_.refills = record.refills - region_.refills;
        return regions.push_back(region_);
      default: finish({"misuse", "it is no call of the simulator's", record});
    }
  }

  OutputFile output_, trace_;
  bool regions_only_, open_ = false;
  Region region_{};
  Record last_trap_{};
};
