#include "sys/xz.hpp"

#include <algorithm>
#include <array>

namespace oldgpu {
namespace {

/// Several times what `xz -9` needs.
constexpr std::uint64_t xz_memory_limit = 512 << 20;

void require_sound(bool is_sound) {
  if (!is_sound) throw Error(Fault::Input, "its xz data is damaged or cut short");
}

// liblzma takes unsigned bytes.
const std::uint8_t* as_bytes(std::string_view data) {
  return reinterpret_cast<const std::uint8_t*>(data.data());
}

}  // namespace

XzDecoder::XzDecoder(ByteStream input) : input_(std::move(input)), output_(1 << 18, '\0') {}

XzDecoder::~XzDecoder() { lzma_end(&coder_); }

std::string_view XzDecoder::read() {
  coder_.next_out = reinterpret_cast<std::uint8_t*>(output_.data());
  coder_.avail_out = output_.size();
  while (coder_.avail_out == output_.size() && enter_block()) in_block_ = !code();
  return std::string_view(output_).substr(0, output_.size() - coder_.avail_out);
}

std::uint64_t XzDecoder::skip(std::uint64_t count) {
  std::uint64_t skipped = 0;
  // Only a compressor with threads, such as dpkg's, puts the sizes in a block's header.
  while (enter_block() && block_.compressed_size != LZMA_VLI_UNKNOWN &&
         block_.uncompressed_size != LZMA_VLI_UNKNOWN &&
         block_.uncompressed_size - coder_.total_out <= count - skipped) {
    skipped += block_.uncompressed_size - coder_.total_out;
    drop(lzma_block_total_size(&block_) - block_.header_size - coder_.total_in);
    in_block_ = false;
  }
  return skipped;
}

bool XzDecoder::has_input() {
  if (pending_.empty()) pending_ = input_();
  return !pending_.empty();
}

std::string XzDecoder::take(std::size_t count) {
  std::string data;
  while (data.size() < count) {
    require_sound(has_input());
    const std::string_view part = pending_.substr(0, count - data.size());
    data += part;
    pending_.remove_prefix(part.size());
  }
  return data;
}

void XzDecoder::drop(std::uint64_t count) {
  while (count > 0) {
    require_sound(has_input());
    const auto part = std::min<std::uint64_t>(count, pending_.size());
    pending_.remove_prefix(part);
    count -= part;
  }
}

bool XzDecoder::code() {
  require_sound(has_input());
  coder_.next_in = as_bytes(pending_);
  coder_.avail_in = pending_.size();
  const lzma_ret result = lzma_code(&coder_, LZMA_RUN);
  require_sound(result == LZMA_OK || result == LZMA_STREAM_END);
  pending_.remove_prefix(pending_.size() - coder_.avail_in);
  return result == LZMA_STREAM_END;
}

bool XzDecoder::enter_block() {
  while (!in_block_) {
    if (!has_input()) {
      require_sound(!in_stream_);
      return false;
    }
    // A zero byte starts a stream's index, or is padding between two streams.
    if (pending_.front() != '\0') {
      in_stream_ ? begin_block() : begin_stream();
    } else {
      in_stream_ ? end_stream() : drop(1);
    }
  }
  return true;
}

void XzDecoder::begin_stream() {
  const std::string header = take(LZMA_STREAM_HEADER_SIZE);
  lzma_stream_flags flags{};
  require_sound(lzma_stream_header_decode(&flags, as_bytes(header)) == LZMA_OK);
  block_.check = flags.check;
  in_stream_ = true;
}

void XzDecoder::begin_block() {
  block_.header_size = lzma_block_header_size_decode(*as_bytes(pending_));
  const std::string header = take(block_.header_size);
  std::array<lzma_filter, LZMA_FILTERS_MAX + 1> filters{};
  block_.filters = filters.data();
  require_sound(lzma_block_header_decode(&block_, nullptr, as_bytes(header)) == LZMA_OK);
  in_block_ = lzma_raw_decoder_memusage(filters.data()) <= xz_memory_limit &&
              lzma_block_decoder(&coder_, &block_) == LZMA_OK;
  lzma_filters_free(filters.data(), nullptr);
  block_.filters = nullptr;
  require_sound(in_block_);
}

void XzDecoder::end_stream() {
  lzma_index* index = nullptr;
  require_sound(lzma_index_decoder(&coder_, &index, xz_memory_limit) == LZMA_OK);
  while (!code()) {
  }
  lzma_index_end(index, nullptr);
  drop(LZMA_STREAM_HEADER_SIZE);  // The footer, which is as long.
  in_stream_ = false;
}

}  // namespace oldgpu
