#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>

#include "catalog/catalog.hpp"
#include "sys/files.hpp"

namespace oldgpu {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// All the text of the error that `action` throws.
inline std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return join({error.location, error.what(), join(error.notes, "\n"), error.hint}, "\n");
  }
  return "no error";
}

inline const Catalog& built_in() {
  static const Catalog catalog = Catalog::load(CatalogFolders({OLDGPU_SOURCE}));
  return catalog;
}

}  // namespace oldgpu
