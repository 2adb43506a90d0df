#include "paralox/tools/lab/translate/program/builtins.hpp"
#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {
namespace {

bool isEquality(const Expr& expr) {
  return expr.kind == Expr::Kind::Binary && (expr.text == "==" || expr.text == "!=");
}

/// As in `xs.push(1)`.
bool sendsBuiltin(const Expr& send) {
  const Builtin* builtin = builtinNamed(send.text);
  const std::size_t count = send.operands.size();
  if (builtin == nullptr || count < builtin->fewest || count > builtin->most) return false;
  if (!send[0].type.may(kString | kList | kMap | kNumber)) return false;
  if (send.candidates.empty() && send.fields.empty()) return true;
  refuse(send.line, fmt::format("'{}' may be the built-in here, or the program's own.", send.text),
         "Give the method another name.");
}

}  // namespace

Code Writer::value(const Expr& expr) {
  if (const auto known = pinned_.find(&expr); known != pinned_.end()) return known->second;
  switch (expr.kind) {
    case E::Nil:
    case E::Bool: return phrase(expr.text, {}, expr.line);
    case E::Number: return number(expr);
    case E::String: return quoted(expr.text);
    case E::Variable:
    case E::Super: return variable(expr);
    case E::TypeName:
      lacks(expr.line, fmt::format("value for the type '{}'", expr.text), "Use it only in 'isa'.");
    case E::Not:
      // As a condition, `!!x` is just `x`, which is no Bool.
      return expr[0].kind == E::Not ? phrase("not", {{condition(expr[0])}}, expr.line)
                                    : condition(expr[0], true);
    case E::Negate: {
      const OperandList inner = operands(expr.operands);
      // No integer is minus zero.
      const bool isRaw = inner[0].code.isRaw && !expr.type.may(kMinusZero);
      Code code =
          phrase("negate", {{isRaw ? inner[0].code : exact(inner[0]), inner[0].type, &expr[0]}}, expr.line);
      code.isRaw = isRaw;
      return code;
    }
    case E::And:
    case E::Or: return logical(expr);
    case E::Conditional: {
      const Code test = condition(expr[0]);
      const Operand ifTrue = operand(expr[1]);
      return choice(expr, test, ifTrue, operand(expr[2]));
    }
    case E::Binary: return binary(expr, operands(expr.operands), expr.text == "!=");
    case E::Get: return get(expr);
    case E::Send: return sendsBuiltin(expr) ? builtin(expr) : send(expr);
    case E::Call: return call(expr);
    case E::Builtin: return builtin(expr);
    case E::Index: return index(expr);
    case E::Assign: return assign(expr);
    case E::List: return list(expr);
    case E::Lambda: return lambda(*expr.function);
    case E::Object: return object(expr);
  }
  return {};
}

Code Writer::condition(const Expr& expr, bool isNegated) {
  if (expr.kind == E::Not) return condition(expr[0], !isNegated);
  if (isEquality(expr)) return binary(expr, operands(expr.operands), (expr.text == "!=") != isNegated);
  if (expr.kind != E::And && expr.kind != E::Or)
    return phrase("truth", {operand(expr)}, expr.line, isNegated);
  const Code left = condition(expr[0]);
  const Code both = phrase(expr.kind == E::And ? "&&" : "||", {{left}, {condition(expr[1])}}, expr.line);
  return isNegated ? phrase("not", {{both}}, expr.line) : both;
}

Texts Writer::values(Operands all) {
  Texts texts;
  for (const Expr* each : all) texts.push_back(value(*each).text);
  return texts;
}

std::string Writer::receiver(const Expr& expr) {
  return expr.kind == E::Number ? "(" + value(expr).text + ")" : value(expr).at(Level::Postfix);
}

Code Writer::number(const Expr& literal) {
  const bool isWhole = literal.text.find('.') == std::string::npos;
  return {literal.text + (isWhole && dialect.hasIntegers && program.needsFloats ? ".0" : "")};
}

Code Writer::quoted(const std::string& text) {
  std::string inner;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\\' || c == '\n' || c == '\t' || c == '\r') {
      inner += c == '\\' ? "\\\\" : c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r";
    } else {
      inner += byte < ' ' || byte == 127 ? fmt::format(fmt::runtime(dialect.controlEscape), byte)
                                         : std::string(1, c);
    }
  }
  return {'"' + inner + '"'};
}

Code Writer::binary(const Expr& node, const OperandList& both, bool isNegated) {
  return phrase(isEquality(node) ? "==" : node.text, both, node.line, isNegated);
}

