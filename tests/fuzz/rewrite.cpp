#include "cuda/fatbin_writer.hpp"
#include "retarget/choice.hpp"
#include "retarget/member.hpp"
#include "support.hpp"

namespace oldgpu {
namespace {

std::vector<Fatbin> fatbins_of(std::string_view bytes) {
  const MemoryBytes memory(bytes);
  RangeCursor cursor(memory, 0, bytes.size());
  return find_fatbins(cursor);
}

void check_rewriting(std::string_view input, const RetargetGoal& goal) {
  std::string output(input);
  if (!rewrite_modules(output, goal).obstacle.empty()) return;
  require(output.size() == input.size());
  std::string outside = output;
  for (const Fatbin& old : fatbins_of(input)) {
    if (old.damaged) continue;
    const std::size_t size = old.end - old.offset;
    outside.replace(old.offset, size, input, old.offset, size);
    const std::vector<Choice> choices = choose_images(old.images, goal.devices);
    if (!makes_code(choices)) continue;
    try {
      const auto entries = read_entries(std::string_view(output).substr(old.offset, size));
      require(entries.size() == choices.size());
      for (std::size_t i = 0; i < entries.size(); ++i)
        require(FatbinEntry(entries[i]).header.image().arch == choices[i].image.arch);
    } catch (const Error&) {
      require(false);  // What was written must be readable.
    }
  }
  require(outside == input);
}

}  // namespace

/// Rewriting gives each module what was chosen for it, and touches nothing else.
void fuzz(std::string_view input) {
  FatbinCutter cutter(in_blocks(input), 1 + input.size() % 4001);
  std::string joined;
  for (std::string piece = cutter.next(); !piece.empty(); piece = cutter.next()) joined += piece;
  require(joined == input);

  check_rewriting(input, {{{.arch = {35}}}});
  check_rewriting(input, {{{.arch = {30}, .newest_ptx = 64}, {.arch = {35}}, {.arch = {50}}}});
}

}  // namespace oldgpu
