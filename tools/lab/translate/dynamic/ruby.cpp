#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "paralox/tools/lab/translate/dynamic/ruby_phrases.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"
#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {
namespace {

class RubyWriter final : public Writer {
 public:
  explicit RubyWriter(const Program& source) : Writer(source, kRuby) {
    // A module's parents are modules too.
    for (const Class& heir : program.classes) {
      for (std::size_t i = 1; i < heir.parents.size(); ++i)
        modules_.insert(heir.parents[i]->lineage.begin(), heir.parents[i]->lineage.end());
    }
    for (const Member& member : program.members) {
      if (member.isMethod && member.function->isAccessor()) accessors_.insert(member.name);
    }
    // `puts` adds no newline to a text that ends in one.
    if (std::none_of(program.expressions.begin(), program.expressions.end(), [](const Expr& each) {
          return isBuiltin(each, "chr") ||
                 (each.kind == E::String && each.text.find('\n') != std::string::npos);
        })) {
      facts.insert("oneLiners");
    }
  }

 private:
  std::string file() override {
    const std::string body = statements(program.script().body);
    return paragraphs({helpers(), body});
  }

  static bool isDef(const Variable& name) { return name.isTopLevel && name.names(Role::Function); }
  std::string nameOf(const Variable& name) override {
    if (name.role == Role::This) return "self";
    const auto first = static_cast<unsigned char>(name.name.front());
    if (name.role == Role::Class) {
      if (std::isupper(first) == 0) return names.renamed(name.name, "C" + name.name);
      return spelled(name.name, hasWord(kRubyConstants, name.name));
    }
    // A top-level `def` is a method of every object, so a method of the same name would hide it.
    if (isDef(name))
      return spelled(name.name, names.isMember(name.name) || hasWord(dialect.reservedMembers, name.name));
    if (name.isTopLevel && (name.isCaptured || name.isHidden))
      return "$" +
             spelled(name.name, hasWord("_ stdin stdout stderr DEBUG VERBOSE FILENAME PROGRAM_NAME LOAD_PATH",
                                        name.name));
    const bool isNumbered = name.name.size() == 2 && first == '_';
    return std::isupper(first) != 0 || isNumbered ? names.renamed(name.name, "_" + name.name)
                                                  : Writer::nameOf(name);
  }
  std::string memberName(const std::string& name) override {
    return name == "init" ? "initialize" : Writer::memberName(name);
  }

  // Expressions

  Code quoted(const std::string& text) override {
    Code code = Writer::quoted(text);
    for (const std::string start : {"#{", "#$", "#@"})
      boost::algorithm::replace_all(code.text, start, "\\" + start);
    return code;
  }
  Code variable(const Expr& name) override {
    const Variable& meant = *name.variable;
    if (isDef(meant)) return {"method(:" + nameOf(meant) + ")"};
    if (meant.role == Role::Class && meant.isAssigned)
      lacks(name.line, "assignment to a class's name", "Use another variable.");
    return {nameOf(meant)};
  }
  std::string callText(const std::string& callee, const Texts& arguments) override {
    return arguments.empty() && callee.find('.') != std::string::npos ? callee
                                                                      : Writer::callText(callee, arguments);
  }
  Code superCall(const Expr& node) {
    if (current->name != node.text || current->home == nullptr || current->has(Modifier::Set))
      lacks(node.line, "'super' for another method than the current one, or in a closure",
            "Call it from the method of that name.");
    return {callText("super", values(argumentsOf(node)))};
  }
  Code get(const Expr& node) override {
    const bool hasAccessor = accessors_.contains(node.text);
    if (node[0].kind == E::Super && !current->has(Modifier::Get))
      lacks(node.line, "way to read through 'super' outside a getter", "Call the method.");
    if (node[0].kind == E::Super) return superCall(node);
    const std::string name = memberName(node.text);
    if (!node.candidates.empty() && node.fields.empty() && !hasAccessor)
      return {fmt::format("{}.method(:{})", receiver(node[0]), name)};
    const Function* method = methodAround(current);
    const Class* home = method != nullptr ? method->home : nullptr;
    const Member* declared = home != nullptr ? memberNamed(*home, node.text) : nullptr;
    const bool isOnClass =
        isThis(node[0]) ? method != nullptr && method->has(Modifier::Static) : classNamed(&node[0]) == home;
    if (isOnClass && declared != nullptr && !declared->isMethod && declared->has(Modifier::Static))
      return {"@@" + name};
    if (isThis(node[0]) && !isOnClass && !hasAccessor) return {"@" + name};
    return {receiver(node[0]) + "." + name};
  }
  Code send(const Expr& node) override {
    if (node[0].kind == E::Super) return superCall(node);
    if (node.text == "init")
      lacks(node.line, "way to run 'initialize' again", "Move its work to another method.");
    const std::string callee = receiver(node[0]) + "." + memberName(node.text);
    return {callText(callee, values(argumentsOf(node)))};
  }
  Code call(const Expr& node) override {
    const bool isDirect = node[0].kind == E::Variable && isDef(*node[0].variable);
    const std::string callee =
        isDirect ? nameOf(*node[0].variable) : receiver(node[0]) + (constructs(node) ? ".new" : ".call");
    return {callText(callee, values(argumentsOf(node)))};
  }
  /// Ruby gives the value of the last statement.
  std::string body(const Function& inner, const Statements& part) {
    const Inside inside(*this, inner);
    const Statements code = codeIn(inner.body);
    if (!code.empty()) lastStatements_.insert(code.back());
    const bool endsInNil =
        code.empty() || (code.back()->kind == S::Evaluate && isBuiltin(*code.back()->value, "print"));
    const bool needsNil = inner.result.root().isUsed && !terminates(inner.body) && !endsInNil;
    return lines({statements(part), needsNil ? "nil" : ""});
  }
  Code lambda(const Function& inner) override {
    if (inner.self != nullptr)
      lacks(inner.line, "function with a 'this' of its own", "Make it a method of a class.");
    const std::string head = inner.parameters.empty() ? "->" : callText("->", parameterNames(inner));
    const std::string text = body(inner, inner.body);
    return {isOneLine(text) ? joined({head, "{", text, "}"}, " ") : lines({suite(head + " {", text), "}"})};
  }

