// Expressions. Each is compiled into the register where its value is wanted, and a variable is used in place
// where that is safe, so that few moves are needed.

#include <algorithm>

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {
namespace {

/// A long list literal is built in pieces, so that it takes few registers.
constexpr std::size_t kListPiece = 32;

}  // namespace

std::uint32_t FunctionCompiler::constantOf(const ast::Literal& literal) {
  switch (literal.token) {
    case TokenKind::Number: return unit_.constant(context_.tree.number(literal));
    case TokenKind::String: return unit_.constant(context_.tree.string(literal));
    case TokenKind::Nil: return UnitBuilder::constant(std::monostate{});
    default: return UnitBuilder::constant(literal.token == TokenKind::True);
  }
}

void FunctionCompiler::into(const ast::Expr& expression, Target to) {
  const Temporaries temporaries(*this);
  at_ = expression.at;
  ast::visit(expression, [&](const auto& node) { this->visit(node, to); });
}

/// A register with the value: the variable's own, unless what is evaluated `later` could change it first.
Register FunctionCompiler::operand(const ast::Expr& expression, ast::Effects later,
                                   std::optional<Register> scratch) {
  if (const auto* name = expression.as<ast::Name>(); name != nullptr && !isEarlyThis(*name)) {
    const Use use = useOf(*name);
    const Variable& variable = *use.variable();
    const bool mayChange = (later.assigns && variable.assigned) || (later.calls && variable.assignedByInner);
    if (const auto reg = plainRegister(use); reg && !mayChange) return *reg;
  }
  const Register reg = scratch ? *scratch : reserve();
  into(expression, {reg});
  return reg;
}

void FunctionCompiler::discard(const ast::Expr& expression) {
  const Temporaries temporaries(*this);
  if (const auto* variable = expression.as<ast::Assign>()) {
    assign(*variable);
  } else if (const auto* part = expression.as<ast::Store>()) {
    assign(*part);
  } else if (expression.kind != ast::Kind::Literal) {
    operand(expression);
  }
}

Register FunctionCompiler::assign(const ast::Assign& node) {
  const Use use = useOf(*node.name);
  const std::optional<Register> own = assignableRegister(use);
  Register value = own.value_or(0);
  if (node.isCompound()) {
    if (!own) value = reserve();
    const Temporaries temporaries(*this);
    binary(node.token, node.sign, typedOperand(*node.name, passesOperandTypes(), node.value->effects),
           *node.value, value);
  } else if (own) {
    into(*node.value, {value, false});
  } else {
    value = operand(*node.value);
  }
  at_ = node.at;
  if (!own) storeUse(use, value);
  return value;
}

// In `o[i] += x` the object and the index are evaluated once, and serve both the read and the write.
Register FunctionCompiler::assign(const ast::Store& node) {
  const ast::Step& place = *node.place;
  const bool isIndex = place.kind == ast::Kind::Index;
  const bool isValueFirst = context_.rules.storesValueFirst && !node.isCompound();
  const bool passesValueType = isIndex && passesOperandTypes();
  const ast::Effects ofIndex = ast::effectsOf(place.operands);
  const ast::Effects last = isValueFirst ? ast::Effects{} : node.value->effects;
  Typed value =
      isValueFirst ? typedOperand(*node.value, passesValueType, node.object->effects | ofIndex) : Typed{0};
  const Typed object = typedOperand(*node.object, wantsLeftType(place), ofIndex | last);
  const Typed index = isIndex ? typedOperand(place.operands.front(), passesOperandTypes(), last) : Typed{0};
  if (!isValueFirst)
    value = node.isCompound() ? Typed{reserve()} : typedOperand(*node.value, passesValueType);
  if (node.isCompound()) {
    const Temporaries temporaries(*this);
    const Register type = passesOperandTypes() && context_.resolution.mayGiveType(place) ? reserve() : 0;
    at_ = place.at;
    isIndex ? operate(Operator::GetIndex, {Op::GetIndex, value.reg, object.reg, index.reg}, {object, index})
            : lookUp(place, object, {value.reg, true, type});
    binary(node.token, node.sign, {value.reg, type}, *node.value, value.reg);
  }
  const Temporaries temporaries(*this);
  at_ = place.at;
  isIndex
      ? operate(Operator::SetIndex, {Op::SetIndex, value.reg, object.reg, index.reg}, {object, index, value})
      : write(place, object, value.reg);
  return value.reg;
}

/// Compiles the start of a chain and its first step together, where that gives better code.
bool FunctionCompiler::shortcut(const ast::Chain& chain, Register to, Register scratch) {
  const Temporaries temporaries(*this);
  const ast::Step& first = chain.steps.front();
  const auto* name = chain.first->as<ast::Name>();
  const FunctionFacts* callee = name != nullptr ? useOf(*name).variable()->soleFunction : nullptr;
  if (callee != nullptr && callee->lifted) {
    const Register window = arguments(first.operands);
    at_ = first.at;
    emit({Op::CallLifted, to, window, hopsTo(*callee->parent), callee->syntax->id});
    return true;
  }
  const ast::Literal* number = numberIn(*chain.first);
  if (number == nullptr || (first.token != TokenKind::Plus && first.token != TokenKind::Star) ||
      mayNeedSite(chain, first))
    return false;
  const Register other = operand(first.operands.front(), {}, scratch);
  at_ = first.at;
  emitSwapped({.op = first.token == TokenKind::Plus ? Op::AddK : Op::MultiplyK,
               .a = to,
               .b = other,
               .k = constantOf(*number)});
  return true;
}

bool FunctionCompiler::wantsLeftType(const ast::Step& node) const {
  if (node.name() != nullptr) return context_.rules.passReceiverTypes;
  return (node.kind == ast::Kind::Index || ast::operatorOf(node.token)) && passesOperandTypes();
}

/// The value of all but the chain's last step, fit to be the left operand of that.
FunctionCompiler::Typed FunctionCompiler::prefix(const ast::Chain& chain, Register scratch) {
  const ast::Step& first = *chain.steps.begin();
  if (&first != &chain.steps.back() && shortcut(chain, scratch, scratch))
    return middleSteps(chain, true, {scratch}, scratch);
  return middleSteps(
      chain, false, typedOperand(*chain.first, wantsLeftType(first), ast::effectsOf(first.operands), scratch),
      scratch);
}

FunctionCompiler::Typed FunctionCompiler::middleSteps(const ast::Chain& chain, bool skipsFirst, Typed left,
                                                      Register scratch) {
  const ast::Step* last = &chain.steps.back();
  auto next = chain.steps.begin();
  if (skipsFirst) ++next;
  for (Register type = 0; &*next != last;) {
    const ast::Step& each = *next++;
    const bool givesType = wantsLeftType(*next) && context_.resolution.mayGiveType(each);
    if (givesType && type == 0) type = reserve();
    const Typed result{scratch, givesType ? type : Register{0}};
    step(each, std::exchange(left, result), {result.reg, true, result.type}, next->kind == ast::Kind::Call);
  }
  return left;
}

void FunctionCompiler::visit(const ast::Chain& node, Target to) {
  const Register scratch = scratchFor(to);
  if (&node.steps.front() != &node.steps.back() || !shortcut(node, to.reg, scratch))
    return step(node.steps.back(), prefix(node, scratch), to);
  if (to.type != 0) loadConstant(to.type, std::monostate{});  // A lifted function has no annotations.
}

void FunctionCompiler::step(const ast::Step& node, Typed left, Target to, bool isCalled) {
  const Temporaries temporaries(*this);
  if (node.kind == ast::Kind::Operator)
    return binary(node.token, node.at, left, node.operands.front(), to.reg);
  if (node.kind != ast::Kind::Index) return lookUp(node, left, to, nullptr, isCalled);
  const Typed index = typedOperand(node.operands.front(), passesOperandTypes());
  at_ = node.at;
  operate(Operator::GetIndex, {Op::GetIndex, to.reg, left.reg, index.reg}, {left, index});
}

void FunctionCompiler::visit(const ast::Super& node, Target to) {
  lookUp(*node.step, {operand(*node.receiver), 0, true}, to, &node);
}

bool FunctionCompiler::isEarlyThis(const ast::Name& name) const {
  return context_.rules.asksAboutEarlyThis && name.symbol == ast::kThis && name.at <= facts_.lastEarlyThis &&
         name.at != facts_.superInitAt;
}

void FunctionCompiler::visit(const ast::Name& node, Target to) {
  if (isEarlyThis(node)) {
    const SiteInfo site{
        .name = unit_.name(ast::kInit), .isOnThis = true, .onlyFinds = true, .precedesSuperInit = true};
    emit({.op = Op::GetField, .a = reserve(), .c = kFirstParameter, .k = unit_.site(site)});
  }
  loadUse(useOf(node), to);
  if (to.type != 0) loadType(useOf(node), to.type);
}

void FunctionCompiler::visit(const ast::Conditional& node, Target to) {
  Label otherwise;
  Label done;
  branch(*node.condition, false, otherwise);
  into(*node.ifTrue, to);
  emitJump(done, {Op::Jump});
  land(otherwise);
  into(*node.ifFalse, to);
  land(done);
}

void FunctionCompiler::visit(const ast::Literal& node, Target to) {
  emit({.op = Op::LoadConstant, .a = to.reg, .k = constantOf(node)});
}

void FunctionCompiler::visit(const ast::Word& node, Target to) {
  emit({.op = Op::NewWord, .a = to.reg, .k = unit_.name(node.name)});
}

void FunctionCompiler::visit(const ast::Unary& node, Target to) {
  const Position at = at_;
  const Register value = operand(*node.operand, {}, scratchFor(to));
  at_ = at;
  emit({node.token == TokenKind::Bang ? Op::Not : Op::Negate, to.reg, value});
}

void FunctionCompiler::visit(const ast::Logical& node, Target to) {
  const Register reg = scratchFor(to);
  Label done;
  for (const ast::Expr& each : node.operands) {
    into(each, {reg});
    if (&each != &node.operands.back()) emitJump(done, {node.isAnd() ? Op::IfFalse : Op::IfTrue, reg});
  }
  land(done);
  move(to.reg, reg);
}

void FunctionCompiler::visit(const ast::List& node, Target to) {
  const Position at = at_;
  const std::size_t size = node.items.size();
  auto item = node.items.begin();
  const Register list = size > kListPiece ? scratchFor(to) : to.reg;
  std::size_t done = 0;
  do {
    const Temporaries temporaries(*this);
    const std::size_t count = std::min(kListPiece, size - done);
    const Register first = reserve(0);
    for (std::size_t i = 0; i < count; ++i) into(*item++, {reserve()});
    at_ = at;
    emit({done == 0 ? Op::NewList : Op::ExtendList, list, first, static_cast<Register>(count)});
    done += count;
  } while (done < size);
  move(to.reg, list);
}

}  // namespace paralox
