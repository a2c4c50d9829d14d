#include "base/placeholders.hpp"
#include "base/regex.hpp"
#include "support.hpp"

namespace oldgpu {
namespace {

using namespace std::string_view_literals;

TEST(Version, ComparesNumbersAndKeepsSpelling) {
  EXPECT_GT(Version("3.10"), Version("3.9"));
  EXPECT_NE(Version("3.10"), Version("3.1"));
  EXPECT_EQ(Version("11.8"), Version("11.8.0"));
  EXPECT_LT(Version("11.8"), Version("11.8.1"));
  EXPECT_EQ(Version("470.256.02").str(), "470.256.02");
}

TEST(Version, RefusesAnythingButDottedNumbers) {
  for (const char* text : {"", ".", "1.", ".1", "1..2", "v1", "-1", "1.-2", "1 ", "99999999999"}) {
    EXPECT_FALSE(Version::try_parse(text)) << text;
  }
}

TEST(Range, BoundsCoverTheirPatchReleases) {
  EXPECT_TRUE(Range(">=11.0 <=11.8").contains(Version("11.8.89")));
  EXPECT_FALSE(Range("<12").contains(Version("12.0")));
  EXPECT_FALSE(Range(">11").contains(Version("11.8")));
  EXPECT_TRUE(Range("2.6").contains(Version("2.6.0")));
  EXPECT_FALSE(Range("3.1").contains(Version("3.10")));
  EXPECT_EQ(Range(">=3.9 <=3.13").describe(), "3.9 to 3.13");
  EXPECT_THAT(error_of([] { Range("=>1"); }), HasSubstr("not a version range"));
}

TEST(Arch, ReadsEverySpelling) {
  EXPECT_EQ(arch_list(parse_archs("sm_37; 3.5,compute_35 35 12.0 120")), "35,37,120");
  for (const char* text : {"3", "3.55", "sm", "0.5", "35x", ","})
    EXPECT_THROW(parse_archs(text), Error) << text;
}

TEST(Text, DecodesWhatEditorsSave) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFx\r\ny"), "x\ny");
  EXPECT_EQ(decode_text("\xFF\xFEx\0\r\0\n\0\xE9\0"sv), "x\né");
  EXPECT_EQ(decode_text("\xFE\xFF\0x\xD8\x3D\xDE\x00"sv), "x\U0001F600");
  EXPECT_THAT(error_of([] { decode_text("o\0k\0"sv); }), HasSubstr("no byte-order mark"));
}

TEST(Text, QuotesForAShell) {
  EXPECT_EQ(shell_line({"a/b", "it's $x", ""}), R"(a/b 'it'\''s $x' '')");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  EXPECT_EQ(suggest("stpes", {"steps", "env"}), "did you mean 'steps'?");
  EXPECT_EQ(suggest("zzzzzz", {"steps", "env"}), "choose from: steps, env");
}

TEST(Placeholders, BindInTwoStagesAndKeepEscapes) {
  const std::string half = bind_some("${a} ${b} $${a} $x", {{"a", "1"}});
  EXPECT_EQ(half, "1 ${b} $${a} $x");
  EXPECT_EQ(bind_all(half, {{"b", "${a}"}}), "1 ${a} ${a} $x");
  EXPECT_THAT(error_of([] { bind_all("${b}", {}); }), HasSubstr("${b} has no value"));
  EXPECT_THAT(error_of([] { placeholders_in("${b"); }), HasSubstr("not closed"));
}

TEST(Regex, SurvivesVeryLongLines) {
  EXPECT_TRUE(Regex("a.*b$").matches(std::string(1 << 22, 'a') + "b"));
}

}  // namespace
}  // namespace oldgpu
