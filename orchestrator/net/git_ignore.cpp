#include "net/git_ignore.hpp"

#include <optional>

#include "net/libgit2.hpp"

namespace oldgpu {

struct GitIgnore::State {
  std::optional<TempDir> lent;
  libgit2::Repository repository;
  libgit2::Handle<git_index, git_index_free> index;
};

GitIgnore::GitIgnore(const fs::path& folder) : state_(std::make_shared<State>()) {
  libgit2::start();
  const bool is_in_work_tree =
      git_repository_open_ext(state_->repository.out(), folder.c_str(), 0, nullptr) == 0 &&
      git_repository_workdir(state_->repository) != nullptr &&
      git_repository_index(state_->index.out(), state_->repository) == 0;
  if (is_in_work_tree && !ignores(folder)) return;

  // No repository knows the folder, so lend it one, to read its own .gitignore files.
  state_ = std::make_shared<State>();
  if (libgit2::make_repository(state_->repository, state_->lent.emplace().path()) != 0 ||
      git_repository_set_workdir(state_->repository, folder.c_str(), 0) != 0 ||
      git_repository_index(state_->index.out(), state_->repository) != 0) {
    throw Error(Fault::Environment, "cannot tell what git ignores in {}: {}", folder.string(),
                libgit2::last_reason());
  }
}

bool GitIgnore::ignores(const fs::path& path) const {
  const fs::path top = fs::canonical(git_repository_workdir(state_->repository));
  const std::string name = path.lexically_relative(top);
  if (name == "." || !stays_inside(name) ||
      git_index_find(nullptr, state_->index, name.c_str()) == 0 ||
      git_index_find_prefix(nullptr, state_->index, (name + "/").c_str()) == 0) {
    return false;
  }
  int ignored = 0;
  if (git_ignore_path_is_ignored(&ignored, state_->repository, name.c_str()) != 0)
    throw Error(Fault::Environment, "cannot tell whether git ignores {}: {}", path.string(),
                libgit2::last_reason());
  return ignored != 0;
}

}  // namespace oldgpu
