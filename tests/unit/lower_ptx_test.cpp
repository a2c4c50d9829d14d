#include "cuda/lower_ptx.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <random>
#include <utility>

#include "base/text.hpp"

namespace oldgpu {
namespace {

using testing::HasSubstr;
using Word = std::uint64_t;

std::string body_for_sm_30(const std::string& body) { return lower_ptx(body, 30, 74).text; }

/// Runs the few instructions that the lowering writes, as the PTX manual defines them. Memory is
/// the one word "[cell]".
struct PtxMachine {
  std::map<std::string, Word> state;
  std::function<void(Word&)> rival = [](Word&) {};  ///< Another thread, just before each swap.

  Word read(const std::string& name) const {
    return std::isdigit(name[0]) != 0 ? std::stoull(name) : state.at(name);
  }

  static Word apply(const std::string& name, Word a, Word b) {
    const auto less = [](Word x, Word y) { return std::int64_t(x) < std::int64_t(y); };
    const std::map<std::string, Word> results{
        {"and.b32", a & b},
        {"and.b64", a & b},
        {"or.b32", a | b},
        {"or.b64", a | b},
        {"xor.b64", a ^ b},
        {"min.u32", std::min(a, b)},
        {"min.u64", std::min(a, b)},
        {"max.u64", std::max(a, b)},
        {"min.s64", std::min(a, b, less)},
        {"max.s64", std::max(a, b, less)},
        {"sub.u32", std::uint32_t(a - b)},
        {"shl.b32", std::uint32_t(a << std::min<Word>(b, 32))},
        {"shr.b32", a >> std::min<Word>(b, 32)},
        {"setp.ne.b64", a != b ? 1 : 0}};
    return results.at(name);
  }

