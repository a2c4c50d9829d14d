#include "retarget/modules.hpp"

#include "base/lists.hpp"
#include "cuda/fatbin_writer.hpp"
#include "cuda/limits.hpp"
#include "cuda/lower_ptx.hpp"
#include "retarget/choice.hpp"

namespace oldgpu {
namespace {

using Obstacle = std::optional<std::string>;

Obstacle tuned_on_host(const std::string& kernel, Arch from, Arch to, const RetargetGoal& goal) {
  for (const HostTuning& tuning : goal.tunings) {
    if (from < tuning.differs_from || to >= tuning.differs_from || !tuning.kernels.matches(kernel))
      continue;
    return fmt::format(
        "it has {}'s kernels, whose launch sizes the host chooses by their label. Labelled {} they "
        "would keep the sizes for {}, and give wrong results. One is {}",
        tuning.library, to, from, kernel.substr(0, 100));
  }
  return std::nullopt;
}

Obstacle relabel(FatbinEntry& entry, Arch arch, const RetargetGoal& goal) {
  const Arch compiled_for = virtual_arch(entry.code);
  for (const Kernel& kernel : read_cubin(entry.code).kernels) {
    if (const auto reason = exceeds_limits(kernel, arch))
      return fmt::format("the kernel {} {}", kernel.name, *reason);
    if (auto obstacle = tuned_on_host(kernel.name, compiled_for, arch, goal)) return obstacle;
  }
  relabel_cubin(entry.code, arch);
  return std::nullopt;
}

Obstacle lower_entry(FatbinEntry& entry, const Image& image, const RetargetGoal& goal) {
  static const Regex kernel_name(R"(\.entry\s+([\w$]+))");
  const std::string_view text = std::string_view(entry.code).substr(0, entry.code.find('\0'));
  if (!contains(text, ".target")) return "its PTX is not readable text";
  for (const Match& kernel : kernel_name.find_all(text)) {
    if (auto obstacle = tuned_on_host(kernel[1], entry.header.image().arch, image.arch, goal))
      return obstacle;
  }
  LoweredPtx lowered = lower_ptx(text, image.arch.number, image.ptx_isa);
  if (lowered.obstacle) {
    return fmt::format("the kernel {} uses {}, which {} lacks", lowered.obstacle->function,
                       lowered.obstacle->instruction, image.arch);
  }
  entry.code = std::move(lowered.text) + '\0';
  entry.header.major = static_cast<std::uint16_t>(image.ptx_isa / 10);
  entry.header.minor = static_cast<std::uint16_t>(image.ptx_isa % 10);
  return std::nullopt;
}

ModuleCounts rewrite_module(std::string& bytes, const Fatbin& fatbin, const RetargetGoal& goal) {
  const std::vector<Choice> choices = choose_images(fatbin.images, goal.devices);
  if (choices.empty() || (!makes_code(choices) && choices.size() == fatbin.images.size()))
    return {};
  const std::uint64_t size = fatbin.end - fatbin.offset;
  const auto packed = read_entries(std::string_view(bytes).substr(fatbin.offset, size));
  ModuleCounts counts;
  std::vector<FatbinEntry> entries;
  for (const Choice& choice : choices) {
    FatbinEntry& entry = entries.emplace_back(packed.at(choice.source));
    if (choice.method == Choice::Method::Keep) continue;
    const bool is_cubin = choice.method == Choice::Method::Relabel;
    const Obstacle obstacle =
        is_cubin ? relabel(entry, choice.image.arch, goal) : lower_entry(entry, choice.image, goal);
    if (obstacle) return {.obstacle = *obstacle};
    entry.header.arch = static_cast<std::uint32_t>(choice.image.arch.number);
    (is_cubin ? counts.relabelled : counts.lowered) = 1;
  }
  if (const auto written = write_fatbin(entries, size)) {
    bytes.replace(fatbin.offset, size, *written);
  } else if (makes_code(choices)) {
    return {.obstacle = "the new code of a module does not fit in the place of the old"};
  }
  return counts;
}

}  // namespace

void ModuleCounts::add(const ModuleCounts& more) {
  relabelled += more.relabelled;
  lowered += more.lowered;
  if (obstacle.empty()) obstacle = more.obstacle;
}

ModuleCounts rewrite_modules(std::string& bytes, const RetargetGoal& goal) {
  const MemoryBytes memory(bytes);
  RangeCursor cursor(memory, 0, bytes.size());
  ModuleCounts counts;
  for (const Fatbin& fatbin : find_fatbins(cursor)) {
    if (!fatbin.damaged && counts.obstacle.empty()) counts.add(rewrite_module(bytes, fatbin, goal));
  }
  return counts;
}

}  // namespace oldgpu
