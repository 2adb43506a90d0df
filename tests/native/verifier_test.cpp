// Each test breaks one rule in a sound graph.

#include "paralox/core/native/ir/verifier.hpp"
#include "native/test_builder.hpp"
#include "support/catch.hpp"

namespace paralox::native {
namespace {

/// A branch whose arms each compute a double, and a phi of the two that an exit uses.
struct Diamond : TestBuilder {
  Diamond() {
    Node* input = number(3);
    either(
        4, [&] { write(5, left = sum(input, input)); }, [&] { write(5, sum(input, toDouble(integer(1)))); });
    phi = read(5);
    write(6, box(use = sum(phi, input)));
    finish();
    verify(built);
  }

  Block& entry() { return built.blocks.front(); }
  Block& arm() { return *entry().successors.front(); }
  Block& joint() { return built.blocks.back(); }
  Exit& lastExit() { return built.exits.back(); }
  void insertBeforeEnd(Block& block, Node node) {
    block.nodes.insert(block.nodes.end() - 1, &built.nodes.emplace_back(std::move(node)));
  }
  void expect(const std::string& complaint) {
    CHECK_THROWS_WITH(verify(built), ContainsSubstring(complaint));
  }

  Node* left = nullptr;
  Node* phi = nullptr;
  Node* use = nullptr;
};

TEST_CASE_METHOD(Diamond, "The verifier checks blocks and edges") {
  SECTION("no end") { arm().nodes.pop_back(), expect("has no end"); }
  SECTION("two ends") { insertBeforeEnd(arm(), {Ir::Jump}), expect("ends the block early"); }
  SECTION("a lost successor") { entry().successors.pop_back(), expect("wrong number of successors"); }
  SECTION("a lost predecessor") { joint().predecessors.pop_back(), expect("disagrees with a successor"); }
  SECTION("a node twice") { joint().nodes.insert(joint().nodes.begin() + 1, left), expect("twice"); }
  SECTION("an island") {
    resume({newBlock(), {}, {}, {}, {}});
    finish(), expect("can't be reached");
  }
}

TEST_CASE_METHOD(Diamond, "The verifier checks dominance") {
  SECTION("of an operand") {
    use->in[0] = left, expect("(Add) of block 4 uses a value whose definition does not dominate");
  }
  SECTION("of a phi's input") { std::swap(phi->in[0], phi->in[1]), expect("does not dominate"); }
  SECTION("of an exit's register") { lastExit().slots.front().second = left, expect("does not dominate"); }
  SECTION("of a virtual cell's word") {
    lastExit().cells.front().words[0] = left, expect("does not dominate");
  }
  SECTION("within a block") { use->in[0] = use, expect("does not dominate"); }
  SECTION("across a call on one path") {
    insertBeforeEnd(arm(), {.op = Ir::Interpret, .in = {address(position)}}), expect("from before a call");
  }
}

TEST_CASE_METHOD(Diamond, "The verifier checks phis") {
  SECTION("an input short") { phi->in.pop_back(), expect("one input for each predecessor"); }
  SECTION("not first") { std::swap(joint().nodes[0], joint().nodes[1]), expect("must come first"); }
  SECTION("an unconverted input") { phi->in[1] = integer(1), expect("mixes representations"); }
  SECTION("after a branch") { newPhi(&arm(), kInt)->in.push_back(integer(1)), expect("follows a branch"); }
}

TEST_CASE_METHOD(Diamond, "The verifier checks operands and representations") {
  SECTION("too few") { use->in.pop_back(), expect("wrong number of operands"); }
  SECTION("an Int for a double") { use->in[1] = integer(1), expect("operand in the wrong representation"); }
  SECTION("a result") { use->rep = Rep::Tagged, expect("result in the wrong representation"); }
  SECTION("a double that may be nil") { use->sorts |= kNil, expect("claims sorts"); }
  SECTION("a double's truth") { entry().nodes.back()->in[0] = left->in[0], expect("mixes representations"); }
  SECTION("a store of a virtual cell") {
    insertBeforeEnd(joint(), {.op = Ir::StoreSlot, .in = {lastExit().cells.front().node}}),
        expect("not allocated");
  }
  SECTION("a barrier alone") {
    Node* cell = entry().nodes.front();
    insertBeforeEnd(joint(), {.op = Ir::Barrier, .in = {cell, cell, cell}}), expect("just before its store");
  }
}

TEST_CASE_METHOD(Diamond, "The verifier checks exits") {
  SECTION("none") { joint().nodes.back()->exit = nullptr, expect("lacks an exit"); }
  SECTION("no instruction") { lastExit().pc = nullptr, expect("to no instruction"); }
  SECTION("a register twice") {
    lastExit().slots.push_back(lastExit().slots.back()), expect("a register twice");
  }
  SECTION("a lost cell") { lastExit().cells.clear(), expect("virtual cell that it can't make"); }
  SECTION("a frame too far") { lastExit().frame = 5, expect("stack was not checked"); }
}

TEST_CASE_METHOD(TestBuilder, "The verifier wants a step in every loop") {
  Block* header = newBlock();
  jumpTo(header);
  resume({header, {}, {}, {}, {}});
  emit({.op = Ir::Spend, .exit = exitFor(Reason::Poll)});
  jumpTo(header);
  CHECK_NOTHROW(verify(built));
  header->nodes.erase(header->nodes.begin());
  CHECK_THROWS_WITH(verify(built), ContainsSubstring("takes no step"));
}

}  // namespace
}  // namespace paralox::native
