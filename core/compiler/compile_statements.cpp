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
  if (const auto* logical = value != nullptr ? value->as<ast::Logical>() : nullptr) return leave(*logical);
  Instruction code{.op = Op::ReturnK, .k = UnitBuilder::constant(std::monostate{})};
  if (value != nullptr) {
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

// Each operand that settles the value returns it on the spot, and a comparison need never be computed.
void FunctionCompiler::leave(const ast::Logical& value) {
  for (auto each = value.operands.begin(); &*each != &value.operands.back(); ++each) {
    const Temporaries temporaries(*this);
    Label unsettled;
    Instruction code{.op = Op::ReturnK, .k = UnitBuilder::constant(!value.isAnd())};
    if (isComparison(*each)) {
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

// The test comes last, so that a turn takes one jump.
void FunctionCompiler::visit(const ast::Loop& node) {
  const Temporaries locals(*this);
  const Position at = at_;
  const std::uint32_t bindings = dynamicBindings_;
  const std::size_t outerLocals = openLocals_.size();
  enterScope(*node.start);
  for (const ast::Stmt& each : node.start->statements) statement(each);
  const auto renewVariable = [&] {
    const Variable* variable = context_.resolution.blocks[node.start->id].first;
    if (!context_.rules.freshLoopVariable || variable == nullptr || !variable->isBoxed()) return;
    const Register reg = context_.registers[variable->id];
    emit({Op::GetBox, reg, reg});
    emit({Op::NewBox, reg, reg});
  };
  renewVariable();  // A closure made by the initializer keeps a variable that no turn has.
  Label test;
  if (node.condition != nullptr) emitJump(test, {Op::Jump});
  const std::uint32_t start = here();
  loops_.push_back({{}, {}, dynamicBindings_});
  statement(*node.body);

  at_ = at;
  land(loops_.back().continues);
  renewVariable();
  if (node.increment != nullptr) discard(*node.increment);
  land(test);
  Label again;
  if (node.condition != nullptr) {
    branch(*node.condition, true, again);
  } else {
    emitJump(again, {Op::Jump});
  }
  land(again, start);
  land(loops_.back().breaks);
  loops_.pop_back();
  leaveScope(bindings, outerLocals);
}

void FunctionCompiler::visit(const ast::Leave& node) {
  OpenLoop& loop = loops_.back();
  unbindDownTo(loop.dynamicBindings);
  emitJump(node.continues() ? loop.continues : loop.breaks, {Op::Jump});
}

}  // namespace paralox
