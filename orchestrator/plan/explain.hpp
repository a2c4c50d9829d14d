#pragma once

#include <string>

#include "plan/plan.hpp"
#include "plan/search.hpp"

namespace oldgpu {

/// One sentence for each choice in `plan`, which was made from the best of `found`.
Strings explain_choices(const Plan& plan, const Search& found, const Request& request);

/// Says which newer releases only the lowered toolchain builds. Empty if there are none.
std::string offer_lowered(const Plan& plan, const Search& found, const Request& request);

/// For a request with no plan: the smallest change that has one, as a command.
std::string nearest_that_works(const Request& request, const Catalog& catalog);

}  // namespace oldgpu
