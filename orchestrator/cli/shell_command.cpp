#include "base/lists.hpp"
#include "cli/builder.hpp"
#include "cli/commands.hpp"
#include "cli/origins.hpp"

namespace oldgpu {
namespace {

int open_shell(const Plan& plan, const Context& context, const Arguments& arguments) {
  Builder builder(plan, context, {.offline = arguments.offline});
  Workspace workspace = builder.workspace(builder.plan().builds.back(), Builder::Purpose::Shell);
  workspace.sandbox().mount("here", fs::current_path(), true);
  workspace.sandbox().allow_gpus();

  // The user's words are text, not a recipe's: a ${...} in them is for their own shell.
  const Strings words =
      arguments.program.empty() ? Strings{"/bin/bash", "--norc"} : arguments.program;
  Command command = workspace.command(
      collect(words, [](const std::string& word) { return replace_all(word, "${", "$${"); }),
      "${here}");
  (*command.env)["OLDGPU_SOURCE"] = workspace.sandbox().paths().at("source");
  (*command.env)["TERM"] = environment_value("TERM").value_or("dumb");
  (*command.env)["PS1"] = "(oldgpu) \\w\\$ ";
  return run_attached(command);
}

}  // namespace

int shell_command(const Arguments& arguments) {
  const Context context(arguments);
  return with_working_origins(context, context.request(), arguments.offline, [&](const Plan& plan) {
    return open_shell(plan, context, arguments);
  });
}

}  // namespace oldgpu
