#include "store/folder_listing.hpp"

#include <algorithm>
#include <optional>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "net/git_ignore.hpp"
#include "sys/hash.hpp"
#include "sys/ledger.hpp"

namespace oldgpu {
namespace {

class Walker {
 public:
  Walker(const fs::path& root, const FolderRules& rules)
      : root_(fs::canonical(root)),
        rules_(&rules),
        outbox_(fs::weakly_canonical(fs::current_path() / rules.outbox / "x").parent_path()) {
    for (const fs::path& path : rules.left_out)
      left_out_.push_back(fs::weakly_canonical(fs::absolute(path)));
  }

  FolderListing take() {
    walk(root_, "", std::nullopt);
    std::ranges::sort(listing_.entries, {}, &FolderListing::Entry::name);
    return std::move(listing_);
  }

 private:
  void walk(const fs::path& folder, const fs::path& name, std::optional<GitIgnore> git) {
    if (rules_->obeys_gitignore && (!git || fs::exists(folder / ".git"))) git.emplace(folder);
    const Strings delivered = ledger_lines(folder);
    const std::size_t before = listing_.entries.size();
    open_.push_back(folder);
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (is_left_out(path, delivered)) continue;
      if (git && git->ignores(path)) {
        listing_.ignored.push_back(name / path.filename());
      } else if (fs::is_symlink(path)) {
        add_link(path, name / path.filename());
      } else {
        add(path, name / path.filename(), git);
      }
    }
    open_.pop_back();
    const bool is_outbox = !delivered.empty() || folder == outbox_;
    if (listing_.entries.size() == before && !name.empty() && !is_outbox)
      listing_.entries.push_back({.name = name / empty_folder_mark});
  }

  bool is_left_out(const fs::path& path, const Strings& delivered) const {
    static const Regex ours(R"(\A(?:\.git|\.oldgpu-\w{5,6})\z)");
    const std::string name = path.filename();
    if (ours.matches(name) || has(left_out_, path)) return true;
    static const Regex job_log(R"(\Aslurm-\d+\.(?:out|log)\z)");
    if (!delivered.empty() && job_log.matches(name)) return true;
    const auto names_it = [&](const std::string& line) { return line.ends_with("  " + name); };
    return std::ranges::any_of(delivered, names_it) && fs::is_regular_file(path) &&
           has(delivered, ledger_line(sha256_of_file(path), name));
  }

  void add(const fs::path& path, const fs::path& name, const std::optional<GitIgnore>& git) {
    if (fs::is_directory(path)) walk(path, name, git);
    if (!fs::is_regular_file(path)) return;
    listing_.entries.push_back({.name = name, .file = path});
    if (!is_below(path, root_)) linked_bytes_ += fs::file_size(path);
    if (linked_bytes_ > rules_->linked_bytes_limit) {
      throw Error(Fault::Input, "links in {} lead to more than {} outside it, {} among that",
                  root_.string(), human_size(rules_->linked_bytes_limit), name.string())
          .with_hint("a build copies what they lead to, so move those that it does not need");
    }
  }

  void add_link(const fs::path& path, const fs::path& name) {
    const fs::path target = fs::read_symlink(path);
    std::error_code broken;
    const fs::path real = fs::canonical(path, broken);
    const bool stays =
        target.is_relative() && stays_inside((name.parent_path() / target).lexically_normal());
    if (broken || (stays && is_below(path, root_) && is_below(real, root_))) {
      listing_.entries.push_back({.name = name, .link = target});
    } else if (is_below(real, root_)) {
      listing_.entries.push_back(
          {.name = name, .link = real.lexically_relative((root_ / name).parent_path())});
    } else if (std::ranges::any_of(open_,
                                   [&](const fs::path& open) { return is_below(open, real); })) {
      throw Error(Fault::Input, "the link {} leads to a folder that holds it", path.string())
          .with_hint("a build copies what links lead to, so remove it, or build from that folder");
    } else if (rules_->obeys_gitignore && is_ignored_where_it_is(real)) {
      listing_.ignored.push_back(name);
    } else {
      add(real, name, std::nullopt);
    }
  }

  static bool is_ignored_where_it_is(const fs::path& path) {
    for (fs::path inner = path; inner.has_relative_path(); inner = inner.parent_path()) {
      if (GitIgnore(inner.parent_path()).ignores(inner)) return true;
      if (fs::exists(inner.parent_path() / ".git")) break;
    }
    return false;
  }

  static bool is_below(const fs::path& path, const fs::path& folder) {
    return stays_inside(path.lexically_relative(folder));
  }

  fs::path root_;
  const FolderRules* rules_;
  fs::path outbox_;
  std::vector<fs::path> left_out_;
  std::vector<fs::path> open_;
  std::uint64_t linked_bytes_ = 0;
  FolderListing listing_;
};

}  // namespace

FolderListing FolderListing::of(const fs::path& folder, const FolderRules& rules) {
  return Walker(folder, rules).take();
}

std::string FolderListing::sha256() const {
  std::string text;
  for (const Entry& entry : entries) {
    text += entry.name.string() + '\0';
    if (!entry.link.empty()) {
      text += "l" + oldgpu::sha256(entry.link.string());
    } else if (entry.file.empty()) {
      text += "f" + oldgpu::sha256("");
    } else {
      const bool runs =
          (fs::status(entry.file).permissions() & fs::perms::owner_exec) != fs::perms::none;
      text += (runs ? "x" : "f") + sha256_of_file(entry.file);
    }
  }
  return oldgpu::sha256(text);
}

void FolderListing::copy_to(const fs::path& folder) const {
  fs::create_directories(folder);
  for (const Entry& entry : entries) {
    const fs::path copy = folder / entry.name;
    fs::create_directories(copy.parent_path());
    if (!entry.link.empty()) {
      fs::create_symlink(entry.link, copy);
    } else if (entry.file.empty()) {
      open_to_write(copy);
    } else {
      fs::copy_file(entry.file, copy);
      // The hash knows only whether a file runs, so nothing else of its mode may reach a build.
      const bool runs = (fs::status(copy).permissions() & fs::perms::owner_exec) != fs::perms::none;
      fs::permissions(copy, static_cast<fs::perms>(runs ? 0755 : 0644));
    }
  }
}

}  // namespace oldgpu
