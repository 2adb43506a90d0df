// Binary operators and indexing. Each is one instruction that is quick for numbers and lists, and that asks
// the model only when it meets an object. That instruction has no room for a local generic function or a
// declared type. So where the model must hear of one, the code tests for objects first, and makes a call if
// it finds any.

#include <utility>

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

}  // namespace

bool FunctionCompiler::passesOperandTypes() const {
  return context_.rules.passDeclaredTypes && context_.resolution.mayHaveOperators;
}

const Variable* FunctionCompiler::scopeOf(Position at, Operator op) const {
  const auto found = context_.resolution.operatorScopes.find({at, op});
  return found != context_.resolution.operatorScopes.end() ? found->second : nullptr;
}

/// Whether this binary operator in the chain may need more than its one instruction.
bool FunctionCompiler::mayNeedSite(const ast::Chain& chain, const ast::Step& node) const {
  if (scopeOf(node.at, *ast::operatorOf(node.token)) != nullptr) return true;
  if (!passesOperandTypes()) return false;
  const Resolution& resolution = context_.resolution;
  bool leftHasType = resolution.mayHaveType(*chain.first);
  for (auto each = chain.steps.begin(); &*each != &node; ++each) leftHasType = resolution.mayGiveType(*each);
  return leftHasType || resolution.mayHaveType(node.operands.front());
}

void FunctionCompiler::emitSwapped(const Instruction& instruction) {
  function_.swapped.push_back(here());
  emit(instruction);
}

void FunctionCompiler::binary(TokenKind sign, Position at, Typed left, const ast::Expr& other, Register to) {
  const BinaryOps ops = opsFor(sign);
  const std::optional<Operator> op = ast::operatorOf(sign);
  const ast::Literal* number = numberIn(other);
  if (number != nullptr && ops.withNumber && left.type == 0 && scopeOf(at, *op) == nullptr) {
    at_ = at;
    return emit({.op = *ops.withNumber, .a = to, .b = left.reg, .k = constantOf(*number)});
  }
  // On the right, `this` is an argument like any other, and its class must be passed.
  const bool hasType = op && passesOperandTypes() && context_.resolution.mayHaveType(other);
  const Typed right = hasType ? Typed{reserve(), reserve()} : Typed{operand(other)};
  if (hasType) into(other, {right.reg, true, right.type});
  Instruction code{ops.withRegister, to, left.reg, right.reg};
  if (ops.swaps) std::swap(code.b, code.c);
  at_ = at;
  op ? operate(*op, code, {left, right}) : emit(code);
}

/// `plain` does it for operands that are no objects.
void FunctionCompiler::operate(Operator op, const Instruction& plain, std::initializer_list<Typed> operands) {
  const auto emitPlain = [&] { operatorOf(plain.op) != op ? emitSwapped(plain) : emit(plain); };
  const Variable* generic = scopeOf(at_, op);
  const std::span<const Typed> rest(operands.begin() + 1, operands.end());
  const Typed left = *operands.begin();
  if (generic == nullptr && left.type == 0 && rest.front().type == 0 && rest.back().type == 0)
    return emitPlain();

  const Temporaries temporaries(*this);
  Label isPlain;
  Label done;
  emitJump(isPlain, {Op::IfPlain, left.reg, op >= Operator::GetIndex ? left.reg : rest.front().reg});
  SiteInfo site{.question = Question::Operator,
                .name = unit_.name(ast::symbolOf(op)),
                .argumentCount = static_cast<std::uint16_t>(rest.size()),
                .hasScope = generic != nullptr,
                .isOnThis = left.isThis};
  const Register result = op == Operator::SetIndex ? reserve() : plain.a;
  const Register window = reserve(kFirstArgument);
  for (const Typed& each : rest) move(reserve(), each.reg);
  for (std::size_t i = 0; i < rest.size(); ++i) passType(site, static_cast<std::uint8_t>(i), rest[i].type);
  passType(site, SiteInfo::kReceiver, left.type);
  if (generic != nullptr) load(*generic, window + kCalleeSlot);
  emit({Op::Send, result, window, left.reg, unit_.site(std::move(site))});
  emitJump(done, {Op::Jump});
  land(isPlain);
  emitPlain();
  land(done);
}

}  // namespace paralox
