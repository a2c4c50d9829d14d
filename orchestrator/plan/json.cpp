#include "plan/json.hpp"

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/redact.hpp"

namespace oldgpu {
namespace {

Json piece_json(const Piece& piece) {
  Json json{{piece_kinds().at(static_cast<std::size_t>(piece.kind)), redact(piece.name)}};
  if (piece.kind != Piece::Kind::Git) {
    json["sha256"] = piece.pin.empty() ? Json() : Json(piece.pin);
  } else {
    json[piece.is_pinned_by_tag() ? "tag" : "commit"] = piece.pin;
  }
  for (const auto& [from, to] : piece.take) json["take"][from] = to;
  if (!piece.skip.empty()) json["skip"] = piece.skip;
  return json;
}

Json file_json(const CatalogFile& file) { return {{"file", file.name}, {"sha256", file.sha256}}; }

Json tree_json(const Tree& tree) {
  Json json{{"pieces", collect(tree.pieces, piece_json)}};
  if (!tree.solve.empty()) json["solve"] = tree.solve;
  if (!tree.links.empty()) json["links"] = tree.links;
  if (tree.finish) json["finish"] = file_json(*tree.finish);
  return json;
}

Json step_json(const Step& step) {
  Json json{{"name", step.name}, {"run", step.run}};
  if (!step.directory.empty()) json["in"] = step.directory;
  return json;
}

Json build_json(const Build& build) {
  return {
      {"recipe", build.recipe},
      {"version", build.version.str()},
      {"options", build.options},
      {"depends", build.depends},
      {"origin", build.source.name},
      {"source", tree_json(build.source.tree)},
      {"patches", collect(build.patches, [](const Patch& patch) { return file_json(patch.file); })},
      {"tools", tree_json(build.tools)},
      {"libraries", tree_json(build.libraries)},
      {"env", build.env},
      {"steps", collect(build.steps, step_json)},
      {"scripts",
       collect(build.step_scripts, [](const auto& script) { return file_json(script.second); })}};
}

void take_commits(const Json& locked, Tree& tree) {
  for (Piece& piece : tree.pieces) {
    for (const Json& other : locked.at("pieces")) {
      const std::string commit =
          other.value("git", "") == redact(piece.name) ? other.value("commit", "") : "";
      if (piece.is_pinned_by_tag() && is_hex(commit, 40)) piece.pin = commit;
    }
  }
}

std::optional<Version> version_or_nothing(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(Version(json.get<std::string>()));
}

}  // namespace

std::string dump(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json lock_json(const Plan& plan) {
  const Toolchain& toolchain = plan.toolchain;
  return {{"schema", 1},
          {"targets", collect(plan.targets, &Arch::digits)},
          {"toolchain",
           {{"cuda", toolchain.cuda.str()},
            {"gcc", toolchain.gcc.str()},
            {"cudnn", text_or_null(toolchain.cudnn)},
            {"python", text_or_null(toolchain.python)},
            {"origin", toolchain.toolkit.name},
            {"trees",
             {{"cuda", tree_json(toolchain.toolkit.tree)},
              {"gcc", tree_json(toolchain.compiler)},
              {"cudnn", tree_json(toolchain.cudnn_origin.tree)},
              {"helpers", tree_json(plan.common.helpers)}}},
            {"wheels", collect(toolchain.wheels, &RuntimeWheel::requirement)}}},
          {"builds", collect(plan.builds, build_json)}};
}

Json to_json(const Plan& plan) {
  Json json = lock_json(plan);
  json["driver"] = text_or_null(plan.driver);
  json["toolchain"]["oldest_driver"] = plan.toolchain.oldest_driver.str();
  json["toolchain"]["oldest_glibc"] = plan.toolchain.oldest_glibc.str();
  json["toolchain"]["untried"] = plan.toolchain.toolkit.untried;
  json["reasons"] = plan.reasons;
  for (std::size_t i = 0; i < plan.builds.size(); ++i) {
    const Build& build = plan.builds[i];
    Json& entry = json["builds"][i];
    entry["evidence"] = format_as(build.evidence);
    entry["evidence_notes"] = build.evidence_notes;
    for (std::size_t j = 0; j < build.patches.size(); ++j)
      entry["patches"][j]["because"] = build.patches[j].because;
    entry["without"] = collect(build.without, [](const Omission& off) {
      return Json{{"feature", off.feature}, {"because", off.because}};
    });
    entry["limits"] = build.limits;
  }
  return json;
}

Json to_json(const Resolution& resolution) {
  Json json = resolution.plan ? to_json(*resolution.plan)
                              : Json{{"schema", 1},
                                     {"toolchain", nullptr},
                                     {"builds", Json::array()},
                                     {"error", resolution.problem},
                                     {"hint", resolution.hint}};
  json["rejected"] = collect(resolution.rejected, [](const Rejection& rejection) {
    return Json{{"candidate", rejection.candidate}, {"reason", rejection.reason}};
  });
  return json;
}

Request request_from_lock(const Json& lock) try {
  if (lock.at("schema") != 1) {
    throw Error(Fault::Input, "this oldgpu reads lock files of schema 1, not {}",
                lock.at("schema").dump())
        .with_hint("use a newer oldgpu for this file");
  }
  const Json& toolchain = lock.at("toolchain");
  Request request{.targets = parse_archs(join(lock.at("targets").get<Strings>(), ",")),
                  .cuda = version_or_nothing(toolchain.at("cuda")),
                  .python = version_or_nothing(toolchain.at("python")),
                  .toolkit_origin = toolchain.at("origin")};
  for (const Json& build : lock.at("builds")) {
    const std::string recipe = build.at("recipe");
    request.recipes.push_back({recipe, version_or_nothing(build.at("version"))});
    request.options.merge(build.at("options").get<std::map<std::string, std::string>>());
    if (build.at("origin") != "local") request.origins[recipe] = build.at("origin");
  }
  return request;
} catch (const Json::exception& failure) {
  throw Error(Fault::Input, "not a lock file: {}", failure.what());
}

void apply_lock(const Json& lock, Plan& plan) try {
  for (std::size_t i = 0; i < plan.builds.size() && i < lock.at("builds").size(); ++i) {
    const Json& locked = lock.at("builds").at(i);
    Build& build = plan.builds[i];
    build.tools = {};
    for (const Json& package : locked.at("tools").at("pieces")) {
      const std::string pin = package.at("sha256");
      if (!is_hex(pin, 64)) {
        throw Error(Fault::Input, "not a lock file: '{}' is not a SHA-256", pin);
      }
      build.tools.pieces.push_back(
          {.kind = Piece::Kind::Conda, .name = package.at("conda"), .pin = pin});
    }
    take_commits(locked.at("source"), build.source.tree);
    take_commits(locked.at("libraries"), build.libraries);
  }
} catch (const Json::exception& failure) {
  throw Error(Fault::Input, "not a lock file: {}", failure.what());
}

Strings lock_differences(const Json& lock, const Plan& plan) {
  Strings lines;
  for (const Json& change : Json::diff(lock, lock_json(plan))) {
    const std::string path = change.at("path");
    const Json::json_pointer place(path);
    const bool added = change.at("op") == "add";
    lines.push_back(fmt::format("{}: locked as {}, now {}", path,
                                added ? "absent" : lock.at(place).dump(),
                                change.contains("value") ? change.at("value").dump() : "absent"));
  }
  return lines;
}

}  // namespace oldgpu
