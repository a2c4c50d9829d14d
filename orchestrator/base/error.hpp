#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace oldgpu {

/// Who has to act on an error. It decides the exit code.
enum class Fault : std::uint8_t {
  Input,        ///< Bad usage or an unreadable file.
  Download,     ///< Something could not be fetched; another origin may serve.
  Environment,  ///< A build step or the machine failed.
  Proof,        ///< The work was done, and what it made must not be delivered.
};

/// The one exception type: what failed, where, the details, and what to do.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  Error(Fault fault, fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), fault(fault) {}

  Error at(std::string place) && {
    location = std::move(place);
    return std::move(*this);
  }
  Error with_notes(const std::vector<std::string>& lines) && {
    notes.insert(notes.end(), lines.begin(), lines.end());
    return std::move(*this);
  }
  Error with_hint(std::string advice) && {
    hint = std::move(advice);
    return std::move(*this);
  }

  Fault fault;
  std::string location;
  std::vector<std::string> notes;
  std::string hint;
  std::string log;  ///< The path of the failed command's output, if it was kept.
};

}  // namespace oldgpu
