#include <algorithm>

#include "paralox/tools/lab/translate/typed/typed_writer.hpp"

namespace paralox::lab::translation {

TypedWriter::Sections TypedWriter::sections() {
  for (const Function& each : program.functions) {
    if (each.self != nullptr && each.home == nullptr)
      lacks(each.line, "function with a 'this' of its own", "Make it a method of a class.");
  }
  checkGlobals();
  Statements heading;
  Statements classes;
  Statements functions;
  Statements main;
  Statements remarks;
  const auto moveTo = [&](Statements& part) {
    const bool startsBlank = part.empty() && !remarks.empty() && remarks.front()->kind == S::Blank;
    part.insert(part.end(), remarks.begin() + (startsBlank ? 1 : 0), remarks.end());
    remarks.clear();
  };
  for (Stmt* stmt : program.script().body) {
    const bool isFirst = heading.empty() && classes.empty() && functions.empty() && main.empty();
    // The comments at the very top are about the whole file.
    if (isFirst && !remarks.empty() && stmt->kind != S::Comment && remarks.front()->line == 1)
      moveTo(heading);
    remarks.push_back(stmt);
    if (isRemark(*stmt)) continue;
    moveTo(stmt->kind == S::Class                              ? classes
           : stmt->kind == S::Fun && isDirect(*stmt->variable) ? functions
                                                               : main);
  }
  moveTo(main);
  Texts globals;
  for (const Variable& each : program.variables) {
    if (isGlobal(each) && !isDirect(each) && each.role != Role::Class)
      globals.push_back(phrase("global", {{{typeOf(each)}}, {{nameOf(each)}}}, each.line).text);
  }
  return {statements(heading), statements(classes), lines(globals), statements(functions), statements(main)};
}

std::string TypedWriter::parameters(const Function& inner) {
  Texts all;
  for (const Variable* each : inner.parameters) all.push_back(typeOf(*each) + " " + nameOf(*each));
  return joined(all);
}

std::string TypedWriter::body(const Function& inner, const Stmt* skipped) {
  const Inside inside(*this, inner);
  Statements kept = inner.body;
  std::erase(kept, skipped);
  const bool needsNil = !inner.isInit && !isVoid(inner) && !terminates(inner.body);
  return lines({skipped != nullptr && !skipped->remark.empty() ? comment(skipped->remark) : "",
                statements(kept),
                needsNil ? "return " + fitted({{}, {kNil}}, typeIn(&inner.result)).text + ";" : ""});
}

std::string TypedWriter::define(const std::string& modifiers, const std::string& name,
                                const Function& inner) {
  return compact(joined({modifiers, resultOf(inner), callText(name, {parameters(inner)})}, " "), body(inner));
}

const Stmt* TypedWriter::leadingInit(const Function& init) {
  const Statements code = codeIn(init.body);
  const Expr* first = !code.empty() && code[0]->kind == S::Evaluate ? code[0]->value : nullptr;
  const bool isOwn =
      first != nullptr && first->kind == E::Send && first->text == "init" && isThis((*first)[0]);
  return isOwn ? code[0] : leadingSuperInit(init);
}

std::optional<Texts> TypedWriter::initArguments(const Function& init) {
  const Stmt* first = leadingInit(init);
  if (first == nullptr) return std::nullopt;
  if (chains(init)) {
    checkChain(init);
  } else if (init.home->parents.empty()) {
    if (argumentsOf(*first->value).empty()) return std::nullopt;
    lacks(first->line, "'super' without a parent", "Leave it out.");
  }
  return arguments(*first->value, argumentsOf(*first->value));
}

std::vector<Function*> TypedWriter::inheritedInits(const Class& owner) {
  std::vector<Function*> inits = methodsNamed(owner, "init");
  const Class* nearest = inits.empty() ? nullptr : inits.front()->home;
  std::erase_if(inits, [&](const Function* each) { return each->home != nearest || nearest == &owner; });
  // The compiler supplies one without parameters.
  if (inits.size() == 1 && inits.front()->parameters.empty()) inits.clear();
  return inits;
}

const Field& TypedWriter::fieldOf(const Member& declaration) {
  const std::vector<Field*>& all = declaration.function->home->fields;
  return **std::find_if(all.begin(), all.end(),
                        [&](const Field* each) { return each->declaration == &declaration; });
}

std::string TypedWriter::fieldHead(const Field& field) {
  return typeName(typeIn(&field.slot), field.owner->line) + " " + memberName(field.name);
}

std::string TypedWriter::fieldValue(const Member& declaration) {
  const Type type = typeIn(&fieldOf(declaration).slot);
  if (declaration.value == nullptr) {
    // Only the type that can't be nil starts as zero by itself.
    const bool isBoxed = declaration.function->annotation != nullptr && type.may(kNil);
    return !isBoxed ? "" : type.is(kNumber) ? " = 0.0" : type.is(kBool) ? " = false" : "";
  }
  return " = " + fitted(operand(*declaration.value), type).text;
}

std::string TypedWriter::assignedFields(const Class& owner, std::string_view before, std::string_view after) {
  Texts all;
  for (const Field* field : owner.fields) {
    if (field->declaration == nullptr)
      all.push_back(fmt::format("{}{}{};", before, fieldHead(*field), after));
  }
  return lines(all);
}

std::string TypedWriter::temporary(const std::string& name, const Operand& source) {
  return fmt::format("{} {} = {};", typeName(source.type, source.expr->line), name, source.code.text);
}

std::string TypedWriter::evaluate(const Expr& expr) {
  if (isBuiltin(expr, "error")) return phrase("raise", operands(expr.operands), expr.line).text;
  const Code code = value(expr);
  const bool isCall = expr.kind == E::Call || ((expr.kind == E::Send || expr.kind == E::Builtin) &&
                                               code.level == Level::Postfix && code.text.ends_with(')'));
  return isCall || expr.kind == E::Assign ? code.text + ";" : phrase("discard", {{code}}, expr.line).text;
}

std::string TypedWriter::returns(const Stmt& stmt) {
  if (current->isInit || isVoid(*current))
    return lines(
        {stmt.value != nullptr && stmt.value->kind != E::Nil ? evaluate(*stmt.value) : "", "return;"});
  const Type result = typeIn(&current->result);
  const Type given = stmt.value != nullptr ? stmt.value->type.without(kNil) : Type{};
  const bool isOfAnotherType = (given.is(kObject) && result.is(kObject))
                                   ? std::any_of(given.instances.begin(), given.instances.end(),
                                                 [&](Class* each) { return !holds(result.instances, each); })
                                   : !given.within(result.kinds | (result.is(kNumber)   ? kNumber
                                                                   : result.is(kString) ? kString
                                                                                        : 0));
  if (current->annotation == nullptr && current->result.root().isDeclared && !isUntyped(result) &&
      isOfAnotherType)
    lacks(stmt.line, "override that gives another type than the method that it overrides",
          "Give both results one annotation.");
  const bool isLambda =
      current->home == nullptr && (current->variable == nullptr || !isDirect(*current->variable));
  return "return " +
         (stmt.value != nullptr ? argument(*stmt.value, result, isLambda) : fitted({{}, {kNil}}, result))
             .text +
         ";";
}

std::string TypedWriter::declare(const Stmt& stmt) {
  const Variable& name = *stmt.variable;
  checkDeclaration(stmt);
  const Type type = typeIn(&name.slot);
  const Code start = stmt.function != nullptr ? lambda(*stmt.function)
                     : stmt.value != nullptr  ? argument(*stmt.value, type, false)
                                              : fitted({{}, {kNil}}, type);
  if (isGlobal(name) || (name.isTopLevel && stmt.isRedeclaration))
    return fmt::format("{} = {};", nameOf(name), start.text);
  const Function* inner = stmt.function != nullptr ? stmt.function
                          : stmt.value != nullptr  ? stmt.value->function
                                                   : nullptr;
  const bool isRecursive = inner != nullptr && holds(inner->captures, &name);
  return phrase(isRecursive ? "recursive" : "local", {{{typeOf(name)}}, {{nameOf(name)}}, {start}}, stmt.line)
      .text;
}

std::string TypedWriter::function(const Stmt& stmt) {
  if (isDirect(*stmt.variable))
    return define(tryPhrase("function", {}).value_or(Code{}).text, nameOf(*stmt.variable), *stmt.function);
  if (stmt.variable->functions.size() > 1)
    lacks(stmt.line, "overloads of local functions", "Move them to the top level.");
  return declare(stmt);
}

std::string TypedWriter::forIn(const Stmt& stmt) {
  const Code head = phrase(
      "foreach", {{{typeOf(*stmt.variable)}}, {{nameOf(*stmt.variable)}}, {sequence(stmt)}}, stmt.line);
  return braced(head.text, statements(stmt.body));
}

}  // namespace paralox::lab::translation
