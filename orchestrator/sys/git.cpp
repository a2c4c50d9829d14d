#include "sys/git.hpp"

#include <git2.h>

#include <memory>

#include "base/redact.hpp"
#include "base/text.hpp"
#include "sys/download.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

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

std::string last_reason() {
  const git_error* error = git_error_last();
  return redact(error != nullptr ? error->message : "unknown error");
}

void start_library() {
  [[maybe_unused]] static const bool started = [] {
    git_libgit2_init();
    const fs::path authorities = certificate_bundle();
    if (!authorities.empty())
      git_libgit2_opts(GIT_OPT_SET_SSL_CERT_LOCATIONS, authorities.c_str(), nullptr);
    return true;
  }();
}

/// Makes an empty repository that converts no line ends, whatever the user's settings.
int make_repository(Repository& repository, const fs::path& folder) {
  git_repository_init_options options;
  git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION);
  options.flags = GIT_REPOSITORY_INIT_MKPATH;
  if (git_repository_init_ext(repository.out(), folder.c_str(), &options) != 0) return -1;
  Handle<git_config, git_config_free> config;
  if (git_repository_config(config.out(), repository) != 0) return -1;
  return git_config_set_bool(config, "core.autocrlf", 0);
}

bool fetch(git_remote* remote, Strings refspecs, int depth) {
  git_fetch_options options;
  git_fetch_options_init(&options, GIT_FETCH_OPTIONS_VERSION);
  options.depth = depth;
  options.download_tags = GIT_REMOTE_DOWNLOAD_TAGS_NONE;
  options.proxy_opts.type = GIT_PROXY_AUTO;  // The proxy variables are ignored without it.
  std::vector<char*> pointers;
  for (auto& refspec : refspecs) pointers.push_back(refspec.data());
  const git_strarray array{pointers.data(), pointers.size()};
  return git_remote_fetch(remote, &array, &options, nullptr) == 0;
}

struct Submodule {
  std::string path;
  std::string url;
  std::string commit;
};

int note_submodule(git_submodule* submodule, const char* /*name*/, void* list) {
  const git_oid* commit = git_submodule_head_id(submodule);
  const char* url = git_submodule_url(submodule);
  if (commit == nullptr || url == nullptr)
    return 0;  // Listed in .gitmodules but gone from the tree.
  git_buf resolved{};
  if (git_submodule_resolve_url(&resolved, git_submodule_owner(submodule), url) != 0) return -1;
  static_cast<std::vector<Submodule>*>(list)->push_back(
      {git_submodule_path(submodule), resolved.ptr, git_oid_tostr_s(commit)});
  git_buf_dispose(&resolved);
  return 0;
}

/// Where a patch had got to, for the message if it fails.
struct PatchPosition {
  std::string file;
  std::string hunk;
};

}  // namespace

std::string git_checkout(const std::string& url, const std::string& revision,
                         const fs::path& folder) {
  start_library();
  const auto check = [&](bool ok) {
    if (!ok)
      throw Error(Fault::Download, "cannot fetch {} from {}: {}", revision, redact(url),
                  last_reason());
  };
  Repository repository;
  Handle<git_remote, git_remote_free> remote;
  check(make_repository(repository, folder) == 0);
  check(git_remote_create(remote.out(), repository, "origin", url.c_str()) == 0);

  Handle<git_object, git_object_free> commit;
  const auto found = [&] {
    return git_revparse_single(commit.out(), repository, (revision + "^{commit}").c_str()) == 0;
  };
  const std::string wanted =
      revision.starts_with("refs/") ? "+" + revision + ":" + revision : revision;
  // Local folders cannot be fetched shallowly, and some servers give out no commit by its id.
  if (!fetch(remote, {wanted}, 1) || !found()) {
    check(fetch(remote, {"+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"}, 0));
    check(found());
  }

  git_checkout_options options;
  git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
  options.checkout_strategy = GIT_CHECKOUT_FORCE;
  check(git_checkout_tree(repository, commit, &options) == 0);
  check(git_repository_set_head_detached(repository, git_object_id(commit)) == 0);

  std::vector<Submodule> submodules;
  check(git_submodule_foreach(repository, note_submodule, &submodules) == 0);
  for (const Submodule& submodule : submodules) {
    git_checkout(submodule.url, submodule.commit, folder / submodule.path);
  }
  return git_oid_tostr_s(git_object_id(commit));
}

void apply_patch(const std::string& patch, const std::string& name, const fs::path& tree) {
  start_library();
  Handle<git_diff, git_diff_free> diff;
  if (git_diff_from_buffer(diff.out(), patch.data(), patch.size()) != 0 ||
      git_diff_num_deltas(diff) == 0) {
    throw Error(Fault::Input, "{} is not a patch in git's format: {}", name, last_reason())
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
  Repository repository;
  if (make_repository(repository, scratch.path()) != 0 ||
      git_repository_set_workdir(repository, tree.c_str(), 0) != 0) {
    throw Error(Fault::Environment, "cannot apply {}: {}", name, last_reason());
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
        .with_notes({position.hunk.empty() ? last_reason() : "hunk " + position.hunk})
        .with_hint("the source differs from the one that the patch was written for");
  }
}

}  // namespace oldgpu
