// Classes and object literals. The code only creates one and offers its members one by one. What a class or a
// member is, the model decides when that code runs.

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

void FunctionCompiler::create(const ast::Body& body, Question question, Symbol name, Register to,
                              const Use& earlier) {
  const Temporaries temporaries(*this);
  const Register window = arguments(body.parents);
  at_ = body.at;
  SiteInfo site{question, unit_.name(name), static_cast<std::uint16_t>(body.parents.size())};
  site.hasHome = !earlier.candidates.empty();
  if (site.hasHome) loadUse(earlier, {static_cast<Register>(window + kHomeSlot)}, false);
  // A variable may take one slot for its declaration and another for its value.
  for (const ast::Member& member : body.members) site.memberCount += member.initializer != nullptr ? 2 : 1;
  emit({.op = Op::Create, .a = to, .b = window, .k = unit_.site(site)});
}

void FunctionCompiler::offer(Question question, const ast::Member& member, Register value, Register holder) {
  at_ = member.at;
  // The value of a definition counts as an argument, as that of a write does. An initializer is run on none.
  const std::uint16_t count = question == Question::DefineField || question == Question::DefineMethod ? 1 : 0;
  emit({.op = Op::SetField,
        .a = value,
        .c = holder,
        .k = unit_.site({question, unit_.name(member.name->symbol), count})});
}

// The holder exists before its members do, so an annotation can name the class that it is in. A class's
// variables are evaluated last, so that `static var origin = Point(0, 0);` finds an `init` that is below it.
void FunctionCompiler::members(const ast::Body& body, Symbol className, Register holder) {
  const Temporaries initializers(*this);
  place(*useOf(*body.home).variable(), holder);
  const auto countPrivateNames = [&](int change) {
    for (const ast::Member& member : body.members) {
      if (member.function() != nullptr && member.function()->modifiers.has(Modifier::Private))
        context_.privateNames[member.name->symbol] += change;
    }
  };
  countPrivateNames(1);
  std::vector<std::pair<const ast::Member*, Register>> waiting;
  for (const ast::Member& member : body.members) {
    const bool waits = member.initializer != nullptr && className != ast::kNoName;
    if (waits) waiting.emplace_back(&member, reserve());
    const Temporaries temporaries(*this);
    const ast::Function* syntax = member.function();
    if (syntax == nullptr) {
      offer(Question::DefineField, member, operand(*member.value), holder);
      continue;
    }
    const Register method = waits ? waiting.back().second : reserve();
    anonymousClosure(*syntax, method, false);
    Function& function = unit_.function(syntax->id);
    function.className = context_.tree.map->spelling(className);
    function.bodyStart = body.at;
    function.bodyEnd = body.end;
    offer(function.isVariable ? Question::DeclareVariable : Question::DefineMethod, member, method, holder);
    if (function.isVariable && !waits) offer(Question::EvaluateVariable, member, method, holder);
  }
  for (const auto& [member, method] : waiting) offer(Question::EvaluateVariable, *member, method, holder);
  countPrivateNames(-1);
}

/// The whole of the method that a `var` in a body stands for.
void FunctionCompiler::initializer(const ast::Member& variable) {
  enterScope(*facts_.syntax->body);
  const Register value =
      variable.value != nullptr ? checkResult(*variable.value, Question::CheckField) : reserve();
  if (variable.value == nullptr) {
    const Variable* type = facts_.result != nullptr ? useOf(*facts_.syntax->result).variable() : nullptr;
    const bool isZeroed = context_.rules.zeroesFields && type != nullptr && type->at == kNowhere;
    if (isZeroed && function_.result == "Number") {
      loadConstant(value, 0.0);
    } else if (isZeroed && function_.result == "Bool") {
      loadConstant(value, false);
    } else {
      loadConstant(value, std::monostate{});
    }
  }
  at_ = variable.at;
  const SiteInfo site{.question = Question::DefineField,
                      .name = unit_.name(variable.name->symbol),
                      .argumentCount = 1,
                      .isOnThis = true,
                      .initializes = true};
  emit({.op = Op::SetField, .a = value, .c = kFirstParameter, .k = unit_.site(site)});
  function_.ownFields.push_back(site.name);
  emit({Op::Return, kFirstParameter});
}

void FunctionCompiler::visit(const ast::Class& node) {
  if (!context_.resolution.classes.at(&node).hoisted) declareClass(node);
}

void FunctionCompiler::declareClass(const ast::Class& node) {
  const Resolution::ClassFacts& facts = context_.resolution.classes.at(&node);
  const Use name = useOf(*node.name);
  const Register reg = registerToDefine(name);
  const Temporaries temporaries(*this);
  const Register holder = reserve();
  for (const ast::Name& modifier : node.modifierNames)
    function_.classModifiers[node.body->at].push_back(context_.tree.text(modifier));
  create(*node.body, Question::NewClass, node.name->symbol, holder, context_.resolution.useOf(facts.earlier));
  if (facts.forward != nullptr && facts.forward->used)
    emit({Op::CompleteType, context_.registers[facts.forward->id], holder});
  if (reg != 0) move(reg, holder);
  define(name, reg != 0 ? reg : holder);
  members(*node.body, node.name->symbol, holder);
}

void FunctionCompiler::visit(const ast::Object& node, Target to) {
  const Register holder = scratchFor(to);
  create(*node.body, Question::NewLiteral, ast::kNoName, holder);
  members(*node.body, ast::kNoName, holder);
  move(to.reg, holder);
}

}  // namespace paralox
