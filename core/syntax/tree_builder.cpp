// Lays the syntax tree out in one block of small nodes. A source may be 64 MiB, and a node of its own on the
// heap for each token would take gigabytes. The block moves as it grows, so the parser holds nodes by their
// ids.

#include "paralox/core/syntax/tree_builder.hpp"

#include <utility>

#include "paralox/core/syntax/number_literal.hpp"

namespace paralox::ast {

double Tree::number(const Literal& literal) const {
  const double value = decimalValue(source.substr(literal.at, map->lengthAt(literal.at)));
  return literal.isNegated() ? -value : value;
}

TreeBuilder::TreeBuilder(Tree& tree, std::string_view source, Budget& budget, FileName file)
    : tree_(tree), budget_(budget), map_(std::make_shared<SourceMap>(std::move(file))) {
  tree.source = source;
  tree.map = map_;
  budget.take(source.size() + source.size() / 8);  // The text, and the bits that mark its tokens.
  for (std::size_t at = source.find('\n'); at != std::string_view::npos; at = source.find('\n', at + 1)) {
    budget.take(price::kOffset);
    map_->addLineEnd(static_cast<Position>(at));
  }
  symbols_.max_load_factor(kFullTable);
  for (const std::string_view known : {"", "this", "super", "init"}) symbol(known);
  for (const std::string_view sign : kOperatorNames) symbol(sign);
}

Symbol TreeBuilder::symbol(std::string_view text) {
  const auto [entry, isNew] = symbols_.try_emplace(text, map_->symbolCount());
  if (isNew) {
    budget_.take(price::kSymbol + text.size());
    map_->addSymbol(text);
    lastMentions_.push_back(0);
  }
  return entry->second;
}

Id<Name> TreeBuilder::name(Symbol symbol, Position at) {
  const Id<Name> id = make<Name>(at);
  (*this)[id].symbol = symbol;
  ++tree_.nameCount;
  mentionBefore_ = std::exchange(lastMentions_[symbol], at + 1);
  return id;
}

Id<Block> TreeBuilder::block(Position at) {
  const Id<Block> id = make<Block>(at);
  (*this)[id].id = tree_.blockCount++;
  return id;
}

Id<Function> TreeBuilder::function(Position at) {
  const Id<Function> id = make<Function>(at);
  (*this)[id].id = tree_.functionCount++;
  return id;
}

Id<Step> TreeBuilder::takeLastStep(Id<Chain> chain) {
  NodeList<Step>& steps = (*this)[chain].steps;
  const Step& last = steps.back();
  const Step* before = nullptr;
  for (const Step& step : steps) before = &step != &last ? &step : before;
  if (before != nullptr) {
    point((*this)[idOf(*before)].next, steps.front());
    point(steps.last_, *before);
  } else {
    steps.last_.words_ = 0;
  }
  return idOf(last);
}

}  // namespace paralox::ast
