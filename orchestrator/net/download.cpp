#include "net/download.hpp"

#include <curl/curl.h>
#include <spdlog/spdlog.h>

#include <cstdio>
#include <memory>
#include <thread>

#include "base/redact.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

struct Attempt {
  CURLcode code = CURLE_OK;
  long status = 0;

  bool cannot_resume() const { return code == CURLE_RANGE_ERROR || status == 416; }
  bool may_pass() const {
    if (code == CURLE_HTTP_RETURNED_ERROR) return status_may_pass(status);
    return code == CURLE_PARTIAL_FILE || code == CURLE_OPERATION_TIMEDOUT ||
           code == CURLE_RECV_ERROR || code == CURLE_SEND_ERROR || code == CURLE_GOT_NOTHING ||
           code == CURLE_HTTP2_STREAM;
  }
  std::string reason() const {
    return status >= 400 ? fmt::format("the server answered {}", status) : curl_easy_strerror(code);
  }
};

std::uintmax_t size_or_zero(const fs::path& file) {
  return fs::exists(file) ? fs::file_size(file) : 0;
}

Attempt attempt(const std::string& url, const fs::path& file, std::chrono::seconds stall) {
  const std::unique_ptr<CURL, void (*)(CURL*)> curl(curl_easy_init(), curl_easy_cleanup);
  const std::unique_ptr<FILE, int (*)(FILE*)> out(std::fopen(file.c_str(), "abe"), std::fclose);
  if (!out) throw os_error(Fault::Environment, "write", file);
  const fs::path authorities = certificate_bundle();
  curl_easy_setopt(curl.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl.get(), CURLOPT_WRITEDATA, out.get());
  curl_easy_setopt(curl.get(), CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_USERAGENT, "oldgpu");
  curl_easy_setopt(curl.get(), CURLOPT_CONNECTTIMEOUT, static_cast<long>(stall.count()));
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl.get(), CURLOPT_LOW_SPEED_TIME, static_cast<long>(stall.count()));
  curl_easy_setopt(curl.get(), CURLOPT_RESUME_FROM_LARGE,
                   static_cast<curl_off_t>(size_or_zero(file)));
  if (!authorities.empty()) curl_easy_setopt(curl.get(), CURLOPT_CAINFO, authorities.c_str());

  Attempt result{.code = curl_easy_perform(curl.get())};
  if (result.code == CURLE_WRITE_ERROR || std::fflush(out.get()) != 0) {
    throw os_error(Fault::Environment, "write", file);
  }
  curl_easy_getinfo(curl.get(), CURLINFO_RESPONSE_CODE, &result.status);
  return result;
}

}  // namespace

void download(const std::string& url, const fs::path& file, const Patience& patience) {
  [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
  std::uintmax_t furthest = size_or_zero(file);
  for (int failures = 0;;) {
    const Attempt result = attempt(url, file, patience.stall);
    if (result.code == CURLE_OK && !result.cannot_resume()) return;
    if (result.cannot_resume()) fs::remove(file);
    failures = size_or_zero(file) > furthest ? 1 : failures + 1;
    furthest = std::max(furthest, size_or_zero(file));
    if (failures >= patience.attempts || !(result.may_pass() || result.cannot_resume())) {
      throw Error(Fault::Download, "{}: {}", redact(url), result.reason());
    }
    spdlog::debug("{}: {}; trying again", redact(url), result.reason());
    std::this_thread::sleep_for(patience.pause_after(failures));
  }
}

fs::path certificate_bundle() {
  for (const char* name : {"CURL_CA_BUNDLE", "SSL_CERT_FILE"}) {
    if (const auto path = environment_value(name)) return *path;
  }
  for (const char* path : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem"}) {
    if (fs::exists(path)) return path;
  }
  return {};
}

}  // namespace oldgpu
