#include "paralox/tools/course/syntax/outline.hpp"

#include <algorithm>
#include <range/v3/algorithm/sort.hpp>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/parse.hpp"
#include "paralox/tools/course/syntax/tree_reader.hpp"
#include "paralox/tools/lab/run/catalog.hpp"
#include "paralox/tools/lab/run/transcript.hpp"

namespace paralox::course {

bool Node::declaresVariable() const {
  using enum Construct;
  return kind == Var || kind == Fun || kind == Class || kind == Parameter;
}

bool Node::usesVariable() const {
  using enum Construct;
  return kind == Variable || kind == Assignment || kind == Annotation || kind == Parent;
}

bool Node::usesMember() const {
  using enum Construct;
  return kind == Member || kind == Store || kind == Word;
}

Outline::Outline(std::string_view text) : text_(text), nodes_{{Construct::Script, ""}} {
  const Parsed parsed = parse(text, SourceKind::Program);
  if (!parsed.diagnostics.empty()) return;
  std::vector<Diagnostic> none;
  Lexer lexer(text, none);
  do {
    tokens_.push_back(lexer.next());
  } while (tokens_.back().kind != TokenKind::End);
  nodes_ = readTree(parsed.tree, tokens_);
}

std::vector<const Node*> Outline::childrenOf(const Node& node) {
  std::vector<const Node*> children;
  for (const Node* child = &node + 1; child != &node + node.size; child += child->size)
    children.push_back(child);
  return children;
}

std::span<const Token> Outline::tokens(std::uint32_t begin, std::uint32_t end) const {
  const auto firstFrom = [&](std::uint32_t offset) {
    return std::partition_point(tokens_.data(), tokens_.data() + tokens_.size(), [&](const Token& token) {
      return token.span.offset < offset && token.kind != TokenKind::End;
    });
  };
  return {firstFrom(begin), firstFrom(end)};
}

std::string Outline::placeOf(const Node& node) const {
  std::string place;
  for (const Node* around = &node; around->kind != Construct::Script; around = &parentOf(*around)) {
    // A local variable is no place worth naming, but `var Stack = object { ... }` is.
    const bool isPlace =
        around->kind == Construct::Var
            ? around->isAtTopLevel()
            : around->kind == Construct::Fun || around->kind == Construct::Class || around->declaresMember();
    if (isPlace) place.insert(0, std::string(around->text) + (place.empty() ? "" : "."));
  }
  return place;
}

bool Outline::usesGlobal(const Node& node) const {
  return node.usesVariable() && nodes_[node.declaration].isAtTopLevel();
}

std::string edited(std::string_view text, std::vector<Edit> edits) {
  ranges::sort(edits, {}, &Edit::begin);
  std::string result;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    result.append(text.substr(copied, edit.begin - copied)).append(edit.replacement);
    copied = edit.end;
  }
  return result.append(text.substr(copied));
}

bool isBuiltIn(std::string_view name) {
  static const std::vector<std::string> kNames = [] {
    lab::Recorder host(0);
    return Session(lab::parseVariants(lab::standardCatalog(), {}).front().semantics(), host).globalNames();
  }();
  return std::binary_search(kNames.begin(), kNames.end(), name);
}

}  // namespace paralox::course
