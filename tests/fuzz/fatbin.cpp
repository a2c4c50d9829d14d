#include "cuda/fatbin.hpp"

#include "support.hpp"

namespace oldgpu {

/// A file and a stream of the same bytes must hold the same fatbins.
void fuzz(std::string_view input) {
  const MemoryBytes bytes(input);
  RangeCursor file(bytes, 0, input.size());
  KeptStream stream(in_blocks(input), {});
  const auto same = [&](const Fatbin& a, const Fatbin& b) {
    return a.offset == b.offset && a.end == b.end && a.end <= input.size() &&
           a.images == b.images && a.toolkit == b.toolkit && a.damaged == b.damaged &&
           a.is_empty == b.is_empty && a.demands == b.demands;
  };
  const auto all = [](const Image& /*image*/) { return true; };
  require(std::ranges::equal(find_fatbins(file, all), find_fatbins(stream, all), same));
}

}  // namespace oldgpu
