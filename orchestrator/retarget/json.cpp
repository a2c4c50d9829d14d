#include "base/lists.hpp"
#include "retarget/retarget.hpp"

namespace oldgpu {

Json to_json(const Retargeting& result) {
  const auto wheel_json = [](const RetargetedWheel& wheel) {
    return Json{{"path", wheel.path.string()},
                {"source", wheel.source.string()},
                {"method", wheel.method},
                {"modules", wheel.modules},
                {"warnings", wheel.warnings},
                {"verification", wheel.verification ? to_json(*wheel.verification) : Json()}};
  };
  Json problems = Json::array();
  for (const Refusal& refusal : result.refusals) {
    for (const Finding& problem : refusal.problems) {
      problems.push_back({{"wheel", refusal.wheel.string()},
                          {"code", problem.code.str()},
                          {"message", problem.message}});
    }
  }
  return {{"schema", 1}, {"wheels", collect(result.wheels, wheel_json)}, {"problems", problems}};
}

}  // namespace oldgpu
