#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

void FunctionCompiler::statement(const ast::Stmt& node) {
  at_ = node.at;
  if (node.kind != ast::Kind::Block) noteStatement();
  ast::visit(node, [this](const auto& each) { this->visit(each); });
}

void FunctionCompiler::leave(const ast::Expr* value) {
  const Temporaries temporaries(*this);
  const Position at = at_;
  Instruction code{.op = Op::ReturnK, .k = UnitBuilder::constant(std::monostate{})};
  if (value != nullptr && facts_.result != nullptr) {
    code = {Op::Return, checkResult(*value, Question::CheckResult)};
  } else if (value != nullptr) {
    if (const auto* logical = value->as<ast::Logical>()) return leave(*logical);
    const auto* literal = value->as<ast::Literal>();
    code = literal != nullptr ? Instruction{.op = Op::ReturnK, .k = constantOf(*literal)}
                              : Instruction{Op::Return, operand(*value)};
  } else if (function_.isInitializer) {
    code = {Op::Return, kFirstParameter};
  } else if (parent_ == nullptr) {
    code.k = UnitBuilder::constant(Unset{});
  }
  at_ = at;
  unbindDownTo(0);
  emit(code);
}

// Each operand that settles the value returns it on the spot, and `==` need never be computed. An order must
// be, as the method for a `<` can give any value.
void FunctionCompiler::leave(const ast::Logical& value) {
  for (auto each = value.operands.begin(); &*each != &value.operands.back(); ++each) {
    const Temporaries temporaries(*this);
    Label unsettled;
    Instruction code{.op = Op::ReturnK, .k = UnitBuilder::constant(!value.isAnd())};
    if (isEquality(*each)) {
      branch(*each, value.isAnd(), unsettled);
    } else {
      code = {Op::Return, operand(*each)};
      emitJump(unsettled, {value.isAnd() ? Op::IfTrue : Op::IfFalse, code.a});
    }
    unbindDownTo(0);
    emit(code);
    land(unsettled);
  }
  leave(&value.operands.back());
}

void FunctionCompiler::visit(const ast::Print& node) {
  const Temporaries temporaries(*this);
  const Position at = at_;
  const Register value = operand(*node.value);
  at_ = at;
  emit({Op::Print, value});
}

void FunctionCompiler::leaveScope(std::uint32_t outerBindings, std::size_t outerLocals) {
  unbindDownTo(outerBindings);
  dynamicBindings_ = outerBindings;
  closeLocals(outerLocals);
}

void FunctionCompiler::visit(const ast::Block& node) {
  const Temporaries locals(*this);
  const std::uint32_t bindings = dynamicBindings_;
  const std::size_t outerLocals = openLocals_.size();
  enterScope(node);
  for (const ast::Stmt& each : node.statements) statement(each);
  leaveScope(bindings, outerLocals);
}

namespace {

/// Whether control certainly does not come out of the statement's end.
bool leaves(const ast::Stmt* statement) {
  while (const auto* block = statement->as<ast::Block>()) {
    if (block->statements.empty()) return false;
    statement = &block->statements.back();
  }
  return statement->kind == ast::Kind::Return || statement->kind == ast::Kind::Leave;
}

}  // namespace

void FunctionCompiler::visit(const ast::If& node) {
  Label done;
  for (const ast::Clause& clause : node.clauses) {
    Label next;
    branch(*clause.condition, false, next);
    statement(*clause.body);
    const bool isLast = &clause == &node.clauses.back() && node.otherwise == nullptr;
    if (!isLast && !leaves(clause.body)) emitJump(done, {Op::Jump});
    land(next);
  }
  if (node.otherwise != nullptr) statement(*node.otherwise);
  land(done);
}

}  // namespace paralox
