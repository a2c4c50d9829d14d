#include "base/lists.hpp"
#include "plan/resolve.hpp"
#include "support.hpp"

namespace oldgpu {
namespace {

/// The error from loading the demo recipe with one piece of text replaced.
std::string error_with(const std::string& from, const std::string& to) {
  const TempDir folder;
  copy_tree(OLDGPU_SOURCE "/recipes/demo", folder / "recipes/demo");
  copy_tree(OLDGPU_SOURCE "/patches/demo", folder / "patches/demo");
  const fs::path file = folder / "recipes/demo/recipe.yaml";
  write_file(file, replace_all(read_file(file), from, to));
  return error_of([&] { Catalog::load(CatalogFolders({OLDGPU_SOURCE, folder.path()})); });
}

TEST(Catalog, ErrorsNameThePlaceAndSuggest) {
  EXPECT_EQ(error_with("summary", "summary"), "no error");
  const std::string error = error_with("summary:", "sumary:");
  EXPECT_THAT(error, HasSubstr("recipes/demo/recipe.yaml:3\nunknown key 'sumary'"));
  EXPECT_THAT(error, HasSubstr("did you mean 'summary'?"));
  EXPECT_THAT(error_with("${arch}", "${arhc}"), HasSubstr("did you mean 'arch'?"));
  EXPECT_THAT(error_with(R"({sm: "<32", cuda: "<11"})", "{origin: [bundeld]}"),
              HasSubstr("did you mean 'bundled'?"));
}

TEST(Catalog, RefusesWhatItCannotTrust) {
  EXPECT_THAT(error_with("name: demo", "name: demo\nname: demo"),
              HasSubstr("'name' appears twice"));
  EXPECT_THAT(error_with("schema: 1", "schema: 2"), HasSubstr("reads schema 1, not 2"));
  EXPECT_THAT(error_with("folder: source", "url: http://example.org/a.tar"),
              HasSubstr("'sha256' is missing"));
  EXPECT_THAT(error_with("folder: source", "folder: ../../.."), HasSubstr("without '..'"));
  EXPECT_THAT(error_with("no-ldg.patch", "gone.patch"), HasSubstr("no such file"));
  EXPECT_THAT(error_with("fatbins: 1", "fatbins: -1"), HasSubstr("a number from 0 up"));
  EXPECT_THAT(error_with("steps:", "steps: ["), HasSubstr("not valid YAML"));
}

TEST(Catalog, LimitsNestingAndAliases) {
  EXPECT_THAT(error_with("schema: 1", "x: " + std::string(100, '[') + std::string(100, ']')),
              HasSubstr("nested deeper"));
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 40; ++i) bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(error_with("schema: 1", bomb), HasSubstr("counting aliases"));
  EXPECT_THAT(error_with("schema: 1", "x: &x [*x]"), HasSubstr("holds itself"));
}

constexpr std::string_view hello = R"(schema: 1
name: hello
summary: Says hello
arch: {each: "${sm}"}
resources: {memory_per_job_gib: 1, disk_gib: 1, cpu_minutes: 1}
artifact: {kind: tarball, fatbins: 1}
)";
constexpr std::string_view one_step = "steps: [{name: make, run: [make]}]\n";
constexpr std::string_view one_origin = "origins: [{name: here, pieces: []}]";

/// A user's catalog, laid over the built-in one.
class UserCatalog : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& text) const {
    fs::create_directories((folder_ / name).parent_path());
    write_file(folder_ / name, text);
  }
  void write_hello(std::string_view rest) const {
    write("recipes/hello/recipe.yaml",
          fmt::format("{}versions: [{{version: '1', {}}}]\n{}", hello, one_origin, rest));
  }
  void write_version(const std::string& recipe, const std::string& version,
                     std::string_view rest = "") const {
    write(fmt::format("recipes/{}/versions/{}.yaml", recipe, version),
          fmt::format("schema: 1\nversion: '{}'\n{}\n{}", version, one_origin, rest));
  }
  Catalog load() const { return Catalog::load(CatalogFolders({OLDGPU_SOURCE, folder_.path()})); }
  Strings versions_of(const std::string& recipe) const {
    return collect(load().recipe(recipe).releases,
                   [](const Release& release) { return release.version.str(); });
  }
  Build plan(const std::string& recipe) const {
    const Request request{.recipes = {Wanted::parse(recipe)}, .targets = parse_archs("35")};
    return resolve(request, load()).plan.value().builds.at(0);
  }

 private:
  TempDir folder_;
};

