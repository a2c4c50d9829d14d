#include "net/git.hpp"

#include <spdlog/spdlog.h>

#include <csignal>
#include <optional>
#include <thread>

#include "base/redact.hpp"
#include "base/regex.hpp"
#include "net/download.hpp"
#include "net/libgit2.hpp"

namespace oldgpu::git {
namespace {

using libgit2::Handle;
using libgit2::last_reason;
using libgit2::Repository;

/// libgit2 says goodbye even on a TLS connection that was reset, and that signal would end us.
class NoPipeSignal {
 public:
  NoPipeSignal() {
    sigemptyset(&pipe_);
    sigaddset(&pipe_, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &pipe_, &before_);
  }
  NoPipeSignal(const NoPipeSignal&) = delete;
  NoPipeSignal& operator=(const NoPipeSignal&) = delete;
  ~NoPipeSignal() {
    const timespec no_wait{};
    sigtimedwait(&pipe_, nullptr, &no_wait);
    pthread_sigmask(SIG_SETMASK, &before_, nullptr);
  }

 private:
  sigset_t pipe_{};
  sigset_t before_{};
};

struct Failure {
  std::string reason;
  bool may_pass = false;
  bool was_connected = false;
};

/// Most of libgit2's network faults share one code, so only their words tell them apart.
Failure last_failure(int code) {
  static const Regex answer(R"(status code: (\d{3}))");
  static const Regex broken("unexpected EOF|http parser|SSL error|error (receiving|sending)");
  const std::string reason = last_reason();
  if (const auto status = answer.find(reason)) {
    return {"the server answered " + (*status)[1], status_may_pass(std::stol((*status)[1]))};
  }
  if (code == GIT_EEOF || code == GIT_TIMEOUT || broken.matches(reason))
    return {fmt::format("the connection stalled or broke off ({})", trim(reason)), true};
  if (code == GIT_EAUTH && contains(reason, "proxy")) return {"the proxy asks for a password"};
  if (code == GIT_EAUTH) return {"it asks for a password, so it may be private or gone"};
  if (contains(reason, "content-type"))
    return {"the answer is not from git; a proxy's login page looks like this"};
  return {reason};
}

std::optional<Failure> fetch_once(git_repository* repository, Strings refspecs, int depth) {
  git_fetch_options options;
  git_fetch_options_init(&options, GIT_FETCH_OPTIONS_VERSION);
  options.depth = depth;
  options.download_tags = GIT_REMOTE_DOWNLOAD_TAGS_NONE;
  options.proxy_opts.type = GIT_PROXY_AUTO;  // The proxy variables are ignored without it.
  std::vector<char*> pointers;
  for (auto& refspec : refspecs) pointers.push_back(refspec.data());
  const git_strarray array{pointers.data(), pointers.size()};

  const NoPipeSignal guard;
  Handle<git_remote, git_remote_free> remote;
  int code = git_remote_lookup(remote.out(), repository, "origin");
  if (code == 0)
    code = git_remote_connect(remote, GIT_DIRECTION_FETCH, nullptr, &options.proxy_opts, nullptr);
  if (code != 0) return last_failure(code);
  code = git_remote_fetch(remote, &array, &options, nullptr);
  if (code == 0) return std::nullopt;
  Failure failure = last_failure(code);
  failure.was_connected = true;
  return failure;
}

std::optional<Failure> fetch(git_repository* repository, const std::string& url,
                             const Strings& refspecs, int depth) {
  const Patience patience;
  for (int failures = 1;; ++failures) {
    auto failure = fetch_once(repository, refspecs, depth);
    if (!failure || !failure->may_pass || failures >= patience.attempts) return failure;
    spdlog::debug("{}: {}; trying again", redact(url), failure->reason);
    std::this_thread::sleep_for(patience.pause_after(failures));
  }
}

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

}  // namespace

void clone(const std::string& url, const std::string& revision, const fs::path& folder) {
  libgit2::start();
  const auto error = [&](const std::string& reason) {
    return Error(Fault::Download, "cannot fetch {} from {}: {}", revision, redact(url), reason);
  };
  const auto check = [&](int code) {
    if (code != 0) throw error(last_reason());
  };
  Repository repository;
  Handle<git_remote, git_remote_free> remote;
  check(libgit2::make_repository(repository, folder));
  check(git_remote_create(remote.out(), repository, "origin", url.c_str()));

  Handle<git_object, git_object_free> commit;
  const auto found = [&] {
    return git_revparse_single(commit.out(), repository, (revision + "^{commit}").c_str()) == 0;
  };
  const std::string wanted =
      revision.starts_with("refs/") ? "+" + revision + ":" + revision : revision;
  const auto shallow = fetch(repository, url, {wanted}, 1);
  if (shallow && (shallow->may_pass || !shallow->was_connected)) throw error(shallow->reason);
  // Local folders cannot be fetched shallowly, and some servers give out no commit by its id.
  if (shallow || !found()) {
    const Strings all{"+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"};
    if (const auto whole = fetch(repository, url, all, 0)) throw error(whole->reason);
    if (!found()) throw error("it has no such commit or tag");
  }

  git_checkout_options options;
  git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
  options.checkout_strategy = GIT_CHECKOUT_FORCE;
  check(git_checkout_tree(repository, commit, &options));
  check(git_repository_set_head_detached(repository, git_object_id(commit)));
}

Checkout describe(const fs::path& folder) {
  libgit2::start();
  Repository repository;
  git_oid head;
  Checkout checkout;
  if (git_repository_open(repository.out(), folder.c_str()) != 0 ||
      git_reference_name_to_id(&head, repository, "HEAD") != 0 ||
      git_submodule_foreach(repository, note_submodule, &checkout.submodules) != 0) {
    throw Error(Fault::Download, "cannot read the checkout {}: {}", folder.string(), last_reason());
  }
  checkout.commit = git_oid_tostr_s(&head);
  return checkout;
}

}  // namespace oldgpu::git
