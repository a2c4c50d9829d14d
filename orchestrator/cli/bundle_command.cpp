#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "cli/builder.hpp"
#include "cli/commands.hpp"
#include "cli/delivery.hpp"
#include "cli/origins.hpp"
#include "package/artifact.hpp"
#include "package/bundle.hpp"
#include "store/wheels.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

void fill_install_bundle(Builder& builder, const Arguments& arguments, const fs::path& folder) {
  const Plan& plan = builder.plan();
  const Version glibc =
      arguments.glibc.empty() ? plan.toolchain.oldest_glibc : Version(arguments.glibc);
  if (glibc < plan.toolchain.oldest_glibc)
    throw Error(Fault::Input, "this toolchain's libraries need glibc {}",
                plan.toolchain.oldest_glibc);
  if (!arguments.with.empty() && !plan.toolchain.python)
    throw Error(Fault::Input, "--with adds Python packages, and this build makes no wheel");

  const Product probe = builder.probe();
  copy_tree(probe.file, folder / probe.file.filename());
  Strings wheels;
  for (const Build& build : plan.builds) {
    const Proved result = builder.prove(build, false);
    write_file(folder / (build.recipe + ".manifest.json"), dump(manifest(plan, result, probe)));
    if (build.artifact.kind == Artifact::Kind::Wheel) {
      wheels.push_back(result.product.file);
    } else {
      copy_tree(result.product.file, folder / "tarballs" / result.product.file.filename(),
                Copy::HardLinks);
    }
  }
  const auto python = wheels.empty() ? std::nullopt : plan.toolchain.python;
  if (python) {
    write_file(folder / "constraints.txt", join(collect(wheels, wheel_requirement), "\n") + "\n");
    append(wheels, arguments.with);
    wheels.emplace_back("pip");
    spdlog::info("resolving dependencies for python {} and glibc {}", *python, glibc);
    download_wheels(builder.store(), *python, glibc, wheels, folder / "wheels");
  }
  write_file(folder / "install.sh", install_script(python, probe.file.filename()), true);
}

void copy_oldgpu(const fs::path& folder) {
  const fs::path home = own_executable().parent_path();
  if (fs::exists(home / "cmake_install.cmake")) {
    const std::string cmake = find_program(home / "env/bin/cmake").value_or("cmake");
    run_or_throw({.argv = {cmake, "--install", home, "--prefix", folder}}, Fault::Environment,
                 "cmake cannot install oldgpu into the bundle");
    return;
  }
  copy_tree(own_executable(), folder / "bin/oldgpu");
  for (const char* part : {"lib/oldgpu", "libexec/oldgpu", "share/oldgpu"}) {
    if (fs::exists(home / ".." / part)) copy_tree(home / ".." / part, folder / part);
  }
}

void fill_build_bundle(const Builder& builder, const Arguments& arguments, const fs::path& folder) {
  if (!arguments.with.empty() || !arguments.glibc.empty())
    throw Error(Fault::Input, "--with and --glibc are for an install bundle");
  const Plan& plan = builder.plan();
  for (const fs::path& entry : builder.fetch_all())
    copy_tree(entry, folder / "downloads" / entry.filename(), Copy::HardLinks);
  if (const auto& python = plan.toolchain.python) {
    builder.fetch_wheels(folder / "downloads" /
                         wheelhouse(builder.store().cache(), *python).filename());
  }
  write_file(folder / "plan.lock.json", dump(lock_json(plan)));
  copy_oldgpu(folder / "oldgpu");

  std::vector<std::pair<std::string, std::string>> flags;
  for (const fs::path catalog : arguments.catalogs) {
    flags.emplace_back("--catalog", fmt::format("catalog-{}", flags.size() + 1));
    for (const char* part : {"recipes", "patches", "toolchains", "containers"}) {
      if (fs::exists(catalog / part))
        copy_tree(catalog / part, folder / flags.back().second / part);
    }
  }
  if (!arguments.source.empty())
    copy_tree(fs::canonical(arguments.source),
              folder / flags.emplace_back("--source", "source").second);
  write_file(folder / "build.sh", build_script(flags), true);
}

int bundle_plan(const Plan& plan, const Context& context, const Arguments& arguments) {
  const Outbox outbox(arguments.out);
  const std::string name =
      fmt::format("{}-{}", result_stem(plan, plan.builds.back()), arguments.kind);
  outbox.check_free(name + ".tar");

  Builder builder(plan, context, {.offline = arguments.offline, .jobs = arguments.jobs});
  const TempDir scratch(builder.store().cache().scratch());
  if (arguments.kind == "build") {
    fill_build_bundle(builder, arguments, scratch / name);
  } else {
    fill_install_bundle(builder, arguments, scratch / name);
  }
  const fs::path sealed = seal_bundle(scratch / name);
  const std::string sha256 = sha256_of_file(sealed);
  const fs::path file = outbox.copy(sealed, sha256);
  if (arguments.json) {
    fmt::print(
        "{}",
        dump({{"schema", 1}, {"bundle", file}, {"kind", arguments.kind}, {"sha256", sha256}}));
  } else {
    fmt::print("Wrote {} ({})\nIn the lab, run:\n  {}\n  {}\n", file.string(),
               human_size(fs::file_size(file)), shell_line({"tar", "-xf", file.filename()}),
               shell_line({fmt::format("{}/{}.sh", name, arguments.kind)}));
  }
  return Yes;
}

}  // namespace

int bundle_command(const Arguments& arguments) {
  const Context context(arguments);
  Request request = context.request();
  if (arguments.kind == "build") {
    if (!arguments.toolkit.empty())
      throw Error(Fault::Input,
                  "a build bundle holds a pinned toolkit, so it cannot take --toolkit");
    const auto plan = context.resolve(request).plan;
    if (plan && plan->toolchain.installed_toolkit)  // The lab has not got it.
      request.toolkit_origin = plan->toolchain.other_toolkit_origins.at(0);
  }
  return with_working_origins(context, request, arguments.offline, [&](const Plan& plan) {
    return bundle_plan(plan, context, arguments);
  });
}

}  // namespace oldgpu
