#include "cli/completion.hpp"

#include <map>
#include <set>
#include <utility>

#include "base/lists.hpp"
#include "cli/parser.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

using Suggestions = std::vector<Suggestion>;

/// The last word may be empty, or have an open quote.
Strings unquoted_words(std::string_view line) {
  Strings words{""};
  char quote = 0;
  bool is_escaped = false;
  for (const char letter : line) {
    const bool is_plain = std::exchange(is_escaped, false);
    const bool is_quote = quote != 0 ? letter == quote : letter == '\'' || letter == '"';
    if (!is_plain && letter == '\\' && quote != '\'') {
      is_escaped = true;
    } else if (!is_plain && is_quote) {
      quote = quote != 0 ? '\0' : letter;
    } else if (is_plain || quote != 0 || (letter != ' ' && letter != '\t' && letter != '\n')) {
      words.back() += letter;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

/// What the words before the cursor have said.
struct Said {
  const Usage* command;
  const FlagUsage* open_flag = nullptr;  ///< It still needs its value.
  Strings arguments;
  Globals globals;

  const FlagUsage* flag(const std::string& name) const {
    const auto found = std::ranges::find_if(
        command->flags, [&](const FlagUsage& one) { return has(one.names, name); });
    return found == command->flags.end() ? nullptr : &*found;
  }

  void read(const std::string& word) {
    if (const FlagUsage* taker = std::exchange(open_flag, nullptr)) {
      if (!has(taker->names, "--catalog")) return;
      globals.catalogs.push_back(
          word.starts_with("~/") ? environment_value("HOME").value_or("") + word.substr(1) : word);
    } else if (word.starts_with('-')) {
      const std::size_t equals = word.find('=');
      const FlagUsage* named = flag(word.substr(0, equals));
      if (named != nullptr && !named->value.empty()) open_flag = named;
      if (open_flag != nullptr && equals != std::string::npos) read(word.substr(equals + 1));
    } else if (const Usage* inner = find_by(command->commands, &Usage::name, word)) {
      command = inner;
    } else {
      arguments.push_back(word);
    }
  }
};

/// People type "k80" and "gtx 1080" for "Tesla K80" and "GeForce GTX 1080", and --gpu takes both.
Suggestions gpus_like(const std::string& typed, const Context& context) {
  const std::vector<Card> cards = load_cards(context.folders());
  std::map<std::string, Archs> whole;
  std::map<std::string, Archs> unbranded;
  for (const Card& card : cards) {
    const std::string model = card.name.substr(card.name.find(' ') + 1);
    if (lower(card.name).starts_with(lower(typed))) add_once(whole[card.name], card.arch);
    if (lower(model).starts_with(lower(typed))) add_once(unbranded[model], card.arch);
  }
  Suggestions found;
  for (const auto& [name, archs] : whole.empty() ? unbranded : whole) {
    const auto gpu = whole.empty() ? context.gpu_names().by_name(name) : std::nullopt;
    if (!whole.empty() || (gpu && gpu->sm == sorted_archs(archs)))
      found.push_back({name, arch_names(sorted_archs(archs))});
  }
  return found;
}

Suggestions architectures_after(const std::string& typed, const Catalog& hardware) {
  const std::string earlier = typed.substr(0, typed.rfind(',') + 1);
  Suggestions found;
  for (const Generation& generation : hardware.generations) {
    for (const Arch arch : generation.sm)
      found.push_back({earlier + arch.digits(), generation.name});
  }
  return found;
}

Suggestions recipes_like(const std::string& typed, const Catalog& catalog) {
  Suggestions found;
  for (const Recipe& recipe : catalog.recipes) {
    if (!contains(typed, "@")) found.push_back({recipe.name, recipe.summary});
    if (!typed.starts_with(recipe.name + "@")) continue;
    for (const Release& release : recipe.releases)
      found.push_back({recipe.name + "@" + release.version.str()});
  }
  return found;
}

Suggestions options_of(const Strings& recipes, const Catalog& catalog) {
  Suggestions found;
  for (const std::string& word : recipes) {
    const Recipe* recipe = find_by(catalog.recipes, &Recipe::name, word.substr(0, word.find('@')));
    if (recipe == nullptr) continue;
    for (const Option& option : recipe->options) {
      for (const auto& value : option.values)
        found.push_back({option.name + "=" + value, option.about});
    }
  }
  return found;
}

Suggestions packages_with_tables(const CatalogFolders& folders) {
  std::set<std::string> names;
  for (const fs::path& folder : folders.paths()) {
    std::error_code has_none;
    for (const auto& entry :
         fs::directory_iterator(folder / "toolchains/knowledge/releases", has_none))
      names.insert(entry.path().stem().string());
  }
  std::erase_if(names, [](const std::string& name) { return name.starts_with('_'); });
  return collect(names, [](const std::string& name) { return Suggestion{name}; });
}

/// `kind` is a flag's long name, or an argument's type.
Suggestions values_of(const std::string& kind, const std::string& typed, const Said& said) {
  const auto hardware = [&] { return said.globals.context(Catalog::load_hardware); };
  if (kind == "--gpu") return gpus_like(typed, hardware());
  if (kind == "--sm") return architectures_after(typed, hardware().catalog());
  if (kind == "--set") return options_of(said.arguments, said.globals.context().catalog());
  if (kind == "PACKAGE") return packages_with_tables(hardware().folders());
  if (kind.starts_with("RECIPE")) return recipes_like(typed, said.globals.context().catalog());
  if (kind == "--cuda" || kind == "VERSION") {
    return collect(said.globals.context().catalog().toolkits,
                   [](const Toolkit& toolkit) { return Suggestion{toolkit.version.str()}; });
  }
  return {};
}

/// Sets what may stand for `typed`, which is a value of that kind and type.
void offer_values(Completion& completion, const std::string& kind, const std::string& type,
                  const std::string& typed, const Said& said) {
  completion.takes_files = std::ranges::any_of(
      Strings{"DIR", "FILE", "FOLDER", "PATH", "PROJECT", "RECIPE", "WHEEL", "SPEC"},
      [&](const std::string& word) { return contains(type, word); });
  completion.suggestions =
      contains(type, "|") && type == lower(type)
          ? collect(split(type, "|"), [](const std::string& word) { return Suggestion{word}; })
          : values_of(kind, typed, said);
  for (Suggestion& one : completion.suggestions)
    one.word.insert(0, completion.typed, 0, completion.typed.size() - typed.size());
}

}  // namespace

Completion complete(std::string_view line, const Usage& top) {
  Strings words = unquoted_words(line);
  Completion completion{words.back()};
  words.pop_back();
  if (words.empty() || has(words, "--")) return {completion.typed, {}, true};
  const bool wants_help = words.size() > 1 && words[1] == "help";
  Said said{&top};
  for (std::size_t i = wants_help ? 2 : 1; i < words.size(); ++i) said.read(words[i]);
  std::string typed = completion.typed;
  if (said.open_flag == nullptr && typed.starts_with("--") && contains(typed, "=")) {
    said.read(typed.substr(0, typed.find('=')));
    typed.erase(0, typed.find('=') + 1);
    if (said.open_flag == nullptr) return completion;
  }

  const Usage& command = *said.command;
  if (said.open_flag != nullptr) {
    offer_values(completion, said.open_flag->names.back(), said.open_flag->value, typed, said);
  } else if (typed.starts_with('-')) {
    for (const FlagUsage& flag : command.flags)
      completion.suggestions.push_back({flag.names.back(), flag.about});
  } else if (!command.commands.empty() || wants_help) {
    for (const Usage& inner : command.commands)
      completion.suggestions.push_back({inner.name(), inner.about});
    if (words.size() == 1) completion.suggestions.push_back({"help", "Show a command's help"});
  } else if (!command.arguments.empty() && (said.arguments.size() < command.arguments.size() ||
                                            command.arguments.back().is_list)) {
    const std::string& type =
        command.arguments[std::min(said.arguments.size(), command.arguments.size() - 1)].type;
    offer_values(completion, type, type, typed, said);
  }
  std::erase_if(completion.suggestions, [&](const Suggestion& one) {
    return !lower(one.word).starts_with(lower(completion.typed));
  });
  return completion;
}

}  // namespace oldgpu
