#include "plan/candidate.hpp"

#include <fmt/format.h>

#include "base/lists.hpp"

namespace oldgpu {
namespace {

struct Need {
  const Pick* pick;
  const Requirement* requirement;

  std::string explain(std::string_view what) const {
    return fmt::format("{} needs {} {}: {} ({})", pick->str(), what, requirement->range.describe(),
                       requirement->because, requirement->location);
  }
};

class Needs {
 public:
  Needs(const Candidate& candidate, const Request& request, const std::string& key) {
    for (const Pick& pick : candidate.picks) {
      const Facts facts = candidate.facts(pick, request);
      for (const auto& [what, requirement] : pick.release->needs) {
        if (what == key && facts.satisfy(requirement.when)) needs_.push_back({&pick, &requirement});
      }
    }
  }

  bool empty() const { return needs_.empty(); }
  const Need* against(const Version& version) const {
    const auto unmet = std::ranges::find_if(
        needs_, [&](const Need& need) { return !need.requirement->range.contains(version); });
    return unmet == needs_.end() ? nullptr : &*unmet;
  }
  std::string explain(std::string_view what) const {
    return join(collect(needs_, [&](const Need& need) { return need.explain(what); }), "; ");
  }

 private:
  std::vector<Need> needs_;
};

bool covers(const Range& sm, const Archs& targets) {
  return std::ranges::all_of(targets, [&](Arch arch) { return sm.contains(arch.as_version()); });
}

std::optional<std::string> dependency_objection(const Candidate& candidate) {
  for (const Pick& pick : candidate.picks) {
    for (const Pick& other : candidate.picks) {
      const auto found = pick.release->depends.find(other.recipe->name);
      if (found == pick.release->depends.end() ||
          found->second.range.contains(other.release->version))
        continue;
      return Need{&pick, &found->second}.explain(other.recipe->name);
    }
  }
  return std::nullopt;
}

std::optional<std::string> choose_compiler(Candidate& candidate, const Request& request,
                                           const Catalog& catalog) {
  const Needs needs(candidate, request, "gcc");
  for (const Compiler& compiler : catalog.compilers) {
    if (!candidate.toolkit->gcc.contains(compiler.version) ||
        needs.against(compiler.version) != nullptr)
      continue;
    candidate.compiler = &compiler;
    return std::nullopt;
  }
  return fmt::format("takes gcc {}, and no such gcc fits; {}", candidate.toolkit->gcc.describe(),
                     needs.empty() ? "the catalog has none" : needs.explain("gcc"));
}

std::optional<std::string> choose_python(Candidate& candidate, const Request& request,
                                         const Catalog& catalog) {
  const Needs needs(candidate, request, "python");
  if (needs.empty()) return std::nullopt;
  for (const Version& python :
       request.python ? std::vector{*request.python} : catalog.common.pythons) {
    if (needs.against(python) != nullptr) continue;
    candidate.python = Version(fmt::format("{}.{}", python[0], python[1]));
    return std::nullopt;
  }
  return request.python ? needs.against(*request.python)->explain("python")
                        : needs.explain("python");
}

std::optional<std::string> choose_cudnn(Candidate& candidate, const Request& request,
                                        const Catalog& catalog) {
  const Needs needs(candidate, request, "cudnn");
  if (needs.empty()) return std::nullopt;
  const Toolkit& toolkit = *candidate.toolkit;
  // cuDNN calls cuBLAS, so it goes with the libraries and not with nvcc.
  const Version& cuda = toolkit.lowering ? toolkit.lowering->libraries : toolkit.version;
  for (const Cudnn& cudnn : catalog.cudnns) {
    if (!cudnn.cuda.contains(cuda) || !covers(cudnn.sm, request.targets) ||
        needs.against(cudnn.version) != nullptr) {
      continue;
    }
    candidate.cudnn = &cudnn;
    return std::nullopt;
  }
  return fmt::format("has no cudnn for {} that fits; {}", arch_names(request.targets),
                     needs.explain("cudnn"));
}

}  // namespace

Facts Candidate::facts(const Pick& pick, const Request& request) const {
  Facts facts{.versions = {{"version", pick.release->version}, {"cuda", toolkit->version}},
              .targets = request.targets};
  if (compiler != nullptr) facts.versions["gcc"] = compiler->version;
  if (python) facts.versions["python"] = *python;
  if (cudnn != nullptr) facts.versions["cudnn"] = cudnn->version;
  if (!request.targets.empty())
    facts.versions["oldest_sm"] = std::ranges::min(request.targets, {}, &Arch::number).as_version();
  for (const Option& option : pick.recipe->options) {
    const auto set = request.options.find(option.name);
    facts.options[option.name] = set != request.options.end() ? set->second : option.values.front();
  }
  return facts;
}

std::string too_new_for(Arch arch, const Catalog& catalog) {
  std::string text = fmt::format("cannot target {}; the last that can is {}", arch,
                                 *catalog.generation(arch).last_cuda);
  for (const Toolkit& toolkit : catalog.toolkits) {
    if (toolkit.for_targets({arch}).lowering)
      text += fmt::format(", or {} lowered", toolkit.version);
  }
  return text;
}

std::optional<std::string> toolkit_objection(const Toolkit& toolkit, const Request& request,
                                             const Catalog& catalog) {
  for (const Arch arch : request.targets) {
    const Generation& generation = catalog.generation(arch);
    const auto& lowering = toolkit.lowering;
    if (lowering && generation.first_cuda > lowering->libraries) {
      return fmt::format("takes cuda {}'s libraries for {}, and those have no code for {}",
                         lowering->libraries, arch_names(lowering->sm), arch);
    }
    if (generation.is_target_of(toolkit) || (lowering && has(lowering->sm, arch))) continue;
    if (generation.last_cuda && toolkit.version > *generation.last_cuda)
      return too_new_for(arch, catalog);
    return fmt::format("cannot target {}; the first that can is {}", arch, generation.first_cuda);
  }
  // "--driver 450" stands for that branch's newest release.
  if (request.driver && std::is_gt(toolkit.driver.compare_to_bound(*request.driver))) {
    return fmt::format("needs driver {} or newer, not {}", toolkit.driver, *request.driver);
  }
  return std::nullopt;
}

std::optional<std::string> complete(Candidate& candidate, const Request& request,
                                    const Catalog& catalog) {
  if (auto objection = dependency_objection(candidate)) return objection;
  const Needs sm(candidate, request, "sm");
  for (const Arch arch : request.targets) {
    if (const Need* need = sm.against(arch.as_version())) return need->explain("sm");
  }
  const Needs cuda(candidate, request, "cuda");
  if (const Need* need = cuda.against(candidate.toolkit->version)) return need->explain("cuda");
  for (const auto choose : {choose_compiler, choose_python, choose_cudnn}) {
    if (auto objection = choose(candidate, request, catalog)) return objection;
  }
  return std::nullopt;
}

bool has_default_options(const Recipe& recipe, const Request& request) {
  return std::ranges::all_of(recipe.options, [&](const Option& option) {
    return !request.options.contains(option.name) ||
           request.options.at(option.name) == option.values.front();
  });
}

Level evidence_for(const Pick& pick, const std::string& origin, const Toolkit& toolkit,
                   const Request& request) {
  Level weakest = Level::Ran;
  for (const Arch arch : request.targets) {
    Level best = Level::Planned;
    for (const Evidence& entry : pick.release->evidence) {
      if (entry.origin == origin && entry.cuda == toolkit.version && has(entry.sm, arch))
        best = std::max(best, entry.level);
    }
    weakest = std::min(weakest, best);
  }
  return weakest;
}

std::vector<const Origin*> ranked_origins(const Pick& pick, const Toolkit& toolkit,
                                          const Request& request) {
  const auto chosen = request.origins.find(pick.recipe->name);
  std::vector<const Origin*> origins;
  for (const Origin& origin : pick.release->origins) {
    if (chosen == request.origins.end() || chosen->second == origin.name)
      origins.push_back(&origin);
  }
  std::ranges::stable_sort(origins, std::greater(), [&](const Origin* origin) {
    return evidence_for(pick, origin->name, toolkit, request);
  });
  return origins;
}

}  // namespace oldgpu