  // Statements

  std::string ended(const std::string& head, const std::string& text) {
    return lines({suite(head, text), "end"});
  }
  std::string define(const std::string& name, const Function& inner, const std::string& text) {
    return ended("def " + (inner.parameters.empty() ? name : callText(name, parameterNames(inner))), text);
  }
  std::string returns(const Stmt& stmt) override {
    if (stmt.value == nullptr) return "return";
    return (lastStatements_.contains(&stmt) ? "" : "return ") + value(*stmt.value).text;
  }
  std::string declare(const Stmt& stmt) override {
    return nameOf(*stmt.variable) + " = " + (stmt.value != nullptr ? value(*stmt.value).text : "nil");
  }
  std::string function(const Stmt& stmt) override {
    const Function& inner = *stmt.function;
    if (isDef(*stmt.variable) && inner.self == nullptr)
      return define(nameOf(*stmt.variable), inner, body(inner, inner.body));
    if (holds(program.printed.functions, &inner))
      lacks(stmt.line, "name for a local function to print", "Print something else.");
    return nameOf(*stmt.variable) + " = " + lambda(inner).text;
  }
  std::string branch(const Stmt& stmt) override { return lines({clauses(stmt, {"elsif", ""}), "end"}); }
  std::string loop(const Stmt& stmt) override {
    const std::string start = stmt.start != nullptr ? statement(*stmt.start) : "";
    const std::string head = "while " + loopCondition(stmt).text;
    return lines({start, ended(head, lines({statements(stmt.body), increment()}))});
  }
  std::string forIn(const Stmt& stmt) override {
    const std::string head =
        fmt::format("{}.each do |{}|", sequence(stmt).at(Level::Postfix), nameOf(*stmt.variable));
    return ended(head, statements(stmt.body));
  }
  std::string jump(const Stmt& stmt) override {
    return stmt.kind == S::Break ? "break" : lines({increment(), "next"});
  }

  // Classes

  std::string fieldValues(const Class& owner) {
    Texts all;
    for (const Member* each : owner.members) {
      if (each->isMethod || each->has(Modifier::Static)) continue;
      const Inside inside(*this, *each->function);
      all.push_back(fmt::format("@{} = {}", memberName(each->name),
                                each->value != nullptr ? value(*each->value).text : "nil"));
    }
    return lines(all);
  }
  std::string initializer(const Function& init) {
    const auto rest = leadingSuperInit(init) == nullptr
                          ? init.body.begin()
                          : std::find(init.body.begin(), init.body.end(), leadingSuperInit(init)) + 1;
    return define("initialize", init,
                  lines({statements({init.body.begin(), rest}), fieldValues(*init.home),
                         statements({rest, init.body.end()})}));
  }
  std::string accessorsFor(const Class& owner, const Texts& fields) {
    Texts both;
    Texts writers;
    for (const std::string& name : fields) {
      const std::vector<Function*> methods = methodsNamed(owner, name);
      const bool isHidden = std::any_of(methods.begin(), methods.end(),
                                        [](const Function* each) { return !each->isAccessor(); });
      (isHidden ? writers : both).push_back(":" + memberName(name));
    }
    return lines({both.empty() ? "" : "attr_accessor " + joined(both),
                  writers.empty() ? "" : "attr_writer " + joined(writers)});
  }
  std::string member(const Member& each) {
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
      const char* hiding = !each.has(Modifier::Private) ? ""
                           : isStatic                   ? "private_class_method "
                                                        : "private ";
      return hiding + define(head, method, body(method, method.body));
    }
    if (!isStatic) return each.has(Modifier::Private) ? "" : accessorsFor(*method.home, {each.name});
    const std::string start =
        fmt::format("@@{} = {}", name, each.value != nullptr ? value(*each.value).text : "nil");
    if (each.has(Modifier::Private)) return start;
    return lines({start, fmt::format("def self.{0}; @@{0}; end", name),
                  fmt::format("def self.{0}=(value); @@{0} = value; end", name)});
  }
  std::string declareClass(const Stmt& stmt) override {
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
      parts.push_back(ended(hasParent ? "def initialize(*)" : "def initialize",
                            lines({hasParent ? "super" : "", fields})));
    const std::string text = lines(parts);
    return text.empty() ? head + "; end" : ended(head, text);
  }

  std::set<const Class*> modules_;
  std::set<std::string> accessors_;
  std::set<const Stmt*> lastStatements_;
};

}  // namespace

std::string writeRuby(const Program& program, const std::string& /*unit*/) {
  return RubyWriter(program).write();
}

}  // namespace paralox::lab::translation
