// Lists and strings are read and written in line, at the offsets of heap/cells.hpp. Maps go through helpers.

#include "paralox/core/native/translate/translator.hpp"
#include "paralox/core/runtime/lists.hpp"

namespace paralox::native {
namespace {

// A size is a whole word, but its low half is all that is ever set.
constexpr std::int64_t kSizeOffset = sizeof(Cell);
constexpr std::int64_t kCapacityOffset = sizeof(Cell);
constexpr std::int64_t kStorageOffset = sizeof(Cell) + sizeof(Value);
constexpr std::int64_t kItemsOffset = sizeof(Array);
constexpr std::int64_t kBytesOffset = sizeof(Cell);
constexpr std::int64_t kPointsOffset = sizeof(Cell) + sizeof(std::uint32_t);
constexpr std::uint8_t kHalf = sizeof(std::uint32_t);

}  // namespace

void Translator::newList() {
  const std::uint32_t size = insn().c;
  const std::size_t capacity = size > 0 ? size : kFirstListCapacity;
  std::vector<Node*> items;
  for (std::uint32_t i = 0; i < size; ++i) items.push_back(escape(get(insn().b + i)));
  Node* storage = allocate(baseShape(Kind::Array), Kind::Array, 1 + capacity);
  initialize({storage, kCapacityOffset, kTimeless, nullptr, kHalf},
             integer(static_cast<std::int64_t>(capacity)));
  for (std::uint32_t i = 0; i < size; ++i)
    initialize({storage, kItemsOffset + i * std::int64_t{sizeof(Value)}, kItems}, items[i]);
  Node* list = allocate(baseShape(Kind::List), Kind::List, 2);
  initialize({list, kSizeOffset, kListHeaders, nullptr, kHalf}, integer(size));
  initialize({list, kStorageOffset, kListHeaders}, storage);
  give(list);
}

void Translator::items() {
  const auto itself = [&] { give(b()); };
  if (!is(b(), kMap)) when(hasShape(b(), baseShape(Kind::List)), itself);
  if (isAlive()) when(hasShape(b(), baseShape(Kind::String)), itself);
  // A call would make all that is known be forgotten, so a map must first have been met.
  is(b(), kMap) || insn().deopts > 0 || job_.isLastTry ? interpret() : miss(Reason::Type);
}

void Translator::ifMore() {
  const auto ofList = [&] { branch(order(Test::Less, a(), sizeOfList(b()))); };
  const auto ofText = [&] {
    requireShape(b(), baseShape(Kind::String));
    branch(order(Test::Less, a(), load({b(), kPointsOffset, kTimeless, nullptr, kHalf}, Rep::Int, kInt)));
  };
  // The loop starts by indexing its items, and that instruction knows what they have been.
  const bool hasMetText = insn().target->quick == Quick::GetCharacter;
  if (is(b(), kText) || (hasMetText && insn().deopts == 0 && !is(b(), kList))) return ofText();
  if (insn().deopts == 0 && !job_.isLastTry) return ofList();
  when(hasShape(b(), baseShape(Kind::List)), ofList);
  if (isAlive()) ofText();
}

Node* Translator::sizeOfList(Node* list) {
  requireShape(list, baseShape(Kind::List));
  return load({list, kSizeOffset, kListHeaders, nullptr, kHalf}, Rep::Int, kInt);
}

Node* Translator::storageOf(Node* list) { return load({list, kStorageOffset, kListHeaders}); }

Node* Translator::bytesOf(Node* text) {
  if (text->isConstant() && isText(text->value())) return integer(text->value().as<Text>()->bytes);
  return is(text, kCharacter) ? integer(1)
                              : load({text, kBytesOffset, kTimeless, nullptr, kHalf}, Rep::Int, kInt);
}

Builder::Place Translator::itemOf(Node* list, Node* index) {
  constexpr std::int64_t kFurthestFolded = 1 << 20;
  if (index->isConstant() && index->imm >= 0 && index->imm < kFurthestFolded)
    return {storageOf(list), kItemsOffset + index->imm * std::int64_t{sizeof(Value)}, kItems};
  return {compute(Ir::Untag, Rep::Raw, storageOf(list)), kItemsOffset, kItems, index};
}

Node* Translator::indexBelow(Node* index, Node* size) {
  Node* whole = requireWhole(index, Rep::Int, false);
  require(compare(Test::Below, whole, size), Reason::Range);
  return whole;
}

void Translator::getIndex() {
  const auto anyItem = [&] { give(callHelper(helpers::getItem, {b(), c()}, allBut(kUnset))); };
  const bool isUnclear = !is(b(), kList) && !is(b(), kText);
  if (is(b(), kMap) || (isUnclear && insn().quick == Quick::GetMapItem)) return anyItem();
  const auto guess = [&] {
    if (is(b(), kText) || (isUnclear && insn().quick == Quick::GetCharacter)) return getCharacter();
    Node* index = indexBelow(c(), sizeOfList(b()));
    give(load(itemOf(b(), index), Rep::Tagged, allBut(kUnset)));
  };
  speculate(insn().deopts > 0, guess, anyItem);
}

void Translator::getCharacter() {
  requireShape(b(), baseShape(Kind::String));
  Node* flat = compute(Ir::Flat, Rep::Tagged, tagged(b()), nullptr, 0, kText | kNil);
  require(isCell(flat), Reason::Type);
  Node* bytes = bytesOf(flat);
  require(compare(Test::Same, bytes, load({flat, kPointsOffset, kTimeless, nullptr, kHalf}, Rep::Int, kInt)),
          Reason::Type);
  Node* index = indexBelow(c(), bytes);
  Node* code =
      load({compute(Ir::Untag, Rep::Raw, flat), String::kDataOffset, kTimeless, index, 1}, Rep::Int, kInt);
  give(load({address(machine.strings.knownCharacters()), 0, kTimeless, code}, Rep::Tagged, kCharacter));
}

void Translator::setIndex() {
  const auto anyItem = [&] {
    callHelper(helpers::setItem, {b(), c(), a()}, kNil, is(b(), kMap) ? 0 : only(kItems));
    next();
  };
  if (is(b(), kMap) || (!is(b(), kList) && insn().quick == Quick::SetMapItem)) return anyItem();
  const auto guess = [&] {
    Node* index = indexBelow(c(), sizeOfList(b()));
    store(itemOf(b(), index), a(), storageOf(b()));
    next();
  };
  speculate(insn().deopts > 0, guess, anyItem);
}

void Translator::length(Node* subject) {
  const Quick form = insn().deopts == 0 ? insn().quick : Quick::Call;
  const auto ofList = [&] { give(sizeOfList(subject)); };
  const auto ofText = [&] {
    requireShape(subject, baseShape(Kind::String));
    give(load({subject, kPointsOffset, kTimeless, nullptr, kHalf}, Rep::Int, kInt));
  };
  if (is(subject, kList) || (!is(subject, kText | kMap) && form == Quick::CallListLen)) return ofList();
  if (is(subject, kText) || (!is(subject, kMap) && form == Quick::CallTextLen)) return ofText();
  require(isCell(subject), Reason::Type);
  when(hasShape(subject, baseShape(Kind::List)), ofList);
  when(hasShape(subject, baseShape(Kind::String)), ofText);
  if (!isAlive()) return;
  requireShape(subject, baseShape(Kind::Map));
  give(load({subject, kSizeOffset, kVolatile, nullptr, kHalf}, Rep::Int, kInt));
}

void Translator::push(Node* list, Node* item) {
  Node* size = sizeOfList(list);
  Node* storage = storageOf(list);
  require(isCell(storage), Reason::Range);
  require(
      compare(Test::Below, size, load({storage, kCapacityOffset, kTimeless, nullptr, kHalf}, Rep::Int, kInt)),
      Reason::Range);
  store(itemOf(list, size), item, storage);
  store({list, kSizeOffset, kListHeaders, nullptr, kHalf}, offset(size, 1));
  give(constant(Value::nil()));
}

void Translator::pop(Node* list) {
  Node* size = sizeOfList(list);
  require(!compare(Test::Same, size, integer(0)), Reason::Range);
  Node* last = offset(size, -1);
  Node* item = load(itemOf(list, last), Rep::Tagged, allBut(kUnset));
  store(itemOf(list, last), constant(Value::nil()));
  store({list, kSizeOffset, kListHeaders, nullptr, kHalf}, last);
  give(item);
}

void Translator::ord(Node* text) {
  if (text->op == Ir::Load && text->in[0] == address(machine.strings.knownCharacters()))
    return give(text->in[1]);
  requireShape(text, baseShape(Kind::String));
  require(compare(Test::Same, bytesOf(text), integer(1)), Reason::Type);
  give(load({text, String::kDataOffset, kTimeless, nullptr, 1}, Rep::Int, kInt));
}

Node* Translator::offset(Node* size, std::int64_t by) {
  return size->isConstant() ? integer(size->imm + by)
                            : compute(Ir::Offset, Rep::Int, size, nullptr, by, kInt);
}

}  // namespace paralox::native
