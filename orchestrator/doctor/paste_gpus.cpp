#include <set>

#include "base/lists.hpp"
#include "doctor/clues.hpp"

namespace oldgpu {
namespace {

using Sighting = GpuNames::Sighting;

/// The cards that the text names as the user's.
std::vector<Sighting> own_cards(const std::string& text, const Knowledge& knowledge,
                                const GpuNames& names, Archs& working) {
  // Beside a full name, a bare "M60" or "940M" is a card only where a sentence has room for one.
  static const Regex article(
      R"((?i)\b(?:an?|the|my|our|and|plus|two|four|dual|old|\dx|at|on|with) `?\z)");
  const Surroundings around(text, knowledge.clues);
  std::vector<Sighting> owned;
  std::vector<Sighting> failing;
  std::optional<std::size_t> required_to;
  for (Sighting& sighting : names.sightings_in(text)) {
    if (around.is_required(sighting.begin, sighting.end) ||
        (required_to && around.is_list(*required_to, sighting.begin))) {
      required_to = sighting.end;
      continue;
    }
    owned.push_back(std::move(sighting));
  }
  if (find_by(owned, &Sighting::is_branded, true) != nullptr) {
    std::erase_if(owned, [&](const Sighting& sighting) {
      return !sighting.is_branded && !article.matches(around.before(sighting.begin));
    });
  }
  std::optional<std::size_t> compared_to;
  for (const Sighting& sighting : owned) {
    if (around.is_compared(sighting.begin, sighting.end) ||
        (compared_to && around.is_list(*compared_to, sighting.begin))) {
      compared_to = sighting.end;
      append(working, sighting.gpu.sm);
    } else {
      failing.push_back(sighting);
    }
  }
  working = failing.empty() ? Archs() : sorted_archs(working);
  return failing.empty() || Clues(text, knowledge.clues).has("one_machine") ? owned : failing;
}

/// Chips and PCI ids, which leave no doubt. Each is blanked, so that its name is not read again.
std::vector<Sighting> take_hardware(std::string& text, const GpuNames& names) {
  static const Regex chip(R"(\b([A-Z]{2}\d{3}[A-Z]{0,3}) \[([^\]]{1,80})\](?: \[10de:\w{4}\])?)");
  static const Regex id(
      R"((?i)\b10de:([0-9a-f]{4})\b|NVIDIA Corporation Device ([0-9a-f]{4})\b|Device Id ?: ?0x([0-9a-f]{4})10DE|VEN_10DE&DEV_([0-9a-f]{4}))");
  std::vector<Sighting> found;
  for (const Match& match : chip.find_all(text)) {
    const auto arch = names.arch_of_chip(match[1]);
    if (!arch) continue;
    found.push_back({{match[2], {*arch}, {}}, match.begin, match.end});
    blank(text, match);
  }
  for (const Match& match : id.find_all(text)) {
    if (const auto gpu = names.by_pci_id(value_of(match)))
      found.push_back({*gpu, match.begin, match.end});
  }
  return found;
}

/// A stated capability belongs to the name just before it, and wins over what the name suggests.
void apply_capability(std::vector<Sighting>& named, std::vector<Gpu>& unnamed, Arch arch,
                      const Match& match) {
  constexpr std::size_t same_sentence = 40;
  constexpr std::size_t same_report = 400;
  const auto after = std::ranges::lower_bound(named, match.end, {}, &Sighting::begin);
  if (after != named.begin()) {
    Sighting& nearest = *std::prev(after);
    const std::size_t distance = match.begin - std::min(match.begin, nearest.end);
    if (distance <= (has(nearest.gpu.sm, arch) ? same_report : same_sentence)) {
      nearest.gpu.sm = {arch};
      return;
    }
  }
  if (find_by(unnamed, &Gpu::sm, Archs{arch}) == nullptr)
    unnamed.push_back({"the " + arch.name() + " GPU", {arch}, {}});
}

/// Applies the capabilities that the text states, and returns a GPU for each that no name goes
/// with.
std::vector<Gpu> read_capabilities(const std::string& text, std::vector<Sighting>& named,
                                   const Knowledge& knowledge, const GpuNames& names) {
  const Surroundings around(text, knowledge.clues);
  const auto stated = [&](const Match& match) {
    const auto arch = Arch::try_parse(value_of(match));
    return arch && names.is_known(*arch) && !around.is_required(match.begin, match.end)
               ? arch
               : std::nullopt;
  };
  const Clues clues(text, knowledge.clues);
  std::vector<Gpu> unnamed;
  for (const Match& match : clues.all("capability")) {
    if (const auto arch = stated(match)) apply_capability(named, unnamed, *arch, match);
  }
  for (const Match& match : clues.all("capability_in_prose")) {
    const auto arch = stated(match);
    const auto settles = [&](const Sighting& one) {
      return one.gpu.sm.size() > 1 && has(one.gpu.sm, *arch);
    };
    if (!arch || !unnamed.empty()) continue;
    if (named.empty() || std::ranges::any_of(named, settles))
      unnamed.push_back({"the " + arch->name() + " GPU", {*arch}, {}});
  }
  return unnamed;
}

}  // namespace

void read_gpus(const std::string& text, const Knowledge& knowledge, const GpuNames& names,
               Situation& situation) {
  // nvidia-smi cuts long names, and "GTX 780..." may be the start of another model.
  static const Regex cut_short(R"(\b\w{1,20}\.\.\.(?= (?:On|Off|WDDM|TCC)\b))");
  std::string rest = text;
  for (const Match& match : cut_short.find_all(text)) blank(rest, match);
  const std::vector<Sighting> hardware = take_hardware(rest, names);
  std::vector<Sighting> named = own_cards(rest, knowledge, names, situation.working);
  for (const CardAlias& alias : knowledge.aliases) {
    const auto match = named.empty() && hardware.empty() ? alias.pattern.find(rest) : std::nullopt;
    if (match && !Surroundings(rest, knowledge.clues).is_required(match->begin, match->end))
      named.push_back({{alias.name, alias.sm, {}}, match->begin, match->end});
  }
  const std::vector<Gpu> unnamed = read_capabilities(rest, named, knowledge, names);

  std::vector<Gpu> all = collect(named, &Sighting::gpu);
  append(all, collect(hardware, &Sighting::gpu));
  append(all, unnamed);
  // An ambiguous name is settled by any sure sighting of one of its chips that is not of another
  // name.
  std::set<std::pair<std::string, Arch>> sure;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].sm.size() == 1) sure.emplace(i < named.size() ? all[i].name : "", all[i].sm.front());
  }
  std::vector<Gpu>& gpus = situation.gpus;
  std::set<std::pair<std::string, Archs>> listed;
  for (std::size_t i = 0; i < all.size(); ++i) {
    Gpu& gpu = all[i];
    Archs settled;
    std::ranges::copy_if(gpu.sm, std::back_inserter(settled), [&](Arch arch) {
      return sure.contains({gpu.name, arch}) || sure.contains({"", arch});
    });
    if (settled.size() == 1) gpu.sm = settled;
    const bool repeats_a_name =
        i >= named.size() && std::ranges::any_of(gpus, [&](const Gpu& other) {
          return other.sm == gpu.sm &&
                 (gpu.name.starts_with("the ") || contains(gpu.name, other.name));
        });
    if (!repeats_a_name && listed.emplace(gpu.name, gpu.sm).second) gpus.push_back(gpu);
  }
}

}  // namespace oldgpu
