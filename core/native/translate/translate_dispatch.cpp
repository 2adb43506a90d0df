// The choice among a site's plans, by the operands' shapes.

#include <algorithm>
#include <bit>
#include <cstring>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

constexpr std::size_t kMostTriedInTurn = 4;
constexpr std::size_t kMostArms = 24;
/// Of calls that are not inlined, a few are worth an arm each.
constexpr std::size_t kMostCallingArms = 6;
constexpr std::size_t kMostListedStubs = 2048;
constexpr std::size_t kLargestTable = 4096;
constexpr std::uint64_t kMostInvalidations = 8;

bool isSamePlace(const Location& one, const Location& other) {
  return one.constant.is(other.constant) && one.operand == other.operand && one.inSlot == other.inSlot &&
         one.address.word == other.address.word && one.address.spill == other.address.spill;
}

bool doesTheSame(const Recipe& one, const Recipe& other) {
  if (one.shortcut != other.shortcut || one.creates() || one.shortcut == Shortcut::Native) return false;
  if (one.shortcut == Shortcut::FixedResult) return one.result.is(other.result);
  if (one.shortcut == Shortcut::Getter) return one.word == other.word;
  return one.shape == other.shape && one.entry == other.entry && isSamePlace(one.source, other.source) &&
         one.receiver.has_value() == other.receiver.has_value();
}

/// Whether the method goes on to choose by its receiver's shape, so that each shape is worth its own copy.
bool dispatchesOnThis(const Machine& machine, const Recipe& recipe) {
  if (recipe.shortcut != Shortcut::EnterKnown || !recipe.receiver) return false;
  const Code& code = *recipe.entry[-1].code;
  return std::any_of(code.entry, code.entry + code.size, [&](const Insn& insn) {
    if ((insn.op() != Op::Send && insn.op() != Op::SetField) || insn.c != kFirstParameter) return false;
    const StubTable& stubs = machine.caches.peek(insn).stubs;
    return stubs.size() > 1 && (!stubs.isUniform() || stubs.any().recipe.shortcut == Shortcut::AddOwn);
  });
}

std::vector<Stub*> liveStubs(const StubTable& table) {
  std::vector<Stub*> stubs;
  std::copy_if(table.buckets(), table.buckets() + table.mask() + 1, std::back_inserter(stubs),
               [](const Stub* stub) { return stub != nullptr && !stub->dead; });
  // Shapes are numbered as they are made, so this is roughly the order in which the program met them.
  std::sort(stubs.begin(), stubs.end(),
            [](const Stub* one, const Stub* other) { return one->keys < other->keys; });
  return stubs;
}

bool allAre(const std::vector<Stub*>& stubs, Shortcut shortcut) {
  return std::all_of(stubs.begin(), stubs.end(),
                     [&](const Stub* stub) { return stub->recipe.shortcut == shortcut; });
}

template <class Member>
std::int64_t offsetIn(const Stub& stub, const Member& member) {
  return reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&stub);
}

/// In order, and each once.
std::vector<ShapeId> shapesAt(const std::vector<Stub*>& stubs, std::size_t key) {
  std::set<ShapeId> shapes;
  for (const Stub* stub : stubs) shapes.insert(stub->keys[key]);
  return {shapes.begin(), shapes.end()};
}

std::size_t spanOf(const std::vector<ShapeId>& shapes) { return shapes.back() - shapes.front() + 1; }

bool fitsInTable(const std::vector<Stub*>& stubs, const std::vector<std::size_t>& keys) {
  std::size_t size = 1;
  return std::all_of(keys.begin(), keys.end(), [&](std::size_t key) {
    const std::vector<ShapeId> shapes = shapesAt(stubs, key);
    return spanOf(shapes) <= kLargestTable && shapes.size() < UINT8_MAX &&
           (size *= shapes.size() + 1) <= kLargestTable;
  });
}

/// A field's place or a number can be read from a table, with no branch to mispredict.
bool differOnlyInValue(const std::vector<Stub*>& stubs) {
  const auto givesPlainValue = [](const Stub* stub) {
    return stub->recipe.shortcut == Shortcut::FixedResult && !stub->recipe.result.isCell();
  };
  return allAre(stubs, Shortcut::LoadOwn) || allAre(stubs, Shortcut::Getter) ||
         std::all_of(stubs.begin(), stubs.end(), givesPlainValue);
}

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
std::vector<Translator::Stubs> Translator::armsOf(const Choice& choice) {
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

/// Finds the stub as the interpreter does, and follows the sort of recipe that the site has most use for.
void Translator::probe(const Request& request) {
  StubTable& table = request.site.stubs;
  const Stubs stubs = liveStubs(table);
  const Stub& sample = **std::min_element(stubs.begin(), stubs.end(), [](const Stub* one, const Stub* other) {
    return one->recipe.shortcut < other->recipe.shortcut;
  });
  const Recipe& recipe = sample.recipe;
  const Shortcut shortcut = recipe.shortcut;
  const bool calls =
      shortcut <= Shortcut::FixedResult && !(shortcut != Shortcut::EnterKnown && allAre(stubs, shortcut));
  if (shortcut > Shortcut::FixedResult && (shortcut < Shortcut::LoadOwn || shortcut > Shortcut::StoreOwn))
    return interpret();
  rely(table);

  const auto guess = [&] {
    Node node{.op = Ir::Probe, .rep = Rep::Raw, .imm = reinterpret_cast<std::intptr_t>(&table)};
    for (const std::uint16_t place : table.positions()) node.in.push_back(shapeOf(operand(request, place)));
    Node* stub = emit(std::move(node));
    require(!compare(Test::Same, stub, raw(0)), Reason::Shape);
    const auto part = [&](const auto& member, Rep rep) {
      return load({stub, offsetIn(sample, member), kVolatile, nullptr, sizeof(member)}, rep,
                  rep == Rep::Int ? kInt : kAny);
    };
    require(calls ? compare(Test::LessEqual, part(recipe.shortcut, Rep::Int),
                            integer(static_cast<int>(Shortcut::FixedResult)))
                  : compare(Test::Same, part(recipe.shortcut, Rep::Int), integer(static_cast<int>(shortcut))),
            Reason::Shape);
    if (calls) {
      require(compare(Test::Same, part(recipe.frameOffset, Rep::Int), integer(recipe.frameOffset)),
              Reason::Shape);
      const bool passesReceiver = recipe.frameOffset == 0;
      return callOut(part(recipe.entry, Rep::Raw), part(recipe.source.constant, Rep::Tagged),
                     passesReceiver ? request.receiver : nullptr, passesReceiver);
    }
    if (shortcut == Shortcut::FixedResult) return give(part(recipe.result, Rep::Tagged));
    Node* object = tagged(request.receiver);
    const Place place{compute(Ir::Untag, Rep::Raw, object), sizeof(Cell), kVolatile,
                      part(recipe.word, Rep::Int)};
    if (shortcut == Shortcut::StoreOwn) {
      store(place, request.written, object);
      forget(kAllFields);
      return next();
    }
    Node* value = load(place);
    if (shortcut == Shortcut::LoadOwnNoMethod) requireNoMethod(value);
    give(value);
  };
  speculate(true, guess, [&] { interpret(); });
}

}  // namespace paralox::native
