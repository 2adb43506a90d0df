#include <algorithm>
#include <utility>

#include "paralox/tools/lab/translate/dynamic/lisp.hpp"
#include "paralox/tools/lab/translate/program/lowering.hpp"

namespace paralox::lab::translation {

std::string LispWriter::blockName(const Function& inner) {
  return inner.name.empty() || (inner.variable != nullptr && !isFunction(*inner.variable))
             ? "this-function"
             : memberName(inner.name);
}

void LispWriter::markLast(const Statements& part) {
  const Statements code = codeIn(part);
  if (code.empty() || code.back()->kind == S::Loop || code.back()->kind == S::ForIn) return;
  last_.insert(code.back());
  markLast(code.back()->body);
  markLast(code.back()->otherwise);
}

std::string LispWriter::body(const Function& inner) {
  const Inside inside(*this, inner);
  const bool needsNil = inner.result.root().isUsed && !terminates(inner.body);
  if (!needsNil && !inner.isInit) markLast(inner.body);
  return lines({statements(inner.body), inner.isInit ? "this" : needsNil ? "nil" : ""});
}

std::string LispWriter::specialized(const Variable& parameter, const Class* home) {
  std::string name = nameOf(parameter);
  if (home != nullptr) return fmt::format("({} {})", name, nameOf(*home->variable));
  const Expr* type = parameter.annotation;
  if (type == nullptr || type->text == "Any") return name;
  if (type->kind != E::TypeName) return fmt::format("({} {})", name, nameOf(*type->variable));
  // A string is a vector too.
  const auto isStringThere = [&](const Variable& other) {
    return other.annotation != nullptr && other.annotation->text == "String" &&
           other.owner->name == parameter.owner->name;
  };
  const bool catchesStrings = type->text == "List" && typeIn(&parameter.slot).may(kString) &&
                              std::none_of(program.variables.begin(), program.variables.end(), isStringThere);
  const auto specializer = tryPhrase("class:" + type->text, {});
  if (!specializer || catchesStrings)
    lacks(type->line, fmt::format("class for just '{}'", type->text), "Leave the annotation out.");
  return fmt::format("({} {})", name, specializer->text);
}

std::string LispWriter::parameters(const Function& inner, bool specializes) {
  Texts all;
  if (inner.self != nullptr) all.push_back(specializes ? specialized(*inner.self, inner.home) : "this");
  for (const Variable* each : inner.parameters)
    all.push_back(specializes ? specialized(*each, nullptr) : nameOf(*each));
  if (inner.has(Modifier::Right) || inner.has(Modifier::Set)) std::reverse(all.begin(), all.end());
  return "(" + joined(all, " ") + ")";
}

std::string LispWriter::method(const Function& inner) {
  const auto takesOwnClass = [](const Function* each) {
    const Class* other =
        each->parameters.size() == 1 ? classNamed(each->parameters.front()->annotation) : nullptr;
    return other != nullptr && other->variable == each->home->variable;
  };
  if (inner.has(Modifier::Right) && inner.home != nullptr && takesOwnClass(&inner))
    lacks(inner.line, "'right' method apart from the plain one for two of one class", "Leave out 'right'.");
  const std::string name =
      inner.has(Modifier::Set) ? "(setf " + memberName(inner.name) + ")" : memberName(inner.name);
  const std::string head =
      joined({"defmethod", name, inner.qualifier.empty() ? "" : ":" + inner.qualifier}, " ");
  if (!inner.isInit || !initsDiffer_) return form(head + " " + parameters(inner, true), body(inner));
  if (memberNamed(*inner.home, "init")->function != &inner)
    lacks(inner.line, "methods of one name with different numbers of parameters",
          "Keep one 'init' in this class.");
  return form(fmt::format("{} ({} &rest init-arguments)", head, specialized(*inner.self, inner.home)),
              form(fmt::format("destructuring-bind ({}) init-arguments", joined(parameterNames(inner), " ")),
                   body(inner)));
}

// No argument can be of a class that does not exist yet, so nothing misses the method until then.
std::string LispWriter::methodOrLater(const Function& inner) {
  std::vector<Variable*> all = inner.parameters;
  if (inner.self != nullptr) all.push_back(inner.self);
  const bool mustWait = std::any_of(all.begin(), all.end(), [this](const Variable* each) {
    return classNamed(each->annotation) != nullptr && !definedClasses_.contains(each->annotation->variable);
  });
  const bool isAtTop =
      inner.outer == &program.script() && (inner.variable == nullptr || inner.variable->isTopLevel);
  if (mustWait && !isAtTop && inner.outer == &program.script())
    lacks(inner.line, "method on a class that is not defined yet", "Declare the class first.");
  if (!mustWait || !isAtTop) return method(inner);
  waitingMethods_.push_back(&inner);
  return {};
}

bool LispWriter::isMethod(const Stmt& stmt) const {
  return isFunction(*stmt.variable) && generics_.contains(stmt.text) &&
         (stmt.variable->isTopLevel || isSpecialized(*stmt.function));
}

std::string LispWriter::function(const Stmt& stmt) {
  const Function& inner = *stmt.function;
  if (isMethod(stmt)) return methodOrLater(inner);
  if (!isFunction(*stmt.variable) && !stmt.variable->isTopLevel && holds(inner.captures, stmt.variable))
    lacks(stmt.line, "local function that is both assigned and recursive", "Assign to another variable.");
  if (!isFunction(*stmt.variable)) return declare(stmt);
  return form(
      joined({stmt.variable->isTopLevel ? "defun" : "", nameOf(*stmt.variable), parameters(inner, false)},
             " "),
      body(inner));
}

std::string LispWriter::statements(const Statements& part) {
  const auto binds = [this](const Stmt* each) {
    return (each->kind == S::Var || (each->kind == S::Fun && !isMethod(*each))) &&
           !each->variable->isTopLevel;
  };
  const auto first = std::find_if(part.begin(), part.end(), binds);
  std::string before = Writer::statements({part.begin(), first});
  if (first == part.end()) return before;
  const auto isLabel = [](const Stmt* each) { return isFunction(*each->variable); };
  const auto rest = isLabel(*first) ? first + 1 : std::find_if(first, part.end(), [&](const Stmt* each) {
    return !binds(each) || isLabel(each);
  });
  const std::string head = isLabel(*first) ? "labels (" : rest == first + 1 ? "let (" : "let* (";
  const std::string bindings =
      indented(Writer::statements({first, rest}), head.size() + 1).substr(head.size() + 1);
  if (++openLets_ > kMaxDepth)
    lacks((*first)->line, "readable form for so many locals between statements", "Split the function.");
  const std::string inner = statements({rest, part.end()});
  --openLets_;
  return lines({before, form(closedWith(head + bindings, ")"), inner)});
}

std::string LispWriter::declare(const Stmt& stmt) {
  const std::string text = stmt.function != nullptr ? lambda(*stmt.function).text
                           : stmt.value != nullptr  ? value(*stmt.value).text
                                                    : "nil";
  return callText((stmt.variable->isTopLevel ? "defparameter " : "") + nameOf(*stmt.variable), {text});
}

std::string LispWriter::returns(const Stmt& stmt) {
  std::string result = current->isInit ? "this" : stmt.value != nullptr ? value(*stmt.value).text : "nil";
  if (last_.contains(&stmt)) return result;
  leftEarly_.insert(current);
  return callText("return-from " + blockName(*current), {result});
}

std::string LispWriter::branch(const Stmt& stmt) {
  if (stmt.otherwise.empty()) {
    const std::string head = "when " + condition(*stmt.value, false).text;
    return form(head, statements(stmt.body));
  }
  Texts parts;
  const std::vector<const Stmt*> all = clausesOf(stmt);
  for (const Stmt* clause : all) {
    const std::string head = condition(*clause->value, false).text;
    parts.push_back(form(head, statements(clause->body)));
  }
  if (!all.back()->otherwise.empty()) parts.push_back(form("t", statements(all.back()->otherwise)));
  return form("cond", lines(parts));
}

std::string LispWriter::turns(const std::string& head, const Stmt& stmt) {
  const std::string text = statements(stmt.body);
  const std::string all =
      lines({jumps(stmt.body, S::Continue) ? form("block this-turn", text) : text, increment()});
  // After `do`, a bare name would be read as a word of `loop`.
  const bool isBare = !hasCode(all) || std::any_of(stmt.body.begin(), stmt.body.end(), [](const Stmt* each) {
    return each->kind == S::Evaluate && each->value->kind <= E::Variable;
  });
  return form("loop " + head + " do", isBare ? form("progn", all) : all);
}

std::string LispWriter::loop(const Stmt& stmt) {
  const std::string start = stmt.start != nullptr ? statement(*stmt.start) : "";
  const std::string text = turns("while " + loopCondition(stmt).text, stmt);
  return stmt.start != nullptr && stmt.start->kind == S::Var ? form(closedWith("let (" + start, ")"), text)
                                                             : lines({start, text});
}

std::string LispWriter::forIn(const Stmt& stmt) {
  return turns(fmt::format("for {} across {}", nameOf(*stmt.variable), sequence(stmt).text), stmt);
}

std::string LispWriter::jump(const Stmt& stmt) {
  return stmt.kind == S::Break ? "(return)" : "(return-from this-turn)";
}

/// A second `defclass` would replace the first, so the first has the slots of all the class's declarations.
std::string LispWriter::defclass(const Class& owner) {
  Texts parents;
  Texts slots;
  for (const Class* parent : owner.parents) parents.push_back(nameOf(*parent->variable));
  for (const Class* part : owner.variable->classes) {
    for (const std::string& name : newFields(*part)) {
      if (memberNamed(owner, name) == nullptr || memberNamed(owner, name)->isMethod)
        addOnce(slots, memberName(name));
    }
  }
  for (const Member* each : owner.members) {
    if (each->isMethod || Namesakes(owner, each->name, false).variable != each) continue;
    if (each->value != nullptr && mentions(*each->value, isThis))
      lacks(each->line, "'this' in an :initform", "Assign the field in 'init'.");
    slots.push_back(callText(memberName(each->name),
                             {":initform", each->value != nullptr ? value(*each->value).text : "nil"}));
  }
  return fmt::format("(defclass {} ({}) ({}))", nameOf(*owner.variable), joined(parents, " "),
                     joined(slots, " "));
}

std::string LispWriter::declareClass(const Stmt& stmt) {
  const Class& owner = *stmt.declared;
  for (const Member* member : owner.members) {
    if (member->has(Modifier::Static)) refuseStatic(member->line);
  }
  if (current != &program.script() || stmt.variable->isAssigned ||
      owner.parents.size() != owner.parentNames.size())
    lacks(stmt.line, "classes that are local or held in variables",
          "Declare it once at top level, with classes as its parents.");
  const bool isFirst = definedClasses_.insert(stmt.variable).second;
  const bool addsState = std::any_of(owner.members.begin(), owner.members.end(), [](const Member* each) {
    return !each->isMethod || each->function->isInit;
  });
  const Class& first = *stmt.variable->classes.front();
  const auto isSame = [](const Class* a, const Class* b) { return a->variable == b->variable; };
  if (!isFirst && (addsState || (!owner.parents.empty() &&
                                 !std::equal(owner.parents.begin(), owner.parents.end(),
                                             first.parents.begin(), first.parents.end(), isSame))))
    lacks(stmt.line, "way to add to a class but with methods",
          "Keep its parents, variables and 'init' in its first declaration.");
  Texts parts{isFirst ? defclass(owner) : ""};
  for (const Function* waiting : std::exchange(waitingMethods_, {})) parts.push_back(methodOrLater(*waiting));
  parts.push_back(members(
      owner, [this](const Member& each) { return each.isMethod ? methodOrLater(*each.function) : ""; }));
  return lines(parts);
}

}  // namespace paralox::lab::translation
