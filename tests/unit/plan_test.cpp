#include <random>

#include "base/lists.hpp"
#include "plan/gpu_names.hpp"
#include "plan/json.hpp"
#include "plan/keys.hpp"
#include "plan/lock.hpp"
#include "support.hpp"

namespace oldgpu {
namespace {

Request ask(const std::string& recipes, const std::string& sm, const std::string& driver = "") {
  return {.recipes = collect(split(recipes, " "), Wanted::parse),
          .targets = parse_archs(sm),
          .driver = Version::try_parse(driver)};
}

Plan plan_for(const Request& request) { return resolve(request, built_in()).plan.value(); }

TEST(Planner, PicksTheToolkitByGpuAndDriver) {
  const auto cuda = [](const char* sm, const char* driver) {
    return plan_for(ask("demo", sm, driver)).toolchain.cuda.str();
  };
  EXPECT_EQ(cuda("30", ""), "10.2");
  EXPECT_EQ(cuda("30", "425.31"), "10.1");
  EXPECT_EQ(cuda("35,37", ""), "11.8");
  for (const char* sm : {"50", "52", "60", "61", "70"}) {
    EXPECT_EQ(cuda(sm, ""), "12.9");
    EXPECT_EQ(cuda(sm, "470.256.02"), "11.8");
  }
}

TEST(Planner, PicksEverythingForPyTorchOnKepler) {
  const Plan plan = plan_for(ask("pytorch", "35"));
  EXPECT_EQ(plan.builds.at(0).version.str(), "2.6.0");
  EXPECT_EQ(plan.toolchain.gcc.str(), "11.4");
  EXPECT_EQ(plan.toolchain.cudnn, Version("8.7.0"));
  EXPECT_EQ(plan.toolchain.python, Version("3.10"));
  EXPECT_EQ(plan.builds.at(0).env.at("TORCH_CUDA_ARCH_LIST"), "3.5");
  EXPECT_THAT(plan.reasons.at(0), HasSubstr("pytorch@2.7.1"));
  EXPECT_EQ(plan_for(ask("pytorch", "30", "425.31")).builds.at(0).version.str(), "1.9.1");
  EXPECT_EQ(plan_for(ask("pytorch", "30")).builds.at(0).version.str(), "1.13.1");
}

Request with_cuda(Request request, const char* cuda) {
  request.cuda = Version(cuda);
  return request;
}

TEST(Planner, LowersOnlyWhenAskedOrWhenNothingElseCanBuild) {
  const Plan real = plan_for(ask("pytorch", "30"));
  EXPECT_EQ(real.toolchain.cuda.str(), "10.2");
  EXPECT_FALSE(real.toolchain.is_lowered);
  EXPECT_THAT(real.reasons.at(0), HasSubstr("(--cuda 11.8) builds pytorch@2.6.0"));
  for (const Request& request :
       {ask("pytorch@2.6.0", "30"), with_cuda(ask("demo", "30,75"), "11.8")}) {
    const Plan plan = plan_for(request);
    EXPECT_TRUE(plan.toolchain.is_lowered);
    EXPECT_EQ(plan.toolchain.cuda.str(), "11.8");
    EXPECT_THAT(join(plan.reasons, "\n"), HasSubstr("lowered for sm_30"));
  }
  EXPECT_FALSE(plan_for(with_cuda(ask("demo", "35"), "11.8")).toolchain.is_lowered);
}

TEST(Planner, RefusesWhatTheLoweredToolchainCannotDo) {
  const auto reason = [](const Request& request) {
    const Resolution resolution = resolve(request, built_in());
    return resolution.plan ? "a plan" : resolution.rejected.at(0).reason;
  };
  EXPECT_THAT(reason(with_cuda(ask("demo", "30", "440.33"), "11.8")), HasSubstr("driver 450"));
  EXPECT_THAT(reason(with_cuda(ask("demo", "30,86"), "11.8")), HasSubstr("no code for sm_86"));
  EXPECT_THAT(reason(with_cuda(ask("demo", "30"), "11.4")), HasSubstr("10.2, or 11.8 lowered"));
}

TEST(Planner, GivesALoweredBuildNothingThatLacksCodeForSm30) {
  const HostFacts host{{{Version("11.8"), "/b"}}};
  const Toolchain toolchain =
      resolve(ask("pytorch@2.6.0", "30"), built_in(), host).plan.value().toolchain;
  EXPECT_FALSE(toolchain.installed_toolkit);
  EXPECT_THAT(collect(toolchain.wheels, &RuntimeWheel::folder),
              ElementsAre("nvidia/cuda_runtime/lib", "nvidia/nvtx/lib"));
  for (const Piece& piece : toolchain.toolkit.tree.pieces)
    EXPECT_TRUE(has(Strings{"", "nvtx"}, piece.component) || contains(piece.name, "-10.2."))
        << piece.name;
}

TEST(Planner, GivesALoweredBuildTheCudnnOfItsLibraries) {
  Catalog catalog = built_in();
  Recipe& demo = *std::ranges::find(catalog.recipes, "demo", &Recipe::name);
  demo.releases.at(0).needs.emplace("cudnn", Requirement{.range = Range("7")});
  const Plan plan = resolve(with_cuda(ask("demo", "30"), "11.8"), catalog).plan.value();
  EXPECT_EQ(plan.toolchain.cudnn, Version("7.6.5"));
}

TEST(Planner, RefusesWithReasonsAndTheNearestThing) {
  const auto refusal = [](const Request& request) {
    const Resolution resolution = resolve(request, built_in());
    return resolution.plan ? "a plan"
                           : join(collect(resolution.rejected, &Rejection::reason), "\n") + "\n" +
                                 resolution.hint;
  };
  EXPECT_THAT(refusal(ask("pytorch", "21")), HasSubstr("the last that can is 8.0"));
  EXPECT_THAT(refusal(ask("demo", "35,120")),
              HasSubstr("oldgpu build demo@1.0 --sm 35\noldgpu build demo@1.0 --sm 120"));
  EXPECT_THAT(refusal(ask("pytorch@2.6.0", "35", "418")),
              HasSubstr("pytorch@1.9.1 --sm 35 --driver 418\nor install driver 470"));
  EXPECT_THAT(
      refusal(ask("pytorch@2.15.0", "35")),
      HasSubstr("needs cuda 12.6 or newer: its CMake files refuse older (recipes/pytorch/"));
  EXPECT_THAT(refusal(ask("demo", "35", "535")), HasSubstr("has dropped sm_35"));
  Request too_new = ask("pytorch", "35");
  too_new.cuda = Version("12.4");
  EXPECT_THAT(refusal(too_new),
              HasSubstr("the last that can is 11.8\noldgpu build pytorch@2.6.0 --sm 35"));
}

TEST(Planner, OrdersAStackWithMatchingVersions) {
  const auto stack = [](const Request& request) {
    return collect(plan_for(request).builds,
                   [](const Build& build) { return Wanted{build.recipe, build.version}.str(); });
  };
  EXPECT_THAT(stack(ask("torchaudio torchvision", "35")),
              ElementsAre("pytorch@2.6.0", "torchaudio@2.6.0", "torchvision@0.21.0"));
  EXPECT_THAT(stack(ask("torchvision", "30")), ElementsAre("pytorch@1.13.1", "torchvision@0.14.1"));
}

TEST(Planner, ChoosesPatchesAndOptions) {
  EXPECT_EQ(plan_for(ask("demo", "30,35")).builds.at(0).patches.size(), 1U);
  EXPECT_THAT(plan_for(ask("demo", "35")).builds.at(0).patches, IsEmpty());
  EXPECT_THAT(plan_for(with_cuda(ask("demo", "30"), "11.8")).builds.at(0).patches, IsEmpty());
  Request request = ask("pytorch@2.6.0", "35");
  request.options = {{"cudnn", "off"}};
  EXPECT_FALSE(plan_for(request).toolchain.cudnn);
  EXPECT_EQ(plan_for(request).builds.at(0).evidence, Level::Planned);
  request.options = {{"cudn", "off"}};
  EXPECT_THAT(error_of([&] { plan_for(request); }), HasSubstr("did you mean 'cudnn'?"));
}

TEST(Planner, AnOptionChangesNeitherVersionNorOriginNorToolkit) {
  int compared = 0;
  for (const Recipe& recipe : built_in().recipes) {
    for (const Option& option : recipe.options) {
      Request request = ask(recipe.name, "35");
      const Plan plain = plan_for(request);
      request.options = {{option.name, option.values.back()}};
      SCOPED_TRACE(request.command_line());
      const Plan plan = plan_for(request);
      EXPECT_EQ(plan.builds.back().version, plain.builds.back().version);
      EXPECT_EQ(plan.builds.back().source.name, plain.builds.back().source.name);
      EXPECT_EQ(plan.toolchain.cuda, plain.toolchain.cuda);
      EXPECT_EQ(plan.builds.back().evidence, Level::Planned);
      ++compared;
    }
  }
  EXPECT_GE(compared, 5);
}

TEST(Planner, PrefersAnInstalledToolkitOfTheRightVersion) {
  const HostFacts host{{{Version("12.4"), "/a"}, {Version("11.8"), "/b"}}};
  EXPECT_EQ(resolve(ask("demo", "35"), built_in(), host).plan.value().toolchain.installed_toolkit,
            "/b");
}

TEST(Keys, IgnoreEvidenceWordingAndChecks) {
  const Plan plan = plan_for(ask("pytorch", "35"));
  Build other = plan.builds.at(0);
  other.evidence = Level::Ran;
  other.checks.clear();
  other.check_scripts.clear();
  other.patches.at(0).because = other.steps.at(0).name = "reworded";
  EXPECT_THAT(changed_parts(compile_key(plan, plan.builds[0]), compile_key(plan, other)),
              IsEmpty());
  other.env["USE_NCCL"] = "1";
  EXPECT_THAT(changed_parts(compile_key(plan, plan.builds[0]), compile_key(plan, other)),
              ElementsAre("variable USE_NCCL"));
}

void expect_meets_every_constraint(const Plan& plan, const Request& request) {
  const Toolchain& chain = plan.toolchain;
  const Toolkit& toolkit = *find_by(built_in().toolkits, &Toolkit::version, chain.cuda);
  EXPECT_EQ(chain.is_lowered, has(request.targets, Arch{30}) && chain.cuda[0] >= 11);
  EXPECT_TRUE(toolkit.gcc.contains(chain.gcc));
  for (const Arch arch : request.targets) {
    const Device device = built_in().device(arch, request.driver);
    EXPECT_TRUE((built_in().generation(arch).is_target_of(toolkit) ||
                 (chain.is_lowered && arch == Arch{30})) &&
                !device.is_dropped && as_number(chain.cuda) <= device.newest_toolkit);
    EXPECT_TRUE(!chain.cudnn || built_in().cudnn_runs(*chain.cudnn, arch));
  }
  const std::map<std::string, std::optional<Version>> chosen{
      {"cuda", chain.cuda},
      {"gcc", chain.gcc},
      {"python", chain.python},
      {"sm", request.targets.front().as_version()},
      {"cudnn", chain.cudnn}};
  for (const Build& build : plan.builds) {
    const Release& release =
        *find_by(built_in().recipe(build.recipe).releases, &Release::version, build.version);
    for (const auto& [what, need] : release.needs) {
      if (!need.when.ranges.empty() || !need.when.options.empty()) continue;
      EXPECT_TRUE(need.range.contains(chosen.at(what).value())) << what;
    }
    for (const auto& [name, need] : release.depends) {
      const Build* earlier = find_by(plan.builds, &Build::recipe, name);
      EXPECT_TRUE(earlier != nullptr && earlier < &build && need.range.contains(earlier->version));
    }
  }
}

TEST(Planner, EveryPlanMeetsEveryConstraintAndSurvivesItsLockFile) {
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases every time.
  const auto any = [&](const Strings& choices) { return choices.at(random() % choices.size()); };
  const Strings sms{"21", "30", "35", "37", "50", "61", "70", "75", "86", "90", "120"};
  const Strings recipes = collect(built_in().recipes, &Recipe::name);
  int plans = 0;
  for (int round = 0; round < 400; ++round) {
    Request request = ask(any(recipes) + " " + any(recipes), any(sms) + "," + any(sms),
                          any({"", "", "425.31", "470.256.02", "550.54.14"}));
    request.python = Version::try_parse(any({"", "", "3.8", "3.12"}));
    SCOPED_TRACE(request.command_line());
    const Resolution resolution = resolve(request, built_in());
    if (!resolution.plan) {
      EXPECT_FALSE(resolution.rejected.empty() || resolution.hint.empty());
      continue;
    }
    ++plans;
    expect_meets_every_constraint(*resolution.plan, request);
    const Json lock = Json::parse(dump(lock_json(*resolution.plan)));
    EXPECT_EQ(lock_json(plan_for(request_from_lock(lock))), lock);
  }
  EXPECT_GT(plans, 50);
}

const GpuNames& names() {
  static const GpuNames instance(load_cards(CatalogFolders({OLDGPU_SOURCE})),
                                 built_in().generations);
  return instance;
}

TEST(GpuNames, AreReadAsPeopleWriteThem) {
  const std::map<std::string, std::string> cases{{"Tesla K40c", "35"},
                                                 {"k40", "35"},
                                                 {"K80", "37"},
                                                 {"gtx1080ti", "61"},
                                                 {"2x Geforce 880M GTX", "30"},
                                                 {"Quadro K2200", "50"},
                                                 {"Quadro 6000", "20"},
                                                 {"Quadro RTX 6000", "75"},
                                                 {"NVIDIA RTX 6000 Ada Generation", "89"},
                                                 {"Tesla V100-SXM2-16GB", "70"},
                                                 {"NVIDIA A100-PCIE-40GB", "80"},
                                                 {"GeForce 920MX", "50"},
                                                 {"GeForce 920M", "35"},
                                                 {"GeForce GTX TITAN X", "52"},
                                                 {"GeForce GTX TITAN", "35"},
                                                 {"TITAN X (Pascal)", "61"},
                                                 {"TITAN X", "52,61"},
                                                 {"gt730", "21,30,35"},
                                                 {"GTX 860M", "30,50"},
                                                 {"NVIDIA GeForce RTX 5090", "120"},
                                                 {"NVIDIA L4", "89"},
                                                 {"nvidia-tesla-470-driver", ""},
                                                 {"NVIDIA 470 driver", ""},
                                                 {"Windows 10, 730 files", ""}};
  for (const auto& [text, sm] : cases) {
    const auto found = names().find_in(text);
    EXPECT_EQ(found.empty() ? "" : arch_list(found.front().gpu.sm), sm) << text;
  }
}

TEST(GpuNames, EveryCardIsKnownByItsOwnNameAndId) {
  for (const Card& card : load_cards(CatalogFolders({OLDGPU_SOURCE}))) {
    EXPECT_EQ(names().exactly("10de:" + card.pci_id).sm, Archs{card.arch});
    const auto gpu = names().by_name(card.name);
    EXPECT_TRUE(gpu && has(gpu->sm, card.arch)) << card.name;
  }
}

}  // namespace
}  // namespace oldgpu
