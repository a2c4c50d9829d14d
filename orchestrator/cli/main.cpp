#include <clocale>
#include <cstdlib>

#include "cli/commands.hpp"
#include "cli/output.hpp"

int main(int argc, char** argv) {
  using namespace oldgpu;
  // libarchive converts file names to the locale's encoding, and fails on any that it lacks.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr)
    static_cast<void>(std::setlocale(LC_CTYPE, "en_US.UTF-8"));
  setenv("TZ", "UTC0", 1);  // libarchive writes local time into zip files.
  try {
    const auto arguments = parse_arguments(Strings(argv + 1, argv + argc));
    if (!arguments) return Yes;
    start_logging(arguments->verbose);
    return arguments->command(*arguments);
  } catch (const Error& error) {
    print_error(error);
    return error.fault == Fault::Input ? BadInput : Failed;
  } catch (const std::exception& error) {
    print_error(Error(Fault::Environment, "{}", error.what()));
    return Failed;
  }
}
