#include "net/patch.hpp"

#include "base/text.hpp"
#include "net/libgit2.hpp"

namespace oldgpu {
namespace {

/// Where a patch had got to, for the message if it fails.
struct PatchPosition {
  std::string file;
  std::string hunk;
};

}  // namespace

void apply_patch(const std::string& patch, const std::string& name, const fs::path& tree) {
  libgit2::start();
  libgit2::Handle<git_diff, git_diff_free> diff;
  if (git_diff_from_buffer(diff.out(), patch.data(), patch.size()) != 0 ||
      git_diff_num_deltas(diff) == 0) {
    throw Error(Fault::Input, "{} is not a patch in git's format: {}", name, libgit2::last_reason())
        .with_hint("make it with `git diff`");
  }
  for (std::size_t i = 0; i < git_diff_num_deltas(diff); ++i) {
    const git_diff_delta* delta = git_diff_get_delta(diff, i);
    for (const char* path : {delta->old_file.path, delta->new_file.path}) {
      if (!stays_inside(
              fs::weakly_canonical(tree / path).lexically_relative(fs::canonical(tree)))) {
        throw Error(Fault::Input, "{} changes '{}', which is outside the source tree", name, path);
      }
    }
  }

  // libgit2 patches only a repository's work tree, so lend it a repository from elsewhere.
  const TempDir scratch(tree.parent_path());
  libgit2::Repository repository;
  if (libgit2::make_repository(repository, scratch.path()) != 0 ||
      git_repository_set_workdir(repository, tree.c_str(), 0) != 0) {
    throw Error(Fault::Environment, "cannot apply {}: {}", name, libgit2::last_reason());
  }
  PatchPosition position;
  git_apply_options options;
  git_apply_options_init(&options, GIT_APPLY_OPTIONS_VERSION);
  options.payload = &position;
  options.delta_cb = [](const git_diff_delta* delta, void* payload) {
    *static_cast<PatchPosition*>(payload) = {.file = delta->old_file.path};
    return 0;
  };
  options.hunk_cb = [](const git_diff_hunk* hunk, void* payload) {
    static_cast<PatchPosition*>(payload)->hunk = trim({&hunk->header[0], hunk->header_len});
    return 0;
  };
  if (git_apply(repository, diff, GIT_APPLY_LOCATION_WORKDIR, &options) != 0) {
    throw Error(Fault::Environment, "{} does not apply to {}", name, position.file)
        .with_notes({position.hunk.empty() ? libgit2::last_reason() : "hunk " + position.hunk})
        .with_hint("the source differs from the one that the patch was written for");
  }
}

}  // namespace oldgpu
