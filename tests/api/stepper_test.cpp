#include "paralox/tools/api/stepper/step.hpp"
#include "support/catch.hpp"

namespace paralox::api {
namespace {

page::Step stepAtParting(const page::Setup& setup) { return stepOf(Walk(setup), page::Pair{0, 1}); }

TEST_CASE("the stepper tells apart two methods on one line", "[stepper]") {
  const page::Step step =
      stepAtParting({"fun f(x: Any) { return 0; } fun f(x: List) { return 1; }\n"
                     "fun g(x: Any) { return f(x); }\nprint g([]);",
                     {"java", "multimethods"}});
  CHECK(step.differs);
  CHECK(step.views[0]->deed.outcome == "ran f (line 1, column 5)");
  CHECK(step.views[1]->deed.outcome == "ran f (line 1, column 33)");
  CHECK(step.views[0]->reasoning.winner.value().row == 0);
  CHECK(step.views[1]->reasoning.winner.value().row == 1);
}

TEST_CASE("steps agree although one run has made more objects", "[stepper]") {
  const Walk walk(
      {"var f; for (var i = 0; i < 1; i = i + 1) f = fun () { return i; };\n"
       "if (f() == 1) object {};\nvar box = object { n: 1 };\nprint box.n;",
       {"loopvar=shared", "loopvar=fresh"}});
  std::size_t checked = 0;
  for (std::size_t index = 0; index < walk.steps().size(); ++index) {
    const page::Step step = stepOf(walk, index);
    if (step.views[0]->deed.operation != "read object#2.n") continue;
    CHECK(step.views[1]->deed.operation == "read object#1.n");
    CHECK_FALSE(step.differs);
    ++checked;
  }
  CHECK(checked == 1);
}

TEST_CASE("a search marks its own box among classes of one name", "[stepper]") {
  const Walk walk({"class A { m() {} }\nvar First = A;\n{ class A < First {} A().m(); }", {"classes"}});
  std::vector<std::optional<std::size_t>> boxes;
  for (std::size_t index = 0; index < walk.steps().size(); ++index) {
    const page::View view = *stepOf(walk, index).views[0];
    if (view.deed.operation != "call A#1.m()") continue;
    for (const page::Search& search : view.reasoning.searches) boxes.push_back(search.box);
  }
  REQUIRE(boxes.size() == 3);
  CHECK(boxes[1].value() != boxes[2].value());
}

TEST_CASE("the page gives no advice on options that it lacks", "[stepper]") {
  const Walk walk({"var s = \"x\"; for (var i = 0; i < 22; i = i + 1) s = s + s; print s;", {"classes"}});
  const std::string text = stepOf(walk, walk.steps().size()).views[0]->deed.ending.text;
  CHECK(text.starts_with("Output limit of"));
  CHECK(text.ends_with("reached."));
}

}  // namespace
}  // namespace paralox::api
