#include <random>

#include "base/bytes_of.hpp"
#include "base/lists.hpp"
#include "binary/wheel.hpp"
#include "cuda/fatbin_writer.hpp"
#include "retarget/choice.hpp"
#include "retarget/member.hpp"
#include "support.hpp"

namespace oldgpu {
namespace {

/// Bytes that compress a little, or well.
std::string some_bytes(std::mt19937& random, std::size_t longest) {
  const auto letters = 1 + random() % 256;
  std::string bytes(random() % longest, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random() % letters);
  return bytes;
}

std::vector<FatbinEntry> some_entries(std::mt19937& random) {
  std::vector<FatbinEntry> entries;
  for (auto count = 1 + random() % 4; count > 0; --count) {
    const std::string options(random() % 3 * 8, 'o');
    const std::string code = some_bytes(random, 3000);
    const EntryHeader header{
        .kind = static_cast<std::uint16_t>(1 + random() % 2),
        .header_size = static_cast<std::uint32_t>(sizeof(EntryHeader) + options.size()),
        .payload_size = code.size(),
        .arch = static_cast<std::uint32_t>(30 + random() % 60)};
    entries.emplace_back(PackedEntry{header, bytes_of(header) + options, code});
  }
  return entries;
}

ByteStream stream_of(std::string_view bytes, std::size_t block) {
  return [bytes, block]() mutable {
    const std::string_view part = bytes.substr(0, block);
    bytes.remove_prefix(part.size());
    return part;
  };
}

TEST(FatbinWriter, WhatIsWrittenReadsBackAndFillsItsRoomExactly) {
  std::mt19937 random(35);  // NOLINT(cert-msc51-cpp,cert-msc32-c)
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    const auto entries = some_entries(random);
    std::uint64_t plain = fatbin_header_size;
    for (const auto& entry : entries)
      plain += entry.header_bytes.size() + (entry.code.size() + 7) / 8 * 8;
    const std::uint64_t room = (plain / 2 + random() % plain) / 8 * 8;
    const auto written = write_fatbin(entries, room);
    if (!written) {
      ASSERT_LT(room, plain);
      ++refused;
      continue;
    }
    ASSERT_EQ(written->size(), room);
    const auto read = read_entries(*written);
    ASSERT_EQ(read.size(), entries.size());
    for (std::size_t i = 0; i < read.size(); ++i) {
      const FatbinEntry entry(read[i]);
      EXPECT_EQ(entry.header.image(), entries[i].header.image());
      EXPECT_EQ(entry.header_bytes.substr(sizeof(EntryHeader)),
                entries[i].header_bytes.substr(sizeof(EntryHeader)));
      std::string expected = entries[i].code;
      if (!entry.header.is_compressed()) expected.resize(read[i].payload.size());
      EXPECT_EQ(entry.code, expected);
    }
  }
  EXPECT_GT(refused, 10);
  EXPECT_LT(refused, 200);
}

TEST(FatbinCutter, LosesNothingAndNeverCutsAFatbin) {
  std::mt19937 random(30);  // NOLINT(cert-msc51-cpp,cert-msc32-c)
  for (int round = 0; round < 100; ++round) {
    std::string data;
    std::vector<std::pair<std::size_t, std::size_t>> fatbins;
    for (int i = 0; i < 5; ++i) {
      // The signature also occurs in the code that looks for it.
      data += some_bytes(random, 500) + std::string(fatbin_signature) +
              std::string(random() % 20, '\xFF') + "code";
      const std::size_t start = data.size();
      data += write_fatbin(some_entries(random), 13000).value_or("");
      fatbins.emplace_back(start, data.size());
    }
    FatbinCutter cutter(stream_of(data, 1 + random() % 5000), 1 + random() % 20000);
    std::string joined;
    for (auto piece = cutter.next(); !piece.empty(); piece = cutter.next()) {
      joined += piece;
      for (const auto& [start, end] : fatbins)
        ASSERT_FALSE(start < joined.size() && joined.size() < end);
    }
    ASSERT_EQ(joined, data);
  }
}

TEST(Zip, MembersWrittenInPartsOrCopiedReadBack) {
  std::mt19937 random(37);  // NOLINT(cert-msc51-cpp,cert-msc32-c)
  const TempDir folder;
  Strings contents(20);
  ZipWriter writer(folder / "a.zip");
  for (std::size_t i = 0; i < contents.size(); ++i) {
    // Some are announced as huge, and so get wide headers.
    writer.begin({.name = std::to_string(i), .size = std::uint64_t{i % 2} << 32});
    for (std::size_t part = 0; part < i % 4; ++part) {
      const std::string bytes = some_bytes(random, 100'000);
      writer.append(DeflatedPart(bytes));
      contents[i] += bytes;
    }
    writer.end();
  }
  writer.finish();
  const ZipReader first(folder / "a.zip");
  ZipWriter copier(folder / "b.zip");
  for (const ZipMember& member : first.members()) copier.copy(member, first.packed(member));
  copier.finish();

  for (const char* name : {"a.zip", "b.zip"}) {
    const ZipReader ours(folder / name);
    unpack(folder / name, folder / "by-libarchive");
    for (std::size_t i = 0; i < contents.size(); ++i) {
      EXPECT_EQ(ours.read(ours.members().at(i)), contents[i]);
      EXPECT_EQ(read_file(folder / "by-libarchive" / std::to_string(i)), contents[i]);
    }
  }
}

TEST(Zip, MayHaveMoreMembersThanItsOldHeaderCounts) {
  const TempDir folder;
  ZipWriter writer(folder / "a.zip");
  for (int i = 0; i < 66'000; ++i)
    writer.copy({.name = std::to_string(i), .method = zip::stored}, stream_of("", 1));
  writer.finish();
  EXPECT_EQ(ZipReader(folder / "a.zip").members().size(), 66'000U);
}

std::string chosen(const std::vector<Image>& images, const std::vector<int>& gpus) {
  const auto devices = collect(gpus, [](int sm) { return built_in().device({sm}, std::nullopt); });
  return join(collect(choose_images(images, devices),
                      [](const Choice& choice) {
                        return fmt::format("{} {} as {}",
                                           Strings{"keep", "relabel", "lower"}.at(
                                               static_cast<std::size_t>(choice.method)),
                                           choice.source, choice.image.arch);
                      }),
              ", ");
}

TEST(Choices, KeepWhatTheDriverWouldTakeAndMakeOnlyKeplerCode) {
  const Image ptx_37{.kind = Image::Kind::Ptx, .arch = {37}, .ptx_isa = 78};
  const Image ptx_50{.kind = Image::Kind::Ptx, .arch = {50}, .ptx_isa = 65};
  const std::vector<Image> images{
      {Image::Kind::Cubin, {37}}, {Image::Kind::Cubin, {50}}, {Image::Kind::Cubin, {52}}, ptx_37};
  EXPECT_EQ(chosen(images, {35, 37}), "relabel 0 as sm_35");
  EXPECT_EQ(chosen(images, {30, 35}), "lower 3 as sm_30, relabel 0 as sm_35");
  EXPECT_EQ(chosen(images, {35, 50, 52}), "relabel 0 as sm_35, keep 1 as sm_50, keep 2 as sm_52");
  EXPECT_EQ(chosen({ptx_37}, {35}), "lower 0 as sm_35");
  EXPECT_EQ(chosen({images[0]}, {30}), "");
  EXPECT_EQ(chosen({images[1], ptx_50}, {35, 50}), "");
  EXPECT_EQ(chosen(images, {21}), "");
}

TEST(Wheels, OurLocalVersionIsAddedOnce) {
  EXPECT_EQ(with_local_version("1.0", "cu118.sm35"), "1.0+cu118.sm35");
  EXPECT_EQ(with_local_version("1.0+git1", "cu118.sm35"), "1.0+git1.cu118.sm35");
  EXPECT_EQ(with_local_version("1.0+cu118", "cu118.sm35"), "1.0+cu118.sm35");
  EXPECT_EQ(with_local_version("1.0+a.cu118.sm35", "cu118.sm35"), "1.0+a.cu118.sm35");
  EXPECT_EQ(with_local_version("1.0+xcu118", "cu118.sm35"), "1.0+xcu118.cu118.sm35");
  EXPECT_EQ(with_local_version("1.0+cu118.sm35", "cu118.sm35.sm37"), "1.0+cu118.sm35.sm37");
}

TEST(Wheels, NamesKeepEveryPart) {
  const auto name =
      WheelName::parse("a_b-1.0%2Bcu118-2-cp310-abi3-win_amd64.whl").value_or(WheelName());
  EXPECT_EQ(name.file_name(), "a_b-1.0+cu118-2-cp310-abi3-win_amd64.whl");
  EXPECT_EQ(name.folder_for("A.B-1.0.data"), "a_b-1.0+cu118.data");
  EXPECT_EQ(name.folder_for("other-1.0.dist-info"), "other-1.0.dist-info");
  EXPECT_FALSE(WheelName::parse("a-1.0.whl"));
}

TEST(Wheels, OnlyTheHeadersThatWereAskedForChange) {
  WheelHeaders headers(
      "Version: 1\r\nLicense: a\r\n  Version: 2\r\nRequires-Dist: A_b[c] (==2+d) ; e == '2+d'\r\n"
      "Requires-Dist: a-b-c==2+d\r\nRequires-Dist: f==1.*\r\nRequires-Dist: g>=1\r\n\r\nVersion: "
      "3\r\n");
  ASSERT_EQ(headers.pins().size(), 2U);
  headers.set("Version", "1+x");
  headers.repin(headers.pins().front(), "2+d.x");
  headers.require("g==4");
  EXPECT_EQ(
      headers.text(),
      "Version: 1+x\nLicense: a\n  Version: 2\nRequires-Dist: A_b[c] (==2+d.x) ; e == '2+d'\n"
      "Requires-Dist: a-b-c==2+d\nRequires-Dist: f==1.*\nRequires-Dist: g==4\n\nVersion: 3\n");
}

TEST(Wheels, RecordQuotesWhatItMust) {
  const std::string text = "a.py,sha256=x,1\n\"b,\"\"c\"\"\",sha256=y,2\nRECORD,,\n";
  EXPECT_EQ(parse_record(text).at(1).path, "b,\"c\"");
  EXPECT_EQ(format_record(parse_record(replace_all(text, "\n", "\r\n"))), text);
}

}  // namespace

}  // namespace oldgpu
