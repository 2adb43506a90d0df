// Megamorphic dispatch: the code searches the site's own cache as it runs. No plan is built in, so the code
// outlasts changes to them.

#include <algorithm>

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {
namespace {

template <class Member>
std::int64_t offsetIn(const Stub& stub, const Member& member) {
  return reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&stub);
}

}  // namespace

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
  const bool usesOwnWord = shortcut == Shortcut::LoadOwn || shortcut == Shortcut::LoadOwnNoMethod ||
                           shortcut == Shortcut::StoreOwn;
  if (shortcut > Shortcut::FixedResult && !usesOwnWord && shortcut != Shortcut::Nothing) return interpret();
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
      if (request.site.callsImplicitly())
        require(compare(Test::Same, part(recipe.paysForCallee, Rep::Int), integer(0)), Reason::Shape);
      const bool passesReceiver = recipe.frameOffset == 0;
      Node* entry = part(recipe.entry, Rep::Raw);
      Node* callee = part(recipe.source.constant, Rep::Tagged);
      return callImplicitly(request, false, [&] {
        callOut(entry, callee, passesReceiver ? request.receiver : nullptr, passesReceiver);
      });
    }
    if (shortcut == Shortcut::Nothing) return next();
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
