#include "driver.hpp"

#include <cxxabi.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace sm_30 {
namespace {

/// Every function of the library returns 0 for success.
template <typename... Arguments>
bool succeeds(const std::string& name, Arguments... arguments) {
  static void* const library =
      dlopen((toolkit() / "assembler/libnvidia-ptxjitcompiler.so.1").c_str(), RTLD_NOW);
  void* const function = library != nullptr ? dlsym(library, name.c_str()) : nullptr;
  if (function == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

std::string result_of(const std::string& getter, void* handle) {
  std::size_t size = 0;
  if (!succeeds(getter + "Size", handle, &size)) return "";
  std::string bytes(size + 1, '\0');  // A log's size may leave out its final zero.
  if (!succeeds(getter, handle, bytes.data())) return "";
  return bytes.erase(size);
}

std::string log_of(const std::string& getter, void* handle) {
  return result_of(getter, handle).c_str();
}

std::vector<const char*> pointers_to(const Words& words) {
  std::vector<const char*> pointers;
  for (const std::string& word : words) pointers.push_back(word.c_str());
  return pointers;
}

}  // namespace

std::string cannot_lower(const oldgpu::PtxPlace& place) {
  char* const plain = place.function.starts_with("_Z")
                          ? abi::__cxa_demangle(place.function.c_str(), nullptr, nullptr, nullptr)
                          : nullptr;
  const std::string function = plain != nullptr ? plain : place.function;
  std::free(plain);
  return "cannot lower '" + place.instruction + "' for sm_30, in " + function;
}

std::string assemble(const std::string& lowered_ptx, Words options) {
  options.emplace_back("--gpu-name=sm_30");
  void* compiler = nullptr;
  if (!succeeds("nvPTXCompilerCreate", &compiler, lowered_ptx.size(), lowered_ptx.c_str()))
    throw std::runtime_error("driver 470's assembler cannot start");
  const bool assembled = succeeds("nvPTXCompilerCompile", compiler,
                                  static_cast<int>(options.size()), pointers_to(options).data());
  std::fputs(log_of("nvPTXCompilerGetInfoLog", compiler).c_str(), stderr);
  if (assembled) return result_of("nvPTXCompilerGetCompiledProgram", compiler);

  const std::string log = log_of("nvPTXCompilerGetErrorLog", compiler);
  const auto line = log.find(", line ");
  const auto place =
      line == std::string::npos
          ? std::nullopt
          : oldgpu::ptx_place(lowered_ptx, std::strtoul(&log[line + 7], nullptr, 10));
  throw std::runtime_error((place ? cannot_lower(*place) : "cannot assemble for sm_30") + "\n" +
                           log);
}

std::string link(const std::vector<DeviceCode>& inputs, bool debug) {
  Words options{"-arch=sm_30"};
  if (debug) options.emplace_back("-g");
  void* linker = nullptr;
  if (!succeeds("nvLinkerCreate", &linker, static_cast<int>(options.size()),
                pointers_to(options).data()))
    throw std::runtime_error("driver 470's linker cannot start");
  const auto failure = [&](const std::string& what) {
    return std::runtime_error(what + "\n" + log_of("nvLinkerGetErrorLog", linker));
  };
  for (const auto& [file, bytes] : inputs) {
    const bool added =
        bytes.starts_with("\177ELF")
            ? succeeds("nvLinkerAddCubin", linker, bytes.data(), bytes.size(), file.c_str())
            : succeeds("nvLinkerAddFatbin", linker, bytes.data(), file.c_str());
    if (!added)
      throw failure("cannot link " + file + " for sm_30; was it compiled with code=sm_30?");
  }
  if (!succeeds("nvLinkerFinish", linker)) throw failure("cannot link for sm_30");
  return result_of("nvLinkerGetLinkedCubin", linker);
}

}  // namespace sm_30
