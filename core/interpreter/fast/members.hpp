#pragma once

#include "paralox/core/interpreter/fast/cursor.hpp"

// Fast paths for reading and writing fields. Each checks the object's shape against what its site has cached,
// and then goes straight to the slot.
namespace paralox::fast {

using Shortcut = Recipe::Shortcut;

PARALOX_INLINE Then giveUnlessMethod(Cursor& at, Value value) {
  Cell* cell = nullptr;
  if (value.toCell(cell) && cell->isMethod()) [[unlikely]]
    return Then::Miss;
  return at.give(value);
}

PARALOX_INLINE Then addSlot(Cursor& at, Cell* object, std::uint32_t word, ShapeId next) {
  if (at.store(object, object->body()[word], at.a()) == Then::Miss) [[unlikely]]
    return Then::Miss;
  object->shape = next;
  return Then::Next;
}

PARALOX_FAST_PATH(GetOwn) {
  Cell* object = nullptr;
  return at.matches(at.c(), object) ? at.give(object->body()[at.pc->field.word]) : Then::Miss;
}

PARALOX_FAST_PATH(GetOwnNoMethod) {
  Cell* object = nullptr;
  return at.matches(at.c(), object) ? giveUnlessMethod(at, object->body()[at.pc->field.word]) : Then::Miss;
}

PARALOX_FAST_PATH(SetOwn) {
  Cell* object = nullptr;
  return at.matches(at.c(), object) ? at.store(object, object->body()[at.pc->field.word], at.a())
                                    : Then::Miss;
}

PARALOX_FAST_PATH(AddOwn) {
  Cell* object = nullptr;
  return at.matches(at.c(), object) ? addSlot(at, object, at.pc->field.word, at.pc->field.next) : Then::Miss;
}

PARALOX_FAST_PATH(GetShared) {
  Cell* object = nullptr;
  if (!at.c().toCell(object) || at.probe(object->shape) == nullptr) [[unlikely]]
    return Then::Miss;
  return at.give(object->body()[at.pc->field.word]);
}

PARALOX_FAST_PATH(SetShared) {
  Cell* object = nullptr;
  if (!at.c().toCell(object) || at.probe(object->shape) == nullptr) [[unlikely]]
    return Then::Miss;
  return at.store(object, object->body()[at.pc->field.word], at.a());
}

PARALOX_FAST_PATH(GetAnyOwn) {
  Cell* object = nullptr;
  const Stub* stub = at.c().toCell(object) ? at.probe(object->shape) : nullptr;
  if (stub == nullptr || stub->recipe.shortcut != Shortcut::LoadOwn) [[unlikely]]
    return Then::Miss;
  return at.give(object->body()[stub->recipe.word]);
}

PARALOX_FAST_PATH(SetAnyOwn) {
  Cell* object = nullptr;
  const Stub* stub = at.c().toCell(object) ? at.probe(object->shape) : nullptr;
  if (stub == nullptr) [[unlikely]]
    return Then::Miss;
  const Recipe& recipe = stub->recipe;
  if (recipe.shortcut == Shortcut::StoreOwn) return at.store(object, object->body()[recipe.word], at.a());
  return recipe.shortcut == Shortcut::AddOwn ? addSlot(at, object, recipe.word, recipe.shape) : Then::Miss;
}

PARALOX_FAST_PATH(CheckAny) {
  const Stub* stub = at.probe(shapeIdOf(at.c()), shapeIdOf(at.a()));
  return stub != nullptr && stub->recipe.shortcut == Shortcut::Nothing ? Then::Next : Then::Miss;
}

PARALOX_INLINE Cell* tryCreate(Cursor& at, const Recipe& recipe) {
  return at.machine.heap.tryAllocate(recipe.shape, Kind::Object, recipe.cellWords);
}

PARALOX_FAST_PATH(CreateBare) {
  Cell* object = tryCreate(at, at.pc->stub->recipe);
  return object != nullptr ? at.give(Value(object)) : Then::Miss;
}

PARALOX_FAST_PATH(CreateChild) {
  Cell* parent = nullptr;
  return at.matches(at.window()[kFirstArgument], parent) ? execute<Quick::CreateBare>(at) : Then::Miss;
}

}  // namespace paralox::fast
