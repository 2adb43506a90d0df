#include "paralox/core/binding/resolution.hpp"

namespace paralox {

Variable& Resolution::add(const Variable& variable) {
  Variable& added = storage_.emplace_back(variable);
  added.id = variables_.size();
  variables_.push_back(&added);
  return added;
}

std::uint32_t Resolution::meaningOf(const Use& use) {
  const std::uint32_t flags = (use.mayBeUnset ? kMayBeUnset : 0U) | (use.declares ? kDeclares : 0U) |
                              (use.overwrites ? kOverwrites : 0U);
  if (use.reason != nullptr) {
    explained_.emplace_back(meaningOf({use.candidates}), use.reason);
    return static_cast<std::uint32_t>(explained_.size() - 1) << kIndexShift | kExplained | flags;
  }
  if (use.candidates.empty()) return flags;
  if (use.candidates.size() == 1) return use.variable()->id << kIndexShift | kOne | flags;
  const std::uint32_t first = candidates_.size();
  candidates_.append(use.candidates.data(), use.candidates.size());
  candidates_.push_back(nullptr);
  return first << kIndexShift | kSeveral | flags;
}

bool Resolution::mayGiveType(const ast::Step& step) const {
  if (step.kind == ast::Kind::Call) return names[ast::kNoName].isTyped;
  return step.name() != nullptr && names[step.name()->symbol].isTyped;
}

bool Resolution::mayHaveType(const ast::Expr& expression) const {
  if (const auto* chain = expression.as<ast::Chain>()) return mayGiveType(chain->steps.back());
  if (const auto* super = expression.as<ast::Super>()) return mayGiveType(*super->step);
  const auto* name = expression.as<ast::Name>();
  if (name == nullptr || useOf(*name).candidates.size() != 1) return false;
  const Variable& variable = *useOf(*name).variable();
  return variable.globalVersion ? names[name->symbol].isTypedGlobal : variable.declaredType != nullptr;
}

bool Resolution::areInert(const ast::NodeList<ast::Expr>& expressions) const {
  return std::all_of(expressions.begin(), expressions.end(),
                     [&](const ast::Expr& each) { return isInert(each); });
}

bool Resolution::isInert(const ast::Expr& expression) const {
  using enum ast::Kind;
  if (expression.effects.assigns || expression.effects.calls) return false;
  if (const auto* unary = expression.as<ast::Unary>()) return isInert(*unary->operand);
  if (const auto* logical = expression.as<ast::Logical>()) return areInert(logical->operands);
  if (const auto* list = expression.as<ast::List>()) return areInert(list->items);
  const auto* chain = expression.as<ast::Chain>();
  if (chain == nullptr)
    return expression.kind == Literal || expression.kind == Word || expression.kind == Name ||
           expression.kind == Lambda;
  return isInert(*chain->first) &&
         std::all_of(chain->steps.begin(), chain->steps.end(), [&](const ast::Step& step) {
           return step.kind == Get ? !names[step.name()->symbol].isGetter
                                   : !mayHaveOperators && areInert(step.operands);
         });
}

}  // namespace paralox
