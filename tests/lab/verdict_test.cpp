#include "paralox/tools/lab/testing/verdict.hpp"

#include "paralox/tools/lab/run/catalog.hpp"
#include "paralox/tools/lab/testing/verdict_view.hpp"
#include "support/catch.hpp"

namespace paralox::lab {
namespace {

std::vector<Verdict> verdictsOf(const std::string& source, const std::vector<std::string>& specs = {}) {
  return testProgram(source, standardCatalog(), specs, {{.maxSteps = 1000}});
}

/// Such as "classes:pass lua:fail".
std::string resultsOf(const std::string& source, const std::vector<std::string>& specs = {}) {
  std::string text;
  for (const Verdict& verdict : verdictsOf(source, specs)) {
    text += (text.empty() ? "" : " ") + verdict.variant + (verdict.passed() ? ":pass" : ":fail");
  }
  return text;
}

std::string reportOf(const std::string& source) {
  return renderVerdict("t.lox", verdictsOf(source).at(0), {});
}

TEST_CASE("comments that hold") {
  const std::string source = GENERATE(
      "", "print 1; // expect: 1", "print \"\"; // expect:", "print \" a\"; // expect:  a",
      "\xEF\xBB\xBFprint 1; // expect: 1\r\n", "print \"a\nb\";\n// expect: a\n// expect: b",
      "print 1; // a remark // expect: 1", "// expected: 1\n// expect[lua]: 1", "exit(0); print 1;",
      "print_error(1);", "print readLine(); // expect: nil",
      "error(\"no\"); // expect runtime error: no\n// expect: 1",
      "error(\"no\");\n// expect[classes] runtime error: no",
      "print;\n// expect: 1\n// expect compile error: expression.",
      "print; // Error at ';': Expect expression.", "// [line 2] Error at ';': Expect expression.\nprint;",
      "print;\n// [c line 1] Error at ';': Expect expression.\n// [java line 9] Error: Other.",
      "print;\n// [java line 1] Error at ';': Expect expression.\n// [c line 9] Error: Other.");
  CAPTURE(source);
  CHECK(resultsOf(source) == "classes:pass");
}

TEST_CASE("comments that do not hold") {
  const std::string source =
      GENERATE("print 1;", "// expect: 1", "print 1; // expect: 1 ", "exit(3);", "error(\"no\");", "print;",
               "while (true) {}", "// expect runtime error: no", "error(\"no\"); // expect runtime error: n",
               "error(\"no\");\n// expect runtime error: no",
               "print 1; error(\"no\"); // expect runtime error: no", "// expect compile error: expression.",
               "print; // expect compile error: Expect", "print;\n// Error at ';': Expect expression.",
               "print; // Error at ';': Expect expression.\nprint;", "// [java line 1] Error: Other.");
  CAPTURE(source);
  CHECK(resultsOf(source) == "classes:fail");
}

TEST_CASE("a file names its variants, unless the caller does") {
  const std::string source = "// variants: lox  lua,this=bound\nprint 1;\n// expect[lox ruby]: 1\n";
  CHECK(resultsOf(source) == "lox:pass lua,this=bound:fail");
  CHECK(resultsOf(source, {"ruby", "classes"}) == "ruby:pass classes:fail");
}

TEST_CASE("a mistyped variant in a file fails with a suggestion") {
  CHECK_THAT(reportOf("// variants: clases"), StartsWith("FAIL") && ContainsSubstring("classes"));
}

TEST_CASE("a failure shows only what differs") {
  CHECK(reportOf("print 1; // expect: 1\n// expect: 2\nprint 3; // expect: 3\nerror(\"no\");") ==
        "FAIL t.lox as classes\n"
        "  - line 2 expected       2\n"
        "  + line 4 runtime error  no\n\n");
  CHECK(reportOf("print \"a \"; // expect: a") ==
        "FAIL t.lox as classes\n"
        "  - line 1 expected  a\n"
        "  + line 1 printed   a␣\n\n");
}

TEST_CASE("a long failure is abridged, and keeps its cause") {
  const std::string report = reportOf("while (true) print 1;");
  CHECK_THAT(report, ContainsSubstring("more lines") && ContainsSubstring("--max-steps"));
  CHECK(report.size() < 1000);
}

}  // namespace
}  // namespace paralox::lab
