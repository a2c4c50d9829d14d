#include "binary/zip_writer.hpp"

#include <zlib.h>

#include <algorithm>

#include "base/bytes_of.hpp"

namespace oldgpu {
namespace {

/// Where Python goes wide too, since some readers take sizes for signed.
constexpr std::uint64_t narrow_limit = 0x7FFFFFFF;

std::string wide_values(const std::vector<std::uint64_t>& values) {
  std::string field =
      bytes_of(zip::wide_field) + bytes_of(static_cast<std::uint16_t>(8 * values.size()));
  for (const std::uint64_t value : values) field += bytes_of(value);
  return field;
}

zip::Fields fields_of(const ZipMember& member, bool is_wide, std::string_view extra) {
  const auto narrow = [&](std::uint64_t value) {
    return is_wide ? zip::see_wide : static_cast<std::uint32_t>(value);
  };
  return {static_cast<std::uint16_t>(is_wide ? 45 : 20),
          static_cast<std::uint16_t>(member.flags & zip::utf8_flag),
          member.method,
          member.time,
          member.crc,
          narrow(member.packed_size),
          narrow(member.size),
          static_cast<std::uint16_t>(member.name.size()),
          static_cast<std::uint16_t>(extra.size())};
}

}  // namespace

DeflatedPart::DeflatedPart(std::string_view bytes)
    : crc(static_cast<std::uint32_t>(
          crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()))),
      size(bytes.size()) {
  constexpr int level = 2;  // A third of the usual level's time, for a tenth more bytes.
  z_stream state{};
  if (deflateInit2(&state, level, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): zlib only reads it.
  state.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
  state.avail_in = static_cast<uInt>(bytes.size());
  // A flush ends on a whole byte, so that the next part can follow.
  for (std::string block(1 << 16, '\0'); state.avail_out == 0;) {
    state.next_out = reinterpret_cast<Bytef*>(block.data());
    state.avail_out = static_cast<uInt>(block.size());
    deflate(&state, Z_SYNC_FLUSH);
    packed.append(block, 0, block.size() - state.avail_out);
  }
  deflateEnd(&state);
}

ZipWriter::ZipWriter(const fs::path& file) : path_(file), file_(file, std::ios::binary) {
  write("");
}

void ZipWriter::write(std::string_view bytes) {
  if (!file_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())))
    throw os_error(Fault::Environment, "write", path_);
}

std::uint64_t ZipWriter::position() { return static_cast<std::uint64_t>(file_.tellp()); }

void ZipWriter::start(ZipMember member) {
  member.offset = position();
  const bool is_wide = std::max({member.size, member.packed_size, member.offset}) > narrow_limit;
  written_.push_back({std::move(member), is_wide});
  write_local_header();
}

void ZipWriter::write_local_header() {
  const auto& [member, is_wide] = written_.back();
  const std::string extra = is_wide ? wide_values({member.size, member.packed_size}) : "";
  write(bytes_of(zip::LocalHeader{.fields = fields_of(member, is_wide, extra)}) + member.name +
        extra);
}

void ZipWriter::copy(ZipMember member, const ByteStream& packed) {
  start(std::move(member));
  for (auto block = packed(); !block.empty(); block = packed()) write(block);
}

void ZipWriter::begin(ZipMember member) {
  member.method = zip::deflated;
  start(std::move(member));
  ZipMember& open = written_.back().member;
  open.size = open.packed_size = open.crc = 0;
}

void ZipWriter::append(const DeflatedPart& part) {
  write(part.packed);
  ZipMember& member = written_.back().member;
  member.crc = static_cast<std::uint32_t>(
      crc32_combine(member.crc, part.crc, static_cast<z_off_t>(part.size)));
  member.size += part.size;
  member.packed_size += part.packed.size();
}

void ZipWriter::end() {
  constexpr std::string_view last_block{"\3\0", 2};
  write(last_block);
  ZipMember& member = written_.back().member;
  member.packed_size += last_block.size();
  file_.seekp(static_cast<std::streamoff>(member.offset));
  write_local_header();
  file_.seekp(0, std::ios::end);
}

void ZipWriter::add(ZipMember member, std::string_view bytes) {
  member.size = member.packed_size = bytes.size();
  begin(std::move(member));
  append(DeflatedPart(bytes));
  end();
}

void ZipWriter::finish() {
  const std::uint64_t directory = position();
  for (const auto& [member, is_wide] : written_) {
    const std::string extra =
        is_wide ? wide_values({member.size, member.packed_size, member.offset}) : "";
    const zip::CentralHeader header{
        .made_by = member.made_by,
        .fields = fields_of(member, is_wide, extra),
        .attributes = member.attributes,
        .offset = is_wide ? zip::see_wide : static_cast<std::uint32_t>(member.offset)};
    write(bytes_of(header) + member.name + extra);
  }
  const std::uint64_t end = position();
  const std::uint64_t count = written_.size();
  if (end > narrow_limit || count >= 0xFFFF) {
    write(bytes_of(zip::WideEnd{.count_here = count,
                                .count = count,
                                .directory_size = end - directory,
                                .directory = directory}) +
          bytes_of(zip::WideEndLocator{.offset = end}));
  }
  const auto narrow_count = static_cast<std::uint16_t>(std::min<std::uint64_t>(count, 0xFFFF));
  write(bytes_of(zip::End{
      .count_here = narrow_count,
      .count = narrow_count,
      .directory_size = static_cast<std::uint32_t>(end - directory),
      .directory = static_cast<std::uint32_t>(std::min<std::uint64_t>(directory, zip::see_wide))}));
  file_.close();
  if (!file_) throw os_error(Fault::Environment, "write", path_);
}

}  // namespace oldgpu
