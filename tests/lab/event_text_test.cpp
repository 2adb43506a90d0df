#include "paralox/tools/lab/trace/event_text.hpp"

#include "paralox/tools/lab/run/catalog.hpp"
#include "paralox/tools/lab/trace/trace.hpp"
#include "support/catch.hpp"

namespace paralox::lab {
namespace {

using Strings = std::vector<std::string>;

struct Sentences final : TraceFormat {
  std::string event(const Event& event) override {
    all.push_back(describeOperation(event) + ": " + describeOutcome(event));
    return "";
  }
  std::string printed(const Printed& /*printed*/) override { return ""; }
  std::string end(const Outcome& /*outcome*/) override { return ""; }

  Strings all;
};

Strings sentencesOf(std::string_view source, const TraceFilter& filter = {}) {
  Sentences sentences;
  Recorder host(0);
  trace(standardCatalog().parse("classes"), source, filter, sentences, kWatchedLimits, host);
  return sentences.all;
}

TEST_CASE("each kind of look-up has its words") {
  CHECK(sentencesOf("class A { init(n) { this.n = n; } }\nclass B < A { get() { return super.init; } }\n"
                    "B(1).get();\nobject(A) {}.n;") ==
        Strings{"create class A: made A", "create class B < A: made B",
                "call B(1): made B#1 and ran init (line 1) with this = B#1", "write B#1.n: stored 1 in B#1",
                "call B#1.get(): ran get (line 2) with this = B#1", "read super.init: gave <fn init of B#1>",
                "create object(A): made A#2", "read A#2.n: failed: Undefined property 'n'."});
  CHECK(sentencesOf("len([1]); (fun () {})();") ==
        Strings{"call len([1]): ran the built-in len, which gave 1",
                "call <fn at line 1>(): ran an anonymous function (line 1)"});
}

TEST_CASE("a variable's words name the declaration that was meant") {
  CHECK(sentencesOf("var n = 1;\n{ var n = 2;\nn = 3; }\nn;", {.variables = true}) ==
        Strings{"declare n: made a variable that holds 1", "declare n: made a variable that holds 2",
                "assign n: stored 3 in the n declared on line 2",
                "read n: gave 1 from the n declared on line 1"});
}

}  // namespace
}  // namespace paralox::lab
