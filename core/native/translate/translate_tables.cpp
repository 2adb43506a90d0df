// Dispatch by table. Shapes are small numbers, so those of the operands make an index, which picks a value or
// an arm in one step however many plans there are.

#include <algorithm>
#include <bit>
#include <cstring>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {

Node* Translator::lookUpIn(const Table& table, Node* index, std::uint8_t width) {
  const Place place{address(graph().tables.insert(table).first->data()), 0, kTimeless, index, width};
  return width == 1 ? load(place, Rep::Int, kInt) : load(place, Rep::Tagged, allBut(kCell));
}

/// Goes by the shapes' own numbers if they are close together, and else first gives each a small one.
Translator::Index Translator::indexFor(const Choice& choice) {
  double directSize = 1;
  for (const std::size_t key : choice.keys)
    directSize *= static_cast<double>(std::bit_ceil(spanOf(shapesAt(choice.stubs, key))));
  const bool isDirect = directSize <= kLargestTable;
  Index index{nullptr, 1, std::vector<std::size_t>(choice.stubs.size())};
  for (const std::size_t key : choice.keys) {
    const std::vector<ShapeId> shapes = shapesAt(choice.stubs, key);
    Node* value = keyOperand(choice, key);
    if (shapeWithId(shapes.front()).kind > Kind::Bool) require(isCell(value), Reason::Shape);
    Node* part = offset(shapeOf(value), -std::int64_t{shapes.front()});
    require(compare(Test::Below, part, integer(static_cast<std::int64_t>(spanOf(shapes)))), Reason::Shape);
    Table small(spanOf(shapes));
    for (std::size_t i = 0; i < shapes.size(); ++i)
      small[shapes[i] - shapes.front()] = static_cast<std::uint8_t>(i + 1);
    // A mispredicted jump waits for this sum, and a shift is quicker than a product.
    const std::size_t size = !isDirect               ? shapes.size() + 1
                             : index.node != nullptr ? std::bit_ceil(small.size())
                                                     : small.size();
    if (!isDirect) part = lookUpIn(small, part);
    index.node = index.node == nullptr ? part
                                       : compute(Ir::Combine, Rep::Int, index.node, part,
                                                 static_cast<std::int64_t>(size), kInt);
    index.size *= size;
    for (std::size_t i = 0; i < choice.stubs.size(); ++i) {
      const std::size_t place = choice.stubs[i]->keys[key] - shapes.front();
      index.byStub[i] = index.byStub[i] * size + (isDirect ? place : small[place]);
    }
  }
  return index;
}

void Translator::chooseValue(const Choice& choice) {
  const Index index = indexFor(choice);
  const Recipe& first = choice.stubs.front()->recipe;
  const bool isUniform = armsOf(choice).size() == 1;
  const bool isFixed = first.shortcut == Shortcut::FixedResult;
  Table words(index.size);
  Table results(isFixed ? index.size * sizeof(Value) : 0);
  Sorts sorts = 0;
  for (std::size_t i = 0; i < choice.stubs.size(); ++i) {
    const Recipe& recipe = choice.stubs[i]->recipe;
    words[index.byStub[i]] = static_cast<std::uint8_t>(isUniform || isFixed ? 1 : recipe.word + 1);
    if (isFixed) std::memcpy(&results[index.byStub[i] * sizeof(Value)], &recipe.result, sizeof(Value));
    sorts |= sortOf(recipe.result);
  }
  Node* word = lookUpIn(words, index.node);
  require(!compare(Test::Same, word, integer(0)), Reason::Shape);
  if (isUniform) return follow(choice.request, first);
  if (!isFixed)
    return give(load({compute(Ir::Untag, Rep::Raw, tagged(choice.request.receiver)), 0, kVolatile, word}));
  Node* result = lookUpIn(results, index.node, sizeof(Value));
  narrow(result, sorts);
  give(result);
}

void Translator::chooseByTable(const Choice& choice, const std::vector<Stubs>& arms) {
  const Index index = indexFor(choice);
  Table table(index.size);
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    for (const Stub* stub : arms[arm])
      table[index.byStub[std::find(choice.stubs.begin(), choice.stubs.end(), stub) - choice.stubs.begin()]] =
          static_cast<std::uint8_t>(arm + 1);
  }
  const auto take = [&](const Stubs& arm) {
    for (const std::size_t key : choice.keys) {
      if (isAlive() && shapesAt(arm, key).size() == 1)
        assumeShape(keyOperand(choice, key), arm.front()->keys[key]);
    }
    follow(choice.request, arm.front()->recipe);
  };
  if (arms.size() == 1) require(!compare(Test::Same, lookUpIn(table, index.node), integer(0)), Reason::Shape);
  if (arms.size() == 1 || !isAlive()) return take(arms.front());
  std::vector<Path> paths = forkBy(index.node, table, arms.size() + 1);
  paths.front().block->isCold = true;
  resume(std::move(paths.front()));
  miss(Reason::Shape);
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    resume(std::move(paths[arm + 1]));
    take(arms[arm]);
  }
}

}  // namespace paralox::native
