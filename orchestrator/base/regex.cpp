#include "base/regex.hpp"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include <array>
#include <mutex>
#include <span>

#include "base/error.hpp"

namespace oldgpu {
namespace {

struct CompiledPattern {
  using Pointer = std::unique_ptr<pcre2_code, decltype(&pcre2_code_free)>;

  /// Machine code takes longer to make than a short text takes to search.
  const pcre2_code* for_text_of(std::size_t size) {
    if (size < 16 << 10) return plain.get();
    std::call_once(once, [this] {
      fast.reset(pcre2_code_copy(plain.get()));
      pcre2_jit_compile(fast.get(), PCRE2_JIT_COMPLETE);
    });
    return fast.get();
  }

  Pointer plain{nullptr, pcre2_code_free};
  Pointer fast{nullptr, pcre2_code_free};
  std::once_flag once;
};

}  // namespace

Regex::Regex(std::string pattern) : pattern_(std::move(pattern)) {
  int error = 0;
  PCRE2_SIZE offset = 0;
  pcre2_code* code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(pattern_.data()), pattern_.size(),
                                   PCRE2_MULTILINE, &error, &offset, nullptr);
  if (code == nullptr) {
    std::array<PCRE2_UCHAR, 256> reason{};
    pcre2_get_error_message(error, reason.data(), reason.size());
    throw Error(Fault::Input, "'{}' is not a regular expression: {}", pattern_,
                reinterpret_cast<const char*>(reason.data()));
  }
  const auto compiled = std::make_shared<CompiledPattern>();
  compiled->plain.reset(code);
  code_ = compiled;
}

std::optional<Match> Regex::find(std::string_view text, std::size_t from) const {
  const pcre2_code* code = static_cast<CompiledPattern*>(code_.get())->for_text_of(text.size());
  const std::unique_ptr<pcre2_match_data, decltype(&pcre2_match_data_free)> data(
      pcre2_match_data_create_from_pattern(code, nullptr), pcre2_match_data_free);
  const auto* subject = reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data());
  int result = pcre2_match(code, subject, text.size(), from, 0, data.get(), nullptr);
  // The interpreter's stack is on the heap, and grows.
  if (result == PCRE2_ERROR_JIT_STACKLIMIT)
    result = pcre2_match(code, subject, text.size(), from, PCRE2_NO_JIT, data.get(), nullptr);
  if (result < 0) return std::nullopt;

  const std::span offsets(pcre2_get_ovector_pointer(data.get()),
                          std::size_t{2} * pcre2_get_ovector_count(data.get()));
  Match match{.begin = offsets[0], .end = offsets[1], .groups = {}};
  for (std::size_t i = 0; i < offsets.size(); i += 2) {
    const bool took_part = offsets[i] != PCRE2_UNSET;
    match.groups.emplace_back(took_part ? text.substr(offsets[i], offsets[i + 1] - offsets[i])
                                        : "");
  }
  return match;
}

std::vector<Match> Regex::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (std::size_t from = 0; from <= text.size();) {
    auto match = find(text, from);
    if (!match) break;
    from = std::max(match->end, match->begin + 1);
    matches.push_back(std::move(*match));
  }
  return matches;
}

std::string Regex::replace_all(std::string_view text, std::string_view replacement) const {
  std::string out;
  std::size_t done = 0;
  for (const Match& match : find_all(text)) {
    out.append(text.substr(done, match.begin - done)).append(replacement);
    done = match.end;
  }
  return out.append(text.substr(done));
}

}  // namespace oldgpu
