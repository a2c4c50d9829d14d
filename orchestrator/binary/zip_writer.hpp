#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "binary/zip.hpp"

namespace oldgpu {

/// Part of a member, compressed by itself so that parts can be made on any thread.
struct DeflatedPart {
  explicit DeflatedPart(std::string_view bytes);

  std::string packed;
  std::uint32_t crc;
  std::uint64_t size;
};

/// Writes a zip file, which is whole only after `finish`. Failure is an environment error.
class ZipWriter {
 public:
  explicit ZipWriter(const fs::path& file);

  /// Takes a member from another file as it is, still compressed.
  void copy(ZipMember member, const ByteStream& packed);
  /// `member` gives the name, time and mode. Its size must be right to within a factor of two.
  void begin(ZipMember member);
  void append(const DeflatedPart& part);
  void end();
  void add(ZipMember member, std::string_view bytes);
  void finish();

 private:
  struct Written {
    ZipMember member;
    bool is_wide;  ///< Settled before its sizes are, since the header must keep its length.
  };

  void start(ZipMember member);
  void write_local_header();
  void write(std::string_view bytes);
  std::uint64_t position();

  fs::path path_;
  std::ofstream file_;
  std::vector<Written> written_;
};

}  // namespace oldgpu
