#include "pipeline/bug_report.hpp"

#include <sys/utsname.h>

#include "base/lists.hpp"
#include "base/redact.hpp"
#include "host/machine.hpp"
#include "host/python_env.hpp"
#include "plan/json.hpp"
#include "sys/file_bytes.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

std::string describe_machine(const Graphics& graphics) {
  utsname system{};
  uname(&system);
  const Capacity capacity = Capacity::of_this_machine();
  const Strings gpus = collect(graphics.all(), [](const Gpu& gpu) {
    return fmt::format("{} ({})", gpu.name, arch_names(gpu.sm));
  });
  return fmt::format(
      "oldgpu {}\nLinux {}, glibc {}, {} cores, {} of memory free\nGPUs: {}\ndriver: {}\n",
      OLDGPU_VERSION, &system.release[0], glibc_version().value_or(Version()), capacity.cores,
      human_size(capacity.memory_bytes), gpus.empty() ? "none" : join(gpus, ", "),
      graphics.driver ? graphics.driver->str() : "none");
}

/// Whole lines only: one that is cut may have lost the start of an address, which marks its secret.
std::string end_of_log(const fs::path& log) {
  constexpr std::uint64_t most = 1 << 20;
  const std::string text = tail_of(log, most);
  return text.size() < most ? text : text.substr(text.find('\n') + 1);
}

std::string without_own_paths(std::string text, const Order& order) {
  const fs::path home = environment_value("HOME").value_or("");
  std::error_code absent;
  const std::vector<std::pair<fs::path, std::string>> names{
      {order.settings.cache().root().parent_path(), "$OLDGPU_HOME"},
      {fs::canonical(home, absent), "~"},
      {(home / "x").parent_path(), "~"}};
  for (const auto& [path, name] : names) {
    if (path.has_relative_path()) text = replace_all(text, path.string(), name);
  }
  return text;
}

}  // namespace

fs::path write_bug_report(const Error& error, const Plan& plan, const Order& order) {
  const std::string text = fmt::format(
      "# Error\n{}\n{}\n\n# Machine\n{}\n# Plan\n{}\n# End of the log\n{}", error.what(),
      join(error.notes, "\n"), describe_machine(order.context->graphics()), dump(to_json(plan)),
      end_of_log(error.log));
  fs::path file = fs::path(error.log).replace_filename("bug-report.txt");
  write_file(file, without_own_paths(redact(text), order));
  return file;
}

}  // namespace oldgpu
