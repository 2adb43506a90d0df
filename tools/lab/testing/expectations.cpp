#include "paralox/tools/lab/testing/expectations.hpp"

#include <algorithm>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/move.hpp>
#include <utility>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

constexpr std::string_view kOpening = "// ";
constexpr std::string_view kVariantsOpening = "// variants: ";

bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Takes `[...]` from the front, and gives what is inside.
std::optional<std::string_view> takeBrackets(std::string_view& text) {
  const std::size_t end = text.find(']');
  if (!text.starts_with('[') || end == std::string_view::npos) return std::nullopt;
  const std::string_view inside = text.substr(1, end - 1);
  text.remove_prefix(end + 1);
  return inside;
}

/// Offers what follows each `// ` in a comment to `read`, until that accepts one.
template <typename Reader>
bool readComment(std::string_view line, const Reader& read) {
  for (std::size_t at = line.find(kOpening); at != std::string_view::npos; at = line.find(kOpening, at + 1)) {
    if (read(line.substr(at + kOpening.size()))) return true;
  }
  return false;
}

bool lists(std::string_view specs, std::string_view spec) {
  const std::vector<std::string> words = splitWords(specs);
  return ranges::find(words, spec) != words.end();
}

bool readExpect(std::string_view comment, std::uint32_t line, std::string_view spec, Expectations& found) {
  if (!skip(comment, "expect")) return false;
  const std::optional<std::string_view> specs = takeBrackets(comment);
  const bool atRunTime = skip(comment, " runtime error");
  const bool atCompileTime = !atRunTime && skip(comment, " compile error");
  if (!skip(comment, ":")) return false;
  skip(comment, " ");

  if (found.runtimeError || (specs && !lists(*specs, spec))) return true;
  const Expected expected{std::string(comment), line};
  if (atRunTime) {
    found.runtimeError = expected;
    found.runtimeErrorIsOnItsLine = !specs;
  } else if (atCompileTime) {
    found.compileError = expected;
  } else {
    found.output.push_back(expected);
  }
  return true;
}

bool readBookError(std::string_view comment, std::uint32_t line, Expectations& found) {
  bool onlyClox = false;
  bool onlyJlox = false;
  std::string number = std::to_string(line);
  if (std::optional<std::string_view> place = takeBrackets(comment)) {
    onlyClox = skip(*place, "c ");
    onlyJlox = !onlyClox && skip(*place, "java ");
    if (!skip(*place, "line ") || place->empty() || !skip(comment, " ")) return false;
    if (place->find_first_not_of("0123456789") != std::string_view::npos) return false;
    number = *place;
  }
  const auto opens = [&](std::string_view form) { return comment.starts_with(form); };
  if (!opens("Error at '") && !opens("Error at end:") && !opens("Error:")) return false;

  const Expected expected{"[line " + number + "] " + std::string(comment), line};
  if (!onlyJlox) found.cloxErrors.push_back(expected);
  if (!onlyClox) found.jloxErrors.push_back(expected);
  return true;
}

/// Whether a comment that is no expectation comes so close to one that it must be a slip.
bool resemblesExpect(std::string_view words) {
  if (!skip(words, "expect")) return false;
  if (words.starts_with('[')) return true;
  const std::size_t colon = words.find(':');
  if (colon == std::string_view::npos) return false;
  const std::string_view kind = trimmed(words.substr(0, std::min(colon, words.find('['))));
  return kind.empty() || kind == "error" || closestName(kind, {"runtime error", "compile error"});
}

bool expectsAnyCompileError(std::string_view expectation) {
  if (!skip(expectation, "// expect")) return false;
  takeBrackets(expectation);
  return trimmed(expectation) == "compile error:";
}

std::string_view expectationOn(const SourceText& source, std::uint32_t line) {
  const std::string_view text = source.line(line);
  return text.substr(std::min(expectationStart(source, line), text.size()));
}

bool declaresVariants(const SourceText& source, std::uint32_t line) {
  return source.endOf(line).comment == 0 && source.line(line).starts_with(kVariantsOpening);
}

}  // namespace

Expectations expectationsFor(const SourceText& source, std::string_view spec) {
  Expectations found;
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
    const std::string_view text = source.comment(line);
    if (readComment(text, [&](std::string_view comment) { return readExpect(comment, line, spec, found); }))
      continue;
    readComment(text, [&](std::string_view comment) { return readBookError(comment, line, found); });
  }
  if (found.refusesToCompile()) {
    found.output.clear();
    found.runtimeError.reset();
  }
  return found;
}

std::size_t expectationStart(const SourceText& source, std::uint32_t number) {
  const std::string_view line = source.comment(number);
  Expectations ignored;
  std::size_t start = std::string_view::npos;
  const auto found = [&](std::string_view comment) {
    start = source.line(number).size() - comment.size() - kOpening.size();
    return true;
  };
  if (!readComment(line,
                   [&](std::string_view text) { return readExpect(text, 0, "", ignored) && found(text); })) {
    readComment(line, [&](std::string_view text) { return readBookError(text, 0, ignored) && found(text); });
  }
  return start;
}

std::vector<std::string> listedVariants(const SourceText& source, std::uint32_t line) {
  std::string_view comment = expectationOn(source, line);
  return splitWords(skip(comment, "// expect") ? takeBrackets(comment).value_or("") : "");
}

std::vector<std::string> listedVariants(const SourceText& source) {
  std::vector<std::string> specs;
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line)
    ranges::move(listedVariants(source, line), std::back_inserter(specs));
  return specs;
}

std::vector<std::string> declaredVariants(const SourceText& source) {
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
    if (declaresVariants(source, line)) return splitWords(source.line(line).substr(kVariantsOpening.size()));
  }
  return {};
}

std::vector<Expected> slipsIn(const SourceText& source) {
  std::vector<Expected> slips;
  bool hasVariants = false;
  for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
    const std::string_view comment = source.comment(line);
    const std::string_view words =
        comment.substr(std::min(comment.find_first_not_of("/ \t"), comment.size()));
    const std::string_view expectation = expectationOn(source, line);
    if (declaresVariants(source, line)) {
      if (std::exchange(hasVariants, true))
        slips.push_back({"A file can have only one 'variants:' line.", line});
    } else if (words.starts_with("variants:")) {
      slips.push_back({"Write '// variants: SPEC...' from the first column of a line.", line});
    } else if (expectation.empty() && resemblesExpect(words)) {
      slips.push_back(
          {"Write '// expect: ', '// expect runtime error: ' or '// expect compile error: ', with "
           "any list straight after 'expect'.",
           line});
    } else if (expectsAnyCompileError(expectation)) {
      slips.push_back({"Say how the compile error ends.", line});
    }
  }
  return slips;
}

}  // namespace paralox::lab
