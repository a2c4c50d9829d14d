#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "binary/archive.hpp"
#include "binary/zip_format.hpp"
#include "sys/file_bytes.hpp"

namespace oldgpu {

struct ZipMember {
  std::string name;
  std::uint16_t made_by = 3 << 8 | 20;  ///< Unix, whose modes are in `attributes`.
  std::uint16_t flags = zip::utf8_flag;
  std::uint16_t method = zip::deflated;
  std::uint32_t time = (2020 - 1980) << 25 | 1 << 21 | 1 << 16;
  std::uint32_t attributes = 0100644U << 16;
  std::uint32_t crc = 0;
  std::uint64_t packed_size = 0;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;  ///< Of its local header.

  bool is_folder() const { return name.ends_with('/'); }
};

/// A zip file by random access, from any number of threads. Unlike libarchive, it can give a member
/// still compressed. Damage is an input error that names the file.
class ZipReader {
 public:
  explicit ZipReader(const fs::path& file);

  const std::vector<ZipMember>& members() const { return members_; }
  /// Null if there is none of that name.
  const ZipMember* find(const std::string& name) const;
  ByteStream packed(const ZipMember& member) const;
  /// It checks the size and the CRC when it ends.
  ByteStream unpacked(const ZipMember& member) const;
  /// For a member of no more than 64 MiB.
  std::string read(const ZipMember& member) const;

 private:
  void read_directory();
  Error damaged(std::string_view reason) const;

  std::string name_;
  FileBytes bytes_;
  std::vector<ZipMember> members_;
};

}  // namespace oldgpu
