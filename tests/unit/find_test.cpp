#include "find/lookup.hpp"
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

}  // namespace
}  // namespace oldgpu
