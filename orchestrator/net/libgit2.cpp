#include "net/libgit2.hpp"

#include "base/redact.hpp"
#include "net/download.hpp"

namespace oldgpu::libgit2 {

void start() {
  [[maybe_unused]] static const bool started = [] {
    git_libgit2_init();
    const fs::path authorities = certificate_bundle();
    if (!authorities.empty())
      git_libgit2_opts(GIT_OPT_SET_SSL_CERT_LOCATIONS, authorities.c_str(), nullptr);
    const auto stall_ms = static_cast<int>(std::chrono::milliseconds(Patience().stall).count());
    git_libgit2_opts(GIT_OPT_SET_SERVER_CONNECT_TIMEOUT, stall_ms);
    git_libgit2_opts(GIT_OPT_SET_SERVER_TIMEOUT, stall_ms);
    return true;
  }();
}

std::string last_reason() {
  const git_error* error = git_error_last();
  return redact(error != nullptr ? error->message : "unknown error");
}

int make_repository(Repository& repository, const fs::path& folder) {
  git_repository_init_options options;
  git_repository_init_options_init(&options, GIT_REPOSITORY_INIT_OPTIONS_VERSION);
  options.flags = GIT_REPOSITORY_INIT_MKPATH;
  if (git_repository_init_ext(repository.out(), folder.c_str(), &options) != 0) return -1;
  Handle<git_config, git_config_free> config;
  if (git_repository_config(config.out(), repository) != 0) return -1;
  return git_config_set_bool(config, "core.autocrlf", 0);
}

}  // namespace oldgpu::libgit2
