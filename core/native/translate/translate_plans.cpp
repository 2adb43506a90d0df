// A plan's recipe, as nodes. Each case here is one of the recipe's shortcuts, as in the interpreter's fast
// paths. A recipe that has none is left to the interpreter.

#include "paralox/core/native/translate/translator.hpp"

namespace paralox::native {

void Translator::lookUp() {
  Site& site = machine.caches.site(insn());
  if (insn().watched) emit({.op = Ir::Count, .in = {address(&site.lookUps.count)}});
  if (!site.wasReached) return unreached();
  const Op op = insn().op();
  const auto byPlans = [&] {
    if (op == Op::Call) return plainCall();
    if (site.info.question == Question::Call) return dispatch({site, c()});
    dispatch({site, nullptr, op != Op::Create ? c() : nullptr, infoOf(op).a == Operand::In ? a() : nullptr});
  };
  speculate(insn().deopts > 1 || job_.isLastTry, byPlans, [&] { interpret(); });
}

Node* Translator::operand(const Request& request, std::size_t place) {
  if (place == kSwitchesSlot) return switches();
  if (place == kReceiverSlot && request.receiver != nullptr) return current(request.receiver);
  if (place == kCalleeSlot && request.callee != nullptr) return current(request.callee);
  if (place == kFirstArgument && request.written != nullptr) return current(request.written);
  return request.item != nullptr ? current(request.item) : get(insn().b + static_cast<std::uint32_t>(place));
}

Node* Translator::fetch(const Request& request, const Location& location) {
  Node* holder = location.operand == Location::kConstant
                     ? constant(location.constant)
                     : operand(request, static_cast<std::size_t>(location.operand));
  if (!location.inSlot) return holder;
  const SlotAddress address = location.address;
  Node* inCell = loadWord(holder, address.word, fieldAlias(address.word), allBut(kUnset));
  return address.isInline()
             ? inCell
             : loadWord(inCell, 1 + address.spill, fieldAlias(address.index()), allBut(kUnset));
}

Node* Translator::create(const Request& request, const Recipe& recipe) {
  Node* object = newCell(recipe.shape, Kind::Object, recipe.cellWords - 1);
  for (std::uint32_t word = 0; word < recipe.copies.size(); ++word)
    storeWord(object, word, fieldAlias(word), fetch(request, recipe.copies[word]));
  return object;
}

void Translator::requireNoMethod(Node* value) {
  if (is(value, allBut(kMethod))) return;
  if (is(value, kMethod)) return miss(Reason::Type);
  require(compare(Test::Less, compute(Ir::KindOf, Rep::Int, value, nullptr, 0, kInt),
                  integer(static_cast<int>(Kind::Method))),
          Reason::Type);
  narrow(value, allBut(kMethod));
}

Node* Translator::fetchSource(const Request& request, const Recipe& recipe) {
  Node* value = fetch(request, recipe.source);
  if (!recipe.excluded || is(value, allBut(native::sortsOf(*recipe.excluded)))) return value;
  const Kind kind = *recipe.excluded;
  // `KindOf` takes nil and the Booleans for numbers, but each of those kinds has a single shape.
  require(kind <= Kind::Bool
              ? !hasShape(value, baseShape(kind))
              : !compare(Test::Same, compute(Ir::KindOf, Rep::Int, tagged(value), nullptr, 0, kInt),
                         integer(static_cast<int>(kind))),
          Reason::Type);
  return value;
}

void Translator::follow(const Request& request, const Recipe& recipe) {
  if (!isAlive()) return;
  const Location& source = recipe.source;
  Node* receiver = recipe.receiver ? request.receiver : nullptr;
  switch (recipe.shortcut) {
    case Shortcut::Getter:
      return give(loadWord(request.receiver, recipe.word, fieldAlias(recipe.word), allBut(kUnset)));
    case Shortcut::FixedResult: return give(constant(recipe.result));
    case Shortcut::EnterKnown:
    case Shortcut::EnterFetched:
    case Shortcut::EnterOther: {
      const Code& code = *recipe.entry[-1].code;
      // A function's own machine code would not take that step.
      if (recipe.paysForCallee) watchForRecursion(code);
      if (recipe.paysForCallee && !mayInline(code)) return interpret();
      Node* callee = fetch(request, source);
      if (recipe.shortcut == Shortcut::EnterOther) receiver = fetch(request, *recipe.receiver);
      return callImplicitly(request, recipe.isReversed, [&] {
        enter(code, callee, receiver, receiver != nullptr, recipe.paysForCallee);
      });
    }
    case Shortcut::Nothing: return next();
    case Shortcut::CallFetched: return callValue(request.site, fetchSource(request, recipe), receiver);
    case Shortcut::Native:
      return callNative(*source.constant.as<Native>()->builtin, recipe.argumentCount, receiver);
    case Shortcut::Construct:
      return enter(*recipe.entry[-1].code, constant(source.constant), create(request, recipe), true);
    case Shortcut::ConstructFlat: return give(create(request, recipe));
    case Shortcut::LoadOwn:
    case Shortcut::LoadOwnNoMethod:
    case Shortcut::Load: {
      Node* value = fetchSource(request, recipe);
      if (receiver != nullptr) requireNoMethod(value);
      return give(value);
    }
    case Shortcut::BindKnown:
      return give(bindMethod(receiver, constant(source.constant), [&](Kind kind, const auto& body) {
        Node* cell = newCell(baseShape(kind), kind, body.size());
        for (std::uint32_t word = 0; word < body.size(); ++word) storeWord(cell, word, kCaptures, body[word]);
        return cell;
      }));
    case Shortcut::AddOwn: changeShape(request.receiver, recipe.shape); [[fallthrough]];
    case Shortcut::StoreOwn:
    case Shortcut::Store: {
      const SlotAddress address = source.address;
      Node* owner = fetch(request, {source.constant, source.operand, !address.isInline(), {address.word}});
      storeWord(owner, address.isInline() ? address.word : 1 + address.spill, fieldAlias(address.index()),
                request.written);
      return next();
    }
    default: return interpret();
  }
}

}  // namespace paralox::native
