#pragma once

#include <git2.h>

#include <string>

#include "sys/files.hpp"

/// What checkouts and patches share of libgit2.
namespace oldgpu::libgit2 {

/// Owns a libgit2 object, and converts to what its functions take.
template <typename T, void (*Free)(T*)>
class Handle {
 public:
  Handle() = default;
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { Free(object_); }

  T** out() { return &object_; }
  operator T*() const { return object_; }

 private:
  T* object_ = nullptr;
};
using Repository = Handle<git_repository, git_repository_free>;

/// Call it before any other function of the library.
void start();

/// Why this thread's last call failed, with no password in it.
std::string last_reason();

/// Makes an empty repository that converts no line ends, whatever the user's settings.
int make_repository(Repository& repository, const fs::path& folder);

}  // namespace oldgpu::libgit2
