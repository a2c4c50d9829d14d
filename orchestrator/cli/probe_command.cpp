#include "cli/commands.hpp"
#include "cli/context.hpp"
#include "verify/probe.hpp"

namespace oldgpu {

int internal_devices_command(const Arguments& /*arguments*/) {
  fmt::print("{}", dump(describe_devices()));
  return Yes;
}

int internal_probe_command(const Arguments& arguments) {
  fmt::print("{}", dump(launch_probe(std::stoi(arguments.words.at(0)),
                                     Arch::parse(arguments.words.at(1)))));
  return Yes;
}
int probe_command(const Arguments&) { return Failed; }
int doctor_command(const Arguments&) { return Failed; }

}  // namespace oldgpu
