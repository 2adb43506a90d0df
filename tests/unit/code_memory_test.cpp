// How compiling and loaded code count towards the limit on memory.

#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

constexpr RunOptions kOneMebibyte{.maxMemory = std::size_t{1} << 20U};

bool isRefused(const Outcome& outcome) {
  return outcome.failure && outcome.failure->halt == HaltCause::Memory &&
         outcome.failure->message == "Out of memory: the limit is 1 MiB. Compiling the source takes more.";
}

// The figures follow from the prices in core/support/budget.hpp. If a change lowers them, a program that
// fitted may no longer, and a student may lose marks.
TEST_CASE("the same programs fit under every compiler and in every mode") {
  const auto [piece, most] = GENERATE(table<std::string, std::size_t>({
      {"x = x + 1;", 39448},
      {"{ class A { m(a) { return fun () { return [x, a.b(\"@\", #w), this.c@]; }; } } }\n", 1668},
  }));
  for (RunOptions options : {RunOptions{}, RunOptions{.cache = CacheMode::Off, .native = NativeMode::Off}}) {
    options.maxMemory = kOneMebibyte.maxMemory;
    const auto outcomeOf = [&, &text = piece](std::size_t count) {
      return run("classes", "exit(0); fun unused(x) {" + repeated(text, count) + "}", options).outcome;
    };
    CHECK(outcomeOf(most).exitRequest == 0);
    CHECK(isRefused(outcomeOf(most + 1)));
  }
}

TEST_CASE("a small limit is for data, and takes a program of ordinary size") {
  const std::string source = "var n = 0;" + repeated("n = n + @;\n", 5000) + "print n;";
  CHECK(run("classes", source, {.maxMemory = 64 << 10U}).text() == "12497500\n");
}

TEST_CASE("a session's code adds up, and a refusal leaves the session sound") {
  Printer printer;
  Session session(semanticsOf("classes"), printer, kOneMebibyte);
  session.evaluate("var n = 0;");
  const std::string entry = repeated("n = n + 1;", 5000);
  int entries = 0;
  while (entries < 100 && !isRefused(session.evaluate(entry))) ++entries;
  CHECK(entries == 4);
  CHECK(session.evaluate("n").value == "20000");
}

TEST_CASE("code past the allowance leaves less for data") {
  constexpr RunOptions kLimits{.maxMemory = std::size_t{16} << 20U};
  // The long strings are garbage, and bring on the full collection that judges what is alive.
  const std::string hoard = R"(
    var all; for (var i = 0; i < 250000; i = i + 1) all = [all];
    var long = "a"; for (var i = 0; i < 16; i = i + 1) long = long + long;
    for (var i = 0; i < 400; i = i + 1) str([long]);
    print 1;)";
  const std::string code = "fun unused() {" + repeated("all = all + 1;", 90'000) + "}";
  CHECK(run("classes", hoard, kLimits).text() == "1\n");
  CHECK(run("classes", code + "print 1;", kLimits).text() == "1\n");
  CHECK_THAT(run("classes", code + hoard, kLimits).text(),
             StartsWith("Out of memory: the limit is 16 MiB.\n"));
}

TEST_CASE("the bindings of words count as code") {
  // Each name and number of arguments has a binding of its own, which lasts.
  const std::string source = "var names = [" + repeated("#w@,", 400) + R"(];
    for (var i = 0; i < len(names); i = i + 1) {
      for (var block = [names[i]]; len(block) < 100; push(block, 1)) bind(block, nil);
    }
    print 1;)";
  CHECK(run("classes", source).text() == "1\n");
  CHECK_THAT(run("classes", source, kOneMebibyte).text(), StartsWith("Out of memory: the limit is 1 MiB.\n"));
}

TEST_CASE("a look-up in a very long function is cached from its second run") {
  const std::string source = "class A { m() { return 1; } } var a = A(); var n = 0; fun long() {" +
                             repeated("n = n + a.m();", 1000) +
                             "} for (var i = 0; i < 50; i = i + 1) long(); print n;";
  for (const NativeMode mode : {NativeMode::Off, NativeMode::On, NativeMode::Eager}) {
    Printer printer;
    Session session(semanticsOf("classes"), printer, {.native = mode});
    session.run(source);
    CHECK(printer.output == "50000\n");
    CHECK(session.costs().lookUps.misses < 2100);
  }
}

}  // namespace
}  // namespace paralox::testing
