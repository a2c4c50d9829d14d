#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "cli/commands.hpp"

namespace oldgpu {
namespace {

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "oldgpu " OLDGPU_VERSION);
    app_.footer("Examples:\n  oldgpu doctor\n  oldgpu build demo --sm 35");
    add_common(app_);
    add_diagnosis_commands();
    add_build_commands();
    add_upkeep_commands();
  }

  std::optional<Arguments> parse(Strings words) {
    const auto dashes = std::ranges::find(words, "--");
    if (has(words, "shell") && dashes != words.end()) {
      arguments_.program.assign(dashes + 1, words.end());
      words.erase(dashes, words.end());
    }
    try {
      app_.parse(Strings(words.rbegin(), words.rend()));
    } catch (const CLI::Success& answered) {
      app_.exit(answered);
      return std::nullopt;
    } catch (const CLI::ParseError& failure) {
      throw usage_error(failure.what());
    }
    if (!arguments_.command) throw usage_error("a command is needed");
    return arguments_;
  }

 private:
  Error usage_error(const std::string& message) {
    CLI::App* command = &app_;
    std::string name = "oldgpu";
    while (!command->get_subcommands().empty()) {
      command = command->get_subcommands().front();
      name += " " + command->get_name();
    }
    const Strings extra = app_.remaining(true);
    if (extra.empty())
      return Error(Fault::Input, "{}", message)
          .with_hint(fmt::format("`{} --help` shows how to use it", name));
    Strings choices;
    const std::string word = extra.front().substr(0, extra.front().find('='));
    if (word.starts_with('-')) {
      for (const CLI::Option* option : command->get_options()) {
        for (const auto& flag : option->get_lnames()) choices.push_back("--" + flag);
      }
    } else {
      for (const CLI::App* inner : command->get_subcommands(
               [](const CLI::App* app) { return !app->get_group().empty(); })) {
        choices.push_back(inner->get_name());
      }
    }
    return Error(Fault::Input, "`{}` does not take '{}'", name, word)
        .with_hint(suggest(word, choices));
  }

  CLI::App& add(CLI::App& parent, const std::string& name, int (*command)(const Arguments&),
                const std::string& about, const std::string& example) {
    CLI::App& app = *parent.add_subcommand(name, about);
    app.footer("Example:\n  oldgpu " + example);
    if (command != nullptr) {
      app.preparse_callback(
          [this, command](std::size_t /*left*/) { arguments_.command = command; });
    }
    add_common(app);
    return app;
  }

  void add_common(CLI::App& app) {
    app.require_subcommand(0, 1);
    add_repeated(app, "--catalog", arguments_.catalogs, "DIR",
                 "Lay your own recipes and toolchains over the built-in ones");
    app.add_flag("-v,--verbose", arguments_.verbose, "Show each command that runs");
  }

  static CLI::Option* add_repeated(CLI::App& app, const std::string& flag, Strings& values,
                                   const std::string& type, const std::string& about) {
    return app
        .add_option_function<Strings>(
            flag, [&values](const Strings& more) { append(values, more); }, about)
        ->type_name(type)
        ->allow_extra_args(false);
  }

  static CLI::Option* add_text(CLI::App& app, const std::string& flag, std::string& value,
                               const std::string& type, const std::string& about) {
    const auto not_empty = [](const std::string& text) {
      return text.empty() ? "the value is empty" : "";
    };
    return app.add_option(flag, value, about)->type_name(type)->check(not_empty);
  }

  void add_json(CLI::App& app) { app.add_flag("--json", arguments_.json, "Print one JSON object"); }

  void add_target(CLI::App& app) {
    add_repeated(app, "--sm", arguments_.sm, "LIST",
                 "Architectures, such as 35 or 3.5,3.7 (default: this machine's GPUs)");
    add_repeated(app, "--gpu", arguments_.gpus, "NAME",
                 "A GPU by name, or by PCI id such as 10de:1024");
    add_text(app, "--driver", arguments_.driver, "VERSION",
             "The driver on the machine with the GPU");
    add_text(app, "--cuda", arguments_.cuda, "VERSION", "The CUDA toolkit");
    add_text(app, "--python", arguments_.python, "VERSION", "The Python that wheels are for");
  }

  void add_toolkit_source(CLI::App& app) {
    add_text(app, "--toolkit", arguments_.toolkit, "PATH",
             "Your own CUDA toolkit: its folder, or NVIDIA's runfile");
    add_text(app, "--toolkit-origin", arguments_.toolkit_origin, "NAME",
             "Where the toolkit comes from, such as debian");
  }

  void add_request(CLI::App& app) {
    app.add_option("recipes", arguments_.words, "What to build; `oldgpu list` shows them")
        ->type_name("RECIPE[@VERSION]");
    add_target(app);
    add_repeated(app, "--set", arguments_.settings, "NAME=VALUE", "Set one of a recipe's options");
    add_text(app, "--source", arguments_.source, "DIR",
             "Build the last recipe from a copy of your own source tree");
    add_text(app, "--origin", arguments_.origin, "NAME",
             "Where the source comes from, such as git");
    add_toolkit_source(app);
    add_text(app, "--lock", arguments_.lock, "FILE", "Repeat the build that wrote this lock file");
    app.add_flag("--offline", arguments_.offline, "Use only what is in the cache");
  }

  void add_making(CLI::App& app) {
    add_text(app, "--out", arguments_.out, "DIR", "Where the results go (default: out)");
    app.add_option("-j,--jobs", arguments_.jobs, "Compilers at once (default: by cores and memory)")
        ->type_name("N")
        ->check(CLI::Range(1, 4096).description(""));
    add_json(app);
  }

  void add_slurm(CLI::App& app) {
    SlurmArguments& slurm = arguments_.slurm;
    CLI::Option* wanted =
        app.add_flag(
               "--slurm", slurm.wanted,
               "Download here, then build in one job for each target and each --python 3.10,3.11")
            ->excludes("--until")
            ->group("Slurm");
    for (CLI::Option* option :
         {add_text(app, "--partition", slurm.partition, "NAME", "Where the builds run"),
          add_text(app, "--account", slurm.account, "NAME", "Who pays"),
          add_text(app, "--gpu-partition", slurm.gpu_partition, "NAME",
                   "Where the probe runs (default: the first with a GPU)"),
          add_text(app, "--gres", slurm.gres, "GRES", "The probe's GPU (default: gpu:1)"),
          add_repeated(app, "--sbatch", slurm.sbatch, "FLAG",
                       "Pass a flag on, as in --sbatch=--qos=long"),
          app.add_flag("--together", slurm.together, "Build one artifact for all the targets"),
          app.add_flag("--no-probe", slurm.no_probe, "Submit no job for a GPU"),
          app.add_flag("--no-wait", slurm.no_wait, "Return once the jobs are queued")}) {
      option->needs(wanted)->group("Slurm");
    }
  }

  void add_diagnosis_commands() {
    auto& doctor = add(app_, "doctor", doctor_command,
                       "Say why CUDA code fails, and the cheapest fix", "doctor --from error.txt");
    add_text(doctor, "--from", arguments_.from, "FILE|-", "Read a paste instead of this machine");
    add_text(doctor, "--env", arguments_.env, "DIR",
             "The Python environment (default: the active one)");
    add_json(doctor);

    auto& verify = add(app_, "verify", verify_command,
                       "Say whether binaries will run on a GPU, without running them",
                       "verify out/*.whl --gpu 'Tesla K40c'");
    verify
        .add_option("paths", arguments_.words, "Wheels, archives, libraries, programs or folders")
        ->type_name("PATH")
        ->required();
    add_target(verify);
    add_json(verify);

    auto& probe = add(app_, "probe", probe_command, "Run a kernel on each of this machine's GPUs",
                      "probe --env .venv");
    add_text(probe, "--env", arguments_.env, "DIR",
             "Also run the recipes' GPU checks in this Python environment");
    probe.add_option("--timeout", arguments_.timeout, "How long to wait for a GPU (default: 30)")
        ->type_name("SECONDS")
        ->check(CLI::Range(1, 86400).description(""));
    add_json(probe);
  }

  void add_build_commands() {
    auto& plan = add(app_, "plan", plan_command, "Show what build would do, and why",
                     "plan demo --gpu 'Tesla K80'");
    add_request(plan);
    add_json(plan);

    auto& build = add(app_, "build", build_command, "Build for a GPU, and prove the result",
                      "build demo --sm 35");
    add_request(build);
    add_making(build);
    build.add_flag("--container{auto}", arguments_.container,
                   "Compile in a container; --container=ENGINE picks podman, docker or apptainer");
    build.add_flag("--no-cache", arguments_.no_cache, "Compile everything afresh");
    build.add_flag("--check-reproducible", arguments_.check_reproducible,
                   "Build twice afresh, and name the files that differ");
    add_text(build, "--until", arguments_.until, "STEP", "Stop after this step of the last recipe");
    add_slurm(build);

    auto& bundle =
        add(app_, "bundle", bundle_command, "Make one file to carry to a lab with no network",
            "bundle demo --sm 35 --kind build");
    add_request(bundle);
    add_making(bundle);
    bundle
        .add_option("--kind", arguments_.kind,
                    "To install what is built here (default), or to build there")
        ->check(CLI::IsMember({"install", "build"}));
    add_repeated(bundle, "--with", arguments_.with, "PACKAGE",
                 "Add a pip package and its dependencies");
    add_text(bundle, "--glibc", arguments_.glibc, "VERSION",
             "The lab's glibc (default: the oldest possible)");

    add_request(add(app_, "shell", shell_command,
                    "Open a build's environment, or run the command after --",
                    "shell demo --sm 35 -- nvcc --version"));
  }

  void add_upkeep_commands() {
    auto& list =
        add(app_, "list", list_command, "Show what can be built for each GPU generation", "list");
    list.add_flag("--markdown", arguments_.markdown, "Print a Markdown table");
    add_json(list);

    auto& cache = add(app_, "cache", cache_command, "Show what the cache holds", "cache clean");
    add_json(cache);
    add(cache, "clean", cache_clean_command,
        "Remove build folders, and keep downloads, toolchains and results", "cache clean --all")
        .add_flag("--all", arguments_.all, "Remove those too");

    auto& toolchain =
        add(app_, "toolchain", nullptr, "Install a CUDA toolkit with its GCC, or find it",
            "toolchain install 11.8");
    auto& install =
        add(toolchain, "install", toolchain_install_command,
            "Install a toolkit into the cache, and print its path", "toolchain install 11.8");
    auto& path = add(toolchain, "path", toolchain_path_command,
                     "Print the path of an installed toolkit", "toolchain path 11.8");
    for (CLI::App* app : {&install, &path}) {
      app->add_option("version", arguments_.cuda, "The CUDA version")->required();
      add_toolkit_source(*app);
      add_json(*app);
    }
    install.add_flag("--offline", arguments_.offline, "Use only what is in the cache");

    // What oldgpu runs in child processes, since a driver can hang or crash its caller.
    add(app_, "internal-devices", internal_devices_command, "", "").group("");
    add(app_, "internal-probe", internal_probe_command, "", "")
        .group("")
        ->add_option("device", arguments_.words)
        ->expected(2)
        ->required();
  }

  Arguments arguments_;
  CLI::App app_{"Builds CUDA frameworks for the GPUs that they have dropped.", "oldgpu"};
};

}  // namespace

std::optional<Arguments> parse_arguments(Strings words) { return Parser().parse(std::move(words)); }

}  // namespace oldgpu
