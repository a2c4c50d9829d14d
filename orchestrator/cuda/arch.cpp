#include "cuda/arch.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/regex.hpp"
#include "base/text.hpp"

namespace oldgpu {

std::optional<Arch> Arch::try_parse(std::string_view text) {
  static const Regex spelling(R"((?i)\A(?:sm_?|compute_)?([1-9]\d?)\.?(\d)\z)");
  const auto match = spelling.find(text);
  if (!match) return std::nullopt;
  return Arch{std::stoi((*match)[1] + (*match)[2])};
}

Arch Arch::parse(std::string_view text) {
  if (const auto arch = try_parse(text)) return *arch;
  throw Error(Fault::Input, "'{}' is not a GPU architecture", text)
      .with_hint("write it like 35, 3.5, sm_35 or compute_35");
}

Archs parse_archs(std::string_view text) {
  const Archs archs = collect(split(text, ",; \t"), Arch::parse);
  if (archs.empty()) throw Error(Fault::Input, "the list of GPU architectures is empty");
  return sorted_archs(archs);
}

Archs sorted_archs(Archs archs) {
  std::ranges::sort(archs);
  archs.erase(std::ranges::unique(archs).begin(), archs.end());
  return archs;
}

std::string arch_names(const Archs& archs) { return join(collect(archs, &Arch::name), ", "); }

std::string arch_list(const Archs& archs) { return join(collect(archs, &Arch::digits), ","); }

}  // namespace oldgpu
