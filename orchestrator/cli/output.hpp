#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"

namespace oldgpu {

/// Sends spdlog's messages to standard error, as plain lines.
void start_logging(bool verbose, bool quiet);

void print_error(const Error& error);
/// The same for programs, on standard output.
void print_error_json(const Error& error);

/// Rows with their columns lined up, each line starting with `indent`.
std::string table(const std::vector<Strings>& rows, const std::string& indent = "");

/// Whether standard error is a terminal that can redraw a line.
bool is_interactive();

}  // namespace oldgpu
