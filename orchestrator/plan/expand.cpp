#include "plan/expand.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/placeholders.hpp"
#include "plan/implied.hpp"
#include "plan/search.hpp"

namespace oldgpu {
namespace {

std::string spelt(Arch arch, const ArchSpelling& spelling) {
  return bind_some(spelling.each, {{"sm", arch.digits()},
                                   {"major", std::to_string(arch.major())},
                                   {"minor", std::to_string(arch.minor())}});
}

/// Binds the plan-time placeholders in one recipe's text.
class Binder {
 public:
  Binder(const Pick& pick, const Build& build, const Plan& plan) : recipe_(pick.recipe) {
    archs_ = collect(plan.targets, [&](Arch arch) { return spelt(arch, recipe_->arch); });
    bindings_ = {{"arch", join(archs_, recipe_->arch.join.value_or(" "))},
                 {"version", pick.release->version.str()},
                 {"local_version", build.local_version},
                 {"cuda_version", plan.toolchain.cuda.str()}};
    if (plan.toolchain.python) bindings_["python_version"] = plan.toolchain.python->str();
    if (!plan.toolchain.python) unbound_["python_version"] = "'python' to its 'needs'";
    if (!plan.toolchain.cudnn) unbound_["cudnn"] = "'cudnn' to its 'needs'";
    if (build.depends.empty()) unbound_["depends"] = "a recipe to its 'depends'";
  }

  /// Adds the scripts that `value` names to `scripts`.
  std::string text(const std::string& value, std::map<std::string, CatalogFile>& scripts) const {
    for (const auto& name : placeholders_in(value)) {
      if (!unbound_.contains(name)) continue;
      throw Error(Fault::Input, "${{{}}} has no value in this build of {}", name, recipe_->name)
          .at(recipe_->file)
          .with_notes({"it is used in: " + value})
          .with_hint(fmt::format("add {}, or give the entry a 'when'", unbound_.at(name)));
    }
    for (const auto& name : scripts_named_in(value)) scripts[name] = recipe_->scripts.at(name);
    return bind_some(value, bindings_);
  }

  Strings command(const Strings& words, std::map<std::string, CatalogFile>& scripts) const {
    Strings bound;
    for (const auto& word : words) {
      append(bound,
             word == "${arch}" && !recipe_->arch.join ? archs_ : Strings{text(word, scripts)});
    }
    return bound;
  }

