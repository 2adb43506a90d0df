#include "paralox/tools/lab/distinguish/search_view.hpp"

#include "paralox/tools/lab/render/error_view.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

std::string indented(std::string_view text, Tone tone, const Screen& screen) {
  std::string lines;
  for (const std::string_view line : splitLines(text))
    lines += "  " + screen.paint(tone, visible(line)) + "\n";
  return lines;
}

}  // namespace

std::string renderOutputs(const Distinction& distinction, const Screen& screen) {
  std::string text;
  for (const Transcript& run : distinction.runs) {
    const std::string errors = renderErrors(run.outcome);
    text += "\nUnder " + screen.paint(Tone::Name, visible(run.variant)) + ":\n";
    for (const Printed& printed : run.printed) text += indented(printed.text, Tone::Plain, screen);
    if (!errors.empty()) text += indented(trimmed(errors), Tone::Bad, screen);
    if (errors.empty() && run.printed.empty()) text += indented("(no output)", Tone::Faint, screen);
  }
  return text;
}

std::string renderNoDistinction(const Variant& first, const Variant& second, const SearchResult& result) {
  const std::string both = visible(first.spec) + " and " + visible(second.spec);
  if (first.canonical() == second.canonical())
    return "Nothing tells " + both + " apart: both are names for " + visible(first.canonical()) + ".\n";
  return "Found no difference between " + both + " in " + counted(result.tries, "program") +
         ". This proves nothing.\nA longer search or another --seed may find one.\n";
}

}  // namespace paralox::lab
