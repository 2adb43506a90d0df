// The refusals that keep an inferred type from changing which member is chosen.

#include <algorithm>
#include <stdexcept>

#include "paralox/tools/lab/translate/typed/typed_writer.hpp"
#include "paralox/tools/lab/translate/types/reach.hpp"

namespace paralox::lab::translation {
namespace {

/// It is made of literals, and of static fields above it in its class that nothing assigns.
bool isConstant(const Expr& value, const Member& member, const Program& program) {
  using E = Expr::Kind;
  if (value.kind != E::Get) {
    return holds(std::initializer_list<E>{E::Bool, E::Number, E::String, E::Not, E::Negate, E::Binary},
                 value.kind) &&
           value.targets.empty() &&
           std::all_of(value.operands.begin(), value.operands.end(),
                       [&](const Expr* each) { return isConstant(*each, member, program); });
  }
  const Class* home = member.function->home;
  const auto own = std::find(home->members.begin(), home->members.end(), &member);
  return classNamed(&value[0]) == home && !value.type.may(kObject | kList | kMap | kFunction) &&
         std::any_of(home->members.begin(), own,
                     [&](const Member* each) {
                       return each->name == value.text && each->value != nullptr &&
                              each->has(Modifier::Static);
                     }) &&
         std::none_of(program.expressions.begin(), program.expressions.end(), [&](const Expr& each) {
           return each.kind == E::Assign && each[0].kind == E::Get && each[0].text == value.text;
         });
}

}  // namespace

void TypedWriter::checkReceiver(const Expr& node, const Expr& holder, const std::string& name) const {
  if (hasDeclaredType(holder)) {
    if (holder.type.may(kDeclaredAny))
      lacks(node.line, fmt::format("'{}' in the type of Any", name), "Annotate it with a class.");
    return;
  }
  if (holder.type.within(kNil))
    refuse(node.line, fmt::format("The type of what has '{}' here can't be inferred.", name),
           "Add an annotation.");
  const Function* meant = memberAt(node);
  if (holder.type.may(kNil) && meant != nullptr && meant->has(Modifier::Static)) {
    refuse(node.line,
           fmt::format("This has no declared type, and may be nil. {} would still find the static '{}'.",
                       dialect.title, name),
           "Add an annotation, or name the class.");
  }
  const Class* seen = holder.type.is(kObject) ? commonAncestor(holder.type.instances) : nullptr;
  const auto isUnseen = [&](const Class* owner) { return seen == nullptr || !descends(*seen, owner); };
  const bool isMissing =
      std::any_of(node.fields.begin(), node.fields.end(),
                  [&](const Field* each) { return isUnseen(each->owner); }) ||
      std::any_of(node.targets.begin(), node.targets.end(),
                  [&](const Function* each) {
                    return each->name == name && each->home != nullptr && !each->has(Modifier::Right) &&
                           isUnseen(each->home);
                  }) ||
      (!node.candidates.empty() && node.kind == E::Get && isUnseen(node.candidates[0]->home));
  // The right operand need not have the left one's operator.
  if (isMissing && &holder == node.operands.front()) {
    refuse(node.line,
           fmt::format("This can be of several types, and no class that they share has '{}'.", name),
           "Declare it in a common parent.");
  }
  for (const Class* actual : holder.type.instances) {
    for (const Class* owner : actual->lineage) {
      if (seen == nullptr || !isUnseen(owner)) continue;
      const auto misses = [&](bool isMethod) {
        refuse(
            node.line,
            fmt::format("This has no declared type. {} would go by the type {}, and so miss the '{}' of {}.",
                        dialect.title, seen->name, name, owner->name),
            isMethod ? "Add an annotation, or mark the methods 'virtual' and 'override'."
                     : "Add an annotation.");
      };
      for (const Field* each : owner->fields) {
        if (each->name == name) misses(false);
      }
      for (const Member* each : owner->members) {
        if (each->name == name && !(descends(*owner, seen) && overrides(*each->function, *seen)))
          misses(true);
      }
    }
  }
}

void TypedWriter::checkArgument(const Expr& node, const Function& candidate, const Expr& given,
                                std::size_t index) const {
  const Expr* wanted = candidate.parameters[index]->annotation;
  if (wanted == nullptr || wanted->text == "Any" || given.kind == E::Nil || hasDeclaredType(given)) return;
  const Type& type = given.type;
  const bool isContested =
      std::any_of(node.candidates.begin(), node.candidates.end(), [&](const Function* other) {
        const Expr* theirs = index < other->parameters.size() ? other->parameters[index]->annotation : wanted;
        return other->parameters.size() == candidate.parameters.size() &&
               (theirs == nullptr || theirs->text != wanted->text);
      });
  const bool takesNil = (kindsNamed(wanted->text) & (kNumber | kBool)) == 0;
  const bool allFit = !type.within(kNil) && fits(type, wanted);
  const bool someFit =
      wanted->kind == E::TypeName
          ? type.may(kindsNamed(wanted->text))
          : std::any_of(type.instances.begin(), type.instances.end(),
                        [&](const Class* each) { return descends(*each, classNamed(wanted)); });
  if (someFit == allFit && !(isContested && type.may(kNil) && takesNil != allFit)) return;
  refuse(node.line,
         fmt::format(
             "An argument has no declared type and only sometimes fits {}, so {} would choose another '{}'.",
             wanted->text, dialect.title, candidate.name),
         "Give it an annotation.");
}

void TypedWriter::checkOverloads(const Expr& node, Operands arguments) const {
  for (const Function* candidate : node.candidates) {
    if (!candidate->isOverloaded || candidate->parameters.size() != arguments.size()) continue;
    for (std::size_t i = 0; i < arguments.size(); ++i) checkArgument(node, *candidate, *arguments[i], i);
  }
}

/// A field that a parent reads and its children assign is declared in the parent. So more objects have it
/// than in Lox.
void TypedWriter::checkAssignedField(const Expr& node) const {
  if (node.fields.empty() || node.fields.front()->declaration != nullptr) return;
  const auto assigns = [&](const Class& each) { return holds(each.ownAssigned, node.text); };
  const auto has = [&](const Class* type) {
    return std::any_of(type->lineage.begin(), type->lineage.end(),
                       [&](const Class* each) { return assigns(*each); });
  };
  if (std::none_of(program.classes.begin(), program.classes.end(), assigns)) return;
  const Class* owner = node.fields.front()->owner;
  const std::vector<Class*>& all = node[0].type.instances;
  const Class* seen = commonAncestor(all);
  if (seen == nullptr) return;
  if (node[0].kind == E::Super) seen = parentWith(*seen, node.text);
  const bool isVisible = descends(*seen, owner);
  const bool someLack = std::any_of(all.begin(), all.end(),
                                    [&](const Class* each) { return each->isInstantiated && !has(each); });
  if (!isVisible
          ? isThis(node[0])
          : !has(owner) && (someLack || (!isThis(node[0]) && hasDeclaredType(node[0]) && !has(seen)))) {
    refuse(node.line, fmt::format("Only some subclasses of {} have a field '{}'.", seen->name, node.text),
           fmt::format("Declare it in {} with 'var'.", seen->name));
  }
}

void TypedWriter::checkDeclaration(const Stmt& stmt) const {
  const Variable& name = *stmt.variable;
  const auto textOf = [](const Expr* annotation) { return annotation != nullptr ? annotation->text : ""; };
  const Type given = stmt.value != nullptr ? stmt.value->type : Type{kNil};
  // Without subclasses, an annotation that all values pass changes nothing.
  const bool isHarmless = given.is(kString | kNumber | kBool) && !isUntyped(typeIn(&name.slot)) &&
                          fits(given, name.annotation) && fits(typeIn(&name.slot), stmt.annotation);
  if (name.isTopLevel && stmt.isRedeclaration &&
      (stmt.kind == S::Fun || (textOf(stmt.annotation) != textOf(name.annotation) && !isHarmless)))
    lacks(stmt.line, fmt::format("way to declare '{}' again as something else", name.name),
          "Give this one another name.");
  const bool isThere = name.isTopLevel && (stmt.isRedeclaration || isGlobal(name));
  if (isThere || stmt.value == nullptr || stmt.value->kind == E::Lambda) return;
  if (mentions(*stmt.value,
               [&](const Expr& use) { return use.kind == E::Variable && use.text == name.name; }))
    refuse(stmt.line, "Can't read a variable in its own initializer.", "Give it another name.");
}

/// A global is there from the start, where in Lox to use it before its declaration is an error. A function
/// that is assigned becomes a variable, so it is not there from the start.
void TypedWriter::checkGlobals() const {
  const Reach reach(program);
  Reach::Start above;
  for (Stmt* stmt : program.script().body) {
    above.statements.push_back(stmt);
    const Variable* name = stmt->kind == S::Var || stmt->kind == S::Fun ? stmt->variable : nullptr;
    if (name == nullptr || stmt->isRedeclaration || isDirect(*name) || !name->isUsedEarly) continue;
    if (stmt->kind == S::Var && !isGlobal(*name)) continue;
    if (reach.finds(above, [&](const Expr& use) { return use.variable == name; })) {
      refuse(stmt->line,
             fmt::format(
                 "'{}' may be used before this declaration runs, and {} would then do otherwise than Lox.",
                 name->name, dialect.title),
             "Move the declaration up.");
    }
  }
}

void TypedWriter::checkClass(const Stmt& stmt) const {
  const Class& owner = *stmt.declared;
  if (!stmt.variable->isTopLevel || stmt.variable->isAssigned ||
      owner.parents.size() != owner.parentNames.size())
    lacks(stmt.line, "plain counterpart of a class that is local or held in a variable",
          "Declare it at top level, with classes as its parents.");
  if (stmt.isRedeclaration) lacks(stmt.line, "second class of one name", "Give this one another name.");
  for (const Field* field : owner.fields) {
    const auto clashes = [&](const Member& each) {
      const bool isRaised = !holds(owner.ownAssigned, field->name);
      return each.isMethod && each.name == field->name &&
             (each.function->home == &owner || (isRaised && descends(*each.function->home, &owner)));
    };
    if (field->declaration == nullptr && !keepsFieldsApart() &&
        std::any_of(program.members.begin(), program.members.end(), clashes))
      lacks(stmt.line, fmt::format("class with both a field and a method '{}'", field->name),
            "Rename one of them.");
  }
  const std::vector<Function*> inits = methodsNamed(owner, "init");
  for (const Function* init : inits) {
    if (init->home != &owner && init->home == inits.front()->home && init->has(Modifier::Private))
      lacks(stmt.line, "way to inherit a private constructor", "Give the class an 'init'.");
  }
  for (const Member* each : owner.members) {
    if (each->value == nullptr || !each->has(Modifier::Static)) continue;
    const bool dependsOnTime =
        each->value->effects != 0 || mentions(*each->value, [](const Expr& part) {
          return part.kind == E::Send || (part.kind == E::Variable && part.variable->role != Role::Class &&
                                          part.variable->isTopLevel);
        });
    if (dependsOnTime && !isConstant(*each->value, *each, program)) {
      refuse(each->line,
             fmt::format("{} works out the value of a static field at another time than Lox does.",
                         dialect.title),
             "Give it a constant, and assign it after the class.");
    }
  }
}

void TypedWriter::checkChain(const Function& init) const {
  const Expr& call = *leadingInit(init)->value;
  const auto differs = [&](std::string_view how) {
    refuse(call.line,
           fmt::format("{} may chain constructors otherwise than Lox does {}.", dialect.title, how),
           "Move the shared work to a method.");
  };
  if (!call.targets.empty() && std::none_of(call.targets.begin(), call.targets.end(),
                                            [&](const Function* each) { return each->home == init.home; }))
    lacks(call.line, "way to reach a parent's constructor through 'this'", "Write 'super.init(...)'.");
  for (const Expr* each : argumentsOf(call)) {
    if (each->effects != 0 || mentions(*each, isThis)) differs("if an argument has effects or uses 'this'");
  }
  std::set<const Function*> passed;
  for (const Function* each = &init; chains(*each);) {
    if (!passed.insert(each).second) differs("if they form a circle");
    const std::vector<Function*>& targets = leadingInit(*each)->value->targets;
    const auto next = std::find_if(targets.begin(), targets.end(),
                                   [&](const Function* one) { return one->home == init.home; });
    if (next == targets.end()) break;
    // The presets tell by the count of arguments alone whether the parent's `init` is left to the next one.
    for (const Function* rival : methodsNamed(*init.home, "init")) {
      const bool isRival = rival != each && rival != *next && rival->home == init.home &&
                           rival->parameters.size() == (*next)->parameters.size();
      if (isRival && (chains(*rival) || chains(**next) ||
                      (leadingSuperInit(*rival) == nullptr) != (leadingSuperInit(**next) == nullptr)))
        differs("if two with as many parameters start differently");
    }
    each = *next;
  }
}

void TypedWriter::checkUnit(const std::string& unit) const {
  // A dialect lists only the keywords that are names in Lox.
  const std::string_view shared = "and class else false for if or return super this true while";
  if (!unit.empty() &&
      (hasWord(shared, unit) || hasWord(dialect.keywords, unit) || hasWord(dialect.reservedVariables, unit)))
    throw std::invalid_argument(
        fmt::format("A unit's name can't be '{}', which is reserved in {}.", unit, dialect.title));
}

bool TypedWriter::needsNewName(const Variable& name) const {
  const auto isOther = [&](const Variable* each) {
    return each != nullptr && each != &name && each->name == name.name;
  };
  const auto usesOther = [&](const Expr& use) { return isOther(use.variable); };
  const auto declares = [&](const Statements& body) {
    return std::any_of(body.begin(), body.end(), [&](const Stmt* each) { return each->variable == &name; });
  };
  // In C# a local has its whole block, also above its declaration.
  const auto sharesBlock = [&](const Statements& body) {
    return !nestsLocals() && declares(body) && mentions(body, usesOther);
  };
  for (const Stmt& each : program.statements) {
    // C++ counts a loop's variable as declared in its body.
    if (isOther(each.start != nullptr ? each.start->variable : each.variable) && declares(each.body))
      return true;
    if (each.kind == S::ForIn && each.variable == &name && mentions(*each.value, usesOther)) return true;
    if (sharesBlock(each.body) || sharesBlock(each.otherwise)) return true;
  }
  if (sharesBlock(name.owner->body)) return true;
  return !nestsLocals() &&
         std::any_of(program.variables.begin(), program.variables.end(), [&](const Variable& each) {
           if (!isOther(&each) || isGlobal(each)) return false;
           const Function* around = name.owner;
           while (around != nullptr && around != each.owner) around = around->outer;
           return around != nullptr;
         });
}

std::vector<const Variable*> TypedWriter::localsUsedBy(const Function& inner) {
  std::vector<const Variable*> locals(inner.captures.begin(), inner.captures.end());
  std::erase_if(locals,
                [](const Variable* each) { return each->isTopLevel || each->role == Role::Undefined; });
  return locals;
}

}  // namespace paralox::lab::translation
