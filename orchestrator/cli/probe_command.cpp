#include "base/lists.hpp"
#include "base/placeholders.hpp"
#include "build/steps.hpp"
#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "doctor/situation.hpp"
#include "plan/facts.hpp"
#include "verify/probe.hpp"

namespace oldgpu {
namespace {

struct CheckResult {
  std::string name;
  bool passed;
  Strings output;
};

/// Runs the Python checks that a recipe has for a GPU, with the user's own interpreter.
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

void print_report(const Json& report) {
  if (!report.at("driver").is_null())
    fmt::print("driver {}\n", report.at("driver").get<std::string>());
  for (const Json& gpu : report.at("gpus")) {
    fmt::print("GPU {}, {} (sm_{}): {}\n", gpu.at("index").get<int>(),
               gpu.at("name").get<std::string>(), gpu.at("sm").at(0).get<std::string>(),
               gpu.at("message").get<std::string>());
  }
  for (const Json& finding : report.at("findings"))
    fmt::print("{}\n", finding.at("message").get<std::string>());
  for (const Json& check : report.at("checks")) {
    fmt::print("{}: {}\n", check.at("name").get<std::string>(), check.at("passed") ? "yes" : "NO");
    for (const Json& line : check.at("output")) fmt::print("  {}\n", line.get<std::string>());
  }
  fmt::print("{}\n",
             report.at("verdict") == "pass" ? "PASS" : "FAIL; `oldgpu doctor` suggests fixes");
}

}  // namespace

int probe_command(const Arguments& arguments) {
  const Context context(arguments);
  const std::chrono::seconds patience(arguments.timeout);
  const auto env =
      arguments.env.empty() ? std::nullopt : std::optional(PythonEnv::at(arguments.env));
  if (env && env->python.empty())
    throw Error(Fault::Input, "--env {} has no bin/python that runs", arguments.env);

  const Graphics& graphics = context.graphics();
  Json report{{"schema", 1},
              {"verdict", "fail"},
              {"ran_on_gpu", false},
              {"driver", text_or_null(graphics.driver)},
              {"gpus", Json::array()},
              {"findings", Json::array()},
              {"checks", Json::array()}};
  const auto trouble = driver_trouble(graphics, context.catalog());
  if (trouble)
    report["findings"].push_back({{"code", trouble->code.str()}, {"message", trouble->message}});
  bool passed = !trouble;
  for (int index = 0; const Gpu& gpu : graphics.usable) {
    const ProbeResult result = probe_device(index, gpu.sm.front(), patience);
    passed = passed && result.passed();
    if (result.passed() || result.outcome == "wrong_numbers") report["ran_on_gpu"] = true;
    report["gpus"].push_back({{"index", index++},
                              {"name", gpu.name},
                              {"sm", collect(gpu.sm, &Arch::digits)},
                              {"outcome", result.outcome},
                              {"message", result.message}});
  }
  for (const CheckResult& check :
       env&& passed ? check_environment(*env, context, patience) : std::vector<CheckResult>()) {
    passed = passed && check.passed;
    report["checks"].push_back(
        {{"name", check.name}, {"passed", check.passed}, {"output", check.output}});
  }
  if (passed) report["verdict"] = "pass";
  if (arguments.json) {
    fmt::print("{}", dump(report));
  } else {
    print_report(report);
  }
  return passed ? Yes : No;
}

int internal_devices_command(const Arguments& /*arguments*/) {
  fmt::print("{}", dump(describe_devices()));
  return Yes;
}

int internal_probe_command(const Arguments& arguments) {
  fmt::print("{}", dump(launch_probe(std::stoi(arguments.words.at(0)),
                                     Arch::parse(arguments.words.at(1)))));
  return Yes;
}

}  // namespace oldgpu
