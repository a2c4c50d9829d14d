#pragma once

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
  /// The rest of the stream, for another reader.
  std::string_view take_block();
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

}  // namespace oldgpu
