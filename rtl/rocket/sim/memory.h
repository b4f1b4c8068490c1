// The contents of main memory. arch-tests/runtime/link.ld has the same map.
#pragma once

#include <elf.h>
#include <sys/mman.h>

#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

constexpr bool kIs64 = ISECHECK_XLEN == 64;
using Word = std::conditional_t<kIs64, uint64_t, uint32_t>;

inline uint64_t word_address(uint64_t address) { return address & ~uint64_t{sizeof(Word) - 1}; }

class Memory {
 public:
  // Pages appear, zeroed, when they are touched, so a run starts at once.
  Memory()
      : bytes_(static_cast<char *>(mmap(nullptr, kSize, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
    if (bytes_ == MAP_FAILED) throw std::runtime_error("cannot allocate the core's memory");
  }

  Word read(uint32_t address) const {
    Word value;
    std::memcpy(&value, bytes_ + address % kSize, sizeof value);
    return value;
  }

  void write(uint32_t address, Word value) {
    std::memcpy(bytes_ + address % kSize, &value, sizeof value);
  }

  static bool holds(uint64_t address) { return address - kBase < kSize; }

  uint64_t read_bytes(uint32_t address, unsigned size) const {
    uint64_t value = 0;
    std::memcpy(&value, bytes_ + address % kSize, size);
    return value;
  }

  void write_bytes(uint32_t address, uint64_t value, unsigned size) {
    std::memcpy(bytes_ + address % kSize, &value, size);
  }

  void load(const std::string &program, const std::string &input) {
    load_program(program);
    if (!input.empty()) load_input(input);
  }

  void load_program(const std::string &path) {
    const std::string file = contents(path);
    const auto header = field<std::conditional_t<kIs64, Elf64_Ehdr, Elf32_Ehdr>>(file, 0);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_machine != kRiscV ||
        header.e_ident[EI_CLASS] != (kIs64 ? ELFCLASS64 : ELFCLASS32)) {
      throw std::runtime_error(path + " is not an ELF file for RV" + std::to_string(ISECHECK_XLEN));
    }
    if (header.e_entry != kBase) throw std::runtime_error(path + " does not start at 0x40000000");
    for (unsigned i = 0; i < header.e_phnum; ++i) {
      const auto segment = field<std::conditional_t<kIs64, Elf64_Phdr, Elf32_Phdr>>(
          file, header.e_phoff + i * header.e_phentsize);
      if (segment.p_type != PT_LOAD || segment.p_filesz == 0) continue;
      const std::string data = file.substr(segment.p_offset, segment.p_filesz);
      if (data.size() != segment.p_filesz) throw std::runtime_error("the program is cut short");
      place(segment.p_paddr, data);
    }
  }

  void load_input(const std::string &path) {
    const std::string data = contents(path);
    write(kInputSize, static_cast<Word>(data.size()));
    place(kInput, data);
  }

 private:
  static constexpr uint16_t kRiscV = 243;  // older C libraries lack EM_RISCV
  static constexpr uint32_t kBase = 0x40000000, kSize = 0x10000000;
  static constexpr uint32_t kInputSize = 0x48000000, kInput = 0x48000040;

  static std::string contents(const std::string &path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path);
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
  }

  template <typename T>
  static T field(const std::string &file, uint64_t offset) {
    T value;
    if (offset > file.size() || file.size() - offset < sizeof value) {
      throw std::runtime_error("the program is cut short");
    }
    std::memcpy(&value, file.data() + offset, sizeof value);
    return value;
  }

  void place(uint64_t address, const std::string &data) {
    if (address - kBase > kSize || data.size() > kSize - (address - kBase)) {
      throw std::runtime_error("the program or its input lies outside the core's memory");
    }
    std::memcpy(bytes_ + (address - kBase), data.data(), data.size());
  }

  char *bytes_;
};
