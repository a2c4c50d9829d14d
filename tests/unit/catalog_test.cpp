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
  EXPECT_THAT(error_with("{sm: \"<32\"}", "{origin: [bundeld]}"),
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
  EXPECT_THAT(error_with("fatbins: 1", "fatbins: 0"), HasSubstr("at least one fatbin"));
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

TEST(Catalog, EveryToolkitAgreesWithTheTableOfDrivers) {
  for (const Toolkit& toolkit : built_in().toolkits) {
    EXPECT_EQ(toolkit.driver, built_in().drivers.oldest_for(toolkit.version))
        << toolkit.version.str();
  }
}

}  // namespace
}  // namespace oldgpu
