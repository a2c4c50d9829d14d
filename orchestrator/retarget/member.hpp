#pragma once

#include <string>

#include "binary/zip_writer.hpp"
#include "retarget/modules.hpp"

namespace oldgpu {

/// Cuts a stream into pieces of about `piece_size` bytes, but never inside a fatbin.
class FatbinCutter {
 public:
  FatbinCutter(ByteStream stream, std::size_t piece_size)
      : stream_(std::move(stream)), piece_size_(piece_size) {}

  /// Empty at the end.
  std::string next();

 private:
  /// False if the stream ends first.
  bool fill(std::uint64_t size);

  ByteStream stream_;
  std::size_t piece_size_;
  std::string buffer_;
};

struct RewrittenMember {
  ModuleCounts counts;
  std::string sha256;
};

/// Writes a binary with its modules rewritten. It uses every core, and holds only a few pieces in
/// memory. It stops at the first obstacle.
RewrittenMember rewrite_member(const ZipMember& member, ByteStream contents,
                               const RetargetGoal& goal, ZipWriter& writer);

}  // namespace oldgpu
