// The stages from preprocessed source to a fatbin.

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "cuda/lower_ptx.hpp"
#include "driver.hpp"
#include "stages.hpp"

namespace sm_30 {
namespace {

std::string lowered(const std::string& ptx) {
  oldgpu::LoweredPtx result = oldgpu::lower_ptx(ptx, 30, newest_ptx);
  if (result.obstacle) throw std::runtime_error(cannot_lower(*result.obstacle));
  return std::move(result.text);
}

}  // namespace

int cicc(Words words) {
  const auto arch = std::ranges::find_if(
      words, [](const std::string& word) { return names_sm_30(word, "compute_"); });
  const auto option = std::ranges::find(words, "-o");
  if (arch == words.end() || words.end() - option < 2) hand_over("nvvm/bin/cicc", words);
  *arch = "compute_35";
  // The output may be a pipe or a device, which cannot be read back.
  std::string scratch = fs::temp_directory_path() / "sm_30-XXXXXX.ptx";
  close(mkstemps(scratch.data(), 4));
  const std::string output = std::exchange(option[1], scratch);
  const int code = run_real("nvvm/bin/cicc", words);
  const std::string ptx = code == 0 ? read_file(scratch) : "";
  fs::remove(scratch);
  if (code == 0) write_file(output, lowered(ptx));
  return code;
}

int ptxas(Words words) {
  std::string arch;
  std::string input;
  std::string output = "elf.o";
  Words options;
  for (std::size_t at = 1; at < words.size(); ++at) {
    if (const auto value = option_value(words, at, {"-arch", "--gpu-name"})) {
      arch = *value;
    } else if (const auto value = option_value(words, at, {"-o", "--output-file"})) {
      output = *value;
    } else if (words[at].ends_with(".ptx")) {
      input = words[at];
    } else {
      options.push_back(words[at]);
    }
  }
  // With PTX as the only target, nvcc still has it checked.
  if (!names_sm_30(arch, "sm_") && !names_sm_30(arch, "compute_")) hand_over("bin/ptxas", words);
  if (input.empty()) throw std::runtime_error("for sm_30 the input must be a file named *.ptx");
  write_file(output, assemble(lowered(read_file(input)), options));
  return 0;
}

int fatbinary(Words words) {
  for (std::string& word : words) {
    const auto at = word.find(",sm=");
    if (word.starts_with("--image3=") && at != std::string::npos &&
        names_sm_30(word.substr(at, 6), ",sm="))
      word.replace(at, 6, ",sm=30");
  }
  hand_over("bin/fatbinary", words);
}

}  // namespace sm_30
