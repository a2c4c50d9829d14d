#include "base/redact.hpp"
#include "build/log_watcher.hpp"
#include "host/machine.hpp"
#include "net/patch.hpp"
#include "package/outbox.hpp"
#include "support.hpp"
#include "sys/hash.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

TEST(Process, PassesArgumentsAsTheyAre) {
  EXPECT_EQ(run_or_throw({.argv = {"printf", "%s|", "a b", "$HOME;'"}}, Fault::Environment, ""),
            "a b|$HOME;'|\n");
  EXPECT_EQ(run({.argv = {"sh", "-c", "exit 7"}}, {}).code, 7);
  EXPECT_THAT(error_of([] { run({.argv = {"no-such-program"}}, {}); }),
              HasSubstr("cannot run no-such-program"));
}

TEST(Process, EndsAtItsTimeLimitAndWithItsChild) {
  EXPECT_TRUE(run({.argv = {"sleep", "600"}, .time_limit = std::chrono::seconds(1)}, {}).timed_out);
  EXPECT_TRUE(
      run({.argv = {"sh", "-c", "sleep 600 &"}, .time_limit = std::chrono::seconds(60)}, {}).ok());
}

std::string patch_for(const std::string& file) {
  return fmt::format(
      "diff --git a/{0} b/{0}\n--- a/{0}\n+++ b/{0}\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n", file);
}

TEST(Patch, AppliesWhollyOrNamesTheFileAndHunk) {
  const TempDir folder;
  write_file(folder / "tree/a", "one\ntwo\n");
  write_file(folder / "tree/b", "one\nother\n");
  const std::string error =
      error_of([&] { apply_patch(patch_for("a") + patch_for("b"), "x.patch", folder / "tree"); });
  EXPECT_THAT(error, HasSubstr("x.patch does not apply to b\nhunk @@ -1,2 +1,2 @@"));
  EXPECT_EQ(read_file(folder / "tree/a"), "one\ntwo\n");
  apply_patch(patch_for("a"), "x.patch", folder / "tree");
  EXPECT_EQ(read_file(folder / "tree/a"), "one\n2\n");
  EXPECT_THAT(list_files(folder.path()), ElementsAre("tree/a", "tree/b"));
}

TEST(Patch, StaysInsideTheTree) {
  const TempDir folder;
  write_file(folder / "outside/a", "one\ntwo\n");
  fs::create_directory(folder / "tree");
  fs::create_symlink("../outside", folder / "tree/link");
  for (const char* path : {"../outside/a", "link/a"}) {
    EXPECT_THAT(error_of([&] { apply_patch(patch_for(path), "x.patch", folder / "tree"); }),
                HasSubstr("outside the source tree"));
  }
}

TEST(Hash, MatchesKnownDigests) {
  EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(hex_to_base64url(sha256("")), "47DEQpj8HBSa-_TImW-5JCeuQeRkm5NMpJWZG3hSuFU");
}

TEST(Redact, HidesPasswordsAndTokens) {
  EXPECT_EQ(redact("via http://me:p@ss@proxy:3128/ and https://h/t/tk-12345678/c?token=abc&x=1"),
            "via http://***@proxy:3128/ and https://h/t/***/c?***");
}

TEST(LogWatcher, KeepsProgressAndTheFirstRealError) {
  LogWatcher watcher;
  for (const char* line : {"[3/40] Building error.cpp.o", "-- Performing Test HAS_WERROR - Failed",
                           "a.cpp:1:2: warning: error: in a string",
                           "\x1b[1mk.cu(7): error: identifier \"__ldg\" is undefined\x1b[0m",
                           "b.cpp:3:1: error: later"}) {
    watcher.read(line);
  }
  EXPECT_EQ(watcher.count().value().total, 40);
  EXPECT_EQ(watcher.excerpt().at(0), "k.cu(7): error: identifier \"__ldg\" is undefined");
  EXPECT_FALSE(watcher.ran_out_of_memory());
}

TEST(LogWatcher, ReadsWhatPipIndents) {
  LogWatcher watcher;
  for (const char* line : {"  [62/319] Building", "  k.cu(7): error: no", "error: pip failed"})
    watcher.read(line);
  EXPECT_EQ(watcher.count().value().total, 319);
  EXPECT_EQ(watcher.excerpt().at(0), "  k.cu(7): error: no");
}

TEST(LogWatcher, ShowsTheErrorOfASetupScriptWithoutPipsEpilogue) {
  for (const char* cause : {"  __main__.SetupError: no CUDA", "  error: unknown file type"}) {
    LogWatcher watcher;
    for (const char* line : {"  running build", cause, "  error: subprocess-exited-with-error",
                             "  note: This error originates from a subprocess"})
      watcher.read(line);
    EXPECT_EQ(watcher.excerpt(), Strings{cause});
  }
}

TEST(Capacity, JobsFollowMemoryAsWellAsCores) {
  EXPECT_EQ((Capacity{32, std::uint64_t{17} << 30}.jobs(4)), 4);
  EXPECT_EQ((Capacity{2, std::uint64_t{64} << 30}.jobs(4)), 2);
  EXPECT_EQ((Capacity{8, std::uint64_t{1} << 30}.jobs(4)), 1);
}

TEST(Outbox, ReplacesOnlyItsOwnFiles) {
  const TempDir folder;
  const Outbox outbox(folder.path());
  outbox.write("ours", "1");
  EXPECT_EQ(read_file(outbox.write("ours", "2")), "2");
  for (const char* name : {"ours", "theirs"}) {
    write_file(folder / name, "edited");
    EXPECT_THAT(error_of([&] { outbox.write(name, "3"); }), HasSubstr("is in the way"));
    EXPECT_EQ(read_file(folder / name), "edited");
  }
}

}  // namespace
}  // namespace oldgpu
