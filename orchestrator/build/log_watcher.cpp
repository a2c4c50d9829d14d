#include "build/log_watcher.hpp"

#include "base/regex.hpp"

namespace oldgpu {
namespace {

constexpr std::size_t excerpt_lines = 8;
constexpr std::size_t longest_shown = 300;

}  // namespace

void LogWatcher::read(std::string_view raw_line) {
  static const Regex progress(R"(^\[ *(\d{1,9})(?:/(\d{1,9})|%)\])");
  static const Regex error(
      R"(^\S+:(?:\d+:){0,2} (?:fatal )?error\b|^\S+\(\d+\): (?:catastrophic )?error\b|^CMake Error|)"
      R"(^(?:nvcc|ptxas|nvlink) .*\b(?:fatal|error) *:|undefined reference to|: cannot find -l|)"
      R"(ld: cannot find |^[\w.]+Error: |^ninja: error|^error: (?!subprocess-exited)|)"
      R"(No space left on device)");
  static const Regex killed(
      R"(Killed signal terminated program|internal compiler error: Killed|died due to signal 9|)"
      R"(virtual memory exhausted|out of memory allocating|^Killed$|^FAILED: \[code=137\])");
  static const Regex network(
      R"((?i)(?:could ?n[o']t|unable to) resolve (?:host|proxy)|failure in name resolution|)"
      R"(name or service not known|network is unreachable|connection refused|)"
      R"(could ?n[o']t connect to server|could not find git for clone|)"
      R"(\b(?:curl|wget)'?: (?:(?:command )?not found|no such file))");

  const std::string line = strip_ansi(raw_line.substr(0, 4096));
  const std::string_view text = trim(line);  // pip indents what its build back end prints.
  if (const auto match = progress.find(text)) {
    count_ = {std::stol((*match)[1]), (*match)[2].empty() ? 100 : std::stol((*match)[2])};
    return;
  }
  if (text.empty()) return;
  out_of_memory_ = out_of_memory_ || killed.matches(text);
  reached_for_network_ = reached_for_network_ || network.matches(text);
  // What pip says after this is the same for every failure.
  pip_gave_up_ =
      pip_gave_up_ || (!first_error_.empty() && text == "error: subprocess-exited-with-error");
  if (pip_gave_up_) return;
  const std::string shown =
      line.size() > longest_shown ? line.substr(0, longest_shown) + "..." : line;
  if (first_error_.empty() ? error.matches(text) : first_error_.size() < excerpt_lines)
    first_error_.push_back(shown);
  tail_.push_back(shown);
  if (tail_.size() > excerpt_lines) tail_.pop_front();
}

Strings LogWatcher::excerpt() const {
  return first_error_.empty() ? Strings(tail_.begin(), tail_.end()) : first_error_;
}

}  // namespace oldgpu
