// How the tools show variables in classes, accessors and operators.

#include "paralox/tools/lab/blame/blame.hpp"
#include "paralox/tools/lab/graph/snapshot_text.hpp"
#include "paralox/tools/lab/graph/snapshot_trimming.hpp"
#include "paralox/tools/lab/repl/completion.hpp"
#include "paralox/tools/lab/trace/event_text.hpp"
#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::lab {
namespace {

using Texts = std::vector<std::string>;

constexpr std::string_view kBag = R"(class Bag {
  static var made: Number = 0;
  private var size = 1;
  get total() { return 2; }
  right *(k) { return k; }
  []=(i, v) {}
}
var bag = Bag();
bag[0] = 3 * bag + bag.total;)";

TEST_CASE("a trace shows an operator as it is written, and names what ran") {
  struct Listener final : Observer {
    void observe(const Event& event) override {
      if (event.callee && !event.isDetail() && event.span.line == 9)
        lines.push_back(describeOperation(event) + ": " + describeOutcome(event));
    }
    Texts lines;
  } listener;
  testing::run(GENERATE("classes", "prototypes", "multimethods"), kBag, {.observer = &listener});
  CHECK(listener.lines == Texts{"evaluate 3 * Bag#1: ran the right operator * (line 5) with this = Bag#1",
                                "read Bag#1.total: ran the getter total (line 4) with this = Bag#1",
                                "evaluate Bag#1[0] = 5: ran the operator []= (line 6) with this = Bag#1"});
}

TEST_CASE("a class's box has one row for each member, and its names are completed") {
  testing::Printer printer;
  Session session(testing::semanticsOf("classes"), printer);
  session.evaluate(kBag);
  Texts rows;
  for (const Snapshot::Node& node : trimSnapshot(session.snapshot({}), {}).nodes) {
    if (node.kind != Snapshot::Node::Kind::Class) continue;
    for (const Snapshot::Slot& slot : node.slots)
      rows.push_back(describeLabel(node, slot) + " | " + describeContent(slot));
  }
  CHECK(rows == Texts{"private var size | line 3", "get total(this) | line 4", "right *(this, k) | line 5",
                      "[]=(this, i, v) | line 6", "static var made: Number | 0"});

  const KnownNames names{session.globalNames(), session.memberNames()};
  const auto choicesFor = [&](std::string_view typed) {
    const auto [choices, shared] = complete(typed, names);
    return choices;
  };
  CHECK(choicesFor("bag.") == Texts{"made", "size", "total"});
  CHECK(choicesFor("class A { priv") == Texts{"private"});
  CHECK(choicesFor("priv").empty());
}

TEST_CASE("blame falls on the construction that ran an initializer in one run only") {
  const std::string source = R"(var log = [];
class A { var x = push(log, 1); }
A();
A();
print log;)";
  const Catalog& catalog = testing::catalog();
  SharedInput input;
  const auto verdict =
      blame(catalog, catalog.parse("classes"), catalog.parse("fields=shared"), {source, {}, input});
  REQUIRE(verdict);
  REQUIRE(verdict->partings.size() == 1);
  CHECK(verdict->partings.front().line == 4);
}

}  // namespace
}  // namespace paralox::lab
