#include "base/lists.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "plan/json.hpp"

namespace oldgpu {
namespace {

struct ListCommand {
  bool markdown = false;

  void declare(const Flags& flags) {
    flags.toggle("--markdown", markdown, "Print a Markdown table");
  }

  int run(const Globals& globals) const;
};

int ListCommand::run(const Globals& globals) const {
  const Context context = globals.context();
  const Catalog& catalog = context.catalog();
  // One column for each of the commonest cards of a generation.
  const Archs columns = parse_archs("30,35,37,50,61,70,86");
  std::vector<Strings> rows{{"recipe"}};
  for (const Arch arch : columns)
    rows[0].push_back(fmt::format("{} {}", catalog.generation(arch).name, arch.number));

  Json recipes = Json::array();
  for (const Recipe& recipe : catalog.recipes) {
    Json entry{{"recipe", recipe.name}, {"summary", recipe.summary}, {"options", Json::array()}};
    for (const Option& option : recipe.options)
      entry["options"].push_back(
          {{"name", option.name}, {"values", option.values}, {"about", option.about}});
    for (const Release& release : recipe.releases) {
      const Wanted wanted{recipe.name, release.version};
      Strings& row = rows.emplace_back(Strings{wanted.str()});
      Json evidence = Json::object();
      for (const Arch arch : columns) {
        const auto plan = resolve({.recipes = {wanted}, .targets = {arch}}, catalog).plan;
        row.push_back(plan ? format_as(plan->builds.back().evidence) : "-");
        evidence[arch.digits()] = plan ? Json(row.back()) : Json();
      }
      entry["versions"].push_back({{"version", release.version.str()}, {"evidence", evidence}});
    }
    recipes.push_back(entry);
  }

  if (globals.json) {
    fmt::print("{}", dump({{"schema", 1}, {"recipes", recipes}}));
  } else if (markdown) {
    rows.insert(rows.begin() + 1, Strings(rows[0].size(), "---"));
    for (const Strings& row : rows) fmt::print("| {} |\n", join(row, " | "));
  } else {
    fmt::print(
        "{}\nplanned < configured < built (scanned, checked on the CPU) < ran (on that GPU)\n",
        table(rows));
    for (const Recipe& recipe : catalog.recipes) {
      for (const Option& option : recipe.options)
        fmt::print("{} --set {}={}: {}\n", recipe.name, option.name, join(option.values, "|"),
                   option.about);
    }
  }
  return Yes;
}

}  // namespace

void add_list(Parser& parser) {
  parser.add<ListCommand>({"list", "Show what can be built for each GPU generation", "list"});
}

}  // namespace oldgpu
