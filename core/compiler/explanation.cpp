// Copies what the compiler decided about names and closures into plain data, for `paralox explain`.

#include "paralox/core/compiler/explanation.hpp"

#include <algorithm>

#include "paralox/core/bytecode/disassembler.hpp"
#include "paralox/core/compiler/compile.hpp"

namespace paralox {
namespace {

using MeaningKind = Explanation::Meaning::Kind;
using FreeAccess = Explanation::FreeVariable::Access;
using Role = Variable::Role;

Explanation::Meaning meaningOf(const Variable& variable, const Span& span, const FunctionFacts& from,
                               const BindingRules& rules) {
  if (variable.role == Role::Previous) return {MeaningKind::PreviousValue, span};
  if (variable.role == Role::Itself) return {MeaningKind::FunctionItself, span};
  if (variable.role == Role::Forward) return {MeaningKind::Enclosing, span};
  if (variable.isChosen && variable.assignedByCallees && variable.owner != &from)
    return {MeaningKind::CallersByName, {}};
  if (!variable.globalVersion)
    return {variable.owner == &from ? MeaningKind::Local : MeaningKind::Enclosing, span};
  if (*variable.globalVersion > 0) return {MeaningKind::TopLevel, span};
  if (variable.isChosen) return {MeaningKind::GlobalByName, {}};
  if (rules.scope == ScopeRule::Early || rules.scope == ScopeRule::Hoisted) return {MeaningKind::BuiltIn, {}};
  const bool hasCallers = rules.scope == ScopeRule::Dynamic && from.parent != nullptr;
  return {hasCallers ? MeaningKind::CallersByName : MeaningKind::GlobalByName, {}};
}

std::string labelOf(const Variable& variable, const SourceMap& source) {
  std::string name(source.spelling(variable.name));
  switch (variable.role) {
    case Role::Forward:
    case Role::Type: return "annotation " + name;
    case Role::Generic: return "generic " + name;
    case Role::Previous: return "previous " + name;
    default: return name;
  }
}

std::pair<FreeAccess, const char*> accessTo(const Variable& variable, const FunctionFacts& function,
                                            bool copies) {
  if (copies) return {FreeAccess::Copied, "under capture=copy each closure has its own"};
  switch (variable.boxReason) {
    case BoxReason::AssignedByClosure: return {FreeAccess::Boxed, "an inner function assigns it"};
    case BoxReason::AssignedAfterCapture:
      return {FreeAccess::Boxed, "it can be assigned after it is captured"};
    case BoxReason::CapturedEarly:
      return {FreeAccess::Boxed, "it is captured before its declaration has run"};
    case BoxReason::Unoptimized: return {FreeAccess::Boxed, "closures are not being optimised"};
    case BoxReason::None: break;
  }
  if (function.lifted)
    return {FreeAccess::InFrame, "the function is only called, and never outlives its declarer"};
  return {FreeAccess::Copied,
          variable.assigned ? "it is never assigned after it is captured" : "it is never assigned"};
}

}  // namespace

Explanation explanationOf(const Compilation& compilation, const BindingRules& rules) {
  Explanation result{compilation.diagnostics, {}, {}};
  if (!result.diagnostics.empty()) return result;
  for (const Imports::File& file : compilation.imports.files) result.imports.push_back(file.name);
  const ast::Tree& tree = compilation.parsed.tree;
  const SourceMap& source = *tree.map;
  for (const auto& [mention, from] : compilation.resolution.mentions) {
    const Use use = compilation.resolution.useOf(*mention);
    const Role role = use.variable()->role;
    if (role == Role::Receiver || role == Role::Home || role == Role::Generic) continue;
    Explanation::Name& name = result.names.emplace_back(Explanation::Name{
        std::string(tree.text(*mention)), tree.span(*mention), use.declares, use.overwrites, {}});
    if (const ModelsReason* reason = use.reason != nullptr ? use.reason : use.variable()->reason)
      name.reason = reason->second;
    for (const Variable* candidate : use.candidates)
      name.meanings.push_back(meaningOf(*candidate, source.spanAt(candidate->at), *from, rules));
  }
  std::sort(result.names.begin(), result.names.end(),
            [](const auto& a, const auto& b) { return a.span.offset < b.span.offset; });
  // In `x += 1` one mention is both read and assigned.
  result.names.erase(std::unique(result.names.begin(), result.names.end(),
                                 [](const auto& a, const auto& b) { return a.span == b.span; }),
                     result.names.end());

  for (const FunctionFacts& facts : compilation.resolution.functions) {
    const Function& compiled = compilation.unit.functions[facts.syntax->id];
    Explanation::Function& function = result.functions.emplace_back(
        Explanation::Function{compiled.name, compiled.span, facts.lifted, {}, {}});
    function.modifiers.assign(compiled.modifierNames.begin(), compiled.modifierNames.end());
    function.isVariable = compiled.isVariable;
    for (const Variable* variable : facts.freeVariables) {
      // A lifted function is reached by its address, so its name is no variable at run time.
      if (variable->soleFunction != nullptr && variable->soleFunction->lifted) continue;
      const Resolution::Capture capture = compilation.resolution.captureOf(facts, *variable);
      const auto [access, reason] = accessTo(*variable, facts, capture.copies);
      function.freeVariables.push_back({labelOf(*variable, source), source.spanAt(variable->at), access,
                                        capture.reason != nullptr ? capture.reason->second : reason});
    }
    for (std::size_t i = 0; i < compiled.code.size(); ++i) {
      const Span span = source.spanAt(compiled.positions[i]);
      function.code.push_back({span.line, disassemble(compilation.unit, compiled.code[i]), span.file});
    }
  }
  return result;
}

}  // namespace paralox
