#include "base/lists.hpp"
#include "doctor/faults.hpp"

namespace oldgpu {
namespace {

using Cure = Ailment::Cure;

std::string named(const Gpu& card) { return fmt::format("{} ({})", card.name, card.sm.front()); }

/// cuDNN is at fault only if a release has dropped the card, and this one can be that new.
bool blames_cudnn(Ailment& fault, const Case& context, bool is_certain) {
  if (context.cards.empty()) return is_certain;
  const Gpu& card = context.cards.front();
  const Generation& generation = context.catalog->generation(card.sm.front());
  if (!generation.last_cudnn) return is_certain;
  const Installation installed =
      context.program ? context.program->installed : Installation{.cudnn = context.seen->cudnn};
  // The release that dropped a card came for its last major version of CUDA, and for none before.
  auto cuda = context.program ? Case::newest_cuda_of(*context.program) : std::nullopt;
  if (!cuda) cuda = context.seen->toolkit;
  if (!cuda && context.driver) cuda = context.catalog->drivers.cuda_of(*context.driver);
  const bool is_too_early = installed.cudnn
                                ? context.catalog->cudnn_runs(*installed.cudnn, card.sm.front())
                                : cuda && (*cuda)[0] < generation.last_cuda.value_or(Version())[0];
  const auto takes = [&](const std::string& version) {
    return installed.takes_cudnn.value_or(Range()).contains(Version(version));
  };
  const int major = (*generation.last_cudnn)[0];
  const bool takes_a_later_one =
      takes(fmt::format("{}.99", major)) || takes(fmt::format("{}.99", major + 1));
  if (!is_certain && (is_too_early || !takes_a_later_one)) return false;
  fault.finding.message +=
      fmt::format("; the last cuDNN for {} is {}", named(card), *generation.last_cudnn);
  for (const Gpu& one : context.cards) {
    if (context.catalog->generation(one.sm.front()).last_cudnn)
      fault.strikes.push_back(one.sm.front());
  }
  return true;
}

bool blames_cublas(Ailment& fault, const Case& context) {
  constexpr Arch first_with_ex_functions{50};
  constexpr Arch first_with_every_type{80};
  if (context.cards.empty()) return true;
  const Gpu& card = context.cards.front();
  if (card.sm.front() >= first_with_every_type) return false;
  if (card.sm.front() < first_with_ex_functions)
    fault.cure = Cure::Recipe;  // Its toolchain supplies them.
  fault.finding.message += fmt::format(": {} lacks {}", named(card),
                                       card.sm.front() < first_with_ex_functions
                                           ? "cublasGemmEx and its batched forms, in every type"
                                           : "some 16-bit and 8-bit products");
  return true;
}

/// A compiler that runs with the program either has dropped the card, or came before it.
void weigh_jit(Ailment& fault, const Case& context) {
  if (context.cards.empty()) return;
  const Gpu& card = context.cards.front();
  const Generation& generation = context.catalog->generation(card.sm.front());
  auto cuda = context.seen->toolkit;
  if (context.program && context.program->installed.cuda) cuda = context.program->installed.cuda;
  if (generation.last_cuda && !(cuda && *cuda < generation.first_cuda)) {
    fault.finding.message +=
        fmt::format("; the last CUDA for {} is {}", named(card), *generation.last_cuda);
    return;
  }
  const Gpu& newest = context.cards.back();
  fault.finding.code = finding::toolkit_too_old;
  fault.finding.message += fmt::format("; the first CUDA for {} is {}", named(newest),
                                       context.catalog->generation(newest.sm.front()).first_cuda);
}

/// The architecture that nvcc rejects is often a leftover of the project's, and not the user's.
void weigh_rejected_target(Ailment& fault, Arch rejected, const Case& context) {
  const Catalog& catalog = *context.catalog;
  const auto last = catalog.knows(rejected) ? catalog.generation(rejected).last_cuda : std::nullopt;
  if (last && context.seen->toolkit && *context.seen->toolkit <= *last) {
    const Version& first = catalog.generation(rejected).first_cuda;
    fault = {{finding::toolkit_too_old,
              fmt::format("the nvcc that ran came before {}, which needs CUDA {} to {}", rejected,
                          first, *last)},
             Cure::Listed,
             {"other_nvcc"}};
    return;
  }
  const auto is_rejected_too = [&](Arch arch) {
    const Generation& own = catalog.generation(arch);
    if (const auto& toolkit = context.seen->toolkit; toolkit && arch != rejected)
      return std::is_gt(own.first_cuda.compare_to_bound(*toolkit)) ||
             *toolkit > own.last_cuda.value_or(*toolkit);
    if (!catalog.knows(rejected)) return arch == rejected;
    const Generation& other = catalog.generation(rejected);
    return fault.finding.code == finding::toolkit_too_old
               ? own.first_cuda >= other.first_cuda
               : own.last_cuda && own.last_cuda <= other.last_cuda;
  };
  if (std::ranges::any_of(context.targets(), is_rejected_too)) {
    fault.cure = context.program ? Cure::OtherBuild : Cure::Listed;
    fault.topics = {"toolkit"};
    return;
  }
  fault.cure = Cure::OwnTarget;
  fault.topics.clear();
  if (!context.cards.empty())
    fault.finding.message += fmt::format(", which the build asks for and {} does not need",
                                         named(context.cards.front()));
}

bool weigh_needs(Ailment& fault, const Observation& error, const Case& context) {
  if (context.cards.empty()) return true;
  for (const Arch arch : context.targets()) {
    if (arch < *error.needs) fault.strikes.push_back(arch);
  }
  if (!fault.strikes.empty()) {
    fault.finding.message +=
        fmt::format("; {} is {}", context.cards.front().name, fault.strikes.front());
    return true;
  }
  if (error.cause != Symptom::Cause::Log) return false;
  fault.finding.message += fmt::format("; {} has it, but the build is for an older GPU too",
                                       named(context.cards.front()));
  fault = {fault.finding, Cure::OwnTarget};
  return true;
}

Cure cure_for(const Observation& error) {
  switch (error.cause) {
    case Symptom::Cause::Build: return Cure::OtherBuild;
    case Symptom::Cause::Driver: return Cure::Driver;
    case Symptom::Cause::Log:
      return error.fixes.empty() && !error.needs ? Cure::OtherBuild : Cure::Listed;
    case Symptom::Cause::Gpu: break;
  }
  return Cure::Listed;
}

}  // namespace

std::optional<Ailment> interpret(const Observation& error, const Case& context) {
  Ailment fault{.finding = error.finding, .cure = cure_for(error), .fixes = error.fixes};
  // The settings of a framework that the program wraps are out of the user's reach.
  if (context.program && error.owner != nullptr &&
      has(context.framework()->contains, error.owner->name))
    fault.fixes.clear();
  if (error.owner == nullptr || fault.fixes.empty())
    fault.topics = {error.layer.empty() ? error.finding.code.str() : error.layer};
  if (error.needs && !weigh_needs(fault, error, context)) return std::nullopt;
  if (error.layer == "cudnn" && !blames_cudnn(fault, context, !error.is_last_resort))
    return std::nullopt;
  if (error.layer == "cublas" && !blames_cublas(fault, context)) return std::nullopt;
  if (error.layer == "jit") weigh_jit(fault, context);
  if (error.target) weigh_rejected_target(fault, *error.target, context);
  // A driver that is known to suit the card is not the one to suspect.
  if (error.is_last_resort && error.cause == Symptom::Cause::Driver && context.driver)
    return std::nullopt;
  return fault;
}

}  // namespace oldgpu
