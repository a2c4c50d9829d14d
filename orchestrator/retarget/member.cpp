#include "retarget/member.hpp"

#include <deque>
#include <future>
#include <thread>

#include "cuda/fatbin_entry.hpp"
#include "sys/hash.hpp"

namespace oldgpu {
namespace {

constexpr std::size_t usual_piece = 4 << 20;
/// Each byte under way takes about three of memory.
constexpr std::uint64_t under_way_limit = 128 << 20;

struct RewrittenPiece {
  std::string bytes;
  ModuleCounts counts;
  DeflatedPart deflated;
};

RewrittenPiece rewrite_piece(std::string bytes, const RetargetGoal& goal,
                             const std::string& name) try {
  ModuleCounts counts = rewrite_modules(bytes, goal);
  DeflatedPart deflated(bytes);
  return {std::move(bytes), std::move(counts), std::move(deflated)};
} catch (const Error& cause) {
  throw Error(Fault::Input, "{} is damaged: {}", name, cause.what());
}

}  // namespace

bool FatbinCutter::fill(std::uint64_t size) {
  while (buffer_.size() < size) {
    const std::string_view block = stream_();
    if (block.empty()) return false;
    buffer_ += block;
  }
  return true;
}

std::string FatbinCutter::next() {
  constexpr std::size_t headers = fatbin_header_size + sizeof(EntryHeader);
  fill(piece_size_ + headers);
  std::size_t cut = std::min(buffer_.size(), piece_size_);
  for (std::size_t at = buffer_.find(fatbin_signature); at < cut;
       at = buffer_.find(fatbin_signature, at)) {
    std::uint64_t size = 0;
    if (fill(at + fatbin_header_size + EntryHeader::shortest)) {
      size = load<std::uint64_t>(buffer_, at + fatbin_signature.size());
      const auto first =
          EntryHeader::read(std::string_view(buffer_).substr(at + fatbin_header_size));
      // Other data can start like a fatbin.
      if (size > payload_limit || !first.fits_in(size) || !fill(at + fatbin_header_size + size))
        size = 0;
    }
    at += size > 0 ? fatbin_header_size + size : 1;
    cut = std::max(cut, at);
  }
  std::string rest = buffer_.substr(cut);
  buffer_.resize(cut);
  return std::exchange(buffer_, std::move(rest));
}

RewrittenMember rewrite_member(const ZipMember& member, ByteStream contents,
                               const RetargetGoal& goal, ZipWriter& writer) {
  const std::size_t workers = std::thread::hardware_concurrency() + 1;
  FatbinCutter cutter(std::move(contents), usual_piece);
  std::deque<std::future<RewrittenPiece>> under_way;
  std::uint64_t bytes_under_way = 0;
  ModuleCounts counts;
  std::string done;

  writer.begin(member);
  std::string sha256 = sha256_of_stream([&]() -> std::string_view {
    while (under_way.size() < workers && bytes_under_way < under_way_limit) {
      std::string bytes = cutter.next();
      if (bytes.empty()) break;
      bytes_under_way += bytes.size();
      under_way.push_back(std::async(std::launch::async, rewrite_piece, std::move(bytes),
                                     std::cref(goal), member.name));
    }
    if (under_way.empty() || !counts.obstacle.empty()) return {};
    RewrittenPiece piece = under_way.front().get();
    under_way.pop_front();
    bytes_under_way -= piece.bytes.size();
    counts.add(piece.counts);
    writer.append(piece.deflated);
    done = std::move(piece.bytes);
    return done;
  });
  writer.end();
  return {counts, std::move(sha256)};
}

}  // namespace oldgpu
