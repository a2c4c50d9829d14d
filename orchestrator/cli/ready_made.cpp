#include "cli/ready_made.hpp"

#include "find/question.hpp"

namespace oldgpu {

std::string ready_made_notice(const Order& order) {
  Strings lines;
  for (const ReleaseOffer& offer :
       instead_of_building(order.request, order.context->catalog(), order.context->folders())) {
    lines.push_back(fmt::format(
        "{} {} is ready-made and runs on {}, so you may need no build:", offer.release.distribution,
        offer.release.label(), arch_names(order.request.targets)));
    lines.push_back("  " + offer.command);
  }
  if (!lines.empty()) lines.emplace_back("`oldgpu find` says what it needs.");
  return join(lines, "\n");
}

}  // namespace oldgpu
