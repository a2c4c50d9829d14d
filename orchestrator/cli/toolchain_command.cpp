#include "cli/commands.hpp"
#include "cli/order_flags.hpp"
#include "cli/output.hpp"
#include "pipeline/toolkits.hpp"
#include "plan/json.hpp"

namespace oldgpu {
namespace {

int print_place(const ToolkitPlace& place, const Globals& globals) {
  if (globals.json) {
    fmt::print("{}", dump({{"schema", 1},
                           {"cuda", place.cuda.str()},
                           {"origin", place.origin},
                           {"path", place.path ? Json(*place.path) : Json()}}));
  } else if (place.path) {
    fmt::print("{}\n", place.path->string());
  }
  if (place.path) return Yes;
  print_error(Error(Fault::Input, "cuda {} is not installed", place.cuda)
                  .with_hint("oldgpu toolchain install " + place.cuda.str()));
  return No;
}

struct ToolkitChoice {
  std::string version;
  ToolkitFlags toolkit;

  void declare(const Flags& flags) {
    flags.word("version", version, "The CUDA version");
    toolkit.declare(flags);
  }

  Order order(const Context& context) const {
    return {&context, {.cuda = Version(version), .toolkit_origin = toolkit.origin}, toolkit.path};
  }
};

struct InstallCommand {
  ToolkitChoice choice;
  bool offline = false;

  void declare(const Flags& flags) {
    choice.declare(flags);
    flags.toggle("--offline", offline, "Use only what is in the cache");
  }

  int run(const Globals& globals) const {
    const Context context = globals.context();
    Order order = choice.order(context);
    order.settings.offline = offline;
    return print_place(install_toolkit(order), globals);
  }
};

struct PathCommand : ToolkitChoice {
  int run(const Globals& globals) const {
    return print_place(find_toolkit(order(globals.context())), globals);
  }
};

}  // namespace

void add_toolchain(Parser& parser) {
  parser.add(
      {"toolchain", "Install a CUDA toolkit with its GCC, or find it", "toolchain install 11.8"},
      {});
  parser.add<InstallCommand>({"toolchain install",
                              "Install a toolkit into the cache, and print its path",
                              "toolchain install 11.8"});
  parser.add<PathCommand>(
      {"toolchain path", "Print the path of an installed toolkit", "toolchain path 11.8"});
}

}  // namespace oldgpu
