#include "doctor/diagnose.hpp"
#include "support.hpp"

namespace oldgpu {

/// Any bytes at all get an answer: a log is never refused, and a finding never lacks a fix.
void fuzz(std::string_view input) try {
  static const CatalogFolders folders({OLDGPU_SOURCE});
  static const Catalog catalog = Catalog::load(folders);
  static const Knowledge knowledge = Knowledge::load(folders);
  static const GpuNames names(load_cards(folders), catalog.generations);
  const Situation situation = read_paste(input, knowledge, names);
  const Diagnosis diagnosis = diagnose(situation, knowledge, catalog);
  require(diagnosis.findings.empty() || !diagnosis.fixes.empty());
  dump(to_json(situation, diagnosis));
} catch (const Error& error) {
  throw std::logic_error(error.what());
}

}  // namespace oldgpu
