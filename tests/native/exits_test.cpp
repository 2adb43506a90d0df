// From an exit's record and the saved registers, back to the interpreter's frames.

#include "paralox/core/native/runtime/exits.hpp"
#include "native/test_builder.hpp"
#include "paralox/core/native/runtime/piece.hpp"
#include "support/catch.hpp"

namespace paralox::native {
namespace {

struct Leaving : TestBuilder {
  Leaving() {
    context.machine = &machine;
    machine.fp = frame.data();
  }

  Node* held(Rep rep, Home::Is is, std::uint16_t index) {
    return emit(
        {.op = Ir::LoadSlot, .rep = rep, .sorts = rep == Rep::Tagged ? kAny : kInt, .home = {is, index}});
  }
  /// Constants that are cells are kept in `pooled`.
  ExitRecord record() {
    return {finish(), piece, [this](const Node& node) { return node.value().isCell() ? &pooled : nullptr; }};
  }

  std::array<Value, kSlots> frame{};
  Context context;
  Piece piece;
  Value pooled;
};

TEST_CASE_METHOD(Leaving, "An exit turns each representation into a value") {
  write(3, held(Rep::Int, Home::Is::Register, 1));
  write(4, held(Rep::Double, Home::Is::Register, 1));
  write(5, held(Rep::Tagged, Home::Is::Spill, 1));
  write(6, held(Rep::Int, Home::Is::Spill, 2));
  write(7, integer(-9));
  context.general[1] = static_cast<std::uint32_t>(-2);
  context.vector[1] = Value(-0.0).bits();
  context.spills[1] = Value::boolean(true).bits();
  context.spills[2] = INT32_MAX;
  frame[8] = Value(8.0);
  record().restore(context);
  CHECK(frame[3].is(Value(-2.0)));
  CHECK(frame[4].is(Value(-0.0)));
  CHECK(frame[5].is(Value::boolean(true)));
  CHECK(frame[6].is(Value(2147483647.0)));
  CHECK(frame[7].is(Value(-9.0)));
  CHECK(frame[8].is(Value(8.0)));
}

TEST_CASE_METHOD(Leaving, "An exit from an inlined call links that call's frame to its caller's") {
  frameBase = 6;
  write(frameBase + kCallerRegister, frameAddress(0));
  record().restore(context);
  CHECK(machine.pc == position);
  CHECK(machine.fp == &frame[6]);
  CHECK(callerOf(machine.fp) == frame.data());
}

TEST_CASE_METHOD(Leaving, "An exit makes each virtual cell once, even in a cycle") {
  Node* inner = box(integer(0));
  Node* outer = box(inner);
  storeWord(inner, 0, kBoxes, outer);
  write(3, outer);
  write(4, inner);
  record().restore(context);
  REQUIRE(kindOf(frame[3]) == Kind::Box);
  CHECK_FALSE(frame[3].is(frame[4]));
  CHECK(frame[3].as<Box>()->value.is(frame[4]));
  CHECK(frame[4].as<Box>()->value.is(frame[3]));
}

TEST_CASE_METHOD(Leaving, "An exit finds a constant where the collector has moved it") {
  write(3, constant(pooled = machine.strings.make("before")));
  const ExitRecord exit = record();
  pooled = machine.strings.make("after");
  exit.restore(context);
  CHECK(frame[3].is(pooled));
}

}  // namespace
}  // namespace paralox::native
