#pragma once

#include "cli/arguments.hpp"

namespace oldgpu {

enum ExitCode : std::uint8_t { Yes = 0, No = 1, BadInput = 2, Failed = 3 };

int build_command(const Arguments& arguments);
int bundle_command(const Arguments& arguments);
int cache_clean_command(const Arguments& arguments);
int cache_command(const Arguments& arguments);
int doctor_command(const Arguments& arguments);
int internal_devices_command(const Arguments& arguments);
int internal_probe_command(const Arguments& arguments);
int list_command(const Arguments& arguments);
int plan_command(const Arguments& arguments);
int probe_command(const Arguments& arguments);
int shell_command(const Arguments& arguments);
int slurm_build(const Arguments& arguments);
int toolchain_install_command(const Arguments& arguments);
int toolchain_path_command(const Arguments& arguments);
int verify_command(const Arguments& arguments);

}  // namespace oldgpu