Code Writer::choice(const Expr& whole, const Code& test, const Operand& ifTrue, const Operand& ifFalse) {
  return phrase("?:", {{test}, ifTrue, ifFalse}, whole.line);
}

// As a value it is one of its operands. The language's own operator gives that only if it agrees on truth.
Code Writer::logical(const Expr& node) {
  const bool isAnd = node.kind == E::And;
  const OperandList both = operands(node.operands);
  if (auto plain = tryPhrase(isAnd ? "and" : "or", both)) return *plain;
  if (!isRepeatable(node[0])) {
    if (auto lazy = tryPhrase(isAnd ? "both" : "either", both)) return *lazy;
    lacks(node.line, "'and' or 'or' that gives such an operand", "Put the left one in a variable first.");
  }
  const Code test = phrase("truth", {both[0]}, node.line);
  if (!isAnd) return choice(node, test, both[0], both[1]);
  if (node[0].type.may(kBool)) return choice(node, test, both[1], both[0]);
  return choice(node, test, both[1], {phrase("nil", {}, node.line), {kNil}});
}

bool Writer::constructs(const Expr& node) const {
  // What a dotted call finds is among its methods and fields.
  Type callee = node.kind == E::Send ? Type{node.candidates.empty() ? 0 : kFunction} : node[0].type;
  for (const Field* field : node.fields) callee.kinds |= typeIn(&field->slot).kinds;
  if (callee.may(kClass) && callee.may(kFunction)) {
    refuse(node.line,
           fmt::format("This calls a class or a function, which {} writes differently.", dialect.title),
           "Wrap the class in a function.");
  }
  if (callee.may(kObject) && dialect.callsMakeChildren)
    lacks(node.line, "call of an object that makes a child of it",
          "Declare a class, or write 'object(parent) {}'.");
  return callee.may(kClass);
}

Code Writer::index(const Expr& node) { return phrase("[]", operands(node.operands), node.line); }

Code Writer::assign(const Expr& node) {
  const Expr& target = node[0];
  if (!node.isDiscarded && !dialect.assignmentIsValue)
    lacks(node.line, "assignment within an expression", "Make it a statement of its own.");
  const auto checked = [&](Code code) {
    if (!node.isDiscarded && code.level != Level::Lowest && !code.text.starts_with('('))
      lacks(node.line, "value for an assignment like this", "Make it a statement of its own.");
    return code;
  };
  if (!node.isCompound) return checked(store(target, operand(node[1])));

  for (const Expr* part : target.operands) {
    if (part->kind != E::Variable) pinned_[part] = value(*part);
  }
  // `x += y` will do if the read, the operator and the store are all the language's own.
  const Expr& operation = node[1];
  const Operand right = operand(operation[1]);
  const std::string place = value(target).text;
  const std::string own = fmt::format("@ {} ", operation.text);
  const Code computed = binary(operation, {{{"@"}, target.type, &target}, right}, false);
  if (dialect.hasCompoundAssignment && computed.text.starts_with(own) && !operation.type.may(kObject) &&
      store(target, {{"@"}, operation.type}).text == place + " = @") {
    const std::string rest = computed.text.substr(own.size());
    return {fmt::format("{} {}= {}", place, operation.text,
                        rest == "(" + right.code.text + ")" ? right.code.text : rest),
            Level::Lowest};
  }
  for (const Expr* part : target.operands) {
    if (isRepeatable(*part)) continue;
    if (!node.isDiscarded || (!loops.empty() && loops.back()->increment == &node))
      lacks(node.line, "such assignment to a computed place", "Put the place's parts in variables first.");
    const std::string name = names.fresh(part == target.operands.front() ? "holder" : "key");
    hoisted.push_back(temporary(name, operand(*part)));
    pinned_[part] = {name};
  }
  return checked(
      store(target, {binary(operation, {operand(target), right}, false), operation.type, &operation}));
}

Code Writer::store(const Expr& target, const Operand& source) {
  if (target.kind != E::Index)
    return phrase("=", {operand(target), {fitted(source, target.type)}}, target.line);
  OperandList all = operands(target.operands);
  all.push_back(source);
  return phrase("[]=", all, target.line);
}

Code Writer::list(const Expr& node) { return phrase("list", {{{joined(values(node.operands))}}}, node.line); }

Code Writer::object(const Expr& node) { lacks(node.line, "object literals", "Declare a class."); }

std::string Writer::temporary(const std::string& name, const Operand& source) {
  return phrase("local", {{{name}}, source}, 0).text;
}

}  // namespace paralox::lab::translation
