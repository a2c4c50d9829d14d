#include "find/question.hpp"

#include "base/lists.hpp"
#include "catalog/knowledge.hpp"
#include "find/requirement.hpp"

namespace oldgpu {

ReleaseQuery query_for(const Request& request, System system) {
  return {.gpus = request.targets,
          .driver = request.driver,
          .python = request.python,
          .system = system,
          .cuda = request.cuda ? Range(request.cuda->str()) : Range()};
}

std::optional<Version> last_windows_driver(const std::vector<Gpu>& gpus,
                                           const CatalogFolders& folders) {
  const auto is_mobile = [](const Card& card) { return card.chip.ends_with('M'); };
  for (const Gpu& gpu : gpus) {
    if (gpu.cards.empty() || !std::ranges::all_of(gpu.cards, is_mobile)) continue;
    const Knowledge knowledge = Knowledge::load(folders);
    for (const NotebookLimit& limit : knowledge.windows_notebooks) {
      if (has(limit.sm, gpu.sm.front())) return limit.last_driver;
    }
  }
  return std::nullopt;
}

std::optional<ReleaseTable> table_for(const std::string& package, const CatalogFolders& folders) {
  auto table = load_release_table(folders, package);
  if (table && package != table->package &&
      find_by(table->releases, &ReadyMade::distribution, package) != nullptr) {
    std::erase_if(table->releases,
                  [&](const ReadyMade& release) { return release.distribution != package; });
    std::erase_if(table->unknown,
                  [&](const ReadyMade& release) { return release.distribution != package; });
  }
  return table;
}

std::vector<ReleaseOffer> instead_of_building(const Request& request, const Catalog& hardware,
                                              const CatalogFolders& folders) {
  std::vector<ReleaseOffer> offers;
  if (request.source || !request.options.empty()) return offers;  // Nobody ships those bytes.
  for (const Wanted& wanted : request.recipes) {
    const auto name = parse_requirement(wanted.str());
    const auto table = name ? load_release_table(folders, name->package) : std::nullopt;
    if (!table) continue;
    ReleaseQuery query = query_for(request, System::Linux);
    query.versions = name->versions;
    query.others = collect(request.recipes, &Wanted::recipe);
    const ReleaseAnswer answer = find_release(*table, query, hardware, folders);
    if (answer.offer && answer.runs() && answer.offer->warning.empty())
      offers.push_back(*answer.offer);
  }
  return offers;
}

}  // namespace oldgpu
