#include "binary/zip.hpp"

#include <zlib.h>

#include <memory>
#include <set>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace oldgpu {
namespace {

constexpr std::uint64_t zip_block = 1 << 20;

/// Values too large for the header follow in an extra field, in this order.
void read_wide_fields(std::string_view extra, ZipMember& member) {
  while (extra.size() >= 4) {
    const std::string_view field = extra.substr(4, load<std::uint16_t>(extra, 2));
    if (load<std::uint16_t>(extra, 0) == zip::wide_field) {
      std::size_t at = 0;
      for (std::uint64_t* value : {&member.size, &member.packed_size, &member.offset}) {
        if (*value == zip::see_wide) *value = load<std::uint64_t>(field, 8 * at++);
      }
    }
    extra.remove_prefix(4 + field.size());
  }
}

class Inflater {
 public:
  Inflater(ByteStream packed, std::uint64_t size)
      : packed_(std::move(packed)), block_(std::min(size + 1, zip_block), '\0') {
    if (inflateInit2(&state_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&state_); }

  /// Empty at the end, and where the data is damaged.
  std::string_view next() {
    state_.next_out = reinterpret_cast<Bytef*>(block_.data());
    state_.avail_out = static_cast<uInt>(block_.size());
    while (state_.avail_out > 0 && status_ == Z_OK) {
      if (state_.avail_in == 0) {
        input_ = packed_();
        state_.next_in = reinterpret_cast<Bytef*>(input_.data());
        state_.avail_in = static_cast<uInt>(input_.size());
      }
      status_ = inflate(&state_, Z_NO_FLUSH);
    }
    return std::string_view(block_).substr(0, block_.size() - state_.avail_out);
  }

 private:
  ByteStream packed_;
  std::string input_;
  std::string block_;
  z_stream state_{};
  int status_ = Z_OK;
};

}  // namespace

ZipReader::ZipReader(const fs::path& file) : name_(file.string()), bytes_(file) {
  try {
    read_directory();
  } catch (const Error& cause) {
    throw damaged(cause.what());
  }
}

void ZipReader::read_directory() {
  const std::uint64_t tail_size = std::min<std::uint64_t>(bytes_.size(), 66'000);
  const std::string tail = bytes_.read(bytes_.size() - tail_size, tail_size);
  const std::size_t at = tail.rfind("PK\5\6");
  if (at == std::string::npos || tail.size() - at < sizeof(zip::End))
    throw Error(Fault::Input, "it is cut short, or is not a zip file");
  const auto end = load<zip::End>(tail, at);
  zip::WideEnd wide{
      .count = end.count, .directory_size = end.directory_size, .directory = end.directory};
  if (at >= sizeof(zip::WideEndLocator)) {
    const auto locator = load<zip::WideEndLocator>(tail, at - sizeof(zip::WideEndLocator));
    if (locator.signature == zip::WideEndLocator().signature)
      wide = bytes_.read<zip::WideEnd>(locator.offset);
  }

  const std::string directory = bytes_.read(wide.directory, wide.directory_size);
  const MemoryBytes table(directory);
  std::set<std::string> names;
  std::uint64_t packed_in_all = 0;
  for (std::uint64_t next = 0; next < directory.size();) {
    const auto header = table.read<zip::CentralHeader>(next);
    const zip::Fields fields = header.fields;
    if (header.signature != zip::CentralHeader().signature)
      throw Error(Fault::Input, "its list of members does not add up");
    next += sizeof(header);
    ZipMember member{table.read(next, fields.name_size),
                     header.made_by,
                     fields.flags,
                     fields.method,
                     fields.time,
                     header.attributes,
                     fields.crc,
                     fields.packed_size,
                     fields.size,
                     header.offset};
    read_wide_fields(table.read(next + fields.name_size, fields.extra_size), member);
    next += std::uint64_t{fields.name_size} + fields.extra_size + header.comment_size;
    bytes_.require(member.offset, member.packed_size);
    bytes_.require(0, packed_in_all += member.packed_size);  // Else members overlap.
    if (!names.insert(member.name).second)
      throw Error(Fault::Input, "it holds {} twice", member.name);
    if ((member.flags & zip::encrypted_flag) != 0 ||
        (member.method != zip::stored && member.method != zip::deflated))
      throw Error(Fault::Input, "{} is encrypted, or is not compressed as in a wheel", member.name);
    members_.push_back(std::move(member));
  }
  if (members_.size() != wide.count)
    throw Error(Fault::Input, "its list of members does not add up");
}

const ZipMember* ZipReader::find(const std::string& name) const {
  return find_by(members_, &ZipMember::name, name);
}

ByteStream ZipReader::packed(const ZipMember& member) const {
  const auto lost = [&] { return damaged(member.name + " is not where its list of members says"); };
  if (bytes_.size() - member.offset < sizeof(zip::LocalHeader)) throw lost();
  const auto header = bytes_.read<zip::LocalHeader>(member.offset);
  const std::uint64_t name = member.offset + sizeof(header);
  const std::uint64_t start = name + header.fields.name_size + header.fields.extra_size;
  if (header.signature != zip::LocalHeader().signature ||
      start + member.packed_size > bytes_.size() ||
      replace_all(bytes_.read(name, header.fields.name_size), "\\", "/") !=
          replace_all(member.name, "\\", "/"))
    throw lost();
  return [this, next = start, end = start + member.packed_size, block = std::string()]() mutable {
    block = bytes_.read(next, std::min(end - next, zip_block));
    next += block.size();
    return std::string_view(block);
  };
}

ByteStream ZipReader::unpacked(const ZipMember& member) const {
  ByteStream source = packed(member);
  if (member.method == zip::deflated) {
    source = [inflater = std::make_shared<Inflater>(source, member.size)] {
      return inflater->next();
    };
  }
  return [this, member, source, crc = uLong{0}, size = std::uint64_t{0}]() mutable {
    const std::string_view block = source();
    size += block.size();
    if (size > member.size || (block.empty() && (size != member.size || crc != member.crc)))
      throw damaged(member.name + " does not match its checksum");
    if (!block.empty())
      crc = crc32_z(crc, reinterpret_cast<const Bytef*>(block.data()), block.size());
    return block;
  };
}

std::string ZipReader::read(const ZipMember& member) const {
  if (member.size > 64 << 20) throw damaged(member.name + " is too large");
  std::string text;
  const ByteStream next = unpacked(member);
  for (auto block = next(); !block.empty(); block = next()) text += block;
  return text;
}

Error ZipReader::damaged(std::string_view reason) const {
  return {Fault::Input, "{} is damaged: {}", name_, reason};
}

}  // namespace oldgpu
