#include "paralox/tools/lab/distinguish/complexity.hpp"

#include <algorithm>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/is_sorted.hpp>
#include <string_view>

namespace paralox::lab::synthesis {
namespace {

constexpr int kStatement = 10;
constexpr int kDecoration = 4;
/// The penalty for a puzzling construct. It is more than a statement costs, so the shrinker will keep an
/// extra statement to avoid one.
constexpr int kObscurity = 25;

int weightOf(const Node& node) {
  switch (node.form) {
    case Form::Body:
    case Form::Items: return 0;
    case Form::String: return 1;
    case Form::Name: return node.sort == Sort::BuiltIn ? 2 * kStatement : 2;
    case Form::Evaluate:
    case Form::Assign: return kStatement - 1;  // Its target adds enough to outweigh a declaration.
    case Form::Field: return kStatement / 2;
    case Form::Method: return node.text == "init" ? kStatement + kStatement / 2 : kStatement;
    case Form::ForIn:
    case Form::For: return 2 * kStatement;
    case Form::Literal: return kStatement;
    default: return node.isStatement() ? kStatement : 2;
  }
}

bool isObscure(const Node& node, const Node& parent) {
  switch (node.form) {
    // A function or an object that is used on the spot, with no name.
    case Form::Lambda:
    case Form::Literal: return !parent.isStatement();
    // A result that is called, or assigned into, at once.
    case Form::Call: return parent.form == Form::Call;
    case Form::Get:
      return parent.form == Form::Assign && &node == &parent.parts.front() &&
             node.parts[0].form != Form::Name;
    // A function that does nothing, and output that shows only how far a run came.
    case Form::Body: return parent.isFunction() && node.parts.empty();
    case Form::String: return parent.form == Form::Print;
    default: return false;
  }
}

int complexityOfForms(const Node& node, int depth) {
  int complexity = weightOf(node) + (node.isStatement() && node.form != Form::Print ? depth : 0);
  // Each modifier, annotation and `+=` is one more thing that the reader will take to matter.
  const bool isCompound = node.form == Form::Assign && !node.text.empty();
  complexity += kDecoration *
                static_cast<int>(node.modifiers.size() + (node.type.empty() ? 0 : 1) + (isCompound ? 1 : 0));
  for (const Node& part : node.parts) {
    complexity += complexityOfForms(part, depth + (part.form == Form::Body ? 1 : 0));
    if (isObscure(part, node)) complexity += kObscurity;
  }
  return complexity;
}

/// A little for each name, and for each that is met out of order: before its declaration, or as a parent.
int complexityOfNames(const Node& program) {
  std::vector<std::string_view> names;
  const auto placeOf = [&](const Node& node) { return ranges::find(names, node.text) - names.begin(); };
  int disorder = 0;
  forEachNode(program, [&](const Node& node) {
    if (node.form == Form::Class && !ranges::is_sorted(node.parts[0].parts, {}, placeOf)) ++disorder;
    const bool isUse = node.form == Form::Name;
    const bool isNamed = isUse || node.declares() || node.form == Form::Get || node.form == Form::Method;
    if (!isNamed || placeOf(node) < std::ssize(names)) return;
    names.emplace_back(node.text);
    if (isUse) ++disorder;
  });
  return static_cast<int>(names.size()) + disorder;
}

/// Declarations that nothing after them in their scope mentions.
int idleDeclarations(const Node& node) {
  int idle = 0;
  for (auto part = node.parts.begin(); part != node.parts.end(); ++part) {
    const auto isUse = [&](const Node& each) { return each.isName(part->text) || each.type == part->text; };
    const auto hasUse = [&](const Node& later) { return countNodes(later, isUse) > 0; };
    if (part->declares() && std::none_of(part + 1, node.parts.end(), hasUse)) ++idle;
    idle += idleDeclarations(*part);
  }
  return idle;
}

}  // namespace

int complexityOf(const Node& program) {
  return complexityOfForms(program, 0) + complexityOfNames(program) +
         kStatement / 2 * idleDeclarations(program);
}

int complexityOf(const RunPair& pair) {
  int complexity = 0;
  for (const Transcript& run : pair.runs) {
    // A printed nil or function does not tell the reader which part of the program gave it.
    for (const Printed& line : run.printed) {
      complexity += line.text == "nil" || line.text.starts_with("<fn") ? kObscurity : 1;
    }
  }
  return complexity;
}

}  // namespace paralox::lab::synthesis
