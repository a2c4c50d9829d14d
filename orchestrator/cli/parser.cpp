#include "cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/lists.hpp"

namespace oldgpu {
namespace {

Error usage_error(CLI::App& top, const std::string& message) {
  CLI::App* command = &top;
  std::string name = "oldgpu";
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    name += " " + command->get_name();
  }
  const Strings extra = top.remaining(true);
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
    for (const CLI::App* inner :
         command->get_subcommands([](const CLI::App* app) { return !app->get_group().empty(); })) {
      choices.push_back(inner->get_name());
    }
  }
  return Error(Fault::Input, "`{}` does not take '{}'", name, word)
      .with_hint(suggest(word, choices));
}

}  // namespace

Context Globals::context(Context::Load load) const {
  std::vector<fs::path> folders{built_in_catalog()};
  folders.insert(folders.end(), catalogs.begin(), catalogs.end());
  return Context(folders, load);
}

Parser::Parser()
    : app_(std::make_unique<CLI::App>("Builds CUDA frameworks for the GPUs that they have dropped.",
                                      "oldgpu")) {
  app_->set_version_flag("--version", "oldgpu " OLDGPU_VERSION);
  app_->footer("Examples:\n  oldgpu doctor\n  oldgpu build demo --sm 35\n  oldgpu help build");
  add_globals(*app_);
}

Parser::~Parser() = default;

void Parser::add_globals(CLI::App& app) {
  app.require_subcommand(0, 1);
  const Flags flags(app);
  flags.list("--catalog", globals_.catalogs, "DIR",
             "Lay your own recipes and toolchains over the built-in ones");
  flags.toggle("-v,--verbose", globals_.verbose, "Show each command that runs");
  flags.toggle("-q,--quiet", globals_.quiet, "Show no progress, only results, warnings and errors");
}

Flags Parser::add(const CommandHelp& help, Run run) {
  const Strings path = split(help.name, " ");
  CLI::App& parent = path.size() == 1 ? *app_ : *app_->get_subcommand(path.front());
  CLI::App& app = *parent.add_subcommand(path.back(), help.about);
  app.footer("Example:\n  oldgpu " + help.example);
  if (help.about.empty()) app.group("");
  app.preparse_callback([this, run = std::move(run)](std::size_t /*left*/) { chosen_ = run; });
  add_globals(app);
  if (help.runs_program) {
    run_programs_.push_back(help.name);
  } else {
    Flags(app).toggle("--json", globals_.json, "Print one JSON object");
  }
  return Flags(app);
}

Parser::Run Parser::parse(Strings words) {
  const auto dashes = std::ranges::find(words, "--");
  const bool wants_json = std::find(words.begin(), dashes, "--json") != dashes;
  if (dashes != words.end() && std::ranges::find_first_of(words, run_programs_) < dashes) {
    globals_.program.assign(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    if (words.empty() || !app_->get_subcommands([&](const CLI::App* app) {
                                return app->get_name() == words.front();
                              })
                              .empty())
      words.emplace_back("--help");
  }
  try {
    app_->parse(Strings(words.rbegin(), words.rend()));
  } catch (const CLI::Success& answered) {
    app_->exit(answered);
    return {};
  } catch (const CLI::ParseError& failure) {
    globals_.json = wants_json;
    throw usage_error(*app_, failure.what());
  }
  if (!chosen_) throw usage_error(*app_, "a command is needed");
  return chosen_;
}

// Flags is here too, since each file that includes CLI11 takes long to compile.

CLI::Option* Flags::place(CLI::Option* option) const {
  return leader_ == nullptr ? option : option->needs(leader_)->group(leader_->get_group());
}

void Flags::toggle(const std::string& flag, bool& value, const std::string& about) const {
  place(app_->add_flag(flag, value, about));
}

void Flags::text(const std::string& flag, std::string& value, const std::string& type,
                 const std::string& about) const {
  const auto not_empty = [](const std::string& given) {
    return given.empty() ? "the value is empty" : "";
  };
  place(app_->add_option(flag, value, about))->type_name(type)->check(not_empty);
}

void Flags::list(const std::string& flag, Strings& values, const std::string& type,
                 const std::string& about) const {
  place(app_->add_option_function<Strings>(
            flag, [&values](const Strings& more) { append(values, more); }, about))
      ->type_name(type)
      ->allow_extra_args(false);
}

void Flags::number(const std::string& flag, int& value, int most, const std::string& type,
                   const std::string& about) const {
  place(app_->add_option(flag, value, about))
      ->type_name(type)
      ->check(CLI::Range(1, most).description(""));
}

void Flags::choice(const std::string& flag, std::string& value, const Strings& choices,
                   const std::string& about) const {
  place(app_->add_option(flag, value, about))->check(CLI::IsMember(choices));
}

void Flags::optional_text(const std::string& flag, std::string& value, const std::string& implied,
                          const std::string& about) const {
  place(app_->add_flag(flag + "{" + implied + "}", value, about));
}

void Flags::word(const std::string& name, std::string& value, const std::string& about) const {
  app_->add_option(name, value, about)->required();
}

void Flags::words(const std::string& name, Strings& values, const std::string& type,
                  const std::string& about, bool required) const {
  app_->add_option(name, values, about)->type_name(type)->required(required);
}

Flags Flags::group(const std::string& heading, const std::string& flag, bool& value,
                   const std::string& about) const {
  Flags members = *this;
  members.leader_ = app_->add_flag(flag, value, about)->group(heading);
  return members;
}

}  // namespace oldgpu
