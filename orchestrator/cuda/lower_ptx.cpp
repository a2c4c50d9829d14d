#include "cuda/lower_ptx.hpp"

#include <algorithm>
#include <vector>

namespace oldgpu {
namespace {

using Text = std::string_view;

constexpr Text ptx_blanks = " \t\r\n";

/// Each instruction that sm_35 has. Maxwell adds nothing that a compiler emits unasked.
constexpr Text kepler_opcodes =
    " ld st mov add mul mad fma setp bra cvt cvta and or shl shr selp sub abs activemask addc atom "
    "bar barrier bfe bfi bfind brev brkpt brx call clz cnot copysign cos div ex2 exit fns isspacep "
    "istypep ldu lg2 mad24 madc max membar min mul24 neg not pmevent popc prefetch prefetchu prmt "
    "rcp red rem ret rsqrt sad set shf shfl sin slct sqrt subc suld suq sured sust testp tex tld4 "
    "trap txq vabsdiff vabsdiff2 vabsdiff4 vadd vadd2 vadd4 vavrg2 vavrg4 vmad vmax vmax2 vmax4 "
    "vmin vmin2 vmin4 vote vset vset2 vset4 vshl vshr vsub vsub2 vsub4 xor ";
constexpr Text later_modifiers =
    " f16x2 bf16 bf16x2 tf32 e4m3x2 e5m2x2 s16x2 u16x2 b128 relaxed acquire release acq_rel weak "
    "mmio cluster pack relu NaN xorsign ";

template <typename... Parts>
std::string glue(const Parts&... parts) {
  std::string text;
  ((text += parts), ...);
  return text;
}

bool is_among(Text word, Text words) { return words.find(glue(" ", word, " ")) != Text::npos; }

std::vector<Text> fields_of(Text text, Text separators) {
  std::vector<Text> fields;
  for (auto at = text.find_first_not_of(separators); at != Text::npos;) {
    const auto end = text.find_first_of(separators, at);
    fields.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return fields;
}

/// The text with its comments and strings made blank, so that every offset stays the same.
std::string code_only(Text ptx) {
  std::string code(ptx);
  for (auto at = ptx.find_first_of("/\""); at != Text::npos; at = ptx.find_first_of("/\"", at)) {
    const Text opening = ptx.substr(at, ptx[at] == '"' ? 1 : 2);
    Text closing = "\"";
    if (opening == "//") closing = "\n";
    if (opening == "/*") closing = "*/";
    if (ptx[at] == '/' && closing == "\"") {  // A division.
      ++at;
      continue;
    }
    const auto end = std::min(ptx.find(closing, at + opening.size()), ptx.size()) + closing.size();
    for (; at < std::min(end, ptx.size()); ++at) code[at] = ptx[at] == '\n' ? '\n' : ' ';
  }
  return code;
}

/// The name that a declaration gives to a kernel or function, if it declares one.
Text declared_function(Text declaration) {
  const auto words = fields_of(declaration.substr(0, declaration.find('(')), ptx_blanks);
  if (std::ranges::none_of(words, [](Text word) { return word == ".entry" || word == ".func"; }))
    return {};
  if (!words.back().starts_with('.')) return words.back();
  const auto after_result = fields_of(declaration.substr(declaration.find(')') + 1), " \t\r\n(;");
  return after_result.empty() ? Text() : after_result.front();
}

std::size_t statement_size(Text rest) {
  const Text word = rest.substr(0, rest.find_first_of(ptx_blanks));
  const auto through = [&](char last) { return std::min(rest.find(last), rest.size() - 1) + 1; };
  if (!word.starts_with('.')) return through(';');
  if (word == ".section") return through('}');
  if (is_among(word, " .version .target .address_size .file .loc "))
    return std::min(rest.find('\n'), rest.size());
  const auto end = std::min(rest.find_first_of("{=;"), rest.size());
  return rest.substr(end).starts_with('{') ? end : through(';');
}

/// Calls `visit(statement, function)` for each directive and instruction, while it returns true.
template <typename Visit>
void each_statement(Text code, const Visit& visit) {
  Text function;
  for (std::size_t at = 0; (at = code.find_first_not_of(" \t\r\n{};", at)) != Text::npos;) {
    const Text rest = code.substr(at);
    const auto after_word = rest.find_first_not_of(ptx_blanks, rest.find_first_of(" \t\r\n.;:"));
    if (after_word != Text::npos && rest[after_word] == ':') {  // A label.
      at += after_word + 1;
      continue;
    }
    const Text statement = rest.substr(0, statement_size(rest));
    if (const Text name = statement.starts_with('.') ? declared_function(statement) : Text();
        !name.empty())
      function = name;
    if (!visit(statement, function)) return;
    at += statement.size();
  }
}

PtxPlace place_of(Text statement, Text function) {
  PtxPlace place{std::string(function), {}};
  for (const Text word : fields_of(statement, " \t\r\n;"))
    place.instruction += glue(place.instruction.empty() ? "" : " ", word);
  return place;
}

/// "@%p1 atom.global.min.s64 %rd1, [%rd2], %rd3;" in its parts.
struct PtxInstruction {
  Text guard;
  Text name;
  std::vector<Text> parts;  ///< Of the name: the opcode, then its modifiers.
  Text operands;

  explicit PtxInstruction(Text text) {
    if (text.starts_with('@'))
      guard = text.substr(0, text.find_first_of(ptx_blanks, text.find_first_not_of("@! \t")));
    text.remove_prefix(std::min(text.find_first_not_of(ptx_blanks, guard.size()), text.size()));
    name = text.substr(0, text.find_first_of(" \t\r\n{[(%;"));
    parts = fields_of(name, ".");
    operands = text.substr(name.size());
  }

  bool is(Text opcodes) const { return !parts.empty() && is_among(parts.front(), opcodes); }
  Text which(Text modifiers) const {
    const auto found = std::find_if(parts.begin() + 1, parts.end(),
                                    [&](Text part) { return is_among(part, modifiers); });
    return found == parts.end() ? Text() : *found;
  }
  bool has(Text modifiers) const { return !which(modifiers).empty(); }
  std::vector<Text> arguments() const { return fields_of(operands, ",;"); }

  bool is_after_maxwell() const {
    return !is(kepler_opcodes) || has(later_modifiers) || name.find("::") != Text::npos ||
           (has(" f16 ") && !is(" cvt ")) || (is(" atom red ") && has(" f64 b16 cta gpu sys "));
  }
};

/// A shift by 32 gives 0 in PTX, so the two ends of the range need no care.
std::string two_shifts(const PtxInstruction& shf) {
  const auto arguments = shf.arguments();  // The result, low word, high word and distance.
  const bool left = shf.has(" l ");
  return glue("{ .reg .b32 %lowered_by, %lowered_rest, %lowered_low, %lowered_high; ",
              shf.has(" clamp ") ? "min.u32" : "and.b32", " %lowered_by,", arguments[3],
              shf.has(" clamp ") ? ", 32" : ", 31", "; sub.u32 %lowered_rest, 32, %lowered_by; ",
              "shr.b32 %lowered_low,", arguments[1], left ? ", %lowered_rest" : ", %lowered_by",
              "; shl.b32 %lowered_high,", arguments[2], left ? ", %lowered_by" : ", %lowered_rest",
              "; ", shf.guard, " or.b32 ", arguments[0], ", %lowered_low, %lowered_high; }");
}

std::string compare_and_swap_loop(const PtxInstruction& atomic, Text operation) {
  const auto arguments = atomic.arguments();  // The result, which red lacks; address; value.
  const Text address = arguments[arguments.size() - 2];
  const std::string space =
      atomic.has(" global shared ") ? glue(".", atomic.which(" global shared ")) : "";
  std::string text =
      "{ .reg .b64 %lowered_old, %lowered_seen, %lowered_new; .reg .pred %lowered_lost; ";
  if (!atomic.guard.empty())
    text += glue(atomic.guard, " bra $lowered_go; bra $lowered_end; $lowered_go: ");
  text += glue("ld.volatile", space, ".b64 %lowered_old, ", address,
               "; $lowered_again: mov.b64 %lowered_seen, %lowered_old; ", operation, ".",
               atomic.which(" b64 s64 u64 "), " %lowered_new, %lowered_seen,", arguments.back(),
               "; atom", space, ".cas.b64 %lowered_old, ", address,
               ", %lowered_seen, %lowered_new; setp.ne.b64 %lowered_lost, %lowered_old, "
               "%lowered_seen; @%lowered_lost bra $lowered_again; ");
  if (atomic.is(" atom ") && fields_of(arguments[0], ptx_blanks) != std::vector<Text>{"_"})
    text += glue("mov.b64 ", arguments[0], ", %lowered_old; ");
  return text + (atomic.guard.empty() ? "}" : "$lowered_end: }");
}

std::optional<std::string> for_sm_30(const PtxInstruction& instruction) {
  if (instruction.is(" ld ") && instruction.has(" nc ")) {
    std::string name(instruction.name);
    return glue(instruction.guard, " ", name.erase(name.find(".nc"), 3), instruction.operands);
  }
  if (instruction.is(" shf ") && instruction.arguments().size() == 4)
    return two_shifts(instruction);
  if (!instruction.is(" atom red ") || !instruction.has(" b64 s64 u64 ")) return std::nullopt;
  const Text operation = instruction.which(" min max and or xor ");
  if (operation.empty() || instruction.arguments().size() != (instruction.is(" red ") ? 2U : 3U))
    return std::nullopt;
  return compare_and_swap_loop(instruction, operation);
}

std::optional<std::string> lower_directive(Text directive, int arch, int newest_isa) {
  const auto words = fields_of(directive, " \t\r\n,{");
  if (words.size() < 2) return std::nullopt;
  if (words[0] == ".version") {
    const auto newest = glue(std::to_string(newest_isa / 10), ".", std::to_string(newest_isa % 10));
    const bool is_newer = words[1].size() > newest.size() || words[1] > newest;
    return glue(".version ", is_newer ? newest : words[1]);
  }
  if (words[0] == ".target") {
    return glue(".target sm_", std::to_string(arch),
                directive.substr(std::min(directive.find(','), directive.size())));
  }
  // PTX 7.2 began to name the functions that a line was inlined from.
  if (newest_isa >= 72) return std::nullopt;
  if (words[0] == ".loc") return std::string(directive.substr(0, directive.find(',')));
  if (words[0] == ".section" && words[1] == ".debug_str") return "";
  return std::nullopt;
}

}  // namespace

LoweredPtx lower_ptx(std::string_view ptx, int arch, int newest_isa) {
  const std::string code = code_only(ptx);
  LoweredPtx lowered;
  std::size_t copied = 0;
  each_statement(code, [&](Text statement, Text function) {
    std::optional<std::string> replacement;
    if (statement.starts_with('.')) {
      replacement = lower_directive(statement, arch, newest_isa);
    } else if (const PtxInstruction instruction(statement); instruction.is_after_maxwell()) {
      lowered = {.text = {}, .obstacle = place_of(statement, function)};
      return false;
    } else if (arch < 32) {
      replacement = for_sm_30(instruction);
    }
    if (!replacement) return true;
    const auto at = static_cast<std::size_t>(statement.data() - code.data());
    std::ranges::replace(*replacement, '\n', ' ');
    lowered.text.append(ptx.substr(copied, at - copied)).append(*replacement);
    lowered.text.append(static_cast<std::size_t>(std::ranges::count(statement, '\n')), '\n');
    copied = at + statement.size();
    return true;
  });
  if (!lowered.obstacle) lowered.text += ptx.substr(copied);
  return lowered;
}

std::optional<PtxPlace> ptx_place(std::string_view ptx, std::size_t line) {
  const std::string code = code_only(ptx);
  std::size_t begin = 0;
  for (; line > 1 && begin < code.size(); --line)
    begin = std::min(code.find('\n', begin), code.size()) + 1;
  const std::size_t end = code.find('\n', begin);
  std::optional<PtxPlace> place;
  each_statement(code, [&](Text statement, Text function) {
    const auto at = static_cast<std::size_t>(statement.data() - code.data());
    if (at < end && at + statement.size() > begin && !statement.starts_with('.'))
      place = place_of(statement, function);
    return at < end && !place;
  });
  return place;
}

}  // namespace oldgpu
