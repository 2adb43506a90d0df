// What the builder saves, and where it must not.

#include "native/test_builder.hpp"
#include "paralox/core/native/ir/verifier.hpp"
#include "support/catch.hpp"

namespace paralox::native {
namespace {

TEST_CASE_METHOD(TestBuilder, "A guard and a computation are made once on a path") {
  Node* first = sum(number(3), number(4));
  CHECK(sum(number(3), number(4)) == first);
  CHECK(count(Ir::Guard) == 2);
  CHECK(count(Ir::LoadSlot) == 2);
}

TEST_CASE_METHOD(TestBuilder, "A guard that can't pass ends the path") {
  write(3, constant(Value::nil()));
  requireNumber(read(3));
  CHECK_FALSE(isAlive());
  CHECK(count(Ir::Guard) == 0);
  CHECK(count(Ir::Exit) == 1);
}

TEST_CASE_METHOD(TestBuilder, "Only what both arms checked is known after them") {
  either(
      3, [&] { number(4), number(5); }, [&] { number(4); });
  CHECK(is(read(4), kNumber));
  CHECK_FALSE(is(read(5), kNumber));
}

TEST_CASE_METHOD(TestBuilder, "A phi takes the narrowest representation that holds its inputs") {
  either(
      3, [&] { write(4, integer(1)), write(5, integer(1)), write(6, integer(1)); },
      [&] { write(4, integer(2)), write(5, constant(Value(-0.0))), write(6, constant(Value::nil())); });
  CHECK(read(4)->rep == Rep::Int);
  CHECK(read(5)->rep == Rep::Double);
  CHECK(read(6)->rep == Rep::Tagged);
  finish();
  CHECK_NOTHROW(verify(built));
}

TEST_CASE_METHOD(TestBuilder, "A store spoils only the loads that it may overlap") {
  Node* same = loadWord(read(3), 0, fieldAlias(0));
  Node* other = loadWord(read(3), 1, fieldAlias(1));
  storeWord(read(4), 0, fieldAlias(0), integer(7));
  CHECK(loadWord(read(4), 0, fieldAlias(0)) == integer(7));
  CHECK(loadWord(read(3), 0, fieldAlias(0)) != same);
  CHECK(loadWord(read(3), 1, fieldAlias(1)) == other);
}

TEST_CASE_METHOD(TestBuilder, "Only what may be a young cell needs a write barrier") {
  storeWord(read(3), 0, kBoxes, number(4));
  CHECK(count(Ir::Barrier) == 0);
  storeWord(read(3), 0, kBoxes, read(5));
  CHECK(count(Ir::Barrier) == 1);
}

TEST_CASE_METHOD(TestBuilder, "A cell is allocated only when it escapes, and then with all that it holds") {
  write(3, box(box(integer(7))));
  CHECK(loadWord(loadWord(read(3), 0, kBoxes), 0, kBoxes) == integer(7));
  CHECK(exitFor(Reason::Type)->cells.size() == 2);
  CHECK(count(Ir::Allocate) == 0);
  storeWord(read(4), 0, kBoxes, read(3));
  CHECK(count(Ir::Allocate) == 2);
  CHECK(finish().cells.empty());
  CHECK_NOTHROW(verify(built));
}

TEST_CASE_METHOD(TestBuilder, "A cell that escapes in one arm is allocated in the other too") {
  write(3, box(integer(7)));
  either(
      4, [&] { storeWord(read(5), 0, kBoxes, read(3)); }, [] {});
  CHECK(count(Ir::Allocate) == 2);
  CHECK(read(3)->op == Ir::Phi);
  finish();
  CHECK_NOTHROW(verify(built));
}

TEST_CASE_METHOD(TestBuilder, "After a call a register is read again, but its sort is still known") {
  Node* before = sum(number(3), number(3));
  write(4, before);
  flush();
  call();
  forgetAfterCall();
  CHECK(read(4) != before);
  CHECK(read(4)->rep == Rep::Double);
  CHECK(finish().slots.empty());
  CHECK_NOTHROW(verify(built));
}

}  // namespace
}  // namespace paralox::native
