#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "paralox/tools/lab/translate/dynamic/ruby.hpp"
#include "paralox/tools/lab/translate/dynamic/ruby_phrases.hpp"
#include "paralox/tools/lab/translate/writing/targets.hpp"

namespace paralox::lab::translation {

RubyWriter::RubyWriter(const Program& source) : Writer(source, kRuby) {
  // A module's parents are modules too.
  for (const Class& heir : program.classes) {
    for (std::size_t i = 1; i < heir.parents.size(); ++i)
      for (const Class* part : heir.parents[i]->parts) modules_.insert(part);
  }
  refuseClashes();
  planAccessors();
  // `puts` adds no newline to a text that ends in one.
  if (std::none_of(program.expressions.begin(), program.expressions.end(), [](const Expr& each) {
        return isBuiltin(each, "chr") ||
               (each.kind == E::String && each.text.find('\n') != std::string::npos);
      })) {
    facts.insert("oneLiners");
  }
}

std::string RubyWriter::file() {
  const std::string body = statements(program.script().body);
  return paragraphs({helpers(), body});
}

std::string RubyWriter::nameOf(const Variable& name) {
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
           spelled(name.name,
                   hasWord("_ stdin stdout stderr DEBUG VERBOSE FILENAME PROGRAM_NAME LOAD_PATH", name.name));
  const bool isNumbered = name.name.size() == 2 && first == '_';
  return std::isupper(first) != 0 || isNumbered ? names.renamed(name.name, "_" + name.name)
                                                : Writer::nameOf(name);
}

std::string RubyWriter::memberName(const std::string& name) {
  return name == "init" ? "initialize" : Writer::memberName(name);
}

Code RubyWriter::quoted(const std::string& text) {
  Code code = Writer::quoted(text);
  for (const std::string start : {"#{", "#$", "#@"})
    boost::algorithm::replace_all(code.text, start, "\\" + start);
  return code;
}

Code RubyWriter::variable(const Expr& name) {
  const Variable& meant = *name.variable;
  if (isDef(meant)) return {"method(:" + nameOf(meant) + ")"};
  if (meant.role == Role::Class && meant.isAssigned)
    lacks(name.line, "assignment to a class's name", "Use another variable.");
  if (name.isAboveDeclaration && meant.role == Role::Plain && nameOf(meant).starts_with('$')) {
    refuse(
        name.line,
        fmt::format("'{}' is read above its declaration, which fails for a local in Ruby and gives nil for a "
                    "global.",
                    meant.name),
        "Declare it first.");
  }
  return {nameOf(meant)};
}

std::string RubyWriter::callText(const std::string& callee, const Texts& arguments) {
  return arguments.empty() && callee.find('.') != std::string::npos ? callee
                                                                    : Writer::callText(callee, arguments);
}

Code RubyWriter::superCall(const Expr& node) {
  if (current->name != node.text || current->home == nullptr || current->has(Modifier::Set))
    lacks(node.line, "'super' for another method than the current one, or in a closure",
          "Call it from the method of that name.");
  for (const Class* part : current->home->parts) {
    if (holds(assignedFields_[part], node.text) && !Namesakes(*part, node.text, false).hasMethod)
      lacks(node.line, "'super' that passes over a parent's accessor", "Give the field another name.");
  }
  return {callText("super", values(argumentsOf(node)))};
}

Code RubyWriter::send(const Expr& node) {
  if (node[0].kind == E::Super) return superCall(node);
  if (node.text == "init")
    lacks(node.line, "way to run 'initialize' again", "Move its work to another method.");
  const std::string callee = receiver(node[0]) + "." + memberName(node.text);
  return {callText(callee, values(argumentsOf(node)))};
}

Code RubyWriter::call(const Expr& node) {
  const bool isDirect = node[0].kind == E::Variable && isDef(*node[0].variable);
  const std::string callee =
      isDirect ? nameOf(*node[0].variable) : receiver(node[0]) + (constructs(node) ? ".new" : ".call");
  return {callText(callee, values(argumentsOf(node)))};
}

std::string RubyWriter::body(const Function& inner, const Statements& part) {
  const Inside inside(*this, inner);
  const Statements code = codeIn(inner.body);
  if (!code.empty()) lastStatements_.insert(code.back());
  const bool endsInNil =
      code.empty() || (code.back()->kind == S::Evaluate && isBuiltin(*code.back()->value, "print"));
  const bool needsNil = inner.result.root().isUsed && !terminates(inner.body) && !endsInNil;
  return lines({statements(part), needsNil ? "nil" : ""});
}

Code RubyWriter::lambda(const Function& inner) {
  if (inner.self != nullptr)
    lacks(inner.line, "function with a 'this' of its own", "Make it a method of a class.");
  const std::string head = inner.parameters.empty() ? "->" : callText("->", parameterNames(inner));
  const std::string text = body(inner, inner.body);
  return {isOneLine(text) ? joined({head, "{", text, "}"}, " ") : lines({suite(head + " {", text), "}"})};
}

std::string writeRuby(const Program& program, const std::string& /*unit*/) {
  return RubyWriter(program).write();
}

}  // namespace paralox::lab::translation
