#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/ruby.hpp"

namespace paralox::lab::translation {

std::string RubyWriter::ended(const std::string& head, const std::string& text) {
  return lines({suite(head, text), "end"});
}

std::string RubyWriter::define(const std::string& name, const Function& inner, const std::string& text) {
  return ended("def " + (inner.parameters.empty() ? name : callText(name, parameterNames(inner))), text);
}

std::string RubyWriter::returns(const Stmt& stmt) {
  if (stmt.value == nullptr) return "return";
  return (lastStatements_.contains(&stmt) ? "" : "return ") + value(*stmt.value).text;
}

std::string RubyWriter::declare(const Stmt& stmt) {
  return nameOf(*stmt.variable) + " = " + (stmt.value != nullptr ? value(*stmt.value).text : "nil");
}

std::string RubyWriter::function(const Stmt& stmt) {
  const Function& inner = *stmt.function;
  if (isDef(*stmt.variable) && inner.self == nullptr)
    return define(nameOf(*stmt.variable), inner, body(inner, inner.body));
  return nameOf(*stmt.variable) + " = " + lambda(inner).text;
}

std::string RubyWriter::loop(const Stmt& stmt) {
  const std::string start = stmt.start != nullptr ? statement(*stmt.start) : "";
  const std::string head = "while " + loopCondition(stmt).text;
  return lines({start, ended(head, lines({statements(stmt.body), increment()}))});
}

std::string RubyWriter::forIn(const Stmt& stmt) {
  const std::string head =
      fmt::format("{}.each do |{}|", sequence(stmt).at(Level::Postfix), nameOf(*stmt.variable));
  return ended(head, statements(stmt.body));
}

std::string RubyWriter::jump(const Stmt& stmt) {
  return stmt.kind == S::Break ? "break" : lines({increment(), "next"});
}

std::string RubyWriter::fieldValues(const Class& owner) {
  Texts all;
  for (const Member* each : owner.members) {
    if (each->isMethod || each->has(Modifier::Static)) continue;
    const Inside inside(*this, *each->function);
    all.push_back(fmt::format("@{} = {}", memberName(each->name),
                              each->value != nullptr ? value(*each->value).text : "nil"));
  }
  return lines(all);
}

std::string RubyWriter::initializer(const Function& init) {
  const auto call = std::find_if(init.body.begin(), init.body.end(), [](const Stmt* each) {
    return each->kind == S::Evaluate && isSuperInit(*each->value);
  });
  const auto rest = call == init.body.end() ? init.body.begin() : call + 1;
  if (call == init.body.end() && mentions(init.body, isSuperInit) && !fieldValues(*init.home).empty())
    lacks(init.line, "one place to set this class's variables",
          "Make 'super.init' a statement of 'init' itself.");
  return define("initialize", init,
                lines({statements({init.body.begin(), rest}), fieldValues(*init.home),
                       statements({rest, init.body.end()})}));
}

/// A class has one `initialize`, which both sets its variables and does what its `init` does.
void RubyWriter::refuseSplitConstructor(const Class& owner) const {
  const auto hasVariables = [](const Class* part) {
    return std::any_of(part->members.begin(), part->members.end(),
                       [](const Member* each) { return !each->isMethod && !each->has(Modifier::Static); });
  };
  const auto builds = [&](const Class* part) {
    return hasVariables(part) || memberNamed(*part, "init") != nullptr;
  };
  for (const Class* earlier : owner.variable->classes) {
    if (earlier == &owner) return;
    if ((hasVariables(earlier) && builds(&owner)) || (builds(earlier) && hasVariables(&owner)))
      lacks(owner.line, "way to add to a class's 'initialize'",
            "Keep its variables and its 'init' in one declaration.");
  }
}

/// What a superclass has stays above all modules. But a module that is included twice keeps its place, and
/// pushes behind it those that would have followed it. So it matters then that the first parent had to become
/// a module.
void RubyWriter::refuseTangledModules(const Class& owner) const {
  if (owner.parents.size() < 2 || !modules_.contains(owner.parents.front())) return;
  const Class& first = *owner.parents.front();
  for (const Class* shared : first.lineage) {
    for (const Class* parent : std::span(owner.parents).subspan(1)) {
      const auto mayFollow = [&](const Class* each) {
        return !descends(first, each) && !descends(*each, shared);
      };
      if (!descends(*parent, shared) ||
          std::none_of(parent->lineage.begin(), parent->lineage.end(), mayFollow))
        continue;
      refuse(
          owner.line,
          fmt::format("{} must be a module in Ruby, which changes where {} comes among the ancestors of {}.",
                      first.name, shared->name, owner.name),
          "List first a parent that is listed first everywhere.");
    }
  }
}

std::string RubyWriter::member(const Member& each) {
  const Function& method = *each.function;
  const std::string name = memberName(each.name);
  const bool isStatic = each.has(Modifier::Static);
  if (isStatic && modules_.contains(method.home))
    lacks(each.line, "way to inherit a static member from a module",
          "List this class first among the parents.");
  if (each.has(Modifier::Right))
    return comment(fmt::format("Ruby never asks the right operand, so 'right {}' is left out.", name));
  if (method.isInit) return initializer(method);
  if (each.isMethod) {
    const std::string head = (isStatic ? "self." : "") + name + (each.has(Modifier::Set) ? "=" : "");
    const char* hiding = !each.has(Modifier::Private) ? "" : isStatic ? "private_class_method " : "private ";
    return hiding + define(head, method, body(method, method.body));
  }
  if (!isStatic) return accessorsFor(each);
  return lines({fmt::format("@@{} = {}", name, each.value != nullptr ? value(*each.value).text : "nil"),
                accessorsFor(each)});
}

std::string RubyWriter::declareClass(const Stmt& stmt) {
  const Class& owner = *stmt.declared;
  if (!stmt.variable->isTopLevel)
    lacks(stmt.line, "classes inside methods or blocks", "Move it to the top level.");
  refuseSplitConstructor(owner);
  refuseTangledModules(owner);
  const bool isModule = modules_.contains(&owner);
  if (isModule && owner.isInstantiated) {
    refuse(stmt.line,
           fmt::format(
               "'{}' must be a module in Ruby, as it is not a first parent, and a module has no instances.",
               owner.name),
           "Make instances of a subclass of it.");
  }
  std::string head = (isModule ? "module " : "class ") + nameOf(*stmt.variable);
  Texts parts;
  for (const Expr* parent : owner.parentNames) {
    const bool isSuperclass =
        parent == owner.parentNames.front() && !isModule && !modules_.contains(classNamed(parent));
    if (isSuperclass) head += " < " + value(*parent).text;
    if (!isSuperclass) parts.push_back("include " + value(*parent).text);
  }
  parts.push_back(accessorsOf(owner));
  parts.push_back(members(
      owner, [this](const Member& each) { return member(each); }, setsVariablesLast(owner)));
  const std::string fields = memberNamed(owner, "init") == nullptr ? fieldValues(owner) : "";
  const bool hasParent = !owner.variable->classes.front()->parentNames.empty() || isModule;
  if (!fields.empty())
    parts.push_back(
        ended(hasParent ? "def initialize(*)" : "def initialize", lines({hasParent ? "super" : "", fields})));
  const std::string text = lines(parts);
  return text.empty() ? head + "; end" : ended(head, text);
}

}  // namespace paralox::lab::translation
