#pragma once

#include <optional>

#include "catalog/catalog.hpp"
#include "cli/arguments.hpp"
#include "host/gpus.hpp"
#include "plan/gpu_names.hpp"
#include "plan/resolve.hpp"
#include "sys/files.hpp"

namespace oldgpu {

/// What most commands start from: the catalog, and the request that the flags spell.
class Context {
 public:
  explicit Context(const Arguments& arguments, decltype(Catalog::load)* load = Catalog::load);

  const CatalogFolders& folders() const { return folders_; }
  const Catalog& catalog() const { return catalog_; }
  /// These are read on first use.
  const GpuNames& gpu_names() const;
  const Graphics& graphics() const;

  /// The targets, driver, toolkit and Python. With no GPU named, this machine's GPUs and driver.
  Request target() const;
  /// Only --slurm takes several, and `target` has the first.
  std::vector<Version> pythons() const;
  /// The target, with the recipes and their settings; or what the --lock file holds.
  Request request() const;
  /// Applies --toolkit and --toolkit-origin, and returns the toolkits that the planner may use.
  HostFacts offer_toolkits(Request& request) const;

  /// The plan for `request`. A --lock file that it would not repeat exactly leaves no plan.
  Resolution resolve(Request request) const;
  /// Prints why there is no plan, as text or JSON.
  void print_refusal(const Resolution& resolution) const;

 private:
  Json read_lock() const;
  Request request_from_flags() const;

  const Arguments* arguments_;
  CatalogFolders folders_;
  Catalog catalog_;
  mutable std::optional<GpuNames> gpu_names_;
  mutable std::optional<Graphics> graphics_;
};

/// The folder with the built-in recipes, patches and toolchains.
fs::path built_in_catalog();

}  // namespace oldgpu
