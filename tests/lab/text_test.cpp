#include "paralox/tools/lab/render/text.hpp"

#include <rapidcheck.h>

#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/source_text.hpp"
#include "support/catch.hpp"

namespace paralox::lab {
namespace {

using Lines = std::vector<std::string_view>;

std::string withoutSpaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string excerptOf(std::string_view source, const Span& span, std::size_t width = 80) {
  Outcome outcome;
  outcome.diagnostics.push_back({span, "", "Oops."});
  const std::string text = renderErrorsWithExcerpts(outcome, source, {width});
  return text.substr(text.find('\n') + 1);
}

TEST_CASE("what a terminal would obey or hide becomes an escape") {
  CHECK(visible("a\tb\r\x1b[31m") == "a\\tb\\r\\x1b[31m");
  CHECK(visible(std::string("nul\0", 4)) == "nul\\x00");
  CHECK(visible("\u200b\u009b") == "\\u{200b}\\u{9b}");
  CHECK(visible("caf\xe9") == "caf\\xe9");
  CHECK(visible("café <b> | 日本") == "café <b> | 日本");
  CHECK(visibleToTheEnd(" a b  ") == " a b␣␣");
}

TEST_CASE("width counts terminal cells") {
  CHECK(widthOf("日本") == 4);
  CHECK(widthOf("e\u0301") == 1);
  CHECK(padded("日", 4) == "日  ");
  CHECK(shortened("日本語", 6) == "日本語");
  CHECK(shortened("日本語", 5) == "日本…");
  CHECK(shortened("日本語", 4) == "日…");
}

TEST_CASE("wrapping prefers spaces and commas, and keeps accents with their letters") {
  CHECK(wrapped("one two three", 7) == Lines{"one two", "three"});
  CHECK(wrapped("prototypes,this=bound", 14) == Lines{"prototypes,", "this=bound"});
  CHECK(wrapped("abe\u0301cd", 3) == Lines{"abe\u0301", "cd"});
  CHECK(wrapped("", 5) == Lines{""});
}

TEST_CASE("wrapping any bytes fits the width and loses only spaces") {
  CHECK(rc::check([](const std::string& bytes) {
    const std::string text = visible(bytes + "日本 語" + bytes);
    const auto width = *rc::gen::inRange<std::size_t>(2, 30);
    std::string joined;
    for (const std::string_view line : wrapped(text, width)) {
      RC_ASSERT(widthOf(line) <= width);
      joined += line;
    }
    RC_ASSERT(withoutSpaces(joined) == withoutSpaces(text));
  }));
}

TEST_CASE("a box that yields uses the height that the others give it") {
  const Box code{"", 8, {"print one + two + three;"}, Tone::Plain, true};
  CHECK(renderBoxes({code, {"|", 3, {"a"}}}, {}) == "print o…|a\n");
  CHECK(renderBoxes({code, {"|", 3, {"a", "b"}}}, {}) == "print   |a\none + t…|b\n");
}

TEST_CASE("narrow columns leave their room to wide ones") {
  CHECK(fairWidth({5, 100, 100}, 65) == 30);
  CHECK(fairWidth({5, 10}, 15) == Screen::kUnbounded);
}

TEST_CASE("counts, lists and sizes read as prose") {
  CHECK(counted(1, "row") == "1 row");
  CHECK(counted(12000, "row") == "12,000 rows");
  CHECK(listed({"a", "b", "c"}) == "a, b and c");
  CHECK(sizeText(1000) == "1,000 bytes");
  CHECK(sizeText(std::size_t{3} << 20U) == "3 MiB");
}

TEST_CASE("source lines are the engine's, whatever the line endings") {
  const SourceText source("\xEF\xBB\xBFone\r\n\tprint \"a//b\"; // note\r\nlast");
  CHECK(source.lineCount() == 3);
  CHECK(source.line(1) == "one");
  CHECK(source.shownCode(2) == "print \"a//b\";");
  CHECK(source.line(3) == "last");
  CHECK(source.line(4).empty());
  CHECK(SourceText("a\n\"é\" + b").columnOf({2, 9, 1}) == 7);
}

TEST_CASE("the caret stands under the span") {
  CHECK(excerptOf("\t\"日\" + xy;", {1, 9, 2}) ==
        "  1 │     \"日\" + xy;\n"
        "    │            ^^\n");
  CHECK(excerptOf("print 1\n\n", {3, 9, 0}) ==
        "  1 │ print 1\n"
        "    │        ^\n");
  CHECK(excerptOf(std::string(500, 'a') + "XY" + std::string(500, 'b'), {1, 500, 2}, 26) ==
        "  1 │ …aaaaaaaaaaXYbbbbbb…\n"
        "    │            ^^\n");
}

}  // namespace
}  // namespace paralox::lab
