#pragma once

#include "paralox/core/vm/calls.hpp"

#define PARALOX_INLINE [[gnu::always_inline]] inline
/// Defines the fast path of one form of instruction.
#define PARALOX_FAST_PATH(name) \
  template <>                   \
  PARALOX_INLINE Then execute<Quick::name>([[maybe_unused]] Cursor & at)

// What every fast path is written with. A fast path does the common case of one form of instruction, and
// otherwise changes nothing and says `Miss`. They are in headers because each is inlined into several
// handlers.
namespace paralox::fast {

/// What follows a fast path.
enum class Then : std::uint8_t {
  Next,    ///< The next instruction.
  Moved,   ///< The cursor is somewhere else.
  Pause,   ///< The same, and the slice of steps is used up.
  Native,  ///< A call of a built-in is ready in the window.
  Miss,    ///< Nothing was done, and a more general path must do it.
};

/// The interpreter's position. Once inlined, its parts live in processor registers.
struct Cursor {
  Insn* pc;
  Value* fp;
  Machine& machine;
  std::int64_t fuel;

  // The last instruction's result, which is also in its register. An instruction that is known to need it
  // takes it from here, and so does not wait for a store and a load.
  Value last;
  double lastNumber;
  Forwarded forwarded = Forwarded::None;

  [[nodiscard]] PARALOX_INLINE Value a() const { return forwarded == Forwarded::A ? last : fp[pc->a]; }
  [[nodiscard]] PARALOX_INLINE Value b() const { return forwarded == Forwarded::B ? last : fp[pc->b]; }
  [[nodiscard]] PARALOX_INLINE Value c() const { return forwarded == Forwarded::C ? last : fp[pc->c]; }
  [[nodiscard]] PARALOX_INLINE Value k() const { return pc->constant; }
  [[nodiscard]] PARALOX_INLINE double numberA() const {
    return forwarded == Forwarded::A ? lastNumber : a().number();
  }
  [[nodiscard]] PARALOX_INLINE double numberB() const {
    return forwarded == Forwarded::B ? lastNumber : b().number();
  }
  [[nodiscard]] PARALOX_INLINE double numberC() const {
    return forwarded == Forwarded::C ? lastNumber : c().number();
  }
  [[nodiscard]] PARALOX_INLINE double numberK() const { return k().number(); }
  [[nodiscard]] PARALOX_INLINE Closure* closure() const { return fp[kClosureRegister].as<Closure>(); }
  [[nodiscard]] PARALOX_INLINE Value* window() const { return fp + pc->b; }

  PARALOX_INLINE Then give(Value result) {
    fp[pc->a] = last = result;
    lastNumber = result.number();
    return Then::Next;
  }
  PARALOX_INLINE Then moveTo(Insn* target, std::int64_t cost) {
    pc = target;
    if ((fuel -= cost) < 0) [[unlikely]]
      return Then::Pause;
    return Then::Moved;
  }
  PARALOX_INLINE Then jumpIf(bool condition) { return condition ? moveTo(pc->target, pc->c) : Then::Next; }

  /// Whether the value is a cell of the shape that the instruction has cached.
  PARALOX_INLINE bool matches(Value value, Cell*& cell) const {
    return __builtin_expect(value.toCell(cell), 1) && __builtin_expect(cell->shape == pc->cache.shape, 1);
  }
  template <class... Shapes>
  [[nodiscard]] PARALOX_INLINE const Stub* probe(Shapes... shapes) const {
    return StubTable::probeIn(pc->table, pc->cache.shape, shapes...);
  }
  PARALOX_INLINE Then store(const Cell* owner, Value& slot, Value value) const {
    return machine.heap.tryStore(owner, slot, value) ? Then::Next : Then::Miss;
  }
};

template <class Type>
PARALOX_INLINE bool isKind(Value value, Kind kind, Type*& cell) {
  return value.toCell(cell) && cell->kind == kind;
}

template <Quick>
PARALOX_INLINE Then execute(Cursor& /*at*/) {
  return Then::Miss;
}

}  // namespace paralox::fast
