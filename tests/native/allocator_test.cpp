// The allocator on an imaginary processor with very few registers, its verifier, and the moves for phis.

#include <map>
#include <random>

#include "native/test_builder.hpp"
#include "paralox/core/native/backend/allocator.hpp"
#include "paralox/core/native/backend/moves.hpp"
#include "paralox/core/native/ir/verifier.hpp"
#include "support/catch.hpp"

namespace paralox::native {
namespace {

constexpr std::array<std::uint16_t, 3> kFewGeneral{1, 2, 30};
constexpr std::array<std::uint16_t, 2> kFewVector{1, 31};
constexpr RegisterFile kFewRegisters{kFewGeneral, kFewVector};

struct RandomGraph : TestBuilder {
  explicit RandomGraph(std::uint32_t seed) : random(seed) {
    steps(3);
    if (isAlive()) finish();
  }

  std::uint32_t slot() { return random() % kSlots; }

  void steps(int depth) {
    for (int left = 6; left > 0 && isAlive(); --left) {
      const std::array slots{slot(), slot(), slot()};
      switch (random() % (depth > 0 ? 7 : 5)) {
        case 0: write(slots[0], read(slots[1])); break;
        case 1: write(slots[0], loadWord(tagged(read(slots[1])), 0, kVolatile)); break;
        case 2: write(slots[0], callHelper(nullptr, {read(slots[1])}, kAny)); break;
        case 3:
        case 4: write(slots[0], sum(toDouble(read(slots[1])), toDouble(integer(slots[2])))); break;
        default:
          either(
              slots[0], [&] { steps(depth - 1); }, [&] { steps(depth - 1); });
      }
    }
  }

  std::mt19937 random;
};

TEST_CASE("No value is overwritten while it is needed, in random graphs") {
  std::size_t spills = 0;
  std::size_t phis = 0;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    CAPTURE(seed);
    RandomGraph graph(seed);
    REQUIRE_NOTHROW(verify(graph.built));
    REQUIRE(allocateRegisters(graph.built, kFewRegisters));
    REQUIRE_NOTHROW(verifyAllocation(graph.built, kFewRegisters));
    for (const Node& node : graph.built.nodes) spills += node.home.is == Home::Is::Spill ? 1 : 0;
    phis += graph.count(Ir::Phi);
  }
  CHECK(spills > 100);
  CHECK(phis > 100);
}

TEST_CASE_METHOD(TestBuilder, "The allocator drops what nothing uses, but not its guards") {
  sum(number(3), number(3));
  finish();
  REQUIRE(allocateRegisters(built, kFewRegisters));
  CHECK(count(Ir::Add) == 0);
  CHECK(count(Ir::Guard) == 1);
}

TEST_CASE_METHOD(TestBuilder, "A phi shares the home of inputs that die at it") {
  either(
      3, [&] { write(4, read(5)); }, [&] { write(4, read(6)); });
  const Node& phi = *read(4);
  finish();
  REQUIRE(allocateRegisters(built, kFewRegisters));
  CHECK(phi.in[0]->home == phi.home);
  CHECK(phi.in[1]->home == phi.home);
}

TEST_CASE_METHOD(TestBuilder, "The allocator gives up when the spill slots run out") {
  at.slots.resize(kMostSpills + kFewGeneral.size() + 1);
  for (std::uint32_t slot = 0; slot < at.slots.size(); ++slot) write(slot, read(slot));
  finish();
  CHECK_FALSE(allocateRegisters(built, kFewRegisters));
}

TEST_CASE_METHOD(TestBuilder, "The verifier rejects a broken allocation") {
  Node* first = read(3);
  Node* second = read(4);
  Node* helper = callHelper(nullptr, {}, kAny);
  write(5, first);
  write(6, second);
  finish();
  REQUIRE(allocateRegisters(built, kFewRegisters));
  REQUIRE_NOTHROW(verifyAllocation(built, kFewRegisters));
  std::string complaint = "overwritten";
  SECTION("one home for two") { second->home = first->home; }
  SECTION("registers that a helper is not told to keep") { helper->liveAcross = 0; }
  SECTION("no home") { first->home = {}, complaint = "no home"; }
  SECTION("a reserved register") { first->home.index = 0, complaint = "no home"; }
  CHECK_THROWS_WITH(verifyAllocation(built, kFewRegisters), ContainsSubstring(complaint));
}

TEST_CASE("Moves in sequence do what they would at once, cycles included") {
  // Two classes with registers of the same numbers, and spill slots for each.
  constexpr std::uint16_t kEach = 4;
  std::vector<Node> places;
  for (std::uint16_t i = 0; i < 2 * kEach; ++i) {
    const auto index = static_cast<std::uint16_t>(i % kEach);
    places.push_back({.op = Ir::Phi,
                      .rep = i < kEach ? Rep::Tagged : Rep::Double,
                      .home = index < 3 ? Home{Home::Is::Register, index} : Home{Home::Is::Spill, i}});
  }
  const auto keyOf = [](const Node* node) { return std::tuple(node->rep, node->home.is, node->home.index); };
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::map<decltype(keyOf(nullptr)), std::size_t> held;
    std::vector<std::size_t> sources;
    std::vector<Move> moves;
    for (std::size_t to = 0; to < places.size(); ++to) {
      held[keyOf(&places[to])] = to;
      const std::size_t from = sources.emplace_back(to / kEach * kEach + random() % kEach);
      if (from != to) moves.push_back({&places[to], &places[from]});
    }
    sequenceMoves(moves, {9, 9}, [&](const Move& move) { held[keyOf(move.to)] = held.at(keyOf(move.from)); });
    for (std::size_t to = 0; to < places.size(); ++to) REQUIRE(held[keyOf(&places[to])] == sources[to]);
  }
}

}  // namespace
}  // namespace paralox::native
