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
  if (holds(program.printed.functions, &inner))
    lacks(stmt.line, "name for a local function to print", "Print something else.");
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
  const auto rest = leadingSuperInit(init) == nullptr
                        ? init.body.begin()
                        : std::find(init.body.begin(), init.body.end(), leadingSuperInit(init)) + 1;
  return define("initialize", init,
                lines({statements({init.body.begin(), rest}), fieldValues(*init.home),
                       statements({rest, init.body.end()})}));
}

std::string RubyWriter::accessorsFor(const Class& owner, const Texts& fields) {
  Texts both;
  Texts writers;
  for (const std::string& name : fields) {
    const std::vector<Function*> methods = methodsNamed(owner, name);
    const bool isHidden =
        std::any_of(methods.begin(), methods.end(), [](const Function* each) { return !each->isAccessor(); });
    (isHidden ? writers : both).push_back(":" + memberName(name));
  }
  return lines({both.empty() ? "" : "attr_accessor " + joined(both),
                writers.empty() ? "" : "attr_writer " + joined(writers)});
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
  if (!isStatic) return each.has(Modifier::Private) ? "" : accessorsFor(*method.home, {each.name});
  std::string start = fmt::format("@@{} = {}", name, each.value != nullptr ? value(*each.value).text : "nil");
  if (each.has(Modifier::Private)) return start;
  return lines({start, fmt::format("def self.{0}; @@{0}; end", name),
                fmt::format("def self.{0}=(value); @@{0} = value; end", name)});
}

std::string RubyWriter::declareClass(const Stmt& stmt) {
  const Class& owner = *stmt.declared;
  if (!stmt.variable->isTopLevel)
    lacks(stmt.line, "classes inside methods or blocks", "Move it to the top level.");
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
  parts.push_back(accessorsFor(owner, newFields(owner)));
  parts.push_back(members(owner, [this](const Member& each) { return member(each); }));
  const std::string fields = memberNamed(owner, "init") == nullptr ? fieldValues(owner) : "";
  const bool hasParent = !owner.parentNames.empty() || isModule;
  if (!fields.empty())
    parts.push_back(
        ended(hasParent ? "def initialize(*)" : "def initialize", lines({hasParent ? "super" : "", fields})));
  const std::string text = lines(parts);
  return text.empty() ? head + "; end" : ended(head, text);
}

}  // namespace paralox::lab::translation
