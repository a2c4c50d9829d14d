#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "catalog/gpus.hpp"

namespace oldgpu {

struct Gpu {
  std::string name;
  Archs sm;  ///< Several when the name hides several chips.
  std::vector<Card> cards;

  /// "sm_21 (10de:0f02, 10de:0f06)", one line for each architecture.
  Strings variants() const;
};

/// The one command that tells chips of the same name apart.
inline constexpr const char* pci_id_command = "lspci -nn -d 10de:";

/// Recognises GPUs as people and programs write them: "gt730", "GeForce 880M GTX", "Tesla
/// P100-PCIE-16GB".
class GpuNames {
 public:
  GpuNames(std::vector<Card> cards, std::vector<Generation> generations);

  struct Sighting {
    Gpu gpu;
    std::size_t begin;
    std::size_t end;
    bool is_branded = true;  ///< "Tesla K80" is, and "K80" is not.
  };
  std::vector<Sighting> sightings_in(std::string_view text) const;
  /// A model with no brand beside it, such as "K80", counts only if nothing surer is there.
  std::vector<Sighting> find_in(std::string_view text) const;
  /// For text that is known to be one GPU's name.
  std::optional<Gpu> by_name(const std::string& name) const;
  std::optional<Gpu> by_pci_id(const std::string& id) const;
  bool is_known(Arch arch) const;
  std::optional<Arch> arch_of_chip(const std::string& chip) const;

  /// For --gpu: a name or a PCI id. Throws an input error unless it means one architecture.
  Gpu exactly(const std::string& text) const;

 private:
  struct Model {
    std::string brand;
    std::string series;
    std::string number;
    std::string variant;
    std::string generation;
  };
  struct Known {
    Model model;
    std::size_t card;
  };
  std::optional<Gpu> look_up(const Model& model) const;

  std::vector<Card> cards_;
  std::vector<Generation> generations_;
  std::multimap<std::string, Known> by_number_;
};

}  // namespace oldgpu
