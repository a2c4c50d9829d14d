#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "host/python_env.hpp"
#include "pipeline/context.hpp"

namespace oldgpu {

struct CheckResult {
  std::string name;
  bool passed;
  Strings output;
};

/// Runs the GPU checks of each recipe whose package `env` has, with the user's own interpreter.
std::vector<CheckResult> check_environment(const PythonEnv& env, const Context& context,
                                           std::chrono::seconds patience);

}  // namespace oldgpu
