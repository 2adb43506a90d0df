// Expressions. Each is compiled into the register where its value is wanted, and a variable is used in place
// where that is safe, so that few moves are needed.

#include <algorithm>

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {
namespace {

struct BinaryOps {
  Op withRegister;
  std::optional<Op> withNumber = {};
  bool swaps = false;
};

BinaryOps opsFor(TokenKind op) {
  using enum TokenKind;
  switch (op) {
    case Plus: return {Op::Add, Op::AddK};
    case Minus: return {Op::Subtract, Op::SubtractK};
    case Star: return {Op::Multiply, Op::MultiplyK};
    case Slash: return {Op::Divide, Op::DivideK};
    case Percent: return {Op::Remainder, Op::RemainderK};
    case EqualEqual: return {Op::Equal};
    case BangEqual: return {Op::NotEqual};
    case Less: return {Op::Less};
    case LessEqual: return {Op::LessEqual};
    case Greater: return {Op::Less, {}, true};
    default: return {Op::LessEqual, {}, true};
  }
}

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
  if (const auto* name = expression.as<ast::Name>()) {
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
  if (const auto reg = assignableRegister(use)) {
    into(*node.value, {*reg, false});
    return *reg;
  }
  const Register value = operand(*node.value);
  at_ = node.at;
  storeUse(use, value);
  return value;
}

Register FunctionCompiler::assign(const ast::Store& node) {
  const ast::Step& place = *node.place;
  const Register object = operand(*node.object, ast::effectsOf(place.operands) | node.value->effects);
  const bool isIndex = place.kind == ast::Kind::Index;
  const Register index = isIndex ? operand(place.operands.front(), node.value->effects) : 0;
  const Register value = operand(*node.value);
  at_ = place.at;
  if (isIndex) {
    emit({Op::SetIndex, value, object, index});
    return value;
  }
  const std::uint32_t name = unit_.name(place.name()->symbol);
  emit({.op = Op::SetField, .a = value, .c = object, .k = unit_.site({Question::Write, name})});
  if (function_.isMethod && object == kFirstParameter) function_.ownFields.push_back(name);
  return value;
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
  if (number == nullptr || (first.token != TokenKind::Plus && first.token != TokenKind::Star)) return false;
  const Register other = operand(first.operands.front(), {}, scratch);
  at_ = first.at;
  emit({.op = first.token == TokenKind::Plus ? Op::AddK : Op::MultiplyK,
        .a = to,
        .b = other,
        .k = constantOf(*number)});
  return true;
}

/// A register with the value of all but the chain's last step, fit to be the left operand of that.
Register FunctionCompiler::prefix(const ast::Chain& chain, Register scratch) {
  const ast::Step* last = &chain.steps.back();
  auto next = chain.steps.begin();
  Register left = scratch;
  if (&*next != last && shortcut(chain, scratch, scratch)) {
    ++next;
  } else {
    left = operand(*chain.first, ast::effectsOf(next->operands), scratch);
  }
  for (; &*next != last; ++next) step(*next, std::exchange(left, scratch), scratch);
  return left;
}

void FunctionCompiler::visit(const ast::Chain& node, Target to) {
  const Register scratch = scratchFor(to);
  if (&node.steps.front() == &node.steps.back() && shortcut(node, to.reg, scratch)) return;
  step(node.steps.back(), prefix(node, scratch), to.reg);
}

void FunctionCompiler::step(const ast::Step& node, Register left, Register to) {
  const Temporaries temporaries(*this);
  if (node.kind == ast::Kind::Operator) return binary(node, left, to);
  if (node.kind != ast::Kind::Index) return lookUp(node, left, to);
  const Register index = operand(node.operands.front());
  at_ = node.at;
  emit({Op::GetIndex, to, left, index});
}

void FunctionCompiler::binary(const ast::Step& node, Register left, Register to) {
  const BinaryOps ops = opsFor(node.token);
  const ast::Expr& other = node.operands.front();
  Instruction code{ops.withRegister, to, left};
  if (const ast::Literal* number = numberIn(other); number != nullptr && ops.withNumber) {
    code.op = *ops.withNumber;
    code.k = constantOf(*number);
  } else {
    code.c = operand(other);
    if (ops.swaps) std::swap(code.b, code.c);
  }
  at_ = node.at;
  emit(code);
}

/// Opens a window at the top of the frame, and evaluates the arguments into it.
Register FunctionCompiler::arguments(const ast::NodeList<ast::Expr>& values) {
  const Register window = reserve(kFirstArgument);
  for (const ast::Expr& value : values) into(value, {reserve()});
  return window;
}

/// A read, a dotted call or a plain call: the things that may be put to the model.
void FunctionCompiler::lookUp(const ast::Step& node, Register subject, Register to, const ast::Super* super) {
  const bool isCall = node.kind == ast::Kind::Call;
  const Variable* generic = isCall ? nullptr : useOf(*node.name()).variable();
  SiteInfo site{isCall ? Question::Call : Question::Send,
                unit_.name(isCall ? ast::kNoName : node.name()->symbol),
                static_cast<std::uint16_t>(node.operands.size()), generic != nullptr, super != nullptr};
  Instruction code{.op = isCall ? Op::Call : Op::Send, .a = to, .c = subject};
  if (node.kind == ast::Kind::Get) {
    site.question = Question::Read;
    code.op = site.hasScope || site.hasHome ? Op::GetMember : Op::GetField;
  }
  if (code.op != Op::GetField) code.b = arguments(node.operands);
  std::size_t i = 0;
  for (auto each = node.operands.begin(); context_.rules.passDeclaredTypes && each != node.operands.end();
       ++each, ++i) {
    const auto* name = each->as<ast::Name>();
    if (const Variable* type = name != nullptr ? useOf(*name).declaredType() : nullptr) {
      site.declared.push_back(static_cast<std::uint8_t>(i));
      load(*type, reserve());
    }
  }
  at_ = node.at;
  if (generic != nullptr) load(*generic, code.b + kCalleeSlot);
  if (super != nullptr) loadUse(useOf(*super->keyword), {static_cast<Register>(code.b + kHomeSlot)});
  code.k = unit_.site(std::move(site));
  emit(code);
}

void FunctionCompiler::visit(const ast::Super& node, Target to) {
  lookUp(*node.step, operand(*node.receiver), to.reg, &node);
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
