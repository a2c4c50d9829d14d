#include "pipeline/env_checks.hpp"

#include "base/lists.hpp"
#include "base/placeholders.hpp"
#include "build/steps.hpp"
#include "catalog/knowledge.hpp"
#include "plan/facts.hpp"

namespace oldgpu {
namespace {

std::vector<CheckResult> run_gpu_checks(const Recipe& recipe, const Distribution& package,
                                        const PythonEnv& env, std::chrono::seconds patience) {
  const TempDir scripts;
  write_scripts(recipe.scripts, scripts / "recipe");
  const Facts facts{.versions = {{"version", package.release().value_or(Version())}}};
  std::vector<CheckResult> results;
  for (const Check& check : facts.select(recipe.checks)) {
    if (!check.needs_gpu || check.run.front() != "python") continue;
    Strings argv = collect(check.run, [&](const std::string& word) {
      return bind_some(word, {{"recipe", scripts / "recipe"}});
    });
    argv.front() = env.python;
    // Importing a framework from a cold disk takes far longer than launching a kernel.
    const LoggedRun result =
        run_logged({.argv = argv, .time_limit = 10 * patience}, check.name, scripts / "log", {});
    const bool passed = result.exit.ok();
    results.push_back({recipe.name + " " + check.name, passed,
                       result.exit.timed_out ? Strings{"it hangs"} : Strings()});
    if (!passed) append(results.back().output, result.output.excerpt());
  }
  return results;
}

}  // namespace

std::vector<CheckResult> check_environment(const PythonEnv& env, const Context& context,
                                           std::chrono::seconds patience) {
  std::vector<CheckResult> results;
  for (const Framework& framework : Knowledge::load(context.folders()).frameworks) {
    const Distribution* package =
        find_by(env.distributions, &Distribution::name, framework.package);
    const Recipe* recipe = find_by(context.catalog().recipes, &Recipe::name, framework.recipe);
    if (package != nullptr && recipe != nullptr)
      append(results, run_gpu_checks(*recipe, *package, env, patience));
  }
  if (results.empty())
    results.push_back({"the environment has a framework to check",
                       false,
                       {"no recipe knows any of its packages"}});
  return results;
}

}  // namespace oldgpu
