#pragma once

#include <map>
#include <string>

#include "catalog/recipe.hpp"

namespace oldgpu {

/// What a recipe's `when` is tested against. A range over a fact not yet known does not hold.
struct Facts {
  std::map<std::string, Version> versions;  ///< By version, cuda, gcc and python.
  Archs targets;                            ///< A range over sm holds if any target is in it.
  std::string origin;
  std::map<std::string, std::string> options;

  bool satisfy(const When& when) const;

  template <typename T>
  std::vector<T> select(const std::vector<Conditional<T>>& entries) const {
    std::vector<T> values;
    for (const auto& entry : entries) {
      if (satisfy(entry.when)) values.push_back(entry.value);
    }
    return values;
  }
};

}  // namespace oldgpu
