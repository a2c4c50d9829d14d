#include "base/version.hpp"

#include "cuda/arch.hpp"
#include "support.hpp"

namespace oldgpu {

/// Two versions, ranges or lists of architectures, split by a bar.
void fuzz(std::string_view input) {
  const std::string_view left = input.substr(0, input.find('|'));
  const std::string_view right = input.substr(std::min(input.size(), left.size() + 1));
  const auto a = Version::try_parse(left);
  const auto b = Version::try_parse(right);
  if (a && b) {
    require(Version(a->str()) == *a && (*a < *b) == (*b > *a));
    require(Range(">=" + b->str()).contains(*a) != Range("<" + b->str()).contains(*a));
  } else if (a) {
    const Range range(right);
    range.describe();
    range.contains(*a);
  } else {
    const Archs archs = parse_archs(input);
    require(archs.empty() || parse_archs(arch_list(archs)) == archs);
  }
}

}  // namespace oldgpu
