#include "paralox/tools/lab/compare/comparison.hpp"

#include <rapidcheck.h>

#include <range/v3/algorithm/count.hpp>

#include "paralox/tools/lab/compare/alignment.hpp"
#include "paralox/tools/lab/compare/comparison_view.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"
#include "support/catch.hpp"

namespace paralox::lab {
namespace {

using Strings = std::vector<std::string>;

/// After this line, `late` is true under scope=late and false by default.
const std::string kPrelude = "var late; var x = false; { fun f() { return x; } var x = true; late = f(); }\n";

Comparison compared(const std::string& source, const Strings& specs = {"classes", "scope=late"},
                    const Limits& limits = {}, SharedInput input = SharedInput()) {
  return sideBySide(recordAll(parseVariants(standardCatalog(), specs), source, limits, input));
}

/// Each row as "line: cell | cell".
Strings rowsOf(const Comparison& comparison) {
  Strings rows;
  for (const Row& row : comparison.rows) {
    std::string text = std::to_string(row.line) + ":";
    for (const Cell& cell : row.cells) text += (text.ends_with(':') ? " " : " | ") + cell.text;
    rows.push_back(text);
  }
  return rows;
}

Transcript printing(const std::string& variant, const Strings& texts) {
  Transcript run{variant, {}, {}};
  for (const std::string& text : texts)
    run.printed.push_back({text, static_cast<std::uint32_t>(run.printed.size() + 1)});
  return run;
}

TEST_CASE("alignment keeps both sides whole and in order, and pairs only equal keys") {
  CHECK(rc::check([] {
    const auto keys = rc::gen::container<std::vector<std::uint32_t>>(rc::gen::inRange<std::uint32_t>(1, 6));
    const auto left = *keys;
    const auto right = *keys;
    std::size_t nextLeft = 0;
    std::size_t nextRight = 0;
    for (const Pairing& pairing : align(left, right)) {
      RC_ASSERT(pairing.left.value_or(nextLeft) == nextLeft);
      RC_ASSERT(pairing.right.value_or(nextRight) == nextRight);
      if (pairing.left && pairing.right) RC_ASSERT(left[nextLeft] == right[nextRight]);
      nextLeft += pairing.left ? 1 : 0;
      nextRight += pairing.right ? 1 : 0;
    }
    RC_ASSERT(nextLeft == left.size());
    RC_ASSERT(nextRight == right.size());
  }));
}

TEST_CASE("rows follow source lines when the runs take different paths") {
  const Comparison comparison = compared(kPrelude +
                                         "if (late) print \"then\";\n"
                                         "else print \"else\";\n"
                                         "for (var i = 0; i < 1 or late and i < 3; i = i + 1) print i;\n"
                                         "print \"end\";\n");
  CHECK(rowsOf(comparison) ==
        Strings{"2:  | then", "3: else | ", "4: 0 | 0", "4:  | 1", "4:  | 2", "5: end | end"});
  CHECK_FALSE(comparison.rows.back().differs());
}

TEST_CASE("an error inside a call stands beside what the others printed") {
  const Comparison comparison = compared(kPrelude +
                                         "fun f() { if (late) error(\"no\"); return \"yes\"; }\n"
                                         "print f();\n"
                                         "print \"end\";\n");
  CHECK(rowsOf(comparison) == Strings{"3: yes | no", "4: end | "});
  CHECK_THAT(renderTable(comparison, {}), ContainsSubstring("error on line 2: no"));
}

TEST_CASE("printing a message differs from failing with it, and from printing nothing") {
  CHECK(compared(kPrelude + "if (late) error(\"no\"); else print \"no\";").rows.at(0).differs());
  CHECK(compared(kPrelude + "if (late) print_error(\"no\"); else print \"no\";").rows.at(0).differs());
  CHECK(compared(kPrelude + "if (late) print \"\";").rows.at(0).differs());
}

TEST_CASE("a compile error in one column spoils no other") {
  const Comparison comparison = compared("print 1;\n{ var a = 1; var a = 2; }", {"classes", "zote"});
  REQUIRE(comparison.rows.size() == 2);
  CHECK(comparison.rows[0].cells[0].kind == Cell::Kind::CompileError);
  CHECK(comparison.rows[1].cells[1].text == "1");
  CHECK_FALSE(comparison.refusedByAll());
  CHECK(compared("print;").refusedByAll());
}

TEST_CASE("a runaway column is cut off, with the option that raises its limit") {
  const auto [body, option] = GENERATE(table<std::string, std::string>(
      {{"{}", "--max-steps"}, {"print \"again\";", "--max-output"}, {"x = [x, x];", "--max-memory"}}));
  const Limits limits{{.maxSteps = 2'000'000, .maxMemory = std::size_t{8} << 20U}, 100};
  const Comparison comparison =
      compared(kPrelude + "while (late) " + body + "\nprint \"end\";", {"scope=late", "classes"}, limits);
  const Cell& last = comparison.rows.at(comparison.rows.size() - 2).cells[0];
  CHECK(last.kind == Cell::Kind::Stopped);
  CHECK_THAT(std::string(last.advice), ContainsSubstring(option));
  CHECK(comparison.rows.back().cells[1].text == "end");
}

TEST_CASE("input is fetched once, only as far as it is read, and given to every column") {
  int fetched = 0;
  const SharedInput numbers([&] { return std::to_string(++fetched) + "\n"; });
  CHECK(rowsOf(compared("print readLine();\nprint readLine();", {"lox", "lua"}, {}, numbers)) ==
        Strings{"1: 1 | 1", "2: 2 | 2"});
  CHECK(fetched == 2);
}

TEST_CASE("the table marks differences without colour") {
  const SourceText source("print same;  // A comment.\n  print other;\n");
  const Comparison comparison = sideBySide(
      {printing("one", {"1", "日本"}), printing("two", {"1", "x "}), printing("three", {"1", "日本"})});
  CHECK(renderTable(comparison, {{}, &source}) ==
        "  line               │ one  │ two │ three\n"
        "─────────────────────┼──────┼─────┼──────\n"
        "     1  print same;  │ 1    │ 1   │ 1\n"
        "≠    2  print other; │ 日本 │ x␣  │ 日本\n");
  CHECK(summaryOf(comparison).text ==
        "1 row differs (≠). 3 variants give 2 different results; one and three agree.");
}

TEST_CASE("variants stand under each other when there is no room for columns") {
  const std::string wide(20, 'x');
  const Comparison comparison = sideBySide({printing("a", {wide}), printing("b", {wide + "y"})});
  const SourceText source("print it;");
  CHECK(renderTable(comparison, {{30}, &source}) ==
        "≠ line 1: print it;\n  a  " + wide + "\n  b  " + wide + "y\n");
}

TEST_CASE("any output fits any screen, and the rules stay in line") {
  CHECK(rc::check([](const Strings& left, const Strings& right) {
    const auto width = *rc::gen::inRange<std::size_t>(20, 140);
    const SourceText source("print \"日本語\" + a + fairly + long + line + of + code;");
    const Comparison comparison =
        sideBySide({printing("classes", left), printing("lua,scope=dynamic", right)});
    const std::string table = renderTable(comparison, {{width}, &source});
    std::size_t lastRule = 0;
    for (const std::string_view line : splitLines(table)) {
      RC_ASSERT(widthOf(line) <= width);
      RC_ASSERT(visible(line) == std::string(line));
      const std::size_t rule = line.rfind("│");
      if (rule == std::string_view::npos) continue;
      if (lastRule == 0) lastRule = widthOf(line.substr(0, rule));
      RC_ASSERT(widthOf(line.substr(0, rule)) == lastRule);
    }
  }));
}

TEST_CASE("a long loop is abridged, but not the turn on which the runs part") {
  const Comparison comparison =
      compared(kPrelude + "for (var i = 0; i < 1000; i = i + 1) print i == 700 and late and \"odd\" or i;");
  const std::string table = renderTable(comparison, {});
  CHECK_THAT(table, ContainsSubstring("690 more rows") && ContainsSubstring("odd") &&
                        ContainsSubstring("299 more rows"));
  CHECK(ranges::count(renderTable(comparison, {.full = true}), '\n') == 1001);
}

TEST_CASE("a huge cell is abridged") {
  const Comparison comparison = sideBySide({printing("a", {std::string(50'000, 'x')})});
  CHECK_THAT(renderTable(comparison, {}), ContainsSubstring("50,000 bytes in all"));
  CHECK(ranges::count(renderTable(comparison, {.full = true}), 'x') == 50'000);
}

}  // namespace
}  // namespace paralox::lab
