#include <random>

#include "base/lists.hpp"
#include "base/redact.hpp"
#include "pipeline/cluster.hpp"
#include "pipeline/delivery.hpp"
#include "pipeline/origins.hpp"
#include "pipeline/packaging.hpp"
#include "plan/foreign.hpp"
#include "plan/implied.hpp"
#include "plan/lock.hpp"
#include "store/folder_listing.hpp"
#include "support.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

Order order_for(const Strings& recipes, const std::string& sm) {
  static const Context context({OLDGPU_SOURCE});
  return {&context,
          {.recipes = collect(recipes, Wanted::parse),
           .targets = parse_archs(sm),
           .toolkit_origin = "debian"}};
}

/// The plan of two wheels, as it is once its tools and folders are pinned.
Plan pinned_stack() {
  Plan plan = resolve(order_for({"torchvision@0.21.0"}, "35")).plan.value();
  for (Build& build : plan.builds)
    build.tools = {
        .pieces = {
            {.kind = Piece::Kind::Conda, .name = "linux-64/a-1-0.conda", .pin = sha256("a")}}};
  return plan;
}

std::string result_key(const Plan& plan) {
  return encode(compile_key(plan, plan.builds.front())) + packaging_key(plan, plan.builds.front());
}

using Change = std::function<void(Plan&, Build&)>;

const std::map<std::string, Change>& changes_of_code() {
  static const CatalogFile other{"other.sh", "other", sha256("other")};
  static const std::map<std::string, Change> changes{
      {"source", [](Plan&, Build& b) { b.source.tree.pieces[0].pin = other.sha256; }},
      {"take", [](Plan&, Build& b) { b.source.tree.pieces[0].take[0].second = "x"; }},
      {"skip", [](Plan&, Build& b) { b.source.tree.pieces[0].skip = {"x"}; }},
      {"link", [](Plan&, Build& b) { b.source.tree.links["x"] = "y"; }},
      {"finish", [](Plan&, Build& b) { b.source.tree.finish = other; }},
      {"patch", [](Plan&, Build& b) { b.patches[0].file = other; }},
      {"order of patches", [](Plan&, Build& b) { std::swap(b.patches[0], b.patches[1]); }},
      {"library", [](Plan&, Build& b) { b.libraries.pieces[0].pin = other.sha256; }},
      {"tool from an address", [](Plan&, Build& b) { b.tools.pieces[0].kind = Piece::Kind::Url; }},
      {"variable", [](Plan&, Build& b) { b.env["LD_PRELOAD"] = "x"; }},
      {"step", [](Plan&, Build& b) { b.steps[0].run.emplace_back("x"); }},
      {"folder of a step", [](Plan&, Build& b) { b.steps[0].directory = "x"; }},
      {"script", [](Plan&, Build& b) { b.step_scripts["x"] = other; }},
      {"toolkit", [](Plan& p, Build&) { p.toolchain.toolkit.tree.pieces[0].pin = other.sha256; }},
      {"compiler", [](Plan& p, Build&) { p.toolchain.compiler.finish = other; }},
      {"cudnn",
       [](Plan& p, Build&) { p.toolchain.cudnn_origin.tree.pieces[0].pin = other.sha256; }},
      {"addition", [](Plan& p, Build&) { p.toolchain.additions.push_back(p.probe()); }},
      {"wheel", [](Plan& p, Build&) { p.toolchain.wheels[0].requirement = "x==1"; }}};
  return changes;
}

Plan changed(const Change& change) {
  static const Plan original = pinned_stack();
  Plan plan = original;
  change(plan, plan.builds.front());
  return plan;
}

TEST(Keys, DifferForEachInputThatCanChangeTheBytes) {
  std::map<std::string, Change> changes = changes_of_code();
  changes["none"] = [](Plan&, Build&) {};
  changes["tool"] = [](Plan&, Build& b) { b.tools.pieces[0].pin = sha256("b"); };
  changes["helper"] = [](Plan& p, Build&) { p.common.helpers.pieces[0].pin = sha256("b"); };
  changes["shim"] = [](Plan& p, Build&) { p.common.programs.shims["nvcc"].sha256 = sha256("b"); };
  changes["kind"] = [](Plan&, Build& b) { b.artifact.kind = Artifact::Kind::Tarball; };
  changes["local version"] = [](Plan&, Build& b) { b.local_version += ".x"; };
  changes["opens"] = [](Plan& p, Build&) { p.toolchain.opens["a"] = {"b"}; };
  changes["folder of a wheel"] = [](Plan& p, Build&) { p.toolchain.wheels[0].folder = "x"; };
  std::map<std::string, std::string> seen;
  for (const auto& [name, change] : changes) {
    const auto [first, is_new] = seen.emplace(result_key(changed(change)), name);
    EXPECT_TRUE(is_new) << name << " has the key of " << first->second;
  }
}

