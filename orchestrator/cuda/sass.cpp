#include "cuda/sass.hpp"

#include "base/bytes.hpp"

namespace oldgpu {
namespace {

struct Bits {
  std::uint64_t mask;
  std::uint64_t value;

  bool are_in(std::uint64_t word) const { return (word & mask) == value; }
};

/// The little that is needed of an instruction set, as nvdisasm shows it. `exit` and `call` are the
/// forms with no condition.
struct InstructionSet {
  std::size_t size;       ///< Of an instruction. Only its first eight bytes are read.
  std::size_t scheduled;  ///< A word for the scheduler starts each run of so many bytes, if not 0.
  Bits nop;
  Bits exit;
  Bits trap;
  Bits call;  ///< To another module's function, such as printf.
  Bits flow;  ///< All that can change which instruction is next.
};

constexpr std::uint64_t all = ~std::uint64_t{0};

constexpr InstructionSet kepler_30{.size = 8,
                                   .scheduled = 64,
                                   .nop = {all, 0x4000000000001de4},
                                   .exit = {all, 0x8000000000001de7},
                                   .trap = {all, 0xd00000000400c007},
                                   .call = {0xfc0000000000000f, 0x1000000000000007},
                                   .flow = {0x7, 0x7}};
constexpr InstructionSet kepler{.size = 8,
                                .scheduled = 64,
                                .nop = {all, 0x85800000001c3c02},
                                .exit = {all, 0x18000000001c003c},
                                .trap = {all, 0x0000000000800300},
                                .call = {0xff80000000000003, 0x1100000000000000},
                                .flow = {0xe000000000000003, 0}};
constexpr InstructionSet maxwell{.size = 8,
                                 .scheduled = 32,
                                 .nop = {all, 0x50b0000000070f00},
                                 .exit = {all, 0xe30000000007000f},
                                 .trap = {all, 0xe3a00000001000c0},
                                 .call = {0xfff0000000000000, 0xe220000000000000},
                                 .flow = {0xfe00000000000000, 0xe200000000000000}};
constexpr InstructionSet volta{.size = 16,
                               .scheduled = 0,
                               .nop = {0xffff, 0x7918},
                               .exit = {0xffff, 0x794d},
                               .trap = {0xffff, 0x795c},
                               .call = {0xffff, 0x7943},
                               .flow = {0x1e0, 0x140}};

const InstructionSet& instruction_set(Arch arch) {
  if (arch.number <= 30) return kepler_30;
  if (arch.major() == 3) return kepler;
  return arch.major() < 7 ? maxwell : volta;
}

}  // namespace

Body judge_body(std::string_view code, Arch arch, bool asserts) {
  const InstructionSet& set = instruction_set(arch);
  // An empty kernel sets its stack pointer, and may have one filler. No work takes so little.
  constexpr int most_when_empty = 2;
  int instructions = 0;
  for (std::size_t at = 0; arch.major() >= 3 && at + set.size <= code.size(); at += set.size) {
    if (set.scheduled != 0 && at % set.scheduled == 0) continue;
    const auto word = load<std::uint64_t>(code, at);
    if (set.exit.are_in(word)) return instructions <= most_when_empty ? Body::Empty : Body::Works;
    if (set.trap.are_in(word) || (asserts && set.call.are_in(word))) return Body::Traps;
    if (set.flow.are_in(word) && !set.call.are_in(word)) break;
    if (set.call.are_in(word)) instructions += most_when_empty;
    if (!set.nop.are_in(word)) ++instructions;
  }
  return Body::Works;
}

}  // namespace oldgpu
