#include "verify/nvidia.hpp"

#include <fmt/format.h>

#include <array>

#include "base/lists.hpp"
#include "base/regex.hpp"

namespace oldgpu {
namespace {

struct Family {
  enum Use : std::uint8_t { Needed, Optional, NoKernels };

  std::string_view name;
  std::string_view interface;  ///< What its functions' names hold, in lower case.
  Use use;
  bool has_symbol_versions;  ///< On Linux, since CUDA 9.
};

/// A name comes before any that it starts with.
constexpr std::array families = std::to_array<Family>({
    {"cublas", "cublas", Family::Needed, true},
    {"cudadevrt", "cuda", Family::Needed, false},
    {"cudart", "cuda", Family::NoKernels, true},
    {"cudnn", "cudnn", Family::Needed, true},
    {"cudss", "cudss", Family::Optional, false},
    {"cufftw", "fftw", Family::Optional, true},
    {"cufft", "cufft", Family::Needed, true},
    {"cufile", "cufile", Family::Optional, false},
    {"cupti", "cupti", Family::Optional, false},
    {"curand", "curand", Family::Needed, true},
    {"cusolver", "cusolver", Family::Needed, true},
    {"cusparselt", "cusparselt", Family::Optional, false},
    {"cusparse", "cusparse", Family::Needed, true},
    {"cutensor", "cutensor", Family::Optional, false},
    {"nccl", "nccl", Family::Optional, false},
    {"npp", "npp", Family::Needed, true},
    {"nvinfer", "infer", Family::Needed, false},
    {"nvjitlink", "nvjitlink", Family::NoKernels, true},
    {"nvjpeg", "nvjpeg", Family::Needed, true},
    {"nvperf", "nvp", Family::Optional, false},
    {"nvrtc", "nvrtc", Family::Needed, true},
    {"nvshmem", "nvshmem", Family::Optional, false},
    {"nvtoolsext", "nvtx", Family::NoKernels, true},
});

const Family& family_of(const NvidiaName& name) {
  return *find_by(families, &Family::name, name.family);
}

}  // namespace

std::optional<NvidiaName> NvidiaName::parse(const std::string& file_name) {
  static const Regex pattern(fmt::format(
      R"(\A(?:lib)?({})[\w-]*?(?:64_(\d+)\w*\.dll|\.so(?:\.(\d+))?[\d.]*|\.a|\.dll)\z)",
      join(collect(families, [](const Family& family) { return std::string(family.name); }), "|")));
  const auto match = pattern.find(lower(file_name));
  if (!match) return std::nullopt;
  return NvidiaName{(*match)[1], (*match)[2] + (*match)[3]};
}

bool NvidiaName::is_optional() const { return family_of(*this).use == Family::Optional; }

bool NvidiaName::has_kernels() const { return family_of(*this).use != Family::NoKernels; }

std::size_t NvidiaName::count_interface(const Strings& exports) const {
  return static_cast<std::size_t>(std::ranges::count_if(exports, [&](const std::string& symbol) {
    return contains(lower(symbol), family_of(*this).interface) && !contains(symbol, ".");
  }));
}

bool NvidiaName::matches_shared(const Strings& exports, bool is_elf, int toolkit) const {
  // The linker records a library's name among its exports: as a symbol version, or as a DLL's own.
  // Neither renaming the file nor patchelf changes that.
  const bool was_linked_so = std::ranges::any_of(exports, [&](const std::string& symbol) {
    const auto name = contains(symbol, ".") ? parse(symbol) : std::nullopt;
    return name && name->family == family;
  });
  const std::size_t count = count_interface(exports);
  if (was_linked_so) {
    // The parts of these two export internal names: some just one, and some thousands.
    return family == "cudnn" || family == "nvrtc" || (count > 0 && 2 * count >= exports.size());
  }
  const bool is_old = toolkit > 0 && toolkit < 90;
  return is_elf && (is_old || !family_of(*this).has_symbol_versions) && count > more_than_stubs &&
         2 * count >= exports.size();
}

bool is_nvidia_library(const std::string& file_name) {
  return NvidiaName::parse(file_name).has_value();
}

}  // namespace oldgpu
