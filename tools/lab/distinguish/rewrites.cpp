#include "paralox/tools/lab/distinguish/rewrites.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "paralox/tools/lab/distinguish/naming.hpp"
#include "paralox/tools/lab/generate/vocabulary.hpp"

namespace paralox::lab::synthesis {
namespace {

Node spliced(Node sequence, std::size_t at, const Nodes& replacement) {
  Nodes& parts = sequence.parts;
  const auto place = parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(at));
  parts.insert(place, replacement.begin(), replacement.end());
  return sequence;
}

Node unusedString(const Node& program) {
  std::size_t longest = 0;
  forEachNode(program, [&](const Node& node) {
    if (node.form == Form::String) longest = std::max(longest, node.text.size());
  });
  return stringNode(std::string(longest + 1, '0'));
}

/// Puts the statements of a block, loop or function in its place. What was returned is then printed.
Nodes unwrap(const Node& node, const Node& /*program*/) {
  Nodes proposals;
  for (std::size_t i = 0; node.form == Form::Body && i < node.parts.size(); ++i) {
    forEachNode(node.parts[i], [&](const Node& inner) {
      if (inner.form != Form::Body || inner.parts.empty() || inner.parts.front().form == Form::Field) return;
      Nodes statements = inner.parts;
      if (statements.front().isMember() != node.parts[i].isMember()) return;
      proposals.push_back(spliced(node, i, statements));
      if (statements.back().form != Form::Return) return;
      statements.back().form = Form::Print;
      proposals.push_back(spliced(node, i, statements));
    });
  }
  return proposals;
}

/// Moves a brace: the first statement of an inner body comes out, or the one after that body goes in.
Nodes moveBrace(const Node& node, const Node& /*program*/) {
  Nodes proposals;
  for (std::size_t i = 0; node.form == Form::Body && i < node.parts.size(); ++i) {
    const Node& outer = node.parts[i];
    if (outer.form != Form::Fun && outer.form != Form::Block && outer.form != Form::For &&
        outer.form != Form::ForIn)
      continue;
    const Node& body = outer.parts.back();
    if (body.parts.size() > 1) {
      Node rest = outer;
      rest.parts.back() = spliced(body, 0, {});
      proposals.push_back(spliced(node, i, {body.parts.front(), rest}));
    }
    if (i + 1 < node.parts.size()) {
      Node& longer = proposals.emplace_back(spliced(node, i + 1, {})).parts[i];
      longer.parts.back().parts.push_back(node.parts[i + 1]);
    }
  }
  return proposals;
}

/// Says the same, or less, with a plainer construct.
Nodes simplify(const Node& node, const Node& program) {
  switch (node.form) {
    case Form::Parameter: return {{Form::Parameter, node.text}};
    case Form::ForIn:
    case Form::For: return {{Form::Block, "", {node.parts.back()}}};
    case Form::Group: return {node.parts[0]};
    case Form::Conditional: return {node.parts[1], node.parts[2]};
    case Form::Print:
      if (node.parts[0].form != Form::Call) return {};
      return {{Form::Evaluate, "", node.parts}};
    case Form::Fun: return {{Form::Var, node.text}, {Form::Block, "", {node.parts.back()}}};
    case Form::Var:
      if (node.parts.empty() || node.parts[0].form != Form::Lambda) return {{Form::Var, node.text}};
      return {{Form::Var, node.text}, {Form::Fun, node.text, node.parts[0].parts}};
    case Form::Assign:
      if (node.parts[0].form != Form::Name) return simplify({Form::Print, "", {node.parts[1]}}, program);
      return {{Form::Var, node.parts[0].text, {node.parts[1]}}};
    default: return {};
  }
}

/// Drops a modifier, an annotation, or the sign of a `+=`.
Nodes undecorate(const Node& node, const Node& /*program*/) {
  Nodes proposals;
  for (const std::string& modifier : node.modifiers)
    std::erase(proposals.emplace_back(node).modifiers, modifier);
  if (!node.type.empty()) proposals.emplace_back(node).type.clear();
  if (node.form == Form::Assign && !node.text.empty()) proposals.emplace_back(node).text.clear();
  return proposals;
}

/// Gives a function that does nothing a result.
Nodes fill(const Node& node, const Node& program) {
  if (!node.isFunction() || !node.parts.back().parts.empty()) return {};
  Node filled = node;
  filled.parts.back().parts.push_back({Form::Return, "", {unusedString(program)}});
  return {filled};
}

/// Replaces an expression by a constant, by a part of itself, or by another that the program has.
Nodes substitute(const Node& node, const Node& program) {
  if (node.sort == Sort::None || node.sort == Sort::BuiltIn) return {};
  Nodes proposals;
  if (node.sort == Sort::Value) {
    proposals.push_back(unusedString(program));
    forEachNode(node, [&](const Node& part) {
      if (part.sort == Sort::Object) proposals.emplace_back(part).sort = Sort::Value;
    });
  }
  forEachNode(program, [&](const Node& other) {
    if (other.sort == node.sort && other.form != Form::String) proposals.push_back(other);
  });
  return proposals;
}

/// The value of a variable, or the result of a function that only returns it.
const Node* valueOf(const Node& declaration) {
  if (declaration.form == Form::Var) return declaration.parts.empty() ? nullptr : &declaration.parts.front();
  if (declaration.form != Form::Fun) return nullptr;
  const Nodes& body = declaration.parts.back().parts;
  return body.size() == 1 && body[0].form == Form::Return ? &body[0].parts.front() : nullptr;
}

/// Drops a declaration, and puts its value where it is used.
Nodes inlineValue(const Node& node, const Node& /*program*/) {
  Nodes proposals;
  for (std::size_t i = 0; node.form == Form::Body && i < node.parts.size(); ++i) {
    const Node& declaration = node.parts[i];
    const Node* value = valueOf(declaration);
    const auto isUse = [&](const Node& each) {
      if (declaration.form == Form::Var) return each.isName(declaration.text);
      return each.form == Form::Call && each.parts[0].isName(declaration.text);
    };
    if (value == nullptr || countNodes(declaration, isUse) != 0) continue;
    forEachNode(proposals.emplace_back(spliced(node, i, {})), [&](Node& each) {
      if (isUse(each)) each = *value;
    });
  }
  return proposals;
}

/// Drops a declaration, and gives its uses to another of its kind.
Nodes merge(const Node& node, const Node& /*program*/) {
  Nodes proposals;
  for (std::size_t i = 0; node.form == Form::Body && i < node.parts.size(); ++i) {
    const std::string& dropped = node.parts[i].text;
    if (!node.parts[i].declares()) continue;
    for (const std::string& kept : namesLike(dropped, node)) {
      if (kept != dropped) rename(proposals.emplace_back(spliced(node, i, {})), {{dropped, kept}});
    }
  }
  return proposals;
}

/// Makes two names one.
Nodes unify(const Node& node, const Node& program) {
  if (&node != &program) return {};
  Nodes proposals;
  for (const Pool pool : kPools) {
    const std::vector<std::string> names = namesLike(std::string(pool.front()), program);
    for (std::size_t i = 1; i < names.size(); ++i)
      rename(proposals.emplace_back(program), {{names[i], names[i - 1]}});
  }
  return proposals;
}

/// Swaps two neighbours.
Nodes reorder(const Node& node, const Node& /*program*/) {
  Nodes proposals;
  for (std::size_t i = 1; node.form == Form::Body && i < node.parts.size(); ++i) {
    Nodes& parts = proposals.emplace_back(node).parts;
    std::swap(parts[i - 1], parts[i]);
  }
  return proposals;
}

/// The parameters or arguments of a function or call that goes by this name, or by any but `init`
/// if it is empty.
Nodes* signatureOf(Node& node, const std::string& name) {
  const auto matches = [&](const std::string& own) { return own == name || (name.empty() && own != "init"); };
  const bool isFixed = node.has("set") || ranges::contains(kSigns, node.text);
  if (node.isFunction()) return matches(node.text) && !isFixed ? &node.parts[0].parts : nullptr;
  if (node.form != Form::Call || node.parts[0].sort == Sort::BuiltIn) return nullptr;
  const Node& callee = node.parts[0];
  return matches(callee.sort == Sort::Type ? "init" : callee.text) ? &node.parts[1].parts : nullptr;
}

/// Drops a parameter together with its arguments. It counts from the end, as a receiver may stand in front.
Nodes dropParameter(const Node& node, const Node& program) {
  if (&node != &program) return {};
  std::set<std::string> names = {""};
  forEachNode(program, [&](const Node& each) {
    if (each.isFunction()) names.insert(each.text);
  });
  Nodes proposals;
  for (const std::string& name : names) {
    for (const std::ptrdiff_t fromEnd : {1, 2}) {
      forEachNode(proposals.emplace_back(program), [&](Node& each) {
        Nodes* list = signatureOf(each, name);
        if (list == nullptr || std::ssize(*list) < fromEnd) return;
        const auto dropped = list->end() - fromEnd;
        if (dropped->form != Form::Parameter || dropped->text != "this") list->erase(dropped);
      });
    }
  }
  return proposals;
}

}  // namespace

std::span<const Rewrite> rewrites() {
  static constexpr std::array<Rewrite, 11> kAll = {undecorate, dropParameter, unwrap,   merge,
                                                   substitute, inlineValue,   simplify, moveBrace,
                                                   unify,      reorder,       fill};
  return kAll;
}

}  // namespace paralox::lab::synthesis
