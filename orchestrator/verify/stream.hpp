#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "binary/archive.hpp"

namespace oldgpu {

struct ByteRange {
  std::uint64_t offset;
  std::uint64_t size;
};

/// Thrown on reading a part of a stream that has gone by.
struct NotKept : std::exception {
  explicit NotKept(ByteRange range) : range(range) {}
  ByteRange range;
};

/// A cursor over a stream that keeps its start, its end and any ranges asked for. A binary's
/// tables are nearly always there, so they can be read by random access once it has gone by.
class KeptStream : public Cursor, public Bytes {
 public:
  KeptStream(ByteStream stream, std::vector<ByteRange> wanted);

  std::string_view peek(std::size_t count) override;
  bool skip(std::uint64_t count) override;
  std::uint64_t position() const override { return position_; }

  /// Also keeps a range that has not gone by yet.
  void keep(ByteRange range) { wanted_.push_back(range); }
  /// Reads to the end; only then is `size` right.
  void finish();
  std::uint64_t size() const override { return received_; }

 private:
  struct Block {
    std::uint64_t offset;
    std::string data;
  };

  bool receive();
  std::string fetch(std::uint64_t offset, std::uint64_t count) const override;

  ByteStream stream_;
  std::vector<ByteRange> wanted_;
  std::vector<Block> kept_;
  std::deque<Block> recent_;
  std::uint64_t received_ = 0;
  std::uint64_t position_ = 0;
  std::string joined_;
};

/// An entry whose first block has been looked at.
class Sniffed {
 public:
  explicit Sniffed(ArchiveReader& reader) : reader_(&reader), first_(reader.read()) {}

  /// Valid until the stream is read.
  std::string_view start() const { return first_; }
  ByteStream stream() {
    return [this] { return first_.empty() ? reader_->read() : std::exchange(first_, {}); };
  }

 private:
  ArchiveReader* reader_;
  std::string_view first_;
};

/// A zip file that is read as a stream would seem whole without its directory, which pip needs.
class ZipEnd {
 public:
  explicit ZipEnd(ByteStream stream) : stream_(std::move(stream)) {}

  std::string_view next() {
    constexpr std::size_t longest_end = 66'000;
    const std::string_view block = stream_();
    tail_.erase(0, tail_.size() - std::min(tail_.size(), longest_end));
    tail_ += block.substr(block.size() - std::min(block.size(), longest_end));
    return block;
  }
  bool is_whole() {
    constexpr std::size_t record_size = 22;
    while (!next().empty()) {
    }
    const std::size_t record = tail_.rfind("PK\5\6");
    return record != std::string::npos && tail_.size() - record >= record_size;
  }

 private:
  ByteStream stream_;
  std::string tail_;
};

}  // namespace oldgpu
