#include "retarget/repack.hpp"

#include <future>
#include <map>
#include <set>
#include <thread>

#include "base/lists.hpp"
#include "retarget/member.hpp"
#include "sys/hash.hpp"
#include "sys/parallel.hpp"

namespace oldgpu {
namespace {

constexpr std::string_view log_name = "/oldgpu-retarget.json";

/// Written anew, or a signature that would no longer hold.
bool is_replaced(const ZipMember& member, const SourceWheel& source) {
  return member.name.starts_with(source.info_folder + "/RECORD") ||
         member.name == source.info_folder + std::string(log_name);
}

std::string new_name(const std::string& member, const WheelName& name) {
  const std::size_t slash = member.find('/');
  if (slash == std::string::npos) return member;
  return name.folder_for(member.substr(0, slash)) + member.substr(slash);
}

/// Nothing if the member stays as it is.
std::optional<std::string> edited_text(const SourceWheel& source, const ZipMember& member,
                                       const WheelChanges& changes) {
  if (member.name == source.info_folder + "/METADATA") return changes.metadata.text();
  if (find_by(changes.edits, &SelfEdit::file, member.name) == nullptr) return std::nullopt;
  const std::string original = source.zip->read(member);
  std::string text = original;
  for (const SelfEdit& edit : changes.edits) {
    if (edit.file != member.name) continue;
    if (edit.replace.empty()) {
      text += fmt::format("\n{}\n", trim(edit.text));
    } else {
      text = replace_all(text, edit.replace, edit.text);
    }
  }
  return text != original ? std::optional(text) : std::nullopt;
}

}  // namespace

std::string method_of(const ModuleCounts& counts) {
  Strings methods;
  if (counts.relabelled > 0) methods.emplace_back("relabel");
  if (counts.lowered > 0) methods.emplace_back("lower");
  return join(methods, "+");
}

std::vector<RecordRow> check_members(const SourceWheel& source) {
  std::set<std::string> scanned;
  for (const ScannedFile& file : source.files) {
    if (!file.path.ends_with(".a")) scanned.insert(source.member_of(file));
  }
  std::map<std::string, RecordRow> recorded;
  if (const ZipMember* record = source.zip->find(source.info_folder + "/RECORD")) {
    for (const RecordRow& row : parse_record(source.zip->read(*record))) recorded[row.path] = row;
  }
  const auto& members = source.zip->members();
  std::vector<RecordRow> rows(members.size());
  parallel_for(
      members.size(), std::max(1U, std::thread::hardware_concurrency()), [&](std::size_t i) {
        const ZipMember& member = members[i];
        const auto old = recorded.find(member.name);
        constexpr std::uint64_t costly = 16 << 20;
        const bool is_trusted = member.size > costly && scanned.contains(member.name) &&
                                old != recorded.end() && !old->second.hash.empty() &&
                                old->second.size == std::to_string(member.size);
        rows[i] = is_trusted
                      ? old->second
                      : RecordRow::of(member.name, sha256_of_stream(source.zip->unpacked(member)),
                                      member.size);
      });
  return rows;
}

ModuleCounts repack(const SourceWheel& source, const WheelChanges& changes,
                    const RetargetGoal& goal, const fs::path& file) {
  auto source_hash = std::async(std::launch::async, [&] { return sha256_of_file(source.path); });
  const std::vector<RecordRow> old_rows = check_members(source);
  ZipWriter writer(file);
  std::vector<RecordRow> rows;
  const auto add_text = [&](const ZipMember& member, const std::string& text) {
    writer.add(member, text);
    rows.push_back(RecordRow::of(member.name, sha256(text), text.size()));
  };
  ModuleCounts total;
  Json rewritten = Json::array();
  Strings edited;
  for (std::size_t i = 0; i < old_rows.size(); ++i) {
    const ZipMember& old = source.zip->members()[i];
    if (is_replaced(old, source)) continue;
    ZipMember member = old;
    member.name = new_name(old.name, changes.name);
    if (has(changes.members, old.name)) {
      const auto [counts, hash] = rewrite_member(member, source.zip->unpacked(old), goal, writer);
      if (!counts.obstacle.empty()) return {.obstacle = old.name + ": " + counts.obstacle};
      total.add(counts);
      rows.push_back(RecordRow::of(member.name, hash, old.size));
      rewritten.push_back(
          {{"path", member.name}, {"relabelled", counts.relabelled}, {"lowered", counts.lowered}});
    } else if (const auto text = edited_text(source, old, changes)) {
      add_text(member, *text);
      edited.push_back(member.name);
    } else {
      writer.copy(member, source.zip->packed(old));
      if (!member.is_folder()) rows.push_back({member.name, old_rows[i].hash, old_rows[i].size});
    }
  }

  const std::string info = changes.name.info_folder();
  add_text({.name = info + std::string(log_name)},
           dump({{"schema", 1},
                 {"source", {{"file", source.name.file_name()}, {"sha256", source_hash.get()}}},
                 {"targets",
                  collect(goal.devices, [](const Device& device) { return device.arch.digits(); })},
                 {"rewritten", rewritten},
                 {"edited", edited}}));
  rows.push_back({.path = info + "/RECORD"});
  writer.add({.name = rows.back().path}, format_record(rows));
  writer.finish();
  return total;
}

std::string retargeted_from(const fs::path& wheel, const WheelName& name) try {
  const ZipReader zip(wheel);
  const ZipMember* log = zip.find(name.info_folder() + std::string(log_name));
  return log != nullptr ? Json::parse(zip.read(*log)).at("source").at("sha256").get<std::string>()
                        : "";
} catch (const std::exception&) {
  return "";
}

}  // namespace oldgpu
