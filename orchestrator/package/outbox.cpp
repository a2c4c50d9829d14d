#include "package/outbox.hpp"

#include "base/lists.hpp"
#include "base/text.hpp"
#include "sys/disk.hpp"
#include "sys/hash.hpp"
#include "sys/ledger.hpp"

namespace oldgpu {

Outbox::Outbox(fs::path folder) : folder_(std::move(folder)) { const TempDir trial(folder_); }

void Outbox::check_free(const std::string& name) const {
  const fs::path path = folder_ / name;
  if (!fs::exists(fs::symlink_status(path))) return;
  if (fs::is_regular_file(path) &&
      has(ledger_lines(folder_), ledger_line(sha256_of_file(path), name)))
    return;
  throw Error(Fault::Environment,
              "{} is in the way: oldgpu did not write it, or it was changed since", path.string())
      .with_hint("move it, or choose another folder with --out; finished work stays in the cache");
}

bool Outbox::is_there(const std::string& name, const std::string& sha256) const {
  return fs::is_regular_file(folder_ / name) && sha256_of_file(folder_ / name) == sha256;
}

void Outbox::record(const std::string& name, const std::string& sha256) const {
  check_free(name);
  // Before the file, so that a kill between the two leaves nothing that looks foreign.
  write_all(open_to_write(folder_ / ledger_name, true), ledger_line(sha256, name) + "\n",
            folder_ / ledger_name);
  flush_to_disk(folder_ / ledger_name);
}

fs::path Outbox::copy(const fs::path& file, const std::string& sha256) const {
  const std::string name = file.filename();
  if (!is_there(name, sha256)) {
    record(name, sha256);
    const TempDir beside(folder_);
    copy_tree(file, beside / name);
    publish(beside / name, folder_ / name);
  }
  return folder_ / name;
}

fs::path Outbox::write(const std::string& name, const std::string& text) const {
  if (!is_there(name, sha256(text))) {
    record(name, sha256(text));
    write_file(folder_ / name, text);
  }
  return folder_ / name;
}

}  // namespace oldgpu
