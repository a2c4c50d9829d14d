#pragma once

#include <lzma.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "sys/archive.hpp"

namespace oldgpu {

/// Decodes xz, and can pass over whole blocks without decoding them. Nine tenths of Debian's
/// largest CUDA package are static libraries that no build takes. Damage is an input error.
class XzDecoder {
 public:
  explicit XzDecoder(ByteStream input);
  XzDecoder(const XzDecoder&) = delete;
  XzDecoder& operator=(const XzDecoder&) = delete;
  ~XzDecoder();

  /// The next decoded bytes, valid until the next call; none at the end.
  std::string_view read();
  /// Passes over as many of the next `count` bytes as need no decoding, and says how many.
  std::uint64_t skip(std::uint64_t count);

 private:
  bool has_input();
  std::string take(std::size_t count);
  void drop(std::uint64_t count);
  /// Runs the coder once. Returns whether it has come to its end.
  bool code();

  /// Moves into the next block unless one is open. Returns false at the end of the data.
  bool enter_block();
  void begin_stream();
  void begin_block();
  void end_stream();

  ByteStream input_;
  std::string_view pending_;
  std::string output_;
  lzma_stream coder_ = LZMA_STREAM_INIT;
  lzma_block block_{};
  bool in_stream_ = false;
  bool in_block_ = false;
};

}  // namespace oldgpu
