#include "paralox/core/bytecode/disassembler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace paralox {
namespace {

struct ConstantText {
  std::string operator()(Nil /*nil*/) const { return "nil"; }
  std::string operator()(Unset /*unset*/) const { return "unset"; }
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  std::string operator()(auto value) const { return fmt::format("{}", value); }
};

std::string siteText(const Unit& unit, const SiteInfo& site) {
  std::string name(unit.names[site.name]);
  std::string member = (site.hasHome ? "super." : ".") + name;
  switch (site.question) {
    case Question::Read:
    case Question::Write: return member;
    case Question::Send: return fmt::format("{}/{}", member, site.argumentCount);
    case Question::Call: return fmt::format("/{}", site.argumentCount);
    case Question::NewClass: return fmt::format("class {}/{}", name, site.argumentCount);
    case Question::NewLiteral: return fmt::format("object/{}", site.argumentCount);
    case Question::DefineField: return "field " + name;
    case Question::DefineMethod: return "method " + name;
    case Question::DeclareVariable: return "var " + name;
    case Question::EvaluateVariable: return "evaluate " + name;
    default: return name;
  }
}

std::string functionText(const Function& function) {
  std::vector<std::string> captures;
  for (const CaptureSource source : function.captures) {
    captures.push_back(fmt::format("{}{}", source.isCapture ? 'c' : 'r', source.index));
  }
  const std::string name = function.name.empty() ? "<fn>" : "<fn " + function.name + ">";
  return captures.empty() ? name : fmt::format("{} [{}]", name, fmt::join(captures, " "));
}

std::string operandText(const Unit& unit, Operand kind, std::uint32_t value) {
  switch (kind) {
    case Operand::None: return {};
    case Operand::In:
    case Operand::Out: return fmt::format("r{}", value);
    case Operand::Window: return fmt::format("r{}..", value);
    case Operand::Outer: return fmt::format("^r{}", value);
    case Operand::Count: return std::to_string(value);
    case Operand::Capture: return fmt::format("c{}", value);
    case Operand::Constant:
    case Operand::Number:
    case Operand::String: return std::visit(ConstantText{}, unit.constants[value]);
    case Operand::Name: return std::string(unit.names[value]);
    case Operand::Function: return functionText(unit.functions[value]);
    case Operand::Site: return siteText(unit, unit.sites[value]);
    case Operand::Note: return std::string(unit.notes[value].name);
    case Operand::Global: break;
  }
  const GlobalName& global = unit.globals[value];
  constexpr std::array kParts{"", "annotation of ", "type of "};
  return fmt::format("{}{}{}", kParts[static_cast<std::size_t>(global.part)], global.name,
                     global.version == 0 ? "" : fmt::format("@{}", global.version));
}

}  // namespace

std::string signatureOf(std::string_view name, const std::vector<ParameterInfo>& parameters,
                        std::string_view className) {
  std::vector<std::string> texts;
  for (const ParameterInfo& each : parameters) {
    const std::string_view annotation = texts.empty() && !className.empty() ? className : each.annotation;
    texts.push_back(annotation.empty() ? each.name : fmt::format("{}: {}", each.name, annotation));
  }
  return fmt::format("{}({})", name.empty() ? "fun " : name, fmt::join(texts, ", "));
}

std::string disassemble(const Unit& unit, const Instruction& instruction) {
  const OpInfo& info = infoOf(instruction.op);
  std::vector<std::string> operands{
      operandText(unit, info.a, instruction.a), operandText(unit, info.b, instruction.b),
      operandText(unit, info.c, instruction.c), operandText(unit, info.k, instruction.k)};
  if (info.jumps()) operands.push_back(fmt::format("-> {}", instruction.target));
  std::erase(operands, "");
  return fmt::format("{} {}", info.name, fmt::join(operands, ", "));
}

}  // namespace paralox
