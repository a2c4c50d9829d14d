// One program stands in for nvcc and for four of the stages that nvcc runs.
//
// nvcc 11 refuses sm_30, so it is asked for an alias: a Jetson's GPU, which no x86 build needs.
// The alias's pass is preprocessed as sm_30, compiled as compute_35 and lowered. Then driver 470's
// compiler library assembles and links it. For every other GPU, each stage runs the real one.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sm_30 {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Each takes its whole command line, and returns the exit code or throws std::runtime_error.
int nvcc(Words words);
int cicc(Words words);
int ptxas(Words words);
int nvlink(Words words);
int fatbinary(Words words);

/// The variable in which nvcc tells its stages the alias's number.
inline constexpr const char* alias_variable = "OLDGPU_SM_30_ALIAS";
/// Whether the text is `prefix` and then 30 or the alias.
bool names_sm_30(std::string_view text, const std::string& prefix);

/// This program; ${cuda}, which holds it; and the real toolkit, which the rest of that links to.
fs::path self();
fs::path view();
fs::path toolkit();

/// Becomes the real toolkit's program.
[[noreturn]] void hand_over(const fs::path& program, const Words& words);
/// Runs it instead. If `on_error_line` is given, it gets what the program writes there.
int run_real(const fs::path& program, const Words& words,
             const std::function<void(std::string)>& on_error_line = {});

std::string read_file(const fs::path& file);
void write_file(const fs::path& file, std::string_view bytes);
Words split(std::string_view text, std::string_view separators);
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);

/// The value of the option at `words[at]`, if it has one of these names. Moves `at` to that value.
std::optional<std::string> option_value(const Words& words, std::size_t& at,
                                        std::initializer_list<std::string_view> names);

}  // namespace sm_30
