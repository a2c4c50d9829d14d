#include "cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/lists.hpp"
#include "plan/json.hpp"
#include "sys/system.hpp"

namespace oldgpu {
namespace {

/// The innermost command that was named.
const CLI::App* named_in(const CLI::App& app) {
  return app.get_subcommands().empty() ? &app : named_in(*app.get_subcommands().front());
}

Error usage_error(const CLI::App& top, const std::string& message) {
  const CLI::App* command = named_in(top);
  std::string name = command->get_name();
  for (const CLI::App* outer = command->get_parent(); outer != nullptr; outer = outer->get_parent())
    name.insert(0, outer->get_name() + " ");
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

constexpr const char* global_heading = "Global options";

FlagUsage usage_of(const CLI::Option& option) {
  FlagUsage flag{.about = option.get_description(), .heading = option.get_group()};
  if (lower(flag.heading) == "options") flag.heading = "Options";
  for (const auto& name : option.get_snames()) flag.names.push_back("-" + name);
  for (const auto& name : option.get_lnames()) flag.names.push_back("--" + name);
  if (option.get_items_expected_max() > 0) flag.value = option.get_type_name();
  return flag;
}

Usage usage_of(const CLI::App& app, const Strings& run_programs) {
  Usage usage{.about = app.get_description(),
              .examples = split(app.get_footer(), "\n"),
              .runs_program = has(run_programs, app.get_name())};
  for (const CLI::App* part = &app; part != nullptr; part = part->get_parent())
    usage.path.insert(usage.path.begin(), part->get_name());
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_positional()) {
      usage.arguments.push_back({option->get_type_name(), option->get_description(),
                                 option->get_required(), option->get_expected_max() > 1});
    } else {
      usage.flags.push_back(usage_of(*option));
    }
  }
  std::ranges::stable_partition(
      usage.flags, [](const FlagUsage& flag) { return flag.heading != global_heading; });
  for (const CLI::App* inner :
       app.get_subcommands([](const CLI::App* one) { return !one->get_group().empty(); })) {
    usage.commands.push_back(usage_of(*inner, run_programs));
  }
  return usage;
}

}  // namespace

Context Globals::context(Context::Load load) const {
  std::vector<fs::path> folders{built_in_catalog()};
  folders.insert(folders.end(), catalogs.begin(), catalogs.end());
  return Context(folders, load);
}

Parser::Parser()
    : app_(std::make_unique<CLI::App>("Get CUDA software running on the GPUs that it has dropped",
                                      "oldgpu")) {
  app_->footer(is_windows ? "doctor\nretarget *.whl --sm 35\nhelp retarget"
                          : "doctor\nbuild demo --sm 35\nhelp build");
  add_globals(*app_, true);
  app_->set_version_flag("-V,--version", "oldgpu " OLDGPU_VERSION)
      ->description("Print the version")
      ->group(global_heading);
}

Parser::~Parser() = default;

void Parser::add_globals(CLI::App& app, bool has_json) {
  app.require_subcommand(0, 1);
  app.set_help_flag();
  const Flags flags(app);
  if (has_json) flags.toggle("--json", globals_.json, "Print one JSON object");
  flags.list("--catalog", globals_.catalogs, "DIR",
             "Lay your own recipes and toolchains over the built-in ones");
  flags.toggle("-v,--verbose", globals_.verbose, "Show more: each command, and all that it prints");
  flags.toggle("-q,--quiet", globals_.quiet, "Show only results, warnings and errors");
  app.set_help_flag("-h,--help", "Show this help");
  for (CLI::Option* option : app.get_options()) option->group(global_heading);
}

Usage Parser::usage() const { return usage_of(*app_, run_programs_); }

Flags Parser::add(const CommandHelp& help, Run run) {
  const Strings path = split(help.name, " ");
  CLI::App& parent = path.size() == 1 ? *app_ : *app_->get_subcommand(path.front());
  CLI::App& app = *parent.add_subcommand(path.back(), help.about);
  app.footer(help.example);
  if (help.about.empty()) app.group("");
  app.preparse_callback([this, run = std::move(run)](std::size_t /*left*/) { chosen_ = run; });
  add_globals(app, !help.runs_program);
  if (help.runs_program) run_programs_.push_back(help.name);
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
  } catch (const CLI::CallForHelp&) {
    const std::string text = help_text(usage_of(*named_in(*app_), run_programs_));
    fmt::print("{}", wants_json ? dump({{"schema", 1}, {"text", text}}) : text);
    return {};
  } catch (const CLI::CallForVersion& version) {
    fmt::print("{}", wants_json ? dump({{"schema", 1}, {"version", OLDGPU_VERSION}})
                                : version.what() + std::string("\n"));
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
  place(app_->add_option(flag, value, about))
      ->type_name(join(choices, "|"))
      ->check(CLI::IsMember(choices).description(""));
}

void Flags::optional_text(const std::string& flag, std::string& value, const std::string& implied,
                          const std::string& about) const {
  place(app_->add_flag(flag + "{" + implied + "}", value, about));
}

void Flags::word(const std::string& name, std::string& value, const std::string& about) const {
  std::string type = name;
  std::ranges::transform(type, type.begin(), [](char c) { return c >= 'a' ? c - 'a' + 'A' : c; });
  app_->add_option(name, value, about)->type_name(type)->required();
}

void Flags::word_among(const std::string& name, std::string& value, const Strings& choices,
                       const std::string& about) const {
  choice(name, value, choices, about);
  app_->get_option(name)->required();
}

void Flags::words(const std::string& name, Strings& values, const std::string& type,
                  const std::string& about, bool required) const {
  app_->add_option(name, values, about)->type_name(type)->required(required);
}

void Flags::ignore_the_rest() const { app_->allow_extras()->set_help_flag(); }

Flags Flags::group(const std::string& heading, const std::string& flag, bool& value,
                   const std::string& about) const {
  Flags members = *this;
  members.leader_ = app_->add_flag(flag, value, about)->group(heading);
  return members;
}

}  // namespace oldgpu