TEST(Keys, HoldNoEvidenceWordingOrMirror) {
  const Plan plan = changed([](Plan& p, Build& b) {
    b.evidence = Level::Ran;
    b.limits = p.reasons = {"x"};
    b.patches[0].because = b.steps[0].name = b.source.tree.pieces[0].mirror = "x";
    b.resources.cpu_minutes = 1;
    b.checks.clear();
  });
  EXPECT_EQ(result_key(plan), result_key(pinned_stack()));
}

TEST(Lock, GivesBackThePlanThatWroteItAndTellsWhatIsForeign) {
  const Plan ours = pinned_stack();
  const auto read_back = [](const Plan& plan) {
    const auto nothing = [](const std::string&, const std::string&) {
      return std::optional<std::string>();
    };
    const LockedPlan locked =
        read_lock(parse_lock(dump(lock_json(plan))), built_in(), nullptr, nothing);
    EXPECT_THAT(locked.missing, IsEmpty());
    EXPECT_EQ(lock_json(locked.plan), lock_json(plan));
    EXPECT_EQ(result_key(locked.plan), result_key(plan));
    return locked.plan;
  };
  EXPECT_THAT(foreign_parts(read_back(ours), &ours), IsEmpty());
  for (const auto& [name, change] : changes_of_code())
    EXPECT_THAT(foreign_parts(read_back(changed(change)), &ours), Not(IsEmpty())) << name;
  const Plan with_check = changed([](Plan&, Build& b) { b.checks[0].run = {"x"}; });
  EXPECT_THAT(foreign_parts(read_back(with_check), &ours), Not(IsEmpty()));
}

TEST(Origins, AreTriedInTurnWithTheSameVersions) {
  Order order = order_for({"torchvision@0.21.0"}, "35");
  order.request.toolkit_origin.clear();
  const Plan first = resolve(order).plan.value();
  std::vector<Plan> tried;
  const std::string error = error_of([&] {
    with_working_origins(order, first, [&](const Plan& plan) {
      tried.push_back(plan);
      throw OriginFailure(Error(Fault::Download, "gone"), Supply::source_of("pytorch"));
    });
  });
  EXPECT_THAT(error, HasSubstr("gone"));
  Strings origins{first.builds[0].source.name};
  append(origins, first.builds[0].other_origins);
  EXPECT_GT(origins.size(), 1U);
  EXPECT_EQ(collect(tried, [](const Plan& plan) { return plan.builds[0].source.name; }), origins);
  for (const Plan& plan : tried) {
    EXPECT_EQ(plan.builds[0].version, first.builds[0].version);
    EXPECT_EQ(plan.toolchain.toolkit.name, first.toolchain.toolkit.name);
  }
}

TEST(MatchingGpus, AreOnlyThoseThatWereBuiltFor) {
  Graphics graphics{
      .usable = {
          {"new", {Arch{86}}}, {"old", {Arch{35}}}, {"other", {Arch{37}}}, {"old", {Arch{35}}}}};
  EXPECT_EQ(matching_gpus(graphics, parse_archs("35")).value().devices, "1,3");
  EXPECT_EQ(matching_gpus(graphics, parse_archs("35,37")).value().sm, parse_archs("35"));
  EXPECT_FALSE(matching_gpus(graphics, parse_archs("61")));
  graphics.visible = "4,GPU-8f,0,2";
  EXPECT_EQ(matching_gpus(graphics, parse_archs("35")).value().devices, "GPU-8f,2");
}

TEST(Names, DifferWithOptionsAndWithWhatElseIsBuilt) {
  const auto stem = [](const Order& order) { return plan_stem(resolve(order).plan.value()); };
  Order order = order_for({"torchvision@0.21.0"}, "35");
  EXPECT_EQ(stem(order), "torchvision-0.21.0+cu118.sm35-py3.10");
  order.request.options["cudnn"] = "off";
  EXPECT_EQ(stem(order), "torchvision-0.21.0+cu118.sm35.cudnn.off-py3.10");
  EXPECT_EQ(stem(order_for({"faiss@1.7.3", "demo"}, "35")), "faiss-1.7.3-demo-1.0+cu118.sm35");
  const std::vector<Option> alike{{"level", {"x", "-O2", "o2"}}};
  EXPECT_NE(with_option_tags("", alike, {{"level", "-O2"}}),
            with_option_tags("", alike, {{"level", "o2"}}));
}

