#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/text.hpp"

namespace oldgpu {

struct SlurmArguments {
  bool wanted = false;
  std::string partition;
  std::string account;
  std::string gpu_partition;
  std::string gres = "gpu:1";
  Strings sbatch;
  bool together = false;
  bool no_probe = false;
  bool no_wait = false;
};

/// The command line as typed. Each command reads the flags that it declares in arguments.cpp.
struct Arguments {
  std::function<int(const Arguments&)> command;
  Strings words;  ///< Recipes or paths.
  Strings catalogs;
  bool json = false;
  bool verbose = false;

  Strings sm;
  Strings gpus;
  std::string driver;
  std::string cuda;
  std::string python;

  Strings settings;
  std::string source;
  std::string origin;
  std::string toolkit;
  std::string toolkit_origin;
  std::string lock;

  std::string out = "out";
  int jobs = 0;
  bool offline = false;
  bool no_cache = false;
  bool check_reproducible = false;
  std::string until;
  std::string container;
  SlurmArguments slurm;

  std::string kind = "install";
  Strings with;
  std::string glibc;

  std::string from;
  std::string env;
  int timeout = 30;
  bool markdown = false;
  bool all = false;
  Strings program;  ///< What follows "--".
};

/// Nothing after printing --help or --version. Throws an input error on bad usage.
std::optional<Arguments> parse_arguments(Strings words);

}  // namespace oldgpu
