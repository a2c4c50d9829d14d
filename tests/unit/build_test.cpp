#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/lists.hpp"
#include "build/batch.hpp"
#include "build/time_left.hpp"
#include "build/torn_files.hpp"

namespace oldgpu {
namespace {

using namespace std::chrono_literals;

TEST(Slurm, ReadsEachKindOfNode) {
  const auto nodes = slurm::parse_nodes(
      "batch* up 24 128000 2-12:30:00 (null)\n"
      "gpu up 16+ 64000+ infinite mps:100,gpu:k80:4(S:0-1)\n"
      "short up 8 1 45:00 gpudirect:1\n"
      "old down 8 1000 1:00:00 gpu:1\n");
  EXPECT_THAT(collect(nodes, &slurm::Nodes::partition),
              testing::ElementsAre("batch", "gpu", "short"));
  EXPECT_THAT(collect(nodes, &slurm::Nodes::is_default), testing::ElementsAre(true, false, false));
  EXPECT_THAT(collect(nodes, &slurm::Nodes::has_gpu), testing::ElementsAre(false, true, false));
  EXPECT_THAT(collect(nodes, &slurm::Nodes::most_minutes),
              testing::ElementsAre(3630, std::nullopt, 45));
}

TEST(Slurm, AsksForWhatTheRecipeNeedsAndANodeHas) {
  Plan plan;
  plan.builds.push_back({.resources = {.memory_per_job_gib = 4, .cpu_minutes = 600}});
  const auto asked = [&](const char* listing, int cores = 0) {
    const Allocation allocation = allocation_for(plan, slurm::parse_nodes(listing), cores);
    return fmt::format("{} {} {}", allocation.cores, allocation.memory_mib, allocation.minutes);
  };
  EXPECT_EQ(asked("a up 64 512000 infinite -"), "16 66560 105");
  EXPECT_EQ(asked("a up 64 512000 infinite -", 40), "40 164864 60");
  EXPECT_EQ(asked("a up 64 16000 4:00:00 -"), "3 13312 240");
  EXPECT_EQ(asked("a up 64 16000 infinite -\na up 8 64000 infinite -"), "8 33792 180");
  EXPECT_EQ(asked("a up 4 1 infinite -"), "4 0 330");
  EXPECT_THROW(asked("a up 4 4000 infinite -"), Error);
}

/// What is said after one count a minute, out of 1000.
std::string time_left_after(std::initializer_list<long> counts, double expected_minutes = 0) {
  TimeLeft left(expected_minutes * 60);
  double seconds = 0;
  for (const long done : counts) {
    left.record(seconds, {done, 1000});
    seconds += 60;
  }
  return left.describe();
}

TEST(TimeLeft, FollowsTheRecentPace) {
  EXPECT_EQ(time_left_after({0, 100, 200}), "about 8 min");
  EXPECT_EQ(time_left_after({0, 500, 510, 520, 530}), "about 47 min");
}

TEST(TimeLeft, SaysNothingWithoutAPace) {
  EXPECT_EQ(time_left_after({}, 300), "");
  EXPECT_EQ(time_left_after({0, 0, 0}, 300), "");
  EXPECT_EQ(time_left_after({0, 500, 1000}, 300), "");
}

TEST(TimeLeft, TakesNoPaceFromTheFirstFewFiles) {
  EXPECT_EQ(time_left_after({0, 1}, 60), "");
  EXPECT_EQ(time_left_after({0, 500, 500, 501}, 60), "");
  EXPECT_EQ(time_left_after({0, 10}, 60), "about 1 h 39 min");

  TimeLeft short_task;
  short_task.record(0, {0, 10});
  short_task.record(60, {1, 10});
  EXPECT_EQ(short_task.describe(), "about 9 min");
}

TEST(TimeLeft, IsARangeOnlyWhileFarAheadOfTheRecipe) {
  EXPECT_EQ(time_left_after({0, 100, 200}, 300), "8 min to 4 h 48 min");
  EXPECT_EQ(time_left_after({0, 100, 200}, 12), "about 8 min");
  EXPECT_EQ(time_left_after({0, 100, 200}, 2), "about 8 min");
}

TEST(TimeLeft, AllowsForSlowFilesAtTheEnd) {
  // PyTorch on two cores, up to its first CUDA file. Those files take about two hours more.
  TimeLeft left(300 * 60);
  for (const auto& [minutes, done] :
       {std::pair{7, 481}, {28, 881}, {68, 1213}, {101, 1556}, {121, 1759}})
    left.record(minutes * 60, {done, 2303});
  EXPECT_EQ(left.describe(), "58 min to 2 h 05 min");
}

TEST(TimeLeft, IsOneFigureAtTheRecipesOwnPace) {
  TimeLeft left(300 * 60);
  left.record(120 * 60, {400, 1000});
  left.record(240 * 60, {800, 1000});
  EXPECT_EQ(left.describe(), "about 1 h 00 min");
}

TEST(TimeLeft, StartsAfreshWhenTheCountDoes) {
  EXPECT_EQ(time_left_after({0, 300, 600, 900, 100, 200}), "about 8 min");
}

TEST(TornFiles, OnlyWhatMayBeHalfWrittenIsBackdated) {
  const TempDir folder;
  const auto started = fs::file_time_type::clock::now() - 1h;
  const auto write = [&](const char* name, const char* text, std::chrono::minutes after) {
    write_file(folder / name, text);
    fs::last_write_time(folder / name, started + after);
  };
  write("source.c", "", -1min);
  write("early.o", "whole", 5min);
  write("opened.o", "", 5min);
  write("last.o", "hal", 30min);
  write("build/logged.o", "whole", 30min);
  write("build/.ninja_log", "# ninja log v6\n1\t2\t3\tlogged.o\tabc\n", 30min);
  backdate_torn_files({folder.path()}, started, CutOff::ByKill);

  auto names = list_files(folder.path());
  std::erase_if(names, [&](const fs::path& name) {
    return fs::last_write_time(folder / name) > started - 24h;
  });
  EXPECT_THAT(names, testing::ElementsAre("build/.ninja_log", "last.o", "opened.o"));
  EXPECT_EQ(read_file(folder / "last.o"), "hal");
}

}  // namespace
}  // namespace oldgpu
