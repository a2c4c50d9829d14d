#include "verify/stream.hpp"

#include <algorithm>

namespace oldgpu {
namespace {

/// Enough for the dynamic tables of the largest framework libraries, at either end.
constexpr std::uint64_t kept_at_each_end = 16 << 20;
constexpr std::uint64_t size_limit = std::uint64_t{16} << 30;

}  // namespace

KeptStream::KeptStream(ByteStream stream, std::vector<ByteRange> wanted)
    : stream_(std::move(stream)), wanted_(std::move(wanted)) {
  wanted_.push_back({0, kept_at_each_end});
}

bool KeptStream::receive() {
  const std::string_view data = stream_();
  if (data.empty()) return false;
  Block block{.offset = received_};
  while (!recent_.empty() &&
         recent_.front().offset + recent_.front().data.size() + kept_at_each_end < received_) {
    Block& old = recent_.front();
    const bool is_wanted = std::ranges::any_of(wanted_, [&](const ByteRange& range) {
      return range.offset < old.offset + old.data.size() && old.offset < range.offset + range.size;
    });
    if (is_wanted) {
      kept_.push_back(std::move(old));
    } else {
      block.data = std::move(old.data);  // Its memory serves again.
    }
    recent_.pop_front();
  }
  block.data.assign(data);
  recent_.push_back(std::move(block));
  received_ += data.size();
  if (received_ > size_limit) throw Error(Fault::Input, "it unpacks to more than 16 GiB");
  return true;
}

std::string_view KeptStream::peek(std::size_t count) {
  while (received_ - position_ < count && receive()) {
  }
  if (position_ == received_) return {};
  const Block& last = recent_.back();
  if (position_ >= last.offset) return std::string_view(last.data).substr(position_ - last.offset);
  joined_ = fetch(position_, std::min<std::uint64_t>(count, received_ - position_));
  return joined_;
}

bool KeptStream::skip(std::uint64_t count) {
  while (received_ - position_ < count) {
    count -= received_ - position_;
    position_ = received_;
    if (!receive()) return false;
  }
  position_ += count;
  return true;
}

void KeptStream::finish() { skip(UINT64_MAX); }

std::string KeptStream::fetch(std::uint64_t offset, std::uint64_t count) const {
  std::string data;
  const auto take_from = [&](const auto& blocks) {
    auto block = std::ranges::partition_point(
        blocks, [&](const Block& b) { return b.offset + b.data.size() <= offset + data.size(); });
    for (; block != blocks.end() && data.size() < count && block->offset <= offset + data.size();
         ++block) {
      data.append(block->data, offset + data.size() - block->offset, count - data.size());
    }
  };
  take_from(kept_);
  take_from(recent_);
  if (data.size() < count) throw NotKept({offset, count});
  return data;
}

}  // namespace oldgpu