TEST_F(UserCatalog, AddsAVersionWithItsOwnPatchToABuiltInRecipe) {
  write_version("demo", "9.0", "patches: [{file: mine.patch, because: it is needed}]");
  write("patches/demo/mine.patch", "the patch");
  write_version("pytorch", "9.0");
  EXPECT_THAT(versions_of("demo"), ElementsAre("9.0", "1.0"));
  EXPECT_THAT(versions_of("pytorch"), testing::IsSupersetOf({"9.0", "2.6.0"}));
  EXPECT_EQ(plan("demo@9").patches.at(0).file.name, "patches/demo/mine.patch");
  EXPECT_THAT(plan("demo@1").patches, IsEmpty());
}

TEST_F(UserCatalog, TakesAPatchFromAnotherFolderOfPatches) {
  write_version("demo", "9.0", "patches: [{file: ours.patch, from: common, because: shared}]");
  write("patches/common/ours.patch", "the patch");
  EXPECT_EQ(plan("demo@9").patches.at(0).file.name, "patches/common/ours.patch");
  EXPECT_THAT(error_with("file: no-ldg.patch", "from: ../patches/demo\n    file: no-ldg.patch"),
              HasSubstr("without '..'"));
}

TEST_F(UserCatalog, ARecipeThatListsItsVersionsHidesTheBuiltInFiles) {
  write("recipes/pytorch/recipe.yaml",
        fmt::format("{}{}versions: [{{version: 2.6.0, {}}}]",
                    replace_all(std::string(hello), "name: hello", "name: pytorch"), one_step,
                    one_origin));
  EXPECT_THAT(versions_of("pytorch"), ElementsAre("2.6.0"));
  write_version("pytorch", "9.0");
  EXPECT_THAT(versions_of("pytorch"), ElementsAre("9.0", "2.6.0"));
}

TEST_F(UserCatalog, VersionFilesAreChecked) {
  write_version("demo", "1.0");
  EXPECT_THAT(error_of([&] { load(); }), HasSubstr("version 1.0 appears twice"));
  write("recipes/demo/versions/1.0.yaml", "schema: 1\nversion: '2.0'");
  EXPECT_THAT(error_of([&] { load(); }),
              HasSubstr("1.0.yaml:2\nthe version must be that of its file"));
}

TEST_F(UserCatalog, NamesBuiltInLibrariesAndItsOwn) {
  write("toolchains/libraries/mine.yaml",
        fmt::format("schema: 1\npieces: [{{conda: mine.conda, sha256: '{}'}}]",
                    std::string(64, 'a')));
  write_hello(fmt::format("{}libraries: [{{name: mine}}, {{name: openblas-0.3.28}}]", one_step));
  const auto pieces = plan("hello").libraries.pieces;
  EXPECT_EQ(pieces.at(0).name, "mine.conda");
  EXPECT_THAT(pieces.at(1).name, HasSubstr("libopenblas-0.3.28"));
  write_hello(fmt::format("{}libraries: [{{name: mime}}]", one_step));
  EXPECT_THAT(error_of([&] { load(); }), HasSubstr("did you mean 'mine'?"));
}

TEST_F(UserCatalog, APlaceholderWithNoValueIsRefusedWhenPlanning) {
  for (const std::string name : {"${cudnn}", "${python_version}", "${depends}"}) {
    for (const std::string& use : {"steps: [{name: make, run: [make, '" + name + "']}]",
                                   std::string(one_step) + "env: [{set: {A: '" + name + "'}}]"}) {
      write_hello(use);
      EXPECT_THAT(error_of([&] { plan("hello"); }), HasSubstr(name + " has no value"));
    }
  }
  write_hello("steps: [{name: make, run: [make, '$${cudnn}']}]");
  EXPECT_EQ(error_of([&] { plan("hello"); }), "no error");
}

TEST(Catalog, EveryToolkitAgreesWithTheTableOfDrivers) {
  for (const Toolkit& toolkit : built_in().toolkits) {
    EXPECT_EQ(toolkit.driver, built_in().drivers.oldest_for(toolkit.version))
        << toolkit.version.str();
  }
}

}  // namespace
}  // namespace oldgpu
