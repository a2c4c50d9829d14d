#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace oldgpu {

static_assert(std::endian::native == std::endian::little, "binary formats are read in place");

/// The value stored at `offset`. Throws an input error if it does not lie within `bytes`.
template <typename T>
T load(std::string_view bytes, std::uint64_t offset) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T)) {
    throw Error(Fault::Input, "a header points outside its table");
  }
  T value;
  std::memcpy(&value, &bytes[offset], sizeof(T));
  return value;
}

/// Random access to a file's contents.
class Bytes {
 public:
  Bytes() = default;
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;
  virtual ~Bytes() = default;

  virtual std::uint64_t size() const = 0;

  /// Throws an input error unless the range lies within the file.
  void require(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size() || size() - offset < count)
      throw Error(Fault::Input, "the file is cut short");
  }

  /// Reads a table: one larger than any real one is refused rather than held in memory.
  std::string read(std::uint64_t offset, std::uint64_t count) const {
    require(offset, count);
    if (count > std::uint64_t{64} << 20)
      throw Error(Fault::Input, "a table claims {} bytes", count);
    return fetch(offset, count);
  }

  template <typename T>
  T read(std::uint64_t offset) const {
    return load<T>(read(offset, sizeof(T)), 0);
  }

  /// A name that ends with a zero byte.
  std::string read_name(std::uint64_t offset, std::uint64_t longest = 4096) const {
    require(offset, 1);
    const std::string text = read(offset, std::min(longest, size() - offset));
    return text.substr(0, text.find('\0'));
  }

 private:
  virtual std::string fetch(std::uint64_t offset, std::uint64_t count) const = 0;
};

class MemoryBytes : public Bytes {
 public:
  explicit MemoryBytes(std::string_view data) : data_(data) {}
  std::uint64_t size() const override { return data_.size(); }

 private:
  std::string fetch(std::uint64_t offset, std::uint64_t count) const override {
    return std::string(data_.substr(offset, count));
  }
  std::string_view data_;
};

/// Forward-only access, which a compressed stream can give as well as a file.
class Cursor {
 public:
  Cursor() = default;
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  virtual ~Cursor() = default;

  /// At least `count` bytes from the position on, unless the data ends first.
  /// Valid until the next call.
  virtual std::string_view peek(std::size_t count) = 0;
  /// Returns false if the data ends first.
  virtual bool skip(std::uint64_t count) = 0;
  virtual std::uint64_t position() const = 0;
};

/// Walks one range of `bytes`, reading only what is looked at.
class RangeCursor : public Cursor {
 public:
  RangeCursor(const Bytes& bytes, std::uint64_t offset, std::uint64_t size)
      : bytes_(&bytes), position_(offset), end_(offset + size) {}

  std::string_view peek(std::size_t count) override {
    const std::uint64_t wanted = std::min<std::uint64_t>(count, end_ - position_);
    if (position_ + wanted > buffer_start_ + buffer_.size() || buffer_.empty()) {
      buffer_ = bytes_->read(position_, wanted);
      buffer_start_ = position_;
    }
    return std::string_view(buffer_).substr(position_ - buffer_start_);
  }
  bool skip(std::uint64_t count) override {
    const bool fits = count <= end_ - position_;
    position_ = fits ? position_ + count : end_;
    return fits;
  }
  std::uint64_t position() const override { return position_; }

 private:
  const Bytes* bytes_;
  std::uint64_t position_;
  std::uint64_t end_;
  std::string buffer_;
  std::uint64_t buffer_start_ = 0;
};

}  // namespace oldgpu
