#include "retarget/choice.hpp"

#include "base/lists.hpp"

namespace oldgpu {
namespace {

constexpr Arch oldest_kepler{30};
constexpr Arch big_kepler{35};
constexpr Arch tesla_k80{37};

/// The newest of the images that `suits`.
template <typename Predicate>
std::optional<std::size_t> newest_image(const std::vector<Image>& images, Image::Kind kind,
                                        Predicate suits) {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (images[i].kind == kind && suits(images[i]) &&
        (!best || images[i].arch > images[*best].arch))
      best = i;
  }
  return best;
}

std::optional<Choice> choose_for(const std::vector<Image>& images, const Device& device) {
  const auto loads = [&](const Image& image) { return coverage({image}, device) >= Coverage::Ptx; };
  for (const Image::Kind kind : {Image::Kind::Cubin, Image::Kind::Ptx}) {
    if (const auto i = newest_image(images, kind, loads))
      return Choice{*i, Choice::Method::Keep, images[*i]};
  }
  if (device.arch != oldest_kepler && device.arch != big_kepler) return std::nullopt;

  const auto is_k80s = [](const Image& image) { return image.arch == tesla_k80; };
  if (const auto i = newest_image(images, Image::Kind::Cubin, is_k80s);
      i && device.arch == big_kepler)
    return Choice{*i, Choice::Method::Relabel, {Image::Kind::Cubin, big_kepler}};

  const auto is_keplers = [](const Image& image) { return image.arch.major() == 3; };
  const auto i = newest_image(images, Image::Kind::Ptx, is_keplers);
  if (!i) return std::nullopt;
  Image lowered = images[*i];
  lowered.arch = std::min(lowered.arch, device.arch);
  lowered.ptx_isa = std::min(lowered.ptx_isa, device.newest_ptx);
  return Choice{*i, Choice::Method::Lower, lowered};
}

}  // namespace

std::vector<Choice> choose_images(const std::vector<Image>& images,
                                  const std::vector<Device>& devices) {
  std::vector<Choice> choices;
  for (const Device& device : devices) {
    const auto choice = choose_for(images, device);
    if (!choice) return {};
    // A relabelled cubin still runs on the GPU that it was for.
    const Choice* same = find_by(choices, &Choice::source, choice->source);
    if (same == nullptr || same->method != Choice::Method::Relabel) add_once(choices, *choice);
  }
  return choices;
}

bool makes_code(const std::vector<Choice>& choices) {
  return std::ranges::any_of(
      choices, [](const Choice& choice) { return choice.method != Choice::Method::Keep; });
}

}  // namespace oldgpu
