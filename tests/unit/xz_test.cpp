#include "sys/xz.hpp"

#include "support.hpp"

namespace oldgpu {
namespace {

std::string numbers(int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += fmt::format("{:09}\n", i);
  return text;
}

/// In blocks of that size whose headers give their sizes, or else as one block without.
std::string compressed(const std::string& text, std::uint64_t block_size) {
  lzma_stream coder = LZMA_STREAM_INIT;
  const lzma_mt options{.threads = 1, .block_size = block_size, .check = LZMA_CHECK_CRC64};
  EXPECT_EQ(block_size > 0 ? lzma_stream_encoder_mt(&coder, &options)
                           : lzma_easy_encoder(&coder, 0, LZMA_CHECK_CRC32),
            LZMA_OK);
  const std::vector<std::uint8_t> in(text.begin(), text.end());
  std::vector<std::uint8_t> out(2 * text.size());
  coder.next_in = in.data();
  coder.avail_in = in.size();
  coder.next_out = out.data();
  coder.avail_out = out.size();
  while (lzma_code(&coder, LZMA_FINISH) == LZMA_OK) {
  }
  out.resize(coder.total_out);
  lzma_end(&coder);
  return {out.begin(), out.end()};
}

ByteStream in_sevens(std::string_view data) {
  return [data]() mutable {
    const std::string_view part = data.substr(0, 7);
    data.remove_prefix(part.size());
    return part;
  };
}

std::string rest_of(XzDecoder& decoder) {
  std::string text;
  for (auto part = decoder.read(); !part.empty(); part = decoder.read()) text += part;
  return text;
}

TEST(Xz, SkipsWholeBlocksAndGoesOnAtTheRightByte) {
  const std::string text = numbers(5000);
  const std::string data = compressed(text, 10'000);
  XzDecoder decoder(in_sevens(data));
  const std::size_t first = decoder.read().size();
  EXPECT_EQ(decoder.skip(35'000), 30'000 - first);
  EXPECT_EQ(decoder.skip(9'999), 0);
  EXPECT_EQ(decoder.skip(10'000), 10'000);
  EXPECT_EQ(rest_of(decoder), text.substr(40'000));
}

TEST(Xz, ReadsJoinedStreamsAndThoseThatGiveNoSizes) {
  const std::string text = numbers(3000);
  const std::string data = compressed(text, 0) + std::string(4, '\0') + compressed(text, 10'000);
  XzDecoder decoder(in_sevens(data));
  EXPECT_EQ(decoder.skip(50'000), 0);
  EXPECT_EQ(rest_of(decoder), text + text);
}

TEST(Xz, RefusesDataThatIsCutOrChanged) {
  const std::string whole = compressed(numbers(300), 1000);
  std::string changed = whole;
  changed[60] ^= 1;
  std::vector<std::string> samples{changed};
  for (std::size_t size = 1; size < whole.size(); ++size) samples.push_back(whole.substr(0, size));
  for (const std::string& data : samples) {
    XzDecoder decoder(in_sevens(data));
    EXPECT_THAT(error_of([&] { rest_of(decoder); }), HasSubstr("damaged or cut short"));
  }
}

}  // namespace
}  // namespace oldgpu
