#include "host/gpus.hpp"

#include <array>
#include <fstream>

#include "base/lists.hpp"
#include "base/regex.hpp"
#include "sys/driver.hpp"
#include "sys/process.hpp"

namespace oldgpu {
namespace {

/// $OLDGPU_SYSFS stands in for /sys, to describe another machine.
fs::path sysfs() { return environment_value("OLDGPU_SYSFS").value_or("/sys"); }

std::string first_line(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

std::vector<Gpu> gpus_on_bus(const GpuNames& names) {
  std::error_code no_bus;
  std::vector<fs::path> devices(fs::directory_iterator(sysfs() / "bus/pci/devices", no_bus), {});
  std::ranges::sort(devices);
  std::vector<Gpu> gpus;
  for (const fs::path& device : devices) {
    const bool is_display = first_line(device / "class").starts_with("0x03");
    if (first_line(device / "vendor") != "0x10de" || !is_display) continue;
    const std::string id = replace_all(first_line(device / "device"), "0x", "");
    gpus.push_back(names.by_pci_id(id).value_or(Gpu{.name = "10de:" + id}));
  }
  return gpus;
}

/// The library's file name carries the driver's version, even with no kernel module loaded.
std::string loaded_library_version() {
  static const Regex library(R"(/libcuda\.so\.(\d{3}\.[\d.]*\d))");
  const auto match = library.find(read_file("/proc/self/maps"));
  return match ? (*match)[1] : "";
}

}  // namespace

std::vector<Gpu> Graphics::all() const {
  std::vector<Gpu> gpus = usable;
  for (const Gpu& gpu : on_bus) {
    if (find_by(usable, &Gpu::sm, gpu.sm) == nullptr && (usable.empty() || !gpu.sm.empty()))
      gpus.push_back(gpu);
  }
  return gpus;
}

Json describe_devices() {
  constexpr int major_attribute = 75;
  constexpr int minor_attribute = 76;
  auto driver = Driver::load();
  if (!driver) return {{"loaded", false}};
  int version = 0;
  int count = 0;
  driver->call("cuDriverGetVersion", &version);
  driver->call("cuInit", 0U);
  driver->call("cuDeviceGetCount", &count);
  Json devices = Json::array();
  for (int index = 0; index < count; ++index) {
    std::array<char, 256> name{};
    int device = 0;
    int major = 0;
    int minor = 0;
    driver->call("cuDeviceGet", &device, index);
    driver->call("cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
    driver->call("cuDeviceGetAttribute", &major, major_attribute, device);
    if (!driver->call("cuDeviceGetAttribute", &minor, minor_attribute, device)) break;
    devices.push_back({{"name", name.data()}, {"sm", major * 10 + minor}});
  }
  return {{"loaded", true},
          {"library", loaded_library_version()},
          {"cuda", version > 0 ? fmt::format("{}.{}", version / 1000, version % 1000 / 10) : ""},
          {"code", driver->failure().value_or(DriverFailure{"", 0}).code},
          {"devices", devices}};
}

Graphics read_graphics(const GpuNames& names, std::chrono::seconds patience) {
  constexpr int no_device = 100;
  Graphics graphics{.driver = Version::try_parse(first_line(sysfs() / "module/nvidia/version")),
                    .visible = visible_devices(),
                    .on_bus = gpus_on_bus(names)};
  std::string output;
  const Exit exit = run({.argv = {own_executable(), "internal-devices"}, .time_limit = patience},
                        {.on_line = [&](std::string_view line) { output += line; },
                         .on_error_line = [](std::string_view) {}});
  const Json answer = Json::parse(output, nullptr, false);
  if (!answer.is_object()) {
    graphics.state = exit.timed_out ? Graphics::State::Hung : Graphics::State::Failed;
    return graphics;
  }
  if (answer.at("loaded") == false) return graphics;
  if (!graphics.driver) graphics.driver = Version::try_parse(answer.value("library", ""));
  graphics.driver_cuda = Version::try_parse(answer.value("cuda", ""));
  graphics.init_code = answer.at("code");
  for (const Json& device : answer.at("devices"))
    graphics.usable.push_back({device.at("name"), {Arch{device.at("sm")}}, {}});
  if (!graphics.usable.empty()) {
    graphics.state = Graphics::State::Working;
  } else {
    graphics.state = graphics.init_code == 0 || graphics.init_code == no_device
                         ? Graphics::State::NoDevice
                         : Graphics::State::Failed;
  }
  return graphics;
}

}  // namespace oldgpu
