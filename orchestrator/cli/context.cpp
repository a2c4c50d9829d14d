#include "cli/context.hpp"

#include "base/lists.hpp"
#include "cli/output.hpp"
#include "host/machine.hpp"
#include "store/store.hpp"

namespace oldgpu {
namespace {

std::optional<Version> version_flag(const std::string& text, const char* flag) try {
  return text.empty() ? std::nullopt : std::optional(Version(text));
} catch (Error& error) {
  error.location = flag;
  throw;
}

CatalogFolders catalog_folders(const Arguments& arguments) {
  std::vector<fs::path> folders{built_in_catalog()};
  folders.insert(folders.end(), arguments.catalogs.begin(), arguments.catalogs.end());
  return CatalogFolders(folders);
}

/// Flags may repeat what a lock file says, but not contradict it.
void check_against_lock(const Request& asked, const Request& locked) {
  const auto refuse = [](std::string_view what, const std::string& locked_value) {
    return Error(Fault::Input, "the lock file has {} {}", what, locked_value)
        .with_hint("leave out what contradicts it, or --lock");
  };
  if (!asked.targets.empty() && asked.targets != locked.targets)
    throw refuse("the targets", arch_names(locked.targets));
  if (asked.cuda && asked.cuda != locked.cuda)
    throw refuse("cuda", locked.cuda.value_or(Version()).str());
  if (asked.python && locked.python && asked.python != locked.python)
    throw refuse("python", locked.python->str());
  for (const Wanted& wanted : asked.recipes) {
    const Wanted* other = find_by(locked.recipes, &Wanted::recipe, wanted.recipe);
    if (other == nullptr || (wanted.version && wanted.version != other->version)) {
      throw refuse("only", join(collect(locked.recipes, &Wanted::str), ", "));
    }
  }
  for (const auto& option : asked.options) {
    if (!has(locked.options, option)) throw refuse("another value for", option.first);
  }
}

}  // namespace

fs::path built_in_catalog() {
  const fs::path folder = own_executable().parent_path();
  const fs::path in_build_folder = folder / "share/oldgpu";
  return fs::weakly_canonical(fs::exists(in_build_folder) ? in_build_folder
                                                          : folder / "../share/oldgpu");
}

Context::Context(const Arguments& arguments, decltype(Catalog::load)* load)
    : arguments_(&arguments), folders_(catalog_folders(arguments)), catalog_(load(folders_)) {}

const GpuNames& Context::gpu_names() const {
  if (!gpu_names_) gpu_names_.emplace(load_cards(folders_), catalog_.generations);
  return *gpu_names_;
}

const Graphics& Context::graphics() const {
  if (!graphics_) graphics_ = read_graphics(gpu_names(), std::chrono::seconds(arguments_->timeout));
  return *graphics_;
}

std::vector<Version> Context::pythons() const {
  const Strings texts = split(arguments_->python, ", ");
  if (texts.size() > 1 && (!arguments_->slurm.wanted || !arguments_->lock.empty())) {
    throw Error(Fault::Input, "--python takes one version, not '{}'", arguments_->python)
        .with_hint("`oldgpu build --slurm` takes several, and builds them side by side");
  }
  return collect(texts.empty() && !arguments_->python.empty() ? Strings{arguments_->python} : texts,
                 [](const std::string& text) { return *version_flag(text, "--python"); });
}

Request Context::target() const {
  Request request{.driver = version_flag(arguments_->driver, "--driver"),
                  .cuda = version_flag(arguments_->cuda, "--cuda")};
  if (!arguments_->python.empty()) request.python = pythons().front();
  for (const auto& list : arguments_->sm) append(request.targets, parse_archs(list));
  for (const auto& name : arguments_->gpus) append(request.targets, gpu_names().exactly(name).sm);
  if (request.targets.empty() && arguments_->lock.empty()) {
    for (const Gpu& gpu : graphics().all()) append(request.targets, gpu.sm);
    if (!request.driver) request.driver = graphics().driver;
    if (request.targets.empty()) {
      throw Error(Fault::Input, "this machine has no NVIDIA GPU to take as the target")
          .with_hint("name one, as in --sm 35 or --gpu 'Tesla K40c'");
    }
  }
  request.targets = sorted_archs(request.targets);
  for (const Arch arch : request.targets) catalog_.generation(arch);
  return request;
}

Request Context::request_from_flags() const {
  const auto recipes = collect(arguments_->words, Wanted::parse);
  for (const Wanted& wanted : recipes) catalog_.recipe(wanted.recipe);
  Request request = target();
  request.recipes = recipes;
  for (const auto& setting : arguments_->settings) {
    const auto equals = setting.find('=');
    if (equals == std::string::npos)
      throw Error(Fault::Input, "--set takes NAME=VALUE, not '{}'", setting);
    request.options[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
  if (!arguments_->origin.empty()) {
    if (!arguments_->source.empty())
      throw Error(Fault::Input, "--source and --origin both say where the source is; give one");
    for (const Wanted& wanted : recipes) request.origins[wanted.recipe] = arguments_->origin;
  }
  return request;
}

Json Context::read_lock() const {
  // A real one has a few hundred objects, and this parser is quadratic in their number.
  int objects = 0;
  const auto within_limits = [&](int depth, Json::parse_event_t event, Json& /*value*/) {
    if (event == Json::parse_event_t::object_start) ++objects;
    if (depth < 32 && objects <= 20'000) return true;
    throw Error(Fault::Input, "not a lock file: it has over 32 levels or 20,000 objects")
        .at(arguments_->lock);
  };
  Json lock = Json::parse(decode_text(read_file(arguments_->lock, 16 << 20)), within_limits, false);
  if (!lock.is_object())
    throw Error(Fault::Input, "not a lock file: it is not a JSON object").at(arguments_->lock);
  return lock;
}

Request Context::request() const {
  if (arguments_->words.empty() && arguments_->lock.empty()) {
    throw Error(Fault::Input, "name a recipe")
        .with_hint(suggest("", collect(catalog_.recipes, &Recipe::name)));
  }
  Request request = request_from_flags();
  if (!arguments_->lock.empty()) {
    try {
      Request locked = request_from_lock(read_lock());
      check_against_lock(request, locked);
      locked.driver = request.driver;
      request = locked;
    } catch (Error& error) {
      error.location = arguments_->lock;
      throw;
    }
  }
  if (!arguments_->source.empty()) {
    if (!fs::is_directory(arguments_->source))
      throw Error(Fault::Input, "--source {} is not a folder", arguments_->source);
    request.source = fs::canonical(arguments_->source);
  }
  return request;
}

HostFacts Context::offer_toolkits(Request& request) const {
  if (!arguments_->toolkit_origin.empty()) request.toolkit_origin = arguments_->toolkit_origin;
  const fs::path given = arguments_->toolkit;
  if (given.empty()) return {installed_toolkits()};
  if (fs::is_regular_file(given)) {
    request.toolkit_origin = "nvidia";
    request.toolkit_installer = fs::canonical(given);
    return {};
  }
  const auto toolkit = toolkit_at(given);
  if (!toolkit)
    throw Error(Fault::Input,
                "--toolkit {} is neither a runfile nor a folder with bin/nvcc and include/cuda.h",
                given.string());
  if (request.cuda && !toolkit->version.starts_with(*request.cuda)) {
    throw Error(Fault::Input, "{} holds cuda {}, not {}", given.string(), toolkit->version,
                *request.cuda);
  }
  request.cuda = toolkit->version;
  request.toolkit_origin = "installed";
  return {{*toolkit}};
}

Resolution Context::resolve(Request request) const {
  const HostFacts host = offer_toolkits(request);
  Resolution resolution = oldgpu::resolve(request, catalog_, host);
  if (!resolution.plan || arguments_->lock.empty()) return resolution;
  const Json lock = read_lock();
  apply_lock(lock, *resolution.plan);
  pin_folders(*resolution.plan);
  const Strings differences = lock_differences(lock, *resolution.plan);
  if (differences.empty()) return resolution;
  return {.rejected =
              collect(differences, [](const std::string& line) { return Rejection{"lock", line}; }),
          .problem = fmt::format("this catalog would not repeat the build in {}", arguments_->lock),
          .hint = "use the oldgpu and the catalog that wrote it, or build without --lock"};
}

void Context::print_refusal(const Resolution& resolution) const {
  if (arguments_->json) {
    fmt::print("{}", dump(to_json(resolution)));
    return;
  }
  const auto rows = collect(resolution.rejected, [](const Rejection& rejection) {
    return Strings{rejection.candidate, rejection.reason};
  });
  print_error(Error(Fault::Input, "{}", resolution.problem)
                  .with_notes(split(table(rows), "\n"))
                  .with_hint(resolution.hint));
}

}  // namespace oldgpu
