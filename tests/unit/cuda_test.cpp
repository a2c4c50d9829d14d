#include "base/bytes_of.hpp"
#include "cuda/coverage.hpp"
#include "cuda/limits.hpp"
#include "support.hpp"
#include "verify/report.hpp"
#include "verify/stream.hpp"

namespace oldgpu {
namespace {

Image cubin(int sm, Image::Scope scope = Image::Scope::Normal) {
  return {Image::Kind::Cubin, {sm}, scope};
}
Image ptx(int sm, int isa) { return {Image::Kind::Ptx, {sm}, Image::Scope::Normal, isa}; }
Device gpu(int sm, const char* driver = nullptr) {
  return built_in().device({sm}, driver != nullptr ? std::optional(Version(driver)) : std::nullopt);
}

TEST(Coverage, CubinsRunUpwardsWithinAMajorVersion) {
  EXPECT_TRUE(fits(cubin(30), {37}));
  EXPECT_TRUE(fits(cubin(60), {61}));
  EXPECT_FALSE(fits(cubin(37), {35}));
  EXPECT_FALSE(fits(cubin(37), {50}));
}

TEST(Coverage, TegraAndSuffixedTargetsStandApart) {
  EXPECT_FALSE(fits(cubin(50), {53}));
  EXPECT_FALSE(fits(cubin(87), {89}));
  EXPECT_TRUE(fits(ptx(50, 65), {53}));
  EXPECT_FALSE(fits(cubin(100, Image::Scope::Chip), {103}));
  EXPECT_TRUE(fits(cubin(100, Image::Scope::Family), {103}));
  EXPECT_FALSE(fits({Image::Kind::Ptx, {100}, Image::Scope::Family, 88}, {120}));
  EXPECT_FALSE(fits({Image::Kind::Ptx, {90}, Image::Scope::Chip, 80}, {100}));
}

TEST(Coverage, PtxNeedsADriverThatKnowsIt) {
  EXPECT_EQ(coverage({ptx(35, 74)}, gpu(35)), Coverage::Ptx);
  EXPECT_EQ(coverage({ptx(35, 78)}, gpu(35)), Coverage::PtxTooNew);
  EXPECT_EQ(coverage({ptx(35, 78)}, gpu(50, "520.61")), Coverage::Ptx);
  EXPECT_EQ(coverage({ptx(35, 78), cubin(35)}, gpu(37)), Coverage::Native);
}

TEST(Drivers, AreComparedByBranch) {
  EXPECT_EQ(gpu(30, "425.31").newest_toolkit, 101);
  EXPECT_EQ(gpu(35, "450.80.02").newest_toolkit, 119);
  EXPECT_FALSE(gpu(35, "475.14").is_dropped);
  EXPECT_TRUE(gpu(35, "495.44").is_dropped);
  EXPECT_TRUE(gpu(61, "610.43").is_dropped);
}

std::string fatbin_for(std::uint32_t sm, std::uint64_t payload) {
  std::string entry(64 + payload, '\0');
  entry.replace(0, 2, bytes_of<std::uint16_t>(2)).replace(4, 4, bytes_of<std::uint32_t>(64));
  entry.replace(8, 8, bytes_of(payload)).replace(28, 4, bytes_of(sm));
  return bytes_of<std::uint64_t>(0x00100001BA55ED50) + bytes_of<std::uint64_t>(entry.size()) +
         entry;
}

TEST(Fatbins, AreFoundHoweverAStreamIsCut) {
  const std::string data =
      std::string(1001, 'x') + fatbin_for(35, 700) + fatbin_for(50, 8) + "tail";
  for (const std::size_t block : {1U, 7U, 64U, 1005U, 9999U}) {
    std::string_view rest = data;
    const auto next = [&] {
      const auto part = rest.substr(0, block);
      rest.remove_prefix(part.size());
      return part;
    };
    KeptStream stream(next, {});
    const auto found = find_fatbins(stream);
    ASSERT_EQ(found.size(), 2U) << block;
    EXPECT_EQ(found[0].offset, 1001U);
    EXPECT_EQ(found[1].images, std::vector{cubin(50)});
  }
}

// As in cuDNN 9.29, whose code has the signature as an operand.
TEST(Fatbins, ASignatureByChanceHidesNoneAfterIt) {
  std::string data = fatbin_for(35, 700).substr(0, 80);
  data.replace(8, 8, bytes_of<std::uint64_t>(0x02B02484C749))
      .replace(24, 8, bytes_of<std::uint64_t>(0x02B82484));
  data += fatbin_for(50, 8);
  const MemoryBytes bytes(data);
  RangeCursor cursor(bytes, 0, data.size());
  EXPECT_EQ(find_fatbins(cursor).back().images, std::vector{cubin(50)});
}

TEST(Fatbins, OneCutShortIsDamaged) {
  const std::string whole = fatbin_for(35, 100);
  for (std::size_t size = 16; size < whole.size(); ++size) {
    const MemoryBytes bytes(std::string_view(whole).substr(0, size));
    RangeCursor cursor(bytes, 0, size);
    EXPECT_TRUE(find_fatbins(cursor).at(0).damaged) << size;
  }
}

Report judged(const std::vector<ScannedFile>& files, int sm) {
  return judge(files, {gpu(sm)}, built_in().drivers);
}

ScannedFile nvidias(const std::string& name, std::vector<ModuleGroup> modules) {
  return {.path = name, .modules = std::move(modules), .nvidia = NvidiaName::parse(name)};
}

TEST(Report, OwnCodeMustBeCoveredThroughoutAndNvidiasAtAll) {
  const std::vector<ModuleGroup> mixed{{{cubin(35)}, 9}, {{cubin(70)}, 1}};
  EXPECT_FALSE(judged({{.path = "libown.so", .modules = mixed}}, 35).passed());
  EXPECT_FALSE(judged({{.path = "libcublas.so.11", .modules = mixed}}, 35).passed());
  EXPECT_TRUE(judged({nvidias("libcublas.so.11", mixed)}, 35).passed());
  EXPECT_EQ(judged({nvidias("cublas64_11.dll", mixed)}, 50).problems.at(0).code,
            finding::library_dropped_gpu);
}

TEST(Report, StaticNvidiaCodeNeitherPassesNorFailsAFile) {
  const ScannedFile file{.path = "libown.so",
                         .modules = {{{cubin(37)}, 5}, {{cubin(35)}, 50}, {{cubin(80)}, 3}},
                         .holds_nvidia_code = true};
  EXPECT_FALSE(judged({file}, 35).passed());
  EXPECT_TRUE(judged({file}, 37).passed());
}

TEST(Report, FollowsDependencies) {
  const ScannedFile own{
      .path = "libown.so", .modules = {{{cubin(35)}, 5}}, .needed = {"libcudnn.so.9"}};
  const auto library = [](const char* name) { return nvidias(name, {{{cubin(50)}, 5}}); };
  EXPECT_THAT(judged({own}, 35).missing, ElementsAre("libcudnn.so.9"));
  // Such as a bridge of the lowered toolchain, which has NVIDIA's name and none of its code.
  EXPECT_TRUE(judged({own, {.path = "libcudnn.so.9"}}, 35).missing.empty());
  EXPECT_THAT(judged({own, library("libcudnn_ops.so.9")}, 35).problems.at(0).message,
              HasSubstr("which libown.so loads"));
  EXPECT_TRUE(judged({own, library("libcudnn_ops_infer.so.8"), library("libcusparseLt.so.0")}, 35)
                  .passed());
}

// CUDA 13's has one module, for sm_75, and PyTorch works beside it on an H100.
TEST(Report, CufftsFftwWrapperFailsNothing) {
  const ScannedFile own{
      .path = "libown.so", .modules = {{{cubin(90)}, 5}}, .needed = {"libcufft.so.12"}};
  EXPECT_TRUE(judged({own, nvidias("libcufftw.so.12", {{{cubin(75)}, 1}})}, 90).passed());
  EXPECT_FALSE(judged({own, nvidias("libcufft.so.12", {{{cubin(75)}, 1}})}, 90).passed());
}

TEST(Report, EmptyModulesNeitherPassNorFailALibrary) {
  const ModuleGroup empty_35{.images = {cubin(35)}, .count = 1, .is_empty = true};
  const ModuleGroup kernels_50{{cubin(50)}, 1};
  EXPECT_TRUE(judged({nvidias("libnppc.so.11", {empty_35})}, 50).passed());
  EXPECT_FALSE(judged({nvidias("libnppig.so.11", {empty_35, kernels_50})}, 35).passed());
  Report own = judged({{.path = "a.so", .modules = {empty_35, kernels_50}}}, 50);
  require_whole_build(own, 2);
  EXPECT_TRUE(own.passed());
}

TEST(Report, AnExcuseHoldsOnlyWithinASubject) {
  const ScannedFile own{.path = "libown.so", .modules = {{{cubin(35)}, 5}}};
  const ScannedFile by_hand{.path = "libother.so", .elsewhere = {{{cubin(50)}, 5}}};
  EXPECT_TRUE(judged({own, by_hand}, 35).passed());
  EXPECT_FALSE(
      judge_each({{"a", {own}}, {"b", {by_hand}}}, {gpu(35)}, built_in().drivers).passed());
}

TEST(NvidiaNames, AreBorneOutByExportsAndTheLinkedName) {
  const auto cublas = NvidiaName::parse("libcublas-1a2b3c4d.so.11").value_or(NvidiaName());
  Strings exports(30, "cublasSgemm");
  EXPECT_FALSE(cublas.matches_shared(exports, true, 118));
  EXPECT_TRUE(cublas.matches_shared(exports, true, 80));
  exports.emplace_back("libcublas.so.11");
  EXPECT_TRUE(cublas.matches_shared(exports, true, 118));
  EXPECT_FALSE(cublas.matches_shared({"libcublas.so.11", "cublasCreate", "a", "b"}, true, 118));
}

TEST(Limits, AreEachGpusOwn) {
  EXPECT_FALSE(exceeds_limits({.registers = 63, .shared_bytes = 49152, .threads = 1024}, {30}));
  EXPECT_TRUE(exceeds_limits({.registers = 64}, {30}));
  EXPECT_FALSE(exceeds_limits({.registers = 255, .threads = 256}, {35}));
  EXPECT_TRUE(exceeds_limits({.registers = 65, .threads = 1024}, {35}));
  EXPECT_TRUE(exceeds_limits({.registers = 64, .threads = 1024}, {53}));
  EXPECT_TRUE(exceeds_limits({.shared_bytes = 49153}, {37}));
  EXPECT_FALSE(exceeds_limits({.shared_bytes = 49152 + 1024}, {90}));
}

TEST(Report, OurBuildsNeedCubinsAndEnoughOfThem) {
  Report only_ptx = judged({{.path = "a.so", .modules = {{{ptx(35, 70)}, 5}}}}, 35);
  ASSERT_TRUE(only_ptx.passed());
  require_whole_build(only_ptx, 1);
  EXPECT_FALSE(only_ptx.passed());
  Report few = judged({{.path = "a.so", .modules = {{{cubin(35)}, 5}}}}, 35);
  require_whole_build(few, 6);
  EXPECT_THAT(few.problems.at(0).message, HasSubstr("at least 6"));
}

}  // namespace
}  // namespace oldgpu
