// Gives nvcc the alias wherever its arguments name sm_30.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "stages.hpp"

namespace sm_30 {
namespace {

/// One -gencode. With no code it is a bare -arch, which nvcc takes a little differently.
struct Target {
  std::string arch;
  std::string code;
};

struct Call {
  std::vector<Target> targets;
  Words rest;
};

std::string number_of(const std::string& name) { return name.substr(name.find('_') + 1); }

/// Splits text as nvcc does an options file.
Words words_in(std::string_view text) {
  Words words(1);
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      quoted = !quoted;
    } else if (!quoted && std::isspace(static_cast<unsigned char>(text[at])) != 0) {
      words.emplace_back();
    } else {
      if (text.substr(at).starts_with("\\\"")) ++at;
      words.back() += text[at];
    }
  }
  std::erase(words, "");
  return words;
}

bool names_a_gpu(std::string_view text) {
  return text.find("sm_") != text.npos || text.find("compute_") != text.npos;
}

/// Brings in the options that stand in files and variables, where those name a GPU.
Words with_hidden_options(const Words& words) {
  Words all;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const auto files = option_value(words, at, {"-optf", "--options-file"});
    if (!files) all.push_back(words[at]);
    for (const std::string& file : split(files.value_or(""), ",")) {
      const std::string text = fs::is_regular_file(file) ? read_file(file) : "";
      const Words more = names_a_gpu(text) ? words_in(text) : Words{"--options-file", file};
      all.insert(all.end(), more.begin(), more.end());
    }
  }
  for (const std::string variable : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    const char* text = std::getenv(variable.c_str());
    if (text == nullptr || !names_a_gpu(text)) continue;
    const Words more = words_in(text);
    all.insert(variable == "NVCC_APPEND_FLAGS" ? all.end() : all.begin(), more.begin(), more.end());
    unsetenv(variable.c_str());
  }
  return all;
}

void add_targets(const std::string& arch, const Words& codes, std::vector<Target>& targets) {
  if (codes.empty()) targets.push_back({arch, ""});
  for (const std::string& code : codes) {
    // The alias is no older than these GPUs, so each gets a pass of its own.
    const bool from_30 = arch == "compute_30" && code.starts_with("sm_");
    targets.push_back({from_30 ? "compute_" + number_of(code) : arch, code});
  }
}

Call read_call(const Words& words) {
  constexpr std::string_view marks = ",[]\"'\\ ";
  Call call;
  std::string arch;
  Words codes;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (const auto value = option_value(words, at, {"-arch", "--gpu-architecture"})) {
      arch = *value;
    } else if (const auto value = option_value(words, at, {"-code", "--gpu-code"})) {
      for (const std::string& code : split(*value, marks)) codes.push_back(code);
    } else if (const auto value = option_value(words, at, {"-gencode", "--generate-code"})) {
      Words parts = split(*value, std::string(marks) + "=");
      const auto key = std::ranges::find(parts, "arch");
      if (parts.end() - key < 2 || parts.size() < 4)
        throw std::runtime_error("-gencode needs arch= and code=, not " + *value);
      const std::string own_arch = key[1];
      parts.erase(key, key + 2);
      std::erase(parts, "code");
      add_targets(own_arch, parts, call.targets);
    } else {
      const bool passes_on = words[at].starts_with("-X") || words[at].ends_with("-options");
      call.rest.push_back(words[at]);
      if (passes_on && words[at].find('=') == std::string::npos && at + 1 < words.size())
        call.rest.push_back(words[++at]);
    }
  }
  if (!arch.empty()) add_targets(arch, codes, call.targets);
  return call;
}

std::string unused_alias(const std::vector<Target>& targets) {
  for (const std::string alias : {"53", "62", "72", "87"}) {
    const auto takes = [&](const Target& target) {
      return number_of(target.arch) == alias || number_of(target.code) == alias ||
             target.arch == "all";
    };
    if (std::ranges::none_of(targets, takes)) return alias;
  }
  throw std::runtime_error("sm_30 cannot be built beside all of sm_53, sm_62, sm_72 and sm_87");
}

Words flags_for(const std::vector<Target>& targets, const std::string& alias) {
  const auto hide = [&](const std::string& name) {
    return number_of(name) == "30" ? name.substr(0, name.size() - 2) + alias : name;
  };
  Words flags;
  std::set<int> numbers;
  for (const auto& [arch, code] : targets) {
    flags.push_back(code.empty() ? "-arch=" + hide(arch)
                                 : "-gencode=arch=" + hide(arch) + ",code=" + hide(code));
    numbers.insert(std::atoi(number_of(arch).c_str()));
  }
  std::string list;
  for (const int number : numbers)
    list += (list.empty() ? "" : "\\,") + std::to_string(number * 10);
  const fs::path headers = view() / "include/sm_30";
  flags.insert(flags.end(), {"-Xcompiler=-U__CUDA_ARCH_LIST__,-D__CUDA_ARCH_LIST__=" + list,
                             "-Xcompiler=-DOLDGPU_SM_30_ALIAS=" + alias + "0,-include," +
                                 (headers / "arch.h").string(),
                             "--pre-include", headers / "intrinsics.h"});
  return flags;
}

}  // namespace

int nvcc(Words words) {
  const Words given = with_hidden_options(words);
  const Call call = read_call(given);
  const auto has = [&](std::initializer_list<std::string_view> flags) {
    return std::ranges::any_of(call.rest, [&](const auto& word) { return is_one_of(word, flags); });
  };
  if (has({"--list-gpu-arch", "-arch-ls"})) std::puts("compute_30");
  if (has({"--list-gpu-code", "-code-ls"})) std::puts("sm_30");

  // nvcc looks for its stages beside the name that it was called by.
  words = {self()};
  unsetenv(alias_variable);
  const auto is_30 = [](const Target& target) { return number_of(target.arch) == "30"; };
  if (std::ranges::none_of(call.targets, is_30)) {
    words.insert(words.end(), given.begin(), given.end());
    hand_over("bin/nvcc", words);
  }
  const auto optimises = [](const Target& target) { return target.code == "lto_30"; };
  if (has({"-dlto", "--dlink-time-opt"}) || std::ranges::any_of(call.targets, optimises))
    throw std::runtime_error("sm_30 has no link-time optimisation; leave out -dlto");

  const std::string alias = unused_alias(call.targets);
  setenv(alias_variable, alias.c_str(), 1);
  for (const Words& part : {flags_for(call.targets, alias), call.rest})
    words.insert(words.end(), part.begin(), part.end());
  if (!has({"-v", "--verbose", "-dryrun", "--dryrun"})) hand_over("bin/nvcc", words);
  // CMake reads the listed commands, to see that it got the GPUs that it asked for.
  return run_real("bin/nvcc", words, [&](std::string line) {
    const std::string shown = " -arch compute_";
    if (const auto at = line.find(shown + alias); at != std::string::npos)
      line.replace(at + shown.size(), alias.size(), "30");
    std::fputs(line.c_str(), stderr);
  });
}

}  // namespace sm_30
