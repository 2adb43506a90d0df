#include "paralox/tools/course/verify/mutants.hpp"

#include <algorithm>
#include <array>
#include <range/v3/algorithm/count.hpp>
#include <set>

#include "paralox/core/syntax/members.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

/// More would only repeat the same few lessons, and grow with the square of the program.
constexpr std::size_t kMostOtherNames = 12;

// clang-format off
constexpr std::array<std::pair<std::string_view, std::string_view>, 20> kNearMisses = {{
    {"<", "<="}, {"<=", "<"}, {">", ">="}, {">=", ">"}, {"==", "!="}, {"!=", "=="},
    {"+", "-"}, {"-", "+"}, {"*", "+"}, {"/", "*"}, {"%", "/"},
    {"+=", "="}, {"-=", "+="}, {"*=", "+="}, {"/=", "*="}, {"%=", "/="},
    {"and", "or"}, {"or", "and"}, {"true", "false"}, {"false", "true"}}};
// clang-format on

class Mutator {
 public:
  Mutator(const Outline& program, std::vector<std::string> constants,
          const std::function<void(const Mutant&)>& visit)
      : program_(program), constants_(std::move(constants)), visit_(visit) {
    constants_.insert(constants_.begin(), {"nil", "true", "false", "0"});
    for (const Node& node : program.nodes()) {
      if (node.namesMember() && !operatorNamed(node.text)) addName(members_, node.text);
    }
  }

  void mutate(const Node& node) {
    using enum Construct;
    switch (node.kind) {
      case Return: returnConstants(node); [[fallthrough]];
      case Fun:
      case Evaluate:
      case Print:
      case If:
      case Loop:
      case Leave: return dropStatement(node);
      case Method:
      case Field: return dropMember(node);
      case Condition: return flip(node);
      case Parent: swapWithNextParent(node); [[fallthrough]];
      case Annotation:
      case Variable:
      case Assignment: return swapName(node, variablesAround(node));
      case Member:
      case Store: return swapName(node, members_);
      case Modifier: return dropModifier(node);
      case Prefix: return offer(node, node.begin, node.end, "");
      case And:
      case Or:
      case Operator:
      case Literal: return nudge(node);
      default: return;
    }
  }

 private:
  using NameList = std::vector<std::string_view>;

  static void addName(NameList& names, std::string_view name) {
    if (names.size() < kMostOtherNames && ranges::count(names, name) == 0) names.push_back(name);
  }

  [[nodiscard]] std::string textOf(std::uint32_t begin, std::uint32_t end) const {
    return std::string(program_.text().substr(begin, end - begin));
  }

  void offer(const Node& node, std::uint32_t begin, std::uint32_t end, std::string replacement) const {
    if (replacement != textOf(begin, end)) visit_({&node, {begin, end, std::move(replacement)}});
  }

  void dropStatement(const Node& node) const {
    const Node& parent = program_.parentOf(node);
    if (parent.kind == Construct::Loop && node.end != parent.end) return;  // The start of a `for`.
    const bool isBranch = parent.kind == Construct::If || parent.kind == Construct::Loop;
    offer(node, node.begin, node.end, isBranch ? "{}" : "");
  }

  void dropMember(const Node& node) const {
    const Token& next = program_.tokens(node.end, program_.parentOf(node).end).front();
    offer(node, node.begin, next.kind == TokenKind::Comma ? next.span.offset + 1 : node.end, "");
  }

  /// The others may well mean nothing under the exercise's variant.
  void dropModifier(const Node& node) const {
    if (node.text == "private" || node.text == "static") offer(node, node.begin, node.end, "");
  }

  void returnConstants(const Node& node) const {
    const std::span<const Token> tokens = program_.tokens(node.begin, node.end);
    // In place of `true` or `false`, any other constant would only be one of the two again.
    if (tokens.size() == 2 || (tokens.size() == 3 && (tokens[1].text == "true" || tokens[1].text == "false")))
      return;
    for (const std::string& constant : constants_) offer(node, tokens[1].span.offset, node.end - 1, constant);
  }

  void flip(const Node& node) const {
    offer(node, node.begin, node.end, "!(" + textOf(node.begin, node.end) + ")");
    if (program_.parentOf(node).kind == Construct::If) offer(node, node.begin, node.end, "true");
  }

  void swapWithNextParent(const Node& node) const {
    if (&node == &Outline::within(program_.parentOf(node)).back()) return;
    const Node& next = *(&node + 1);
    if (next.kind == Construct::Parent)
      offer(node, node.begin, next.end, std::string(next.text) + ", " + std::string(node.text));
  }

  /// The nearest first.
  [[nodiscard]] NameList variablesAround(const Node& node) const {
    NameList names;
    for (const Node* inner = &node; inner->kind != Construct::Script; inner = &program_.parentOf(*inner)) {
      for (const Node* sibling : Outline::childrenOf(program_.parentOf(*inner))) {
        if (sibling->declaresVariable() && !operatorNamed(sibling->text) &&
            (sibling < inner || sibling->isAtTopLevel()))
          addName(names, sibling->text);
      }
    }
    return names;
  }

  void swapName(const Node& node, const NameList& others) const {
    if (node.usesVariable() && node.declaration == 0) return;  // A built-in, for which no variable will do.
    for (const std::string_view other : others) offer(node, node.begin, node.end, std::string(other));
  }

  void nudge(const Node& node) const {
    const TokenKind kind = program_.tokens(node.begin, node.end).front().kind;
    if (kind == TokenKind::Number)
      return offer(node, node.begin, node.end, "(" + std::string(node.text) + " + 1)");
    if (kind == TokenKind::String) return offer(node, node.end - 1, node.end - 1, "?");
    for (const auto& [written, slip] : kNearMisses) {
      if (node.text == written) offer(node, node.begin, node.end, std::string(slip));
    }
  }

  const Outline& program_;
  std::vector<std::string> constants_;
  NameList members_;
  const std::function<void(const Mutant&)>& visit_;
};

/// The first line, with single spaces.
std::string excerpt(std::string_view code) {
  const std::vector<std::string_view> lines = lab::splitLines(lab::trimmed(code));
  std::string text;
  for (const std::string& word : lab::splitWords(lines.front())) text += (text.empty() ? "" : " ") + word;
  return text.empty() ? "(nothing)" : text + (lines.size() > 1 ? " ..." : "");
}

}  // namespace

void forEachMutant(const Outline& program, const std::vector<std::string>& constants,
                   const std::function<void(const Mutant&)>& visit) {
  Mutator mutator(program, constants, visit);
  for (const Node& node : program.nodes()) mutator.mutate(node);
}

std::string describe(const Outline& program, const Mutant& mutant) {
  const std::string_view text = program.text();
  const Edit& edit = mutant.edit;
  // The lines that the edit touches, up to the last token on them, which leaves out a comment.
  const auto begin = static_cast<std::uint32_t>(text.substr(0, edit.begin).rfind('\n') + 1);
  const auto lineEnd = static_cast<std::uint32_t>(std::min(text.find('\n', edit.end), text.size()));
  const std::span<const Token> rest = program.tokens(edit.end, lineEnd);
  const std::uint32_t end = rest.empty() ? edit.end + (edit.begin == edit.end ? 1 : 0)
                                         : rest.back().span.offset + rest.back().span.length;
  const std::string_view before = text.substr(begin, end - begin);
  const std::string after = edited(before, {{edit.begin - begin, edit.end - begin, edit.replacement}});
  const std::string place = program.placeOf(*mutant.node);
  return (place.empty() ? "top level" : place) + ": " + excerpt(before) + " => " + excerpt(after);
}

}  // namespace paralox::course
