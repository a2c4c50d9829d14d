#include "plan/gpu_names.hpp"

#include <functional>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/regex.hpp"

namespace oldgpu {
namespace {

enum Group : std::uint8_t {
  Vendor = 1,
  Brand,
  Series,
  Number,
  Variant,
  SeriesAfter,
  GenerationName
};

const Regex& model_pattern() {
  static const Regex pattern(R"((?xi) (?<![\w./\\:=-] (?<![:=]))
    (nvidia (?:\(r\))? [ _-]+)?
    (?: (ge[ ]?force|quadro|tesla|grid|nvs|cmp) (?:\((?:r|tm)\))? [ _-]* (?:nvs[ ])? )?
    (?: (gtx|gts|gt|rtx[ ]pro|rtx) [ _-]* )?
    ( titan (?:[ ]?(?:xp|x|v|z|black|rtx)\b)? | (?:mx[ ]?|[a-z]{1,2})? \d{1,4} (?!ti\b) [a-z]{0,2}? (?=ti\b|\b|_) | \d{3,4}(?=ti\b) )
    (?![.,]\d)
    ((?: [ ]?ti\b | [ ](?:super|le|se)\b )*) (?:\b|(?=_))
    (?: [ ](gtx|gt)\b (?![ ]?\d{3}) )?
    (?: [ ](?:sff[ ])?\(?(ada|blackwell|pascal|maxwell)\b )? )");
  return pattern;
}

std::string squeezed(const std::string& text) { return replace_all(lower(text), " ", ""); }

/// Whether a model with no brand is unlike any ordinary word or number: K80, 1080 Ti, 940MX, or
/// "my 1070".
bool stands_alone(const Match& match, std::string_view text) {
  static const Regex distinctive(
      R"(^(?:[kmpvah]\d{2,4}[a-z]{0,2}|t4|mx\d{3}|\d{3,4}(?:ti|super)|\d{3}mx?|titan\w+)$)");
  static const Regex in_a_sentence(
      R"((?i)\G(?:(?<=\bmy |\bour |\ba |\bdual |\btwo |\dx |nvidia |gpu: |card: |gpu is )|(?=\w+ (?:gpus?|cards?|\d+ ?gb)\b))(?:[79][5-8]|[1-5][06][3-9])0s?\b(?! ?(?:x|by|mb|mib|px|pixel|samples?|tokens?|steps?)\b))");
  constexpr std::size_t reach = 24;
  const std::size_t at = match.end - match[Number].size();
  const std::size_t lead = std::min(at, reach);
  return distinctive.matches(squeezed(match[Number] + match[Variant])) ||
         in_a_sentence.find(text.substr(at - lead, 2 * reach), lead).has_value();
}

Gpu gpu_of(std::vector<Card> cards) {
  const Card plainest =
      std::ranges::min(cards, {}, [](const Card& card) { return card.name.size(); });
  return {plainest.name, sorted_archs(collect(cards, &Card::arch)), cards};
}

}  // namespace

Strings Gpu::variants() const {
  return collect(sm, [&](Arch arch) {
    Strings ids;
    for (const Card& card : cards) {
      if (card.arch == arch) add_once(ids, "10de:" + card.pci_id);
    }
    return ids.empty() ? arch.name() : fmt::format("{} ({})", arch, join(ids, ", "));
  });
}

GpuNames::GpuNames(std::vector<Card> cards, std::vector<Generation> generations)
    : cards_(std::move(cards)), generations_(std::move(generations)) {
  for (std::size_t i = 0; i < cards_.size(); ++i) {
    const auto match = model_pattern().find(cards_[i].name);
    if (!match) continue;
    const Model model{squeezed((*match)[Brand]), squeezed((*match)[Series]),
                      squeezed((*match)[Number]), squeezed((*match)[Variant])};
    by_number_.emplace(model.number, Known{model, i});
  }
}

std::optional<Gpu> GpuNames::look_up(const Model& model) const {
  std::vector<Known> found;
  // People say K40 for a K40c or K40m.
  const bool any_suffix =
      !by_number_.contains(model.number) && std::isalpha(model.number.front()) != 0;
  for (auto entry = by_number_.lower_bound(model.number);
       entry != by_number_.end() && entry->first.starts_with(model.number); ++entry) {
    const std::string suffix = entry->first.substr(model.number.size());
    const std::string& brand = entry->second.model.brand;
    if (!suffix.empty() && (!any_suffix || std::isalpha(suffix.front()) == 0)) continue;
    const bool is_gaming = model.brand == "geforce" || model.series.starts_with("gt");
    if (brand.empty() ||
        (is_gaming ? brand == "geforce" : model.brand.empty() || brand == model.brand))
      found.push_back(entry->second);
  }
  const auto prefer = [&](const std::function<bool(const Known&)>& fits) {
    if (std::ranges::any_of(found, fits)) std::erase_if(found, std::not_fn(fits));
  };
  if (!model.generation.empty()) {
    prefer([&](const Known& known) {
      return std::ranges::any_of(generations_, [&](const Generation& generation) {
        return lower(generation.name) == model.generation &&
               has(generation.sm, cards_[known.card].arch);
      });
    });
  }
  if (!model.brand.empty())
    prefer([&](const Known& known) { return known.model.brand == model.brand; });
  if (!model.series.empty() || model.brand == "quadro")
    prefer([&](const Known& known) { return known.model.series == model.series; });
  if (model.number == "titan" && model.series.empty())
    prefer([](const Known& known) { return known.model.series == "gtx"; });
  prefer([&](const Known& known) { return known.model.variant == model.variant; });
  if (found.empty()) return std::nullopt;
  Gpu gpu = gpu_of(collect(found, [&](const Known& known) { return cards_[known.card]; }));
  // Of several boards, the memory, the socket or the last letter would be a guess.
  if (std::ranges::any_of(gpu.cards, [&](const Card& card) { return card.name != gpu.name; })) {
    const Match own = *model_pattern().find(gpu.name);
    const bool has_suffix = any_suffix && own[Variant].empty();
    const std::size_t generation =
        own[GenerationName].empty() || gpu.sm.size() == 1 ? 0 : own[GenerationName].size() + 1;
    gpu.name.resize(own.end - generation -
                    (has_suffix ? squeezed(own[Number]).size() - model.number.size() : 0));
  }
  return gpu;
}

std::vector<GpuNames::Sighting> GpuNames::sightings_in(std::string_view text) const {
  std::vector<Sighting> sightings;
  for (auto found = model_pattern().find(text); found;
       found = model_pattern().find(text, found->end)) {
    const Match& match = *found;
    Model model{squeezed(match[Brand]),
                squeezed(match[Series].empty() ? match[SeriesAfter] : match[Series]),
                squeezed(match[Number]), squeezed(match[Variant]), lower(match[GenerationName])};
    // "NVIDIA 470" is a driver.
    const bool is_sure = !model.brand.empty() || !model.series.empty() ||
                         (!match[Vendor].empty() &&
                          model.number.find_first_not_of("0123456789") != std::string::npos);
    if (!is_sure && !stands_alone(match, text)) continue;
    auto gpu = look_up(model);
    if (!gpu && model.number.ends_with('s')) {  // Two K80s.
      model.number.pop_back();
      gpu = look_up(model);
    }
    if (gpu) sightings.push_back({std::move(*gpu), match.begin, match.end, is_sure});
  }
  return sightings;
}

std::vector<GpuNames::Sighting> GpuNames::find_in(std::string_view text) const {
  std::vector<Sighting> sightings = sightings_in(text);
  if (find_by(sightings, &Sighting::is_branded, true) != nullptr)
    std::erase_if(sightings, [](const Sighting& sighting) { return !sighting.is_branded; });
  return sightings;
}

std::optional<Gpu> GpuNames::by_name(const std::string& name) const {
  auto sightings = find_in(name);
  if (sightings.empty()) sightings = find_in("NVIDIA " + name);
  if (sightings.size() == 1) return sightings.front().gpu;
  std::vector<Card> cards;
  std::ranges::copy_if(cards_, std::back_inserter(cards),
                       [&](const Card& card) { return lower(card.name) == lower(name); });
  return cards.empty() ? std::nullopt : std::optional(gpu_of(cards));
}

std::optional<Gpu> GpuNames::by_pci_id(const std::string& id) const {
  std::vector<Card> cards;
  std::ranges::copy_if(cards_, std::back_inserter(cards),
                       [&](const Card& card) { return card.pci_id == lower(id); });
  if (cards.empty()) return std::nullopt;
  return Gpu{join(collect(cards, &Card::name), " / "), {cards.front().arch}, cards};
}

bool GpuNames::is_known(Arch arch) const {
  return std::ranges::any_of(
      generations_, [&](const Generation& generation) { return has(generation.sm, arch); });
}

std::optional<Arch> GpuNames::arch_of_chip(const std::string& chip) const {
  const Card* card = find_by(cards_, &Card::chip, chip);
  return card != nullptr ? std::optional(card->arch) : std::nullopt;
}

Gpu GpuNames::exactly(const std::string& text) const {
  static const Regex pci_id(R"((?i)10de:([0-9a-f]{4})\b)");
  const auto id = pci_id.find(text);
  const auto gpu = id ? by_pci_id((*id)[1]) : by_name(text);
  if (!gpu && find_in(text).size() > 1) {
    throw Error(Fault::Input, "'{}' names several GPUs", text)
        .with_hint("give --gpu once for each");
  }
  if (!gpu) {
    const std::string close = suggest(text, collect(cards_, &Card::name));
    throw Error(Fault::Input, "there is no known GPU '{}'", text)
        .with_hint(close.empty()
                       ? "`nvidia-smi -L` prints its name; or give its architecture with --sm"
                       : close);
  }
  if (gpu->sm.size() == 1) return *gpu;
  throw Error(Fault::Input, "'{}' was sold with several different chips", gpu->name)
      .with_notes(gpu->variants())
      .with_hint(fmt::format("run `{}` on that machine, and give the id in brackets: --gpu 10de:{}",
                             pci_id_command, gpu->cards.back().pci_id));
}

}  // namespace oldgpu
