#include "pipeline/order.hpp"

#include "host/machine.hpp"
#include "pipeline/locked.hpp"

namespace oldgpu {

Resolution resolve(const Order& order) {
  if (!order.lock.empty()) return resolve_locked(order);
  Request request = order.request;
  const HostFacts host = offer_toolkits(order.toolkit, request);
  return resolve(request, order.context->catalog(), host);
}

HostFacts offer_toolkits(const fs::path& given, Request& request) {
  if (given.empty()) return {installed_toolkits()};
  if (fs::is_regular_file(given)) {
    request.toolkit_origin = "nvidia";
    request.toolkit_installer = fs::canonical(given);
    return {};
  }
  const auto toolkit = toolkit_at(given);
  if (!toolkit)
    throw Error(Fault::Input,
                "--toolkit {} is neither a runfile nor a folder with bin/nvcc and include/cuda.h",
                given.string());
  if (request.cuda && !toolkit->version.starts_with(*request.cuda)) {
    throw Error(Fault::Input, "{} holds cuda {}, not {}", given.string(), toolkit->version,
                *request.cuda);
  }
  request.cuda = toolkit->version;
  request.toolkit_origin = "installed";
  return {{*toolkit}};
}

}  // namespace oldgpu
