// The choice among a site's plans, by the operands' shapes. The site's inline cache is the compiler's only
// profile. A few plans are tried in turn, more are chosen by a table (translate_tables.cpp), and too many, or
// ones that keep changing, are looked up as the code runs (translate_probe.cpp).

#include <algorithm>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

constexpr std::size_t kMostTriedInTurn = 4;
constexpr std::size_t kMostArms = 24;
/// Of calls that are not inlined, a few are worth an arm each.
constexpr std::size_t kMostCallingArms = 6;
constexpr std::size_t kMostListedStubs = 2048;
constexpr std::uint64_t kMostInvalidations = 8;

}  // namespace

Node* Translator::keyOperand(const Choice& choice, std::size_t key) {
  return operand(choice.request, choice.request.site.stubs.positions()[key]);
}

void Translator::dispatch(const Request& request) {
  const StubTable& table = request.site.stubs;
  if (!isAlive()) return;
  if (table.size() == 0 && request.site.lookUps.invalidations > 0 && insn().deopts == 0)
    return miss(Reason::Shape);
  if (table.size() == 0 || table.positions().size() > Stub::kQuickKeys) return interpret();
  if (job_.isWary || request.site.lookUps.invalidations > kMostInvalidations ||
      table.size() > kMostListedStubs)
    return probe(request);

  Choice choice{request, liveStubs(table), {}};
  for (std::size_t key = 0; key < table.positions().size(); ++key) {
    const std::optional<ShapeId> known = knownShape(keyOperand(choice, key));
    if (!known) choice.keys.push_back(key);
    std::erase_if(choice.stubs, [&](const Stub* stub) { return known && stub->keys[key] != *known; });
  }
  if (choice.stubs.empty()) return miss(Reason::Shape);
  const auto guess = [&] {
    if (!choose(choice)) return probe(request);
    for (Stub* stub : choice.stubs) rely(*stub);
  };
  // A site that has let the code down may go on gaining plans.
  misses != nullptr && (insn().deopts > 1 || job_.isLastTry) && !choice.keys.empty()
      ? speculate(true, guess, [&] { probe(request); })
      : guess();
}

/// False if there are too many ways to go.
bool Translator::choose(const Choice& choice) {
  const Stubs& stubs = choice.stubs;
  const bool fits = stubs.size() > 1 && fitsInTable(stubs, choice.keys);
  if (fits && differOnlyInValue(stubs)) return chooseValue(choice), true;
  const std::vector<Stubs> arms = armsOf(choice);
  if (stubs.size() <= kMostTriedInTurn && (arms.size() == stubs.size() || !fits))
    return chooseInTurn(choice), true;
  const auto calls =
      std::count_if(arms.begin(), arms.end(), [](const Stubs& arm) { return arm.front()->recipe.cost > 0; });
  if (!fits || arms.size() > kMostArms || static_cast<std::size_t>(calls) > kMostCallingArms) return false;
  return chooseByTable(choice, arms), true;
}

/// The stubs, grouped by outcome. It stops once there are too many.
std::vector<Stubs> Translator::armsOf(const Choice& choice) {
  std::vector<Stubs> arms;
  for (Stub* stub : choice.stubs) {
    const Recipe& recipe = stub->recipe;
    const bool wantsOwnCopy = choice.stubs.size() <= kMostCallingArms && dispatchesOnThis(machine, recipe) &&
                              mayInline(*recipe.entry[-1].code);
    const auto arm = std::find_if(arms.begin(), arms.end(), [&](const Stubs& each) {
      return !wantsOwnCopy && doesTheSame(each.front()->recipe, recipe);
    });
    (arm != arms.end() ? *arm : arms.emplace_back()).push_back(stub);
    if (arms.size() > kMostArms) break;
  }
  return arms;
}

void Translator::chooseInTurn(const Choice& choice) {
  if (choice.keys.empty()) return follow(choice.request, choice.stubs.front()->recipe);
  const std::size_t key = choice.keys.front();
  const std::vector<ShapeId> shapes = shapesAt(choice.stubs, key);
  Node* value = keyOperand(choice, key);
  if (shapeWithId(shapes.front()).kind > Kind::Bool) require(isCell(value), Reason::Shape);
  for (const ShapeId shape : shapes) {
    Choice rest{choice.request, choice.stubs, {choice.keys.begin() + 1, choice.keys.end()}};
    std::erase_if(rest.stubs, [&](const Stub* stub) { return stub->keys[key] != shape; });
    if (!isAlive()) return;
    if (shape == shapes.back()) return require(hasShape(value, shape), Reason::Shape), chooseInTurn(rest);
    when(hasShape(value, shape), [&] { chooseInTurn(rest); });
  }
}

}  // namespace paralox::native
