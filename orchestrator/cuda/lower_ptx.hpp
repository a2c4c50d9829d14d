#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// The sm_30 toolchain compiles this too, with GCC 11, so it may use only the standard library.
namespace oldgpu {

/// An instruction, and the kernel or device function that holds it.
struct PtxPlace {
  std::string function;  ///< Its symbol, still mangled.
  std::string instruction;
};

struct LoweredPtx {
  std::string text;                  ///< Each line keeps its number. Empty if there is an obstacle.
  std::optional<PtxPlace> obstacle;  ///< The first instruction that the GPU cannot be given.
};

/// Rewrites PTX for an older GPU, from sm_30 to sm_52, and for an assembler that reads PTX up to
/// `newest_isa` (74 is 7.4). For sm_30 it replaces read-only loads, funnel shifts, and 64-bit
/// atomic min, max, and, or and xor. It checks no syntax: the assembler has the last word.
LoweredPtx lower_ptx(std::string_view ptx, int arch, int newest_isa);

/// What an assembler's message about that line, counted from 1, is about.
std::optional<PtxPlace> ptx_place(std::string_view ptx, std::size_t line);

}  // namespace oldgpu
