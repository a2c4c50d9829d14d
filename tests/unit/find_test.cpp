#include <set>

#include "catalog/yaml.hpp"
#include "find/bisect.hpp"
#include "find/lookup.hpp"
#include "find/requirement.hpp"
#include "support.hpp"

namespace oldgpu {
namespace {

const CatalogFolders& shipped_folders() {
  static const CatalogFolders folders({OLDGPU_SOURCE});
  return folders;
}

ReleaseTable shipped_table(const std::string& package) {
  return load_release_table(shipped_folders(), package).value_or(ReleaseTable());
}

ReleaseAnswer look_up(const std::string& package, const ReleaseQuery& query) {
  return find_release(shipped_table(package), query, built_in(), shipped_folders());
}

ReleaseOffer offer_of(const std::string& package, const ReleaseQuery& query) {
  return look_up(package, query).offer.value_or(ReleaseOffer());
}

TEST(Find, StopsBeforeTheCudnnThatDroppedKepler) {
  const ReleaseAnswer answer = look_up("PyTorch", {.gpus = {{37}}});
  EXPECT_EQ(answer.offer.value_or(ReleaseOffer()).release.label(), "2.3.1+cu118");
  ASSERT_FALSE(answer.newer.empty());
  EXPECT_EQ(answer.newer.back().version, "2.4.0");
  EXPECT_EQ(answer.newer.back().reason, "cu118: its cuDNN 9.1 has dropped sm_37");
}

TEST(Find, GoesWithoutCudnnOnlyAsALastResort) {
  EXPECT_THAT(offer_of("torch", {.gpus = {{37}}}).warning, IsEmpty());
  const ReleaseOffer offer = offer_of("torch", {.gpus = {{37}}, .python = Version("3.13")});
  EXPECT_EQ(offer.release.label(), "2.7.1+cu118");
  EXPECT_THAT(offer.warning, HasSubstr("cudnn.enabled = False"));
  EXPECT_FALSE(look_up("torch", {.gpus = {{30}}}).offer);
}

TEST(Find, RespectsPinDriverGlibcAndEveryGpu) {
  const auto label = [](const ReleaseQuery& query) {
    return offer_of("torch", query).release.label();
  };
  EXPECT_EQ(label({.gpus = {{61}}}), "2.14.1+cu126");
  EXPECT_EQ(label({.gpus = {{61}}, .versions = Range(">=2.8 <2.9")}), "2.8.0+cu126");
  EXPECT_EQ(label({.gpus = {{61}}, .driver = Version("470.57")}), "2.7.1+cu118");
  EXPECT_EQ(label({.gpus = {{61}}, .driver = Version("470"), .glibc = Version("2.17")}),
            "2.6.0+cu118");
  EXPECT_EQ(label({.gpus = {{50}, {120}}}), "");
  EXPECT_EQ(label({.gpus = {{50}, {120}}, .system = System::Windows}), "2.7.1+cu128");
}

TEST(Find, KnowsAnInstalledBuild) {
  const ReleaseTable table = shipped_table("torch");
  const ReadyMade* build = table.installed(Version("2.7.1"), Version("11.8"), System::Linux);
  ASSERT_NE(build, nullptr);
  EXPECT_EQ(build->cudnn, Version("9.1"));
  EXPECT_EQ(table.installed(Version("2.8.0"), Version("11.8"), System::Linux), nullptr);
}

TEST(Find, OffersNoX86WheelToAJetson) { EXPECT_FALSE(look_up("cupy", {.gpus = {{53}}}).offer); }

TEST(Find, PtxNeedsTheDriverOfItsOwnRelease) {
  const ReleaseQuery query{.gpus = {{60}}, .driver = Version("525.60"), .cuda = Range("12.0")};
  EXPECT_EQ(offer_of("kaldi", query).driver, Version("525.60.13"));
  const ReleaseQuery hopper{.gpus = {{90}}, .driver = Version("525.60"), .versions = Range("4")};
  EXPECT_THAT(look_up("ctranslate2", hopper).newer.at(0).reason,
              HasSubstr("PTX needs driver 570.26 or newer, not 525.60"));
}

/// Whatever the tables come to hold, no offer may contradict what is known of the hardware.
TEST(Find, EveryOfferSuitsItsGpu) {
  int offers = 0;
  for (const Yaml& file : shipped_folders().load_all("toolchains/knowledge/releases")) {
    const std::string package = file.file().stem().string();
    if (package == "_windows_drivers") continue;
    if (package == "_aliases") {
      for (const auto& [alias, name] : file.entries("aliases"))
        EXPECT_EQ(shipped_table(alias).package, name.text());
      continue;
    }
    const ReleaseTable table = shipped_table(package);
    EXPECT_FALSE(table.checked.empty()) << package << " was never measured";
    for (const int number : {21, 30, 35, 37, 50, 52, 60, 61, 70, 75}) {
      for (const System system : {System::Linux, System::Windows}) {
        SCOPED_TRACE(fmt::format("{} on sm_{}", package, number));
        const Arch gpu{number};
        const auto offer =
            find_release(table, {.gpus = {gpu}, .system = system}, built_in(), shipped_folders())
                .offer;
        if (!offer) continue;
        ++offers;
        const Generation& generation = built_in().generation(gpu);
        EXPECT_EQ(offer->release.system, system);
        EXPECT_LE(offer->release.cuda, generation.last_cuda.value_or(Version("99")));
        EXPECT_LE(offer->driver, generation.last_driver.value_or(Version("999")));
        EXPECT_TRUE(!offer->cudnn || !offer->warning.empty() ||
                    built_in().cudnn_runs(*offer->cudnn, gpu));
      }
    }
  }
  EXPECT_GT(offers, 100);
}

TEST(Find, ReadsPinsAsPipDoes) {
  const auto allows = [](const std::string& text, const char* version) {
    return parse_requirement(text)
        .value_or(PipRequirement{.versions = Range("0")})
        .versions.contains(Version(version));
  };
  EXPECT_TRUE(allows("Some_Name[extra] (>=2.8.0, <2.9)", "2.8.1"));
  EXPECT_FALSE(allows("name>=2.8.0,<2.9", "2.9.0"));
  EXPECT_TRUE(allows("name~=9.1", "9.10.2"));
  EXPECT_FALSE(allows("name~=9.1", "10.0"));
  EXPECT_FALSE(allows("name~=9.1.2", "9.2"));
  EXPECT_TRUE(allows("name>2.8", "2.8.1"));
  EXPECT_FALSE(allows("name<=2.8", "2.8.1"));
  EXPECT_TRUE(allows("name==2.7.1+cu118", "2.7.1"));
  EXPECT_FALSE(parse_requirement("name==99999999999999999999"));
}

/// Newest first: some that dropped the GPU, some that run, and some from before it or before CUDA.
TEST(Find, BisectsEveryHistoryInFewSteps) {
  constexpr std::size_t count = 40;
  for (std::size_t dropped = 0; dropped <= count; ++dropped) {
    for (std::size_t end = dropped; end <= count; ++end) {
      for (const Probe early : {Probe::TooEarly, Probe::NoCode}) {
        std::set<std::size_t> asked;
        const auto found = first_that_runs(count, [&](std::size_t at) {
          EXPECT_TRUE(asked.insert(at).second);
          if (at < dropped) return Probe::Dropped;
          return at < end ? Probe::Runs : early;
        });
        EXPECT_EQ(found, dropped < end ? std::optional(dropped) : std::nullopt);
        EXPECT_LE(asked.size(), 11U);
      }
    }
  }
}

}  // namespace
}  // namespace oldgpu