  void run(const std::string& ptx) {
    const Strings lines = split(ptx, ";:{}");
    for (std::size_t at = 0; at < lines.size(); ++at) {
      Strings words = split(lines[at], " ,");
      if (words.size() < 2 || words[0] == ".reg") continue;
      if (words[0][0] == '@') {
        const bool negated = words[0][1] == '!';
        if ((read(words[0].substr(negated ? 2 : 1)) != 0) == negated) continue;
        words.erase(words.begin());
      }
      if (words[0] == "bra") {
        for (at = 0; split(lines.at(at), " ") != Strings{words[1]};) ++at;
      } else if (words[0].find(".cas.") != std::string::npos) {
        Word& cell = state.at(words[2]);
        rival(cell);
        state[words[1]] = std::exchange(cell, cell == read(words[3]) ? read(words[4]) : cell);
      } else {
        state[words[1]] =
            words.size() == 3 ? read(words[2]) : apply(words[0], read(words[2]), read(words[3]));
      }
    }
  }
};

TEST(LowerPtx, FunnelShiftsGiveTheSameWordAtEveryDistance) {
  std::mt19937 random(1);  // NOLINT(cert-*): seeded, to repeat.
  for (const std::string form : {"l.wrap", "l.clamp", "r.wrap", "r.clamp"}) {
    // The result may be any of the operands.
    for (const std::string result : {"d", "a", "b", "c"}) {
      const std::string ptx = body_for_sm_30(fmt::format("shf.{}.b32 {}, a, b, c;", form, result));
      for (Word distance = 0; distance < 80; ++distance) {
        const Word low = random();
        const Word high = random();
        const Word asked = distance < 70 ? distance : random();
        PtxMachine machine{.state = {{"a", low}, {"b", high}, {"c", asked}}};
        machine.run(ptx);
        const Word by = form.ends_with("wrap") ? asked % 32 : std::min<Word>(asked, 32);
        const Word both = high << 32 | low;
        ASSERT_EQ(machine.read(result),
                  std::uint32_t(form[0] == 'l' ? both << by >> 32 : both >> by))
            << ptx << asked;
      }
    }
  }
}

TEST(LowerPtx, AtomicsLoseNoUpdateToAnotherThread) {
  std::mt19937_64 random(2);  // NOLINT(cert-*): seeded, to repeat.
  for (const std::string operation :
       {"min.s64", "max.s64", "min.u64", "max.u64", "and.b64", "or.b64", "xor.b64"}) {
    for (const std::string space : {"", "global.", "shared."}) {
      const std::string ptx =
          body_for_sm_30(fmt::format("atom.{}{} v, [cell], v;", space, operation));
      EXPECT_THAT(ptx, HasSubstr("atom." + space + "cas.b64"));
      for (int rivals = 0; rivals < 8; ++rivals) {
        const Word value = random();
        Word before = random();
        int left = rivals;
        PtxMachine machine{.state = {{"[cell]", before}, {"v", value}}, .rival = [&](Word& cell) {
                             if (left-- > 0) before = cell = random();
                           }};
        machine.run(ptx);
        ASSERT_EQ(machine.read("v"), before) << ptx;
        ASSERT_EQ(machine.read("[cell]"), PtxMachine::apply(operation, before, value)) << ptx;
      }
    }
  }
}

TEST(LowerPtx, GuardsStillHold) {
  for (const Word p : {0U, 1U}) {
    PtxMachine machine{.state = {{"p", p}, {"[cell]", 6}, {"d", 7}, {"e", 7}}};
    machine.run(body_for_sm_30("@p red.global.xor.b64 [cell], 3;"));
    machine.run(body_for_sm_30("@!p atom.or.b64 d, [cell], 8;"));
    machine.run(body_for_sm_30("@p shf.r.wrap.b32 e, 8, 0, 2;"));
    EXPECT_EQ(machine.read("[cell]"), p == 1 ? 5U : 14U);
    EXPECT_EQ(machine.read("d"), p == 1 ? 7U : 6U);
    EXPECT_EQ(machine.read("e"), p == 1 ? 2U : 7U);
  }
}

constexpr const char* ptx_module = R"(// .target sm_90; dp4a
.version 7.8
.target sm_37, debug
.address_size 64
.global .align 1 .b8 text[3] = {1, 2, 3};
.func (.param .b32 result) helper(.param .b32 x)
{
$L__BB0_1:
  .loc 1 2 3, function_name $L__info_string0, inlined_at 1 9 9
  { .reg .pred p; @p ld.global.nc.v2.u32 {%r1, %r2}, [%rd1+8/2]; } /* ld.global.nc; */
  prototype_0 : .callprototype (.param .b32 _) _ (.param .b32 _);
  cvt.rn.f16.f32 %rs1, %f1;
}
.visible .entry kernel(
  .param .u64 p
) .maxntid 128, 1, 1
{
  .pragma "nounroll; shf";
  again: shf.l.wrap.b32 %r1,
    %r2, %r3, 5;
  atom.global.add.u64 %rd1, [%rd2], 1;
}
.file 1 "/a//b.cu"
.section .debug_str { $L__info_string0:
.b8 95,0 }
)";

TEST(LowerPtx, ChangesOnlyWhatTheGpuLacksAndKeepsLineNumbers) {
  const Strings before = split(ptx_module, "\n");
  const auto changes = [&](int arch, int isa) {
    const Strings after = split(lower_ptx(ptx_module, arch, isa).text, "\n");
    Strings changed;
    std::ranges::copy_if(after, std::back_inserter(changed), [&](const std::string& line) {
      return std::ranges::find(before, line) == before.end();
    });
    return changed;
  };
  EXPECT_EQ(changes(37, 78), Strings{});
  EXPECT_EQ(changes(35, 80), Strings{".target sm_35, debug"});
  EXPECT_EQ(changes(37, 64), (Strings{".version 6.4", "  .loc 1 2 3"}));
  EXPECT_THAT(
      changes(30, 74),
      testing::ElementsAre(
          ".version 7.4", ".target sm_30, debug",
          "  { .reg .pred p; @p ld.global.v2.u32 {%r1, %r2}, [%rd1+8/2]; } /* ld.global.nc; */",
          testing::StartsWith("  again: { .reg")));
  const std::string lowered = lower_ptx(ptx_module, 30, 64).text;
  EXPECT_EQ(ptx_place(lowered, 21)->instruction, "atom.global.add.u64 %rd1, [%rd2], 1");
  EXPECT_EQ(lower_ptx(lowered, 30, 64).text, lowered);
}

TEST(LowerPtx, NamesTheFunctionAndInstructionOfALine) {
  EXPECT_EQ(ptx_place(ptx_module, 12)->function, "helper");
  EXPECT_EQ(ptx_place(ptx_module, 20)->function, "kernel");
  EXPECT_EQ(ptx_place(ptx_module, 20)->instruction, "shf.l.wrap.b32 %r1, %r2, %r3, 5");
  EXPECT_FALSE(ptx_place(ptx_module, 3));
  EXPECT_FALSE(ptx_place(ptx_module, 999));
}

TEST(LowerPtx, RefusesWhatLaterGpusAdded) {
  for (const std::string instruction :
       {"dp4a.s32.s32 d, a, b, c", "add.f16 d, a, b", "fma.rn.f16x2 d, a, b, c",
        "@p atom.add.f64 d, [a], b", "atom.sys.min.s64 d, [a], b", "ld.acquire.gpu.u32 d, [a]",
        "ld.global.L2::128B.u32 d, [a]", "cvt.rn.bf16.f32 d, a", "nanosleep.u32 5"}) {
    const LoweredPtx lowered =
        lower_ptx(".entry a() { ret; }\n.entry b() {\n" + instruction + "; }", 30, 74);
    ASSERT_TRUE(lowered.obstacle) << instruction;
    EXPECT_EQ(lowered.obstacle->function, "b");
    EXPECT_EQ(lowered.obstacle->instruction, instruction);
    EXPECT_EQ(lowered.text, "");
  }
}

TEST(LowerPtx, DamagedTextIsLoweredWithItsLinesOrRefused) {
  std::mt19937 random(3);  // NOLINT(cert-*): seeded, to repeat.
  const std::string_view marks = ";:{}@.,/*\"\n(";
  for (int round = 0; round < 1000; ++round) {
    std::string ptx = ptx_module;
    ptx[random() % ptx.size()] = marks[random() % marks.size()];
    ptx.resize(random() % ptx.size());
    const LoweredPtx lowered = lower_ptx(ptx, 30, 64);
    if (lowered.obstacle) continue;
    ASSERT_EQ(std::ranges::count(lowered.text, '\n'), std::ranges::count(ptx, '\n')) << ptx;
  }
}

}  // namespace
}  // namespace oldgpu
