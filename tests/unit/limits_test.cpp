// The limits that exist, and the small ones that must not.

#include <array>

#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

constexpr std::array kModels{"classes", "prototypes", "multimethods"};

struct Nest {
  const char* before;
  const char* open;
  const char* core;
  const char* close;
  const char* after;

  [[nodiscard]] std::string source(std::size_t depth) const {
    return before + repeated(open, depth) + core + repeated(close, depth) + after;
  }
};

TEST_CASE("nesting works up to 1,000 levels, and is refused clearly beyond") {
  const Nest nest =
      GENERATE(Nest{"print ", "(", "1", ")", ";"}, Nest{"var x = 1; print ", "-", "x", "", ";"},
               Nest{"var x; print ", "x = ", "1", "", ";"}, Nest{"print ", "abs(", "1", ")", ";"},
               Nest{"print ", "[", "1", "][0]", ";"}, Nest{"print ", "object { x: ", "1", " }.x", ";"},
               Nest{"", "{", "print 1;", "}", ""}, Nest{"", "if (true) ", "print 1;", "", ""},
               Nest{"", "for (;;) { ", "print 1;", " break; }", ""},
               Nest{"{ var x = 1;", "fun f() {", "print x;", "} f();", "}"},
               Nest{"print ", "fun () { return ", "1", "; }()", ";"});
  INFO(nest.open);
  const std::size_t deepest = nest.before[0] == '{' ? 999 : 1000;
  CHECK(run("classes", nest.source(deepest)).text() == "1\n");
  for (const std::size_t depth : {deepest + 1, std::size_t{20'000}}) {
    CHECK_THAT(run("classes", nest.source(depth)).text(),
               EndsWith("Can't nest more than 1000 levels deep.\n"));
  }
}

TEST_CASE("calls go 100,000 deep, and endless recursion overflows") {
  const std::string recursion = GENERATE(
      "fun go(n) { if (n == 0) return 0; return 1 + go(n - 1); }",
      "class A { m(n) { if (n == 0) return 0; return 1 + this.m(n - 1); } } fun go(n) { return A().m(n); }",
      "class A { init(n) { this.n = 0; if (n != 0) this.n = 1 + A(n - 1).n; } } fun go(n) { return A(n).n; }",
      "class A { m(n) { if (n == 0) return 0; return 1 + perform([#m, n - 1], this); } }"
      "fun go(n) { return A().m(n); }",
      "fun go(n) { fun on(k) { if (k == n) return 0; return 1 + on(k + 1); } return on(0); }");
  for (const char* model : kModels) {
    INFO(model << ": " << recursion);
    const Result result = run(model, recursion + "print go(100000); go(-1);");
    CHECK(result.output == "100000\n");
    REQUIRE(result.outcome.failure);
    CHECK(result.outcome.failure->message == "Stack overflow.");
    CHECK(result.outcome.failure->trace.size() < 100);
  }
}

TEST_CASE("recursion through attempt is bounded too") {
  CHECK(run("classes", "fun f() { return attempt(f); } print f();").text() == "Stack overflow.\n");
}

TEST_CASE("a function can have 100,000 statements, constants or globals") {
  CHECK(run("classes", "fun f() { var n = 0;" + repeated("n = n + @;", 100'000) + "print n; } f();").text() ==
        "4999950000\n");
  CHECK(run("classes", "var all = [" + repeated("\"@\",", 100'000) + "]; print all[99999];").text() ==
        "99999\n");
  CHECK(run("classes", repeated("var g@ = @;", 100'000) + "print g0 + g99999;").text() == "99999\n");
}

TEST_CASE("a function can have 10,000 locals, and capture them all") {
  const std::string locals = "fun f() {" + repeated("var v@ = @;", 10'000);
  const std::string sum = "return 0" + repeated(" + v@", 10'000) + ";";
  for (const char* spec : {"classes", "scope=late", "capture=copy"}) {
    INFO(spec);
    CHECK(run(spec, locals + sum + "} print f();").text() == "49995000\n");
    CHECK(run(spec, locals + "return fun () {" + sum + "}; } print f()();").text() == "49995000\n");
  }
  const std::string boxing = "var g = fun () {" + sum + "};" + repeated("v@ = 1;", 10'000);
  CHECK(run("classes", locals + boxing + "return g; } print f()();").text() == "10000\n");
}

TEST_CASE("too many locals is a compile error that gives the limit") {
  CHECK_THAT(run("classes", "{" + repeated("var v@;", 66'000) + "}").text(),
             EndsWith("Too many local variables in function: the limit is 65000.\n"));
}

TEST_CASE("flat chains of 10,000 count as no nesting") {
  CHECK(run("classes", "var x = 1; print 0" + repeated(" + x", 10'000) + ";").text() == "10000\n");
  CHECK(run("classes", "print " + repeated("nil or ", 10'000) + "1;").text() == "1\n");
  CHECK(run("classes", "var x = 9999;" + repeated("if (x == @) print @; else ", 10'000) + "{}").text() ==
        "9999\n");
  CHECK(run("classes", "var o = object {}; o.o = o; print o" + repeated(".o", 10'000) + ";").text() ==
        "object\n");
}

TEST_CASE("a list nested a million deep is collected and printed") {
  const std::string source = "var x = []; for (var i = 1; i < 1000000; i = i + 1) x = [x]; print x;";
  const bool isRight =
      run("classes", source).text() == std::string(1'000'000, '[') + std::string(1'000'000, ']') + '\n';
  CHECK(isRight);
}

TEST_CASE("10,000 ancestors and a ladder of diamonds are searched") {
  const std::string line = R"(
    class Root { m() { return 1; } } var Top = Root;
    for (var i = 0; i < 10000; i = i + 1) { class Next < Top {} Top = Next; }
    print Top().m(); print isa(Top(), Root);)";
  const std::string ladder = R"(
    class Root { m() { return 1; } } var Top = Root;
    for (var i = 0; i < 100; i = i + 1) { class L < Top {} class R < Top {} class Next < L, R {} Top = Next; }
    print Top().m();)";
  for (const std::string model : kModels) {
    CHECK(run(model, line).text() == "1\ntrue\n");
    CHECK(run(model, ladder).text() == "1\n");
    CHECK(run(model + ",mro=depth-first", ladder).text() == "1\n");
  }
}

void checkHalts(const std::string& body, const RunOptions& options, HaltCause cause,
                const std::string& message) {
  INFO(body);
  const Result result =
      run("classes", "print 1; attempt(fun () {" + body + "}, fun (e) { print e; }); print 2;", options);
  CHECK(result.output == "1\n");
  CHECK(result.outcome.exitStatus() == 70);
  REQUIRE(result.outcome.failure);
  CHECK(result.outcome.failure->message == message);
  CHECK(result.outcome.failure->halt == cause);
}

TEST_CASE("running out of steps ends the run, and attempt can't catch it") {
  for (const char* body : {"while (true) {}", "fun f(n) { if (n > 0) { f(n - 1); f(n - 1); } } f(100);",
                           "while (true) attempt(fun () { error(1); });",
                           "var block = [#more]; perform(block, object { more() { push(block, #more); } });",
                           "var all = [1]; for (var i = 0; i < 60; i = i + 1) all = [all, all]; str(all);",
                           "var all = [1]; for (var i = 0; i < 60; i = i + 1) all = [all, all]; print all;",
                           "var s = \"a\"; for (var i = 0; i < 20; i = i + 1) s = s + s; has(object {}, s);",
                           "var s = \"a\"; for (var i = 0; i < 20; i = i + 1) s = s + s; word(s);",
                           "var s = \"a\"; for (var i = 0; i < 24; i = i + 1) s = s + s; Map()[s] = 1;",
                           "class A {} for (var i = 0; i < 1000; i = i + 1) { class B < A {} A = B; }"}) {
    checkHalts(body, {.maxSteps = 10'000}, HaltCause::Steps, "Out of steps: the limit is 10000.");
  }
}

TEST_CASE("running out of memory ends the run, and attempt can't catch it") {
  for (const char* body :
       {"var all = []; while (true) push(all, 1);", "var all; while (true) all = [all];",
        "var all = Map(); while (true) all[len(all)] = 1;", "var all = \"ab\"; while (true) all = all + all;",
        "var all = object {}; for (var i = 0; true; i = i + 1) setField(all, str(i), i);",
        "class A {} while (true) { class B < A {} A = B; }",
        "var all = [1]; for (var i = 0; i < 60; i = i + 1) all = [all, all]; str(all);"}) {
    checkHalts(body, {.maxMemory = std::size_t{4} << 20U}, HaltCause::Memory,
               "Out of memory: the limit is 4 MiB.");
  }
}

}  // namespace
}  // namespace paralox::testing