TEST(Cluster, GivesEachTargetAndPythonAFolder) {
  const auto folders = [](const ClusterSettings& cluster, const std::vector<Version>& pythons) {
    return collect(split_order(order_for({"demo"}, "35,37"), pythons, cluster),
                   [](const Order& order) { return order.settings.out.string(); });
  };
  EXPECT_THAT(folders({}, {Version("3.9")}), ElementsAre("out/sm35-py3.9", "out/sm37-py3.9"));
  EXPECT_THAT(folders({.together = true}, {}), ElementsAre("out"));
}

TEST(ImpliedTools, AreThoseThatStepsNameAndTheRecipeLacks) {
  const auto tools = [](const Strings& run, const Strings& own = {}) {
    Build build{.tools = {.solve = own}, .steps = {{.run = run}}};
    add_implied_tools(build, built_in().common.programs);
    return build.tools.solve;
  };
  EXPECT_THAT(tools({"sh", "-c", "cd a && make -j2 # with cmake"}), ElementsAre("make=4.4"));
  EXPECT_THAT(tools({"/usr/bin/python3", "x"}, {"python=3.12"}), ElementsAre("python=3.12"));
  EXPECT_THAT(tools({"cmake"}, {"ninja>=1"}), ElementsAre("ninja>=1", "cmake=3.26"));
  EXPECT_THAT(tools({"cp", "--cmake", "make.log", "cmake/x", "a=python"}), IsEmpty());
}

TEST(FolderListing, HashesWhatItCopies) {
  const TempDir root;
  write_file(root / "in/a b/file", "x", true);
  write_file(root / "in/a.b", "y");
  write_file(root / "outside/header", "z");
  fs::create_directories(root / "in/empty");
  fs::create_symlink("a.b", root / "in/near");
  fs::create_symlink(root / "in/a.b", root / "in/absolute");
  fs::create_symlink("../outside", root / "in/far");
  const FolderListing listing = FolderListing::of(root / "in", {});
  listing.copy_to(root / "copy");
  EXPECT_EQ(listing.sha256(), sha256_of_tree(root / "copy"));
  EXPECT_EQ(listing.sha256(), FolderListing::of(root / "copy", {}).sha256());
  EXPECT_EQ(fs::read_symlink(root / "copy/absolute"), "a.b");
  EXPECT_FALSE(fs::is_symlink(root / "copy/far"));
  EXPECT_EQ(read_file(root / "copy/far/header"), "z");
  EXPECT_THAT(error_of([&] { FolderListing::of(root / "in", {.linked_bytes_limit = 0}); }),
              HasSubstr("far/header"));
}

TEST(Redact, LeavesNoPasswordOrQueryWhateverTheyHold) {
  std::mt19937 chance(18);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  const std::string marks = "/@#?:;&='%+!1 ";
  const auto mark = [&](std::size_t count) { return marks[chance() % count]; };
  for (int round = 0; round < 2000; ++round) {
    const std::string password = fmt::format("{}SECRET{}SECRET", mark(marks.size() - 1),
                                             mark(round % 2 == 0 ? marks.size() - 1 : 12));
    const std::string query =
        fmt::format("x={}SECRET{}SECRET", mark(marks.size() - 1), mark(marks.size() - 1));
    for (const std::string& url :
         {fmt::format("https://me:{}@host.invalid/a", password),
          "http://host.invalid:81/a?" + query, "http://host.invalid/a?" + query,
          fmt::format("https://me:{}@host.invalid/a?{}", password, query)}) {
      ASSERT_THAT(redact("cannot fetch " + url + ": gone"), Not(HasSubstr("SECRET"))) << url;
    }
  }
  EXPECT_EQ(redact("see https://me:a b@host.invalid/x, or"), "see https://***@host.invalid/x, or");
  EXPECT_EQ(redact("proxy=me:pass@10.0.0.1:3128 x"), "proxy=***@10.0.0.1:3128 x");
  EXPECT_EQ(redact("https://host.invalid/x?a=1 b&sig=SECRET: gone"),
            "https://host.invalid/x?***: gone");
  for (const char* plain : {"at https://host.invalid/a@1.0/b.tar.gz#part: gone",
                            "http://[::1]:80/a and me@host.invalid", "file:///a@b"})
    EXPECT_EQ(redact(plain), plain);
}

}  // namespace
}  // namespace oldgpu
