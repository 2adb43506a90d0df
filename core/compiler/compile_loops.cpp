// Loops. The test comes last, so that a turn takes one jump.

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

/// Gives the next turn a variable of its own, if the rules say so. Only a box can tell the difference.
void FunctionCompiler::renew(const ast::Block& start) {
  const Variable* variable = context_.resolution.blocks[start.id].loopVariable;
  if (variable == nullptr || !variable->isRenewed || !variable->isBoxed()) return;
  const Register reg = context_.registers[variable->id];
  emit({Op::GetBox, reg, reg});
  emit({Op::NewBox, reg, reg});
}

/// Keeps the value with which a turn starts, if what the body assigns must be undone. Else gives 0.
Register FunctionCompiler::saveCounter(const ast::Block& start) {
  const Variable* variable = context_.resolution.blocks[start.id].loopVariable;
  if (variable == nullptr || !variable->isCopiedEachTurn) return 0;
  const Register saved = reserve();
  load(*variable, saved);
  return saved;
}

/// `test` is given the jumps that enter the loop, to land, and the label for going round again.
template <class Turn, class Test>
void FunctionCompiler::loop(const ast::Block& start, bool testsFirst, Turn turn, Test test) {
  renew(start);  // A closure made by the initializer keeps a variable that no turn has.
  Label entry;
  if (testsFirst) emitJump(entry, {Op::Jump});
  const std::uint32_t first = here();
  loops_.push_back({{}, {}, dynamicBindings_});
  const Temporaries temporaries(*this);
  const Register saved = saveCounter(start);
  turn();

  at_ = start.at;
  land(loops_.back().continues);
  renew(start);
  if (saved != 0) store(*context_.resolution.blocks[start.id].loopVariable, saved);
  Label again;
  test(entry, again);
  land(again, first);
  land(loops_.back().breaks);
  loops_.pop_back();
}

void FunctionCompiler::visit(const ast::Loop& node) {
  const Temporaries locals(*this);
  const std::uint32_t bindings = dynamicBindings_;
  const std::size_t outerLocals = openLocals_.size();
  enterScope(*node.start);
  for (const ast::Stmt& each : node.start->statements) statement(each);
  const auto test = [&](const Label& entry, Label& again) {
    if (node.increment != nullptr) discard(*node.increment);
    land(entry);
    node.condition != nullptr ? branch(*node.condition, true, again) : emitJump(again, {Op::Jump});
  };
  loop(
      *node.start, node.condition != nullptr, [&] { statement(*node.body); }, test);
  leaveScope(bindings, outerLocals);
}

// It is an index loop. So it sees the items that are added to a list on the way, and a map's keys as they
// were at the start.
void FunctionCompiler::visit(const ast::ForIn& node) {
  const Temporaries locals(*this);
  const std::uint32_t bindings = dynamicBindings_;
  const std::size_t outerLocals = openLocals_.size();
  const Register items = reserve();
  const Register index = reserve();
  into(*node.sequence, {items});
  at_ = node.sequence->at;
  emit({Op::Items, items, items});
  loadConstant(index, -1.0);
  enterScope(*node.start);
  // A variable that outlasts the loop is there already, and keeps its value if there are no items.
  if (context_.resolution.blocks[node.start->id].loopVariable == useOf(*node.variable().name).variable() ||
      node.variable().annotation != nullptr)
    declareVariable(node.variable(), false);

  const auto takeItem = [&] {
    const Temporaries temporaries(*this);
    const Use use = useOf(*node.variable().name);
    const std::optional<Register> own = assignableRegister(use);
    const Register item = own ? *own : reserve();
    at_ = node.variable().at;
    emit({Op::GetIndex, item, items, index});
    if (own) return;
    check(*use.variable(), item);
    note(NoteInfo::Kind::Declare, *use.variable(), item);
    store(*use.variable(), item);
  };
  const auto test = [&](const Label& entry, Label& again) {
    land(entry);
    emit({.op = Op::AddK, .a = index, .b = index, .k = unit_.constant(1.0)});
    emitJump(again, {Op::IfMore, index, items});
  };
  loop(
      *node.start, true, [&] { takeItem(), statement(*node.body); }, test);
  leaveScope(bindings, outerLocals);
}

void FunctionCompiler::visit(const ast::Leave& node) {
  OpenLoop& open = loops_.back();
  unbindDownTo(open.dynamicBindings);
  emitJump(node.continues() ? open.continues : open.breaks, {Op::Jump});
}

}  // namespace paralox
