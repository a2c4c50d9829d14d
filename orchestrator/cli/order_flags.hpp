#pragma once

#include <string>

#include "cli/parser.hpp"
#include "cli/target_flags.hpp"
#include "pipeline/order.hpp"

namespace oldgpu {

/// The flags that say where the toolkit comes from.
struct ToolkitFlags {
  std::string path;
  std::string origin;

  void declare(const Flags& flags);
};

/// The flags that say what to build.
struct OrderFlags {
  Strings recipes;
  TargetFlags target;
  Strings options;
  std::string source;
  std::string origin;
  ToolkitFlags toolkit;
  std::string lock;
  bool trusts_lock = false;
  bool offline = false;
  std::string out = "out";
  int jobs = 0;

  void declare(const Flags& flags);
  /// For the commands that deliver: --out and -j too.
  void declare_making(const Flags& flags);

  Order read(const Context& context, const Globals& globals) const;
};

/// Prints why there is no plan, as text or JSON, and returns the exit code.
int refuse(const Resolution& resolution, const Globals& globals);

}  // namespace oldgpu
