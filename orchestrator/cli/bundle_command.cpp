#include "cli/commands.hpp"
#include "cli/order_flags.hpp"
#include "pipeline/bundling.hpp"
#include "plan/json.hpp"

namespace oldgpu {
namespace {

struct BundleCommand {
  OrderFlags what;
  std::string kind = "install";
  Strings with;
  Strings cpu_only;
  std::string glibc;

  void declare(const Flags& flags) {
    what.declare_making(flags);
    flags.choice("--kind", kind, {"install", "build"},
                 "To install what is built here (default), or to build there");
    flags.list("--with", with, "PACKAGE", "Add a pip package and its dependencies");
    flags.list("--cpu-only", cpu_only, "PACKAGE",
               "Take this package though its CUDA code cannot run there");
    flags.text("--glibc", glibc, "VERSION", "The lab's glibc (default: the oldest possible)");
  }

  int run(const Globals& globals) const;
};

int BundleCommand::run(const Globals& globals) const {
  if (kind == "build" && !(with.empty() && cpu_only.empty() && glibc.empty()))
    throw Error(Fault::Input, "--with, --cpu-only and --glibc are for an install bundle");
  const Context context = globals.context();
  const Order order = what.read(context, globals);
  const Resolution resolution = resolve(order);
  if (!resolution.plan) return refuse(resolution, globals);

  const Bundle bundle = kind == "build"
                            ? bundle_to_build(order, *resolution.plan)
                            : bundle_to_install(order, *resolution.plan,
                                                {with, cpu_only, version_flag(glibc, "--glibc")});
  if (globals.json) {
    fmt::print(
        "{}",
        dump({{"schema", 1}, {"bundle", bundle.file}, {"kind", kind}, {"sha256", bundle.sha256}}));
  } else {
    fmt::print("Wrote {} ({})\nIn the lab, run:\n  {}\n  {}\n", bundle.file.string(),
               human_size(fs::file_size(bundle.file)),
               shell_line({"tar", "-xf", bundle.file.filename()}), shell_line({bundle.script}));
  }
  return Yes;
}

}  // namespace

void add_bundle(Parser& parser) {
  parser.add<BundleCommand>({"bundle", "Make one file to carry to a lab with no network",
                             "bundle demo --sm 35 --kind build"});
}

}  // namespace oldgpu
