#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "build/checks.hpp"
#include "cli/context.hpp"
#include "store/store.hpp"

namespace oldgpu {

/// A finished and scanned artifact in the cache.
struct Product {
  fs::path file;
  std::string sha256;
  Json record;  ///< Its scan, and what building it cost.
};

/// A product that passed its checks.
struct Proved {
  const Build* build;
  Product product;
  std::vector<Check> checks;  ///< Those that ran.
  bool ran_on_gpu = false;
};

/// Thrown when an artifact was built but would not run on its targets.
struct ProofFailure : Error {
  explicit ProofFailure(const Error& cause) : Error(cause) {}
};

/// Takes a plan's builds from source to product: steps, packaging, the scan, then the checks.
class Builder {
 public:
  struct Settings {
    bool offline = false;
    int jobs = 0;  ///< 0 chooses by cores and memory.
    bool fresh = false;
    std::string container;  ///< The engine, if any.
  };
  Builder(Plan plan, const Context& context, Settings settings);

  const Plan& plan() const { return plan_; }
  const Store& store() const { return store_; }

  /// Downloads all that the builds need but pip's wheels, and returns the cache's entries for it.
  std::vector<fs::path> fetch_all() const;
  /// Downloads the wheels that the builds and their checks may need, and copies them to `folder`.
  void fetch_wheels(const fs::path& folder) const;

  /// The product, from the cache if it is there. What it depends on is made first.
  const Product& product(const Build& build);
  /// The product, once it has passed its checks. Those on the CPU are run only once for it.
  Proved prove(const Build& build, bool on_gpu);
  Product probe();
  enum class Purpose : std::uint8_t { Steps, Shell };
  /// Ready for the build's steps, none of which it runs.
  Workspace workspace(const Build& build, Purpose purpose = Purpose::Steps);
  /// The files of the products that `build` depends on.
  std::vector<fs::path> dependencies(const Build& build);

 private:
  KeyParts key_of(const Build& build);
  Sandbox toolchain();
  Product make(const Build& build, const std::string& packaging_key,
               const std::function<fs::path(const Workspace&, const fs::path&)>& finish);
  fs::path package(const Build& build, const Workspace& workspace, const fs::path& folder);
  std::string provenance(const Build& build) const;

  Plan plan_;
  const Context* context_;
  Settings settings_;
  Store store_;
  std::optional<Sandbox> toolchain_;
  std::map<std::string, Product> products_;
};

}  // namespace oldgpu
