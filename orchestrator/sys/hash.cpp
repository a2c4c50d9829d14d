#include "sys/hash.hpp"

#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "base/text.hpp"

namespace oldgpu {
namespace {

class Hasher {
 public:
  Hasher() { EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr); }
  void add(std::string_view bytes) { EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()); }
  std::string finish() {
    std::array<unsigned char, 32> digest{};
    EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr);
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(),
                                                                   EVP_MD_CTX_free};
};

}  // namespace

std::string sha256(std::string_view bytes) {
  Hasher hasher;
  hasher.add(bytes);
  return hasher.finish();
}

std::string sha256_of_file(const fs::path& path) {
  const Fd fd = open_to_read(path);
  Hasher hasher;
  std::array<char, 1 << 16> buffer{};
  while (const ssize_t count = read(fd.get(), buffer.data(), buffer.size())) {
    if (count < 0) throw os_error(Fault::Input, "read", path);
    hasher.add({buffer.data(), static_cast<std::size_t>(count)});
  }
  return hasher.finish();
}

std::string sha256_of_stream(const std::function<std::string_view()>& next) {
  Hasher hasher;
  for (auto block = next(); !block.empty(); block = next()) hasher.add(block);
  return hasher.finish();
}

std::string sha256_of_tree(const fs::path& root) {
  Hasher hasher;
  for (const fs::path& name : list_files(root)) {
    const fs::path path = root / name;
    hasher.add(name.string() + '\0');
    if (fs::is_symlink(path)) {
      hasher.add("l" + sha256(fs::read_symlink(path).string()));
    } else {
      const bool runs = (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none;
      hasher.add((runs ? "x" : "f") + sha256_of_file(path));
    }
  }
  return hasher.finish();
}

std::string hex_to_base64url(std::string_view hex) {
  std::vector<unsigned char> bytes;
  for (std::size_t at = 0; at + 1 < hex.size(); at += 2) {
    bytes.push_back(
        static_cast<unsigned char>(std::stoi(std::string(hex.substr(at, 2)), nullptr, 16)));
  }
  std::string text(bytes.size() * 2 + 4, '\0');
  const int length = EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()), bytes.data(),
                                     static_cast<int>(bytes.size()));
  text.resize(static_cast<std::size_t>(length));
  return replace_all(replace_all(replace_all(text, "+", "-"), "/", "_"), "=", "");
}

}  // namespace oldgpu