 private:
  const Recipe* recipe_;
  Strings archs_;
  Bindings bindings_;
  std::map<std::string, std::string> unbound_;  ///< With what the version must add to bind each.
};

void choose_toolkit_origin(Toolchain& toolchain, const Toolkit& toolkit, const Request& request,
                           const HostFacts& host) {
  Strings names = collect(toolkit.origins, &Origin::name);
  const auto installed = std::ranges::find_if(
      host.toolkits, [&](const auto& found) { return found.version.starts_with(toolkit.version); });
  // A toolkit that was installed by hand has neither the older libraries nor the assembler.
  if (installed != host.toolkits.end() && !toolkit.lowering)
    names.insert(names.begin(), "installed");
  if (!request.toolkit_origin.empty() && !has(names, request.toolkit_origin)) {
    throw Error(Fault::Input, "cuda {} has no origin '{}' here", toolkit.version,
                request.toolkit_origin)
        .with_hint(suggest(request.toolkit_origin, names));
  }
  if (!request.toolkit_origin.empty()) names = {request.toolkit_origin};
  toolchain.other_toolkit_origins.assign(names.begin() + 1, names.end());
  if (const Origin* origin = find_by(toolkit.origins, &Origin::name, names.front())) {
    toolchain.toolkit = *origin;
  } else {
    toolchain.toolkit.name = "installed";
    toolchain.installed_toolkit = installed->root;
    toolchain.toolkit.tree.pieces = {
        {.kind = Piece::Kind::Folder, .name = "--toolkit", .local = installed->root}};
  }
}

Toolchain expand_toolchain(const Candidate& candidate, const Request& request, const Common& common,
                           const HostFacts& host) {
  Toolchain toolchain{.cuda = candidate.toolkit->version,
                      .gcc = candidate.compiler->version,
                      .python = candidate.python,
                      .oldest_glibc = candidate.toolkit->glibc,
                      .compiler = candidate.compiler->tree,
                      .wheels = candidate.toolkit->wheels,
                      .opens = candidate.toolkit->opens};
  toolchain.is_lowered = candidate.toolkit->lowering.has_value();
  choose_toolkit_origin(toolchain, *candidate.toolkit, request, host);
  auto& pieces = toolchain.toolkit.tree.pieces;
  if (request.toolkit_installer) pieces.at(0).local = *request.toolkit_installer;
  Strings components{""};
  for (const Pick& pick : candidate.picks) append(components, pick.recipe->cuda_libraries);
  if (!candidate.picks.empty())
    std::erase_if(pieces, [&](const Piece& piece) { return !has(components, piece.component); });
  const Facts facts{.versions = {{"cuda", toolchain.cuda}}, .targets = request.targets};
  for (const Addition& addition : candidate.toolkit->additions) {
    if (!has(components, addition.component) || !facts.satisfy({.ranges = addition.when})) continue;
    toolchain.additions.push_back({.recipe = addition.name,
                                   .version = toolchain.cuda,
                                   .env = common.env,
                                   .steps = {{.name = "compile", .run = addition.run}},
                                   .step_scripts = addition.files});
  }
  if (candidate.cudnn != nullptr) {
    toolchain.cudnn = candidate.cudnn->version;
    toolchain.oldest_glibc = std::max(toolchain.oldest_glibc, candidate.cudnn->glibc);
    toolchain.cudnn_origin = candidate.cudnn->origin;
    append(toolchain.wheels, candidate.cudnn->wheels);
    toolchain.opens.insert(candidate.cudnn->opens.begin(), candidate.cudnn->opens.end());
  }
  return toolchain;
}

void choose_source(Build& build, const Pick& pick, const Toolkit& toolkit, const Request& request) {
  if (request.source && pick.recipe->name == request.recipes.back().recipe) {
    const Piece folder{.kind = Piece::Kind::Folder, .name = "--source", .local = *request.source};
    build.source = {.name = "local", .tree = {.pieces = {folder}}};
    return;
  }
  const auto origins = ranked_origins(pick, toolkit, request);
  build.source = *origins.front();
  for (std::size_t i = 1; i < origins.size(); ++i) build.other_origins.push_back(origins[i]->name);
  build.can_add_evidence = !pick.recipe->stands_alone && has_default_options(*pick.recipe, request);
  if (has_default_options(*pick.recipe, request))
    build.evidence = evidence_for(pick, build.source.name, toolkit, request);
  for (const Evidence& entry : pick.release->evidence) {
    const bool relevant =
        std::ranges::any_of(request.targets, [&](Arch arch) { return has(entry.sm, arch); });
    if (relevant && entry.origin == build.source.name && entry.cuda == toolkit.version &&
        !entry.note.empty()) {
      build.evidence_notes.push_back(entry.note);
    }
  }
}

Bindings with_own_arch(const EnvBlock& block, const Archs& targets) {
  if (!block.arch) return block.set;
  const Strings archs = collect(targets, [&](Arch arch) { return spelt(arch, *block.arch); });
  Bindings variables;
  for (const auto& [name, value] : block.set)
    variables[name] = bind_some(value, {{"arch", join(archs, block.arch->join.value_or(" "))}});
  return variables;
}

Tree python_tools(const Version& python) {
  Tree tools{.solve = {"python=" + python.str()}};
  if (python >= Version("3.9")) return tools;
  // An older Python.h includes crypt.h, which the compilers' C library does not have.
  tools.solve.emplace_back("libxcrypt");
  const char* abi = python < Version("3.8") ? "m" : "";
  tools.links[fmt::format("include/python{}{}/crypt.h", python, abi)] = "../crypt.h";
  return tools;
}

Build expand_build(const Pick& pick, const Candidate& candidate, const Request& request,
                   const Plan& plan) {
  const Recipe& recipe = *pick.recipe;
  Facts facts = candidate.facts(pick, request);
  Build build{.recipe = recipe.name,
              .version = pick.release->version,
              .options = facts.options,
              .is_own_project = recipe.stands_alone};
  choose_source(build, pick, *candidate.toolkit, request);
  facts.origin = build.source.name;
  for (const Build& earlier : plan.builds) {
    if (!pick.release->depends.contains(earlier.recipe)) continue;
    for (const auto& name : earlier.depends) add_once(build.depends, name);
    add_once(build.depends, earlier.recipe);
  }

  build.patches = facts.select(pick.release->patches);
  append(build.patches, facts.select(recipe.patches));
  if (plan.toolchain.python && pick.release->needs.contains("python"))
    build.tools = python_tools(*plan.toolchain.python);
  add_tools(build.tools, facts.select(recipe.tools));
  if (!build.tools.resolve.empty() && !pick.release->needs.contains("python")) {
    throw Error(Fault::Input, "{} has tools from pip, but no Python for them", recipe.name)
        .at(recipe.file)
        .with_hint("add 'python' to its 'needs'");
  }
  for (const auto& pieces : facts.select(recipe.libraries)) append(build.libraries.pieces, pieces);

  build.local_version = plan.local_version();
  for (const Pick& other : candidate.picks) {
    if (other.recipe != &recipe && !has(build.depends, other.recipe->name)) continue;
    build.local_version = with_option_tags(build.local_version, other.recipe->options,
                                           candidate.facts(other, request).options);
  }
  const Binder binder(pick, build, plan);
  build.env = plan.common.env;
  for (const EnvBlock& block : facts.select(recipe.env)) {
    for (const auto& [name, value] : with_own_arch(block, plan.targets))
      build.env[name] = binder.text(value, build.step_scripts);
    if (!block.without.empty()) build.without.push_back({block.without, block.because});
  }
  // NVIDIA's libraries then call functions that the compilers' C library does not have.
  if (plan.toolchain.oldest_glibc > Version("2.17"))
    build.env["LDFLAGS"] += " -Wl,--allow-shlib-undefined";
  // The static part of its libstdc++ calls dladdr, which glibc 2.17 keeps in libdl.
  if (plan.toolchain.gcc >= Version("14"))
    build.env["LDFLAGS"] += " -Wl,--push-state,--no-as-needed,-ldl,--pop-state";
  build.steps = changed_steps(facts.select(recipe.steps), facts.select(recipe.step_changes));
  for (Step& step : build.steps) {
    step.run = binder.command(step.run, build.step_scripts);
    std::erase_if(step.expect,
                  [&](const Expectation& expectation) { return !facts.satisfy(expectation.when); });
  }
  add_implied_tools(build, plan.common.programs);
  build.checks = facts.select(recipe.checks);
  for (Check& check : build.checks) check.run = binder.command(check.run, build.check_scripts);
  for (const auto& packages : facts.select(recipe.check_packages))
    append(build.check_packages, packages);
  build.artifact = recipe.artifact;
  build.limits = facts.select(recipe.limits);
  build.resources = recipe.resources;
  return build;
}

}  // namespace

Plan expand(const Candidate& candidate, const Request& request, const Catalog& catalog,
            const HostFacts& host) {
  Plan plan{.targets = request.targets,
            .driver = request.driver,
            .toolchain = expand_toolchain(candidate, request, catalog.common, host),
            .common = catalog.common};
  plan.toolchain.oldest_driver = oldest_driver(*candidate.toolkit, request, catalog);
  for (const Pick& pick : candidate.picks)
    plan.builds.push_back(expand_build(pick, candidate, request, plan));
  return plan;
}

}  // namespace oldgpu
