#include "cli/builder.hpp"

#include <spdlog/spdlog.h>

#include "base/lists.hpp"
#include "cli/preflight.hpp"
#include "cli/progress.hpp"
#include "package/artifact.hpp"
#include "store/origin_failure.hpp"
#include "store/wheels.hpp"
#include "sys/hash.hpp"
#include "verify/report.hpp"

namespace oldgpu {
namespace {

/// Goes up when packaging would give other bytes from the same build.
constexpr const char* packaging_format = "2";

LibrarySources library_sources(const Sandbox& sandbox) {
  LibrarySources sources{.patchelf = sandbox.real_path("helpers") / "bin/patchelf",
                         .linker = sandbox.real_path("gcc") / "bin/ld"};
  for (const auto& [mount, folder] :
       {std::pair{"libraries", "lib"}, {"gcc", "lib"}, {"cuda", "lib64"}, {"cudnn", "lib"}}) {
    if (sandbox.has_mount(mount)) sources.folders.push_back(sandbox.real_path(mount) / folder);
  }
  sources.brings_runtime = fs::exists(sandbox.real_path("libraries") / "lib/libstdc++.so.6");
  return sources;
}

Report scan_artifact(const fs::path& artifact, const Build& build, const Plan& plan,
                     const Catalog& catalog) {
  std::vector<ScannedFile> files = scan(artifact);
  for (ScannedFile& file : files)
    file.path = fs::path(file.path).lexically_relative(artifact.parent_path());
  const auto devices =
      collect(plan.targets, [&](Arch arch) { return catalog.device(arch, plan.driver); });
  Report report = judge(files, devices, catalog.drivers);
  require_whole_build(report, build.artifact.fatbins);
  if (report.passed()) return report;
  throw ProofFailure(Error(Fault::Environment, "{} was built, but fails verification for {}",
                           build.recipe, arch_names(plan.targets))
                         .with_notes(collect(report.problems, &Finding::message))
                         .with_hint("check that the recipe passes ${arch} to every compilation"));
}

}  // namespace

Builder::Builder(Plan plan, const Context& context, Settings settings)
    : plan_(std::move(plan)),
      context_(&context),
      settings_(std::move(settings)),
      store_(Cache(Cache::default_home()), plan_.common, settings_.offline) {
  if (const Strings missing = settings_.offline ? store_.missing(plan_) : Strings();
      !missing.empty()) {
    throw Error(Fault::Download, "--offline is set, and the cache lacks these")
        .with_notes(missing)
        .with_hint("on a machine with a network, make a bundle with `oldgpu bundle --kind build`");
  }
  pin_folders(plan_);
  for (const Build& build : plan_.builds) {  // Pinning would fetch these, but blame no origin.
    for (const Piece& piece : build.source.tree.pieces) {
      if (piece.is_pinned_by_tag()) from_origin(build.recipe, [&] { store_.fetch(piece); });
    }
  }
  store_.pin(plan_);
}

std::vector<fs::path> Builder::fetch_all() const {
  from_origin("", [&] { store_.fetch(plan_.toolchain.toolkit.tree.pieces); });
  for (const Build& build : plan_.builds)
    from_origin(build.recipe, [&] { store_.fetch(build.source.tree.pieces); });
  if (!settings_.container.empty()) store_.fetch(load_base_image(context_->folders()).pieces);
  return store_.fetch_all(plan_);
}

void Builder::fetch_wheels(const fs::path& folder) const {
  if (!plan_.toolchain.python) return;
  // The wheels that will name their dependencies do not exist yet, so take all that they might.
  Strings requirements = collect(plan_.toolchain.wheels, &RuntimeWheel::requirement);
  for (const Build& build : plan_.builds) append(requirements, build.check_packages);
  requirements.emplace_back("pip");
  download_wheels(store_, *plan_.toolchain.python, plan_.toolchain.oldest_glibc, requirements,
                  folder);
}

std::vector<fs::path> Builder::dependencies(const Build& build) {
  return collect(build.depends, [&](const std::string& name) {
    return product(*find_by(plan_.builds, &Build::recipe, name)).file;
  });
}

KeyParts Builder::key_of(const Build& build) {
  KeyParts key = compile_key(plan_, build);
  for (const auto& name : build.depends)
    key["build of " + name] = product(*find_by(plan_.builds, &Build::recipe, name)).sha256;
  if (plan_.toolchain.installed_toolkit)
    key["toolkit"] += sha256_of_file(*plan_.toolchain.installed_toolkit / "bin/nvcc");
  return key;
}

Sandbox Builder::toolchain() {
  if (!toolchain_) {
    check_room_for_toolchain(plan_, store_);
    std::optional<Container> container;
    if (!settings_.container.empty())
      container.emplace(settings_.container, load_base_image(context_->folders()), store_);
    toolchain_ = toolchain_sandbox(plan_, Sandbox(store_, container));
    if (!toolchain_->can_nest()) {
      spdlog::warn(
          "user namespaces are not available; the build will work, but its bytes may differ from "
          "another machine's");
    }
  }
  return *toolchain_;
}

Workspace Builder::workspace(const Build& build, Purpose purpose) {
  const KeyParts key = key_of(build);
  const fs::path work_folder = Workspace::folder_for(build, key, store_.cache());
  const int jobs = preflight(build, work_folder, store_.cache(), settings_.jobs);
  if (purpose == Purpose::Steps)
    say_how_long(build, jobs, fs::exists(work_folder) && !settings_.fresh);
  Sandbox sandbox = toolchain();
  if (!build.depends.empty()) {
    const auto wheels = dependencies(build);
    const Strings hashes =
        collect(build.depends, [&](const std::string& name) { return products_.at(name).sha256; });
    const fs::path site =
        store_.cache().trees() / entry_name(join(build.depends, "-"), encode(hashes));
    sandbox.mount(
        "depends", store_.cache().make_once(site, "installing wheels", [&](const fs::path& folder) {
          spdlog::info("installing {} for {} to build against", join(build.depends, ", "),
                       build.recipe);
          install_wheels(store_, plan_.toolchain, Strings(wheels.begin(), wheels.end()), folder);
        }));
  }
  return {build, key, std::move(sandbox), store_, {jobs, settings_.fresh}};
}

std::string Builder::provenance(const Build& build) const {
  // Of this build alone, so that the artifact is the same whatever was built beside it.
  Json json = lock_json(plan_);
  json["toolchain"].erase("trees");
  json["builds"] =
      Json::array({json["builds"][static_cast<std::size_t>(&build - plan_.builds.data())]});
  json["builds"][0]["steps"] = collect(build.steps, &Step::run);
  return dump(json);
}

fs::path Builder::package(const Build& build, const Workspace& workspace, const fs::path& folder) {
  spdlog::info("{}: package", build.recipe);
  Packaging packaging{library_sources(workspace.sandbox()), provenance(build),
                      store_.cache().scratch(), folder};
  packaging.sources.opens = plan_.toolchain.opens;
  if (build.artifact.kind == Artifact::Kind::Tarball) {
    return finish_tarball(
        workspace.output(),
        fmt::format("{}-{}+{}", build.recipe, build.version, plan_.local_version()), packaging);
  }
  if (const auto& python = plan_.toolchain.python)
    packaging.python_tag = fmt::format("cp{}{}", (*python)[0], (*python)[1]);
  for (const fs::path& wheel : dependencies(build))
    append(packaging.sources.wheels, wheel_libraries(wheel));
  append(packaging.sources.wheels, plan_.toolchain.wheels);
  return finish_wheel(workspace.output(), plan_.local_version(), packaging);
}

Product Builder::make(const Build& build, const std::string& packaging_key,
                      const std::function<fs::path(const Workspace&, const fs::path&)>& finish) {
  const Cache& cache = store_.cache();
  const KeyParts key = key_of(build);
  const std::string identity = encode(Strings{encode(key), packaging_format, packaging_key,
                                              std::to_string(build.artifact.fatbins)});
  const fs::path entry =
      cache.results() / entry_name(build.recipe + "-" + build.version.str(), identity);
  if (settings_.fresh) cache.discard(entry);
  cache.make_once(entry, "the same build of " + build.recipe, [&](const fs::path& folder) {
    if (!settings_.fresh && !build.source.tree.empty()) say_why_rebuilding(build, key, cache);
    Workspace place = workspace(build);
    run_steps(build, place, ProgressDisplay(expected_seconds_left(build, place)));
    const Compilations objects = place.compilations();
    if (objects.reused > 0) {
      spdlog::info("{}: compiled {} objects, and took {} from the compiler cache", build.recipe,
                   objects.compiled, objects.reused);
    }
    const fs::path artifact = finish(place, folder);
    const Cost cost = cost_so_far(place);
    const Json record{
        {"schema", 1},
        {"file", artifact.filename()},
        {"sha256", sha256_of_file(artifact)},
        {"verification", to_json(scan_artifact(artifact, build, plan_, context_->catalog()))},
        {"fixed_paths", place.sandbox().isolates()},
        {"cost",
         {{"seconds", std::lround(cost.seconds)},
          {"cpu_seconds", std::lround(cost.cpu_seconds)},
          {"objects_compiled", objects.compiled},
          {"objects_reused", objects.reused},
          {"peak_memory_bytes", cost.peak_memory_bytes},
          {"build_folder_bytes", tree_size(place.folder())}}}};
    write_file(folder / "result.json", dump(record));
  });
  const Json record = Json::parse(read_file(entry / "result.json"));
  return {entry / record.at("file").get<std::string>(), record.at("sha256"), record};
}

const Product& Builder::product(const Build& build) {
  if (!products_.contains(build.recipe)) {
    const auto finish = [&](const Workspace& workspace, const fs::path& folder) {
      return package(build, workspace, folder);
    };
    std::string packaging_key =
        provenance(build) + (build.artifact.kind == Artifact::Kind::Wheel ? "wheel" : "tarball");
    for (const auto& [library, names] : plan_.toolchain.opens)
      packaging_key += " " + library + " " + join(names, " ");
    products_[build.recipe] = make(build, packaging_key, finish);
  }
  return products_.at(build.recipe);
}

Proved Builder::prove(const Build& build, bool on_gpu) {
  Proved result{.build = &build, .product = product(build), .ran_on_gpu = on_gpu};
  Strings identity = build.check_packages;
  std::ranges::copy_if(build.checks, std::back_inserter(result.checks),
                       [&](const Check& check) { return on_gpu || !check.needs_gpu; });
  for (const Check& check : result.checks) identity.push_back(encode(check.run));
  for (const auto& [name, script] : build.check_scripts) identity.push_back(script.sha256);
  const fs::path folder = result.product.file.parent_path();
  const fs::path passed = folder / entry_name("passed", encode(identity));
  if (fs::exists(passed) && !on_gpu) return result;

  std::vector<fs::path> artifacts = dependencies(build);
  artifacts.push_back(result.product.file);
  run_checks(plan_, build, result.checks, artifacts, store_, folder / "checks.log",
             ProgressDisplay());
  write_file(passed, "");
  return result;
}

Product Builder::probe() {
  return make(plan_.probe(), "", [](const Workspace& workspace, const fs::path& folder) {
    copy_tree(workspace.output(), folder);
    relocate(folder, ".", library_sources(workspace.sandbox()));
    return folder / list_files(folder).at(0);
  });
}

}  // namespace oldgpu
