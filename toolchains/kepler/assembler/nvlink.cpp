// Gathers the relocatable device code of objects and archives, as nvlink does, and links it.

#include <elf.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <set>
#include <stdexcept>

#include "driver.hpp"
#include "stages.hpp"

namespace sm_30 {
namespace {

template <typename T>
T read_at(std::string_view bytes, std::size_t at) {
  if (at > bytes.size() || bytes.size() - at < sizeof(T))
    throw std::runtime_error("an object file is cut short");
  T value;
  std::memcpy(&value, bytes.data() + at, sizeof value);
  return value;
}

std::string_view section_of(std::string_view object, const std::string& name) {
  const auto header = read_at<Elf64_Ehdr>(object, 0);
  const auto section = [&](std::size_t index) {
    return read_at<Elf64_Shdr>(object, header.e_shoff + index * sizeof(Elf64_Shdr));
  };
  // Numbers too large for the header stand in the first section's.
  const std::size_t count = header.e_shnum != 0 ? header.e_shnum : section(0).sh_size;
  const auto names =
      section(header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : section(0).sh_link);
  for (std::size_t index = 0; index < count; ++index) {
    if (object.substr(names.sh_offset + section(index).sh_name).starts_with(name + '\0'))
      return object.substr(section(index).sh_offset, section(index).sh_size);
  }
  return {};
}

class Modules {
 public:
  void add_file(const fs::path& file) {
    if (!seen_.insert(fs::canonical(file)).second) return;
    const std::string bytes = read_file(file);
    if (bytes.starts_with("!<thin>"))
      throw std::runtime_error(file.string() + " is a thin archive");
    if (bytes.starts_with("!<arch>")) return add_archive(file, bytes);
    if (file.extension() == ".cubin" || file.extension() == ".fatbin")
      return modules_.push_back({"", {file, bytes}});
    add_object(file, bytes);
  }

  /// Those that no earlier device link, whose object is among the inputs, has taken.
  std::vector<std::pair<std::string, DeviceCode>> unlinked() && {
    std::erase_if(modules_, [&](const auto& module) { return linked_.contains(module.first); });
    return std::move(modules_);
  }

 private:
  void add_archive(const std::string& file, std::string_view bytes) {
    constexpr std::size_t header_size = 60;
    for (std::size_t at = 8; at + header_size <= bytes.size();) {
      const std::size_t size = std::stoull(std::string(bytes.substr(at + 48, 10)));
      add_object(file, bytes.substr(at + header_size, size));
      at += header_size + size + size % 2;
    }
  }

  void add_object(const std::string& file, std::string_view bytes) {
    if (!bytes.starts_with(ELFMAG) || read_at<Elf64_Ehdr>(bytes, 0).e_type != ET_REL) return;
    std::string_view fatbins = section_of(bytes, "__nv_relfatbin");
    // `ld -r` leaves several modules in an object, in the same order in both sections.
    for (const std::string& id : split(section_of(bytes, "__nv_module_id"), {"\0", 1})) {
      if (id.starts_with("def ")) linked_.insert(id.substr(4));
      if (id.starts_with("def ") || id == "__NV_MODULE_ID" || fatbins.empty()) continue;
      const std::size_t size =
          read_at<std::uint16_t>(fatbins, 6) + read_at<std::uint64_t>(fatbins, 8);
      const auto has_id = [&](const auto& module) { return module.first == id; };
      if (std::ranges::none_of(modules_, has_id))
        modules_.push_back({id, {file, std::string(fatbins.substr(0, size))}});
      fatbins.remove_prefix(std::min(fatbins.find_first_not_of('\0', size), fatbins.size()));
    }
  }

  std::set<fs::path> seen_;
  std::set<std::string> linked_;
  std::vector<std::pair<std::string, DeviceCode>> modules_;  ///< With their ids.
};

struct LinkCall {
  std::string arch;
  std::string output;
  std::string registrations;
  Words files;
  Words libraries;
  Words folders;
  bool debug = false;
};

LinkCall read_link_call(const Words& words) {
  LinkCall call;
  for (std::size_t at = 1; at < words.size(); ++at) {
    const std::string& word = words[at];
    if (const auto value = option_value(words, at, {"-arch", "--arch"})) {
      call.arch = *value;
    } else if (const auto value = option_value(words, at, {"-o", "--output-file"})) {
      call.output = *value;
    } else if (const auto value = option_value(words, at, {"--register-link-binaries"})) {
      call.registrations = *value;
    } else if (option_value(words, at,
                            {"--host-ccbin", "-cpu-arch", "-m", "-maxrregcount", "--maxrregcount",
                             "-time", "--time", "-Xptxas"})) {
      continue;
    } else if (word.starts_with("-l") || word.starts_with("-L")) {
      (word[1] == 'l' ? call.libraries : call.folders)
          .push_back(word.size() > 2 ? word.substr(2) : words.at(++at));
    } else if (!word.starts_with('-')) {
      call.files.push_back(word);
    }
    call.debug = call.debug || is_one_of(word, {"-g", "--debug"});
  }
  return call;
}

}  // namespace

int nvlink(Words words) {
  const LinkCall call = read_link_call(words);
  if (!names_sm_30(call.arch, "sm_")) hand_over("bin/nvlink", words);

  Modules modules;
  for (const std::string& file : call.files) modules.add_file(file);
  for (const std::string& library : call.libraries) {
    if (library == "cudadevrt") continue;  // It launches kernels from kernels, which takes sm_35.
    const std::string name = library.starts_with(':') ? library.substr(1) : "lib" + library + ".a";
    const auto folder = std::ranges::find_if(
        call.folders, [&](const fs::path& each) { return fs::exists(each / name); });
    if (folder != call.folders.end()) modules.add_file(fs::path(*folder) / name);
  }

  std::vector<DeviceCode> inputs;
  std::string registrations;
  for (auto& [id, code] : std::move(modules).unlinked()) {
    if (!id.empty()) registrations += "DEFINE_REGISTER_FUNC(" + id + ")\n";
    inputs.push_back(std::move(code));
  }
  // nvcc links every program's device code, even where there is none, but the library wants some.
  if (inputs.empty())
    inputs.push_back(
        {"nothing", assemble(".version 7.0\n.target sm_30\n.address_size 64\n", {"-c"})});
  write_file(call.output, link(inputs, call.debug));
  if (!call.registrations.empty()) {
    write_file(call.registrations, "#define NUM_PRELINKED_OBJECTS " +
                                       std::to_string(std::ranges::count(registrations, '\n')) +
                                       "\n" + registrations);
  }
  return 0;
}

}  // namespace sm_30
