#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/order.hpp"
#include "plan/json.hpp"

namespace oldgpu {

/// A finished and scanned artifact in the cache.
struct Product {
  fs::path file;
  std::string sha256;
  Json record;  ///< Its scan, and what building it cost.
};

/// Takes a plan's builds from source to product: steps, packaging, then the scan.
class Builder {
 public:
  /// Pins all that the plan leaves open. `rules` say what belongs to a folder on this machine.
  Builder(Plan plan, const Context& context, Settings settings, const FolderRules& rules);
  Builder(Plan plan, const Order& order)
      : Builder(std::move(plan), *order.context, order.settings, order.settings.folder_rules()) {}
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder() = default;

  const Plan& plan() const { return plan_; }
  const Store& store() const { return store_; }
  const Settings& settings() const { return settings_; }

  /// Downloads all that the builds need but pip's wheels, and returns the cache's entries for it.
  std::vector<fs::path> fetch_all() const;

  /// The product, from the cache if it is there. What it depends on is made first.
  const Product& product(const Build& build);
  Product probe();

  /// The files of the products that `build` depends on.
  std::vector<fs::path> dependencies(const Build& build);

  enum class Purpose : std::uint8_t { Steps, Shell };
  /// Ready for the build's steps, none of which it runs.
  Workspace workspace(const Build& build, Purpose purpose = Purpose::Steps);

 private:
  using Finish = std::function<fs::path(const Workspace&, const fs::path&)>;

  void pin(const FolderRules& rules);
  KeyParts key_of(const Build& build);
  const Toolbox& toolbox();
  fs::path installed_dependencies(const Build& build);
  Product make(const Build& build, const Finish& finish);
  void fill_result(const Build& build, const Finish& finish, const fs::path& folder);

  Plan plan_;
  const Context* context_;
  Settings settings_;
  Store store_;
  std::optional<Toolbox> toolbox_;
  std::map<std::string, Product> products_;
};

}  // namespace oldgpu
