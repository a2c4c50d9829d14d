#include "find/json.hpp"

#include "base/lists.hpp"

namespace oldgpu {
namespace {

Json needs_of(const ReleaseOffer& offer) {
  Json needs = Json::object();
  const auto add = [&](const char* name, const std::optional<Version>& version) {
    if (version) needs[name] = version->str();
  };
  add("driver", offer.driver);
  add("cuda", offer.release.cuda);
  add("cudnn", offer.cudnn);
  if (const std::string python = offer.release.python.describe(); python != "any")
    needs["python"] = python;
  add("glibc", offer.release.glibc);
  return needs;
}

}  // namespace

Json to_json(const ReleaseAnswer& answer) {
  const ReleaseOffer offer = answer.offer.value_or(ReleaseOffer());
  const auto or_null = [&](const std::string& text) {
    return answer.offer && !text.empty() ? Json(text) : Json();
  };
  return {{"schema", 1},
          {"package", answer.package},
          {"version", or_null(offer.release.spelling)},
          {"variant", or_null(offer.release.variant)},
          {"distribution", or_null(offer.release.distribution)},
          {"source", or_null(name_of(offer.release.source))},
          {"command", or_null(offer.command)},
          {"needs", needs_of(offer)},
          {"warning", or_null(offer.warning)},
          {"driver_problem", answer.driver_problem.empty() ? Json() : Json(answer.driver_problem)},
          {"notes", offer.notes},
          {"newer", collect(answer.newer, [](const PassedOver& release) {
             return Json{{"version", release.version},
                         {"reason", release.reason},
                         {"source", name_of(release.source)}};
           })}};
}

}  // namespace oldgpu
