#include "paralox/tools/lab/survey/real_language.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using Ending = RealRun::Ending;

bool failed(const Outcome& outcome) {
  return !outcome.diagnostics.empty() || (outcome.failure && !isCutOff(outcome));
}

/// Most languages can't tell a function's name, so there every function prints as `<fn>`.
std::string withoutFunctionNames(std::string text) {
  for (std::size_t at = 0; (at = text.find("<fn ", at)) != std::string::npos; ++at) {
    if (const std::size_t end = text.find('>', at); end != std::string::npos)
      text.erase(at + 3, end - at - 3);
  }
  return text;
}

/// A real language does not say which line printed what, so each print is put beside the preset's of that
/// place in the order.
std::vector<Printed> printedBy(const RealRun& real, const Transcript& preset) {
  std::vector<std::string_view> lines = splitLines(real.output);
  if (lines.back().empty()) lines.pop_back();
  std::vector<Printed> printed;
  std::size_t next = 0;
  for (const Printed& model : preset.printed) {
    if (model.stream == Stream::Error && !model.failure &&
        real.errorOutput.find(model.text) != std::string::npos)
      printed.push_back(model);
    if (model.stream == Stream::Error || model.failure || next == lines.size()) continue;
    std::string text(lines[next++]);
    for (auto more = ranges::count(model.text, '\n'); more > 0 && next < lines.size(); --more)
      text.append("\n").append(lines[next++]);
    if (withoutFunctionNames(text) == withoutFunctionNames(model.text)) text = model.text;
    printed.push_back({std::move(text), model.line});
  }
  const bool endedEarly = preset.outcome.failure.has_value();
  for (const std::size_t first = next; next < lines.size(); ++next)
    printed.push_back(
        {std::string(lines[next]), endedEarly && next == first ? lineOf(*preset.outcome.failure) : 0});
  return printed;
}

Transcript transcriptOf(const Translated& translated, const RealRun& real, const Transcript& preset) {
  Transcript run{realTitle(*translated.language), printedBy(real, preset), {}};
  if (real.ending != Ending::Stopped && preset.outcome.exitRequest == real.status) {
    run.outcome.exitRequest = real.status;
  } else if (real.ending != Ending::Finished) {
    Failure& failure = run.outcome.failure.emplace();
    failure.message = real.message;
    if (preset.outcome.failure) failure.trace = preset.outcome.failure->trace;
  }
  return run;
}

}  // namespace

std::vector<const Language*> languagesOf(const std::vector<Variant>& variants) {
  std::vector<const Language*> found;
  for (const Variant& variant : variants) {
    const Language* language = languageNamed(variant.language);
    if (language != nullptr && ranges::count(found, language) == 0) found.push_back(language);
  }
  return found;
}

std::string realTitle(const Language& language) { return "real " + std::string(language.title); }

std::vector<Translated> translateFor(const std::vector<Variant>& variants, std::string_view source,
                                     const std::string& input, const RealOptions& options) {
  std::vector<Translated> all;
  for (const Language* language : languagesOf(variants)) {
    auto first = ranges::find_if(variants, [&](const Variant& variant) {
      return variant.language == language->name && variant.spec.find(',') == std::string::npos;
    });
    if (first == variants.end()) first = ranges::find(variants, language->name, &Variant::language);
    Translated& each = all.emplace_back(Translated{
        language, static_cast<std::size_t>(first - variants.begin()), translate(source, *language)});
    if (!each.translation.succeeded()) continue;
    if (options.run) each.real = options.run(*language, each.translation.code, input);
    if (options.helpers == Helpers::LeftOut)
      each.translation = translate(source, *language, {}, options.helpers);
  }
  return all;
}

Comparison withRealColumns(std::vector<Transcript> runs, std::vector<Translated>& translations) {
  std::size_t column = runs.size();
  for (const Translated& each : translations) {
    if (each.real && each.hasColumn()) runs.push_back(transcriptOf(each, *each.real, runs[each.column]));
  }
  Comparison comparison = sideBySide(std::move(runs));
  for (Translated& each : translations) {
    const Outcome& preset = comparison.columns[each.column].outcome;
    each.agrees = each.real && each.real->ending == Ending::Refused && failed(preset);
    if (!each.real || !each.hasColumn()) continue;
    for (Row& row : comparison.rows) {
      Cell& cell = row.cells[column];
      if (cell.kind != Cell::Kind::RuntimeError) continue;
      if (each.real->ending == Ending::Stopped) cell.kind = Cell::Kind::Stopped;
      if (each.real->ending == Ending::Failed && failed(preset))
        cell.standsFor = std::make_shared<Cell>(endingOf(preset));
    }
    each.agrees = ranges::any_of(comparison.groups(), [&](const std::vector<std::size_t>& group) {
      return ranges::count(group, column) + ranges::count(group, each.column) == 2;
    });
    ++column;
  }
  return comparison;
}

Document::Paragraph verdictOn(const Translated& translated, const Comparison& comparison) {
  const std::string_view title = translated.language->title;
  if (!translated.translation.succeeded())
    return {
        visible(fmt::format("There is no translation to {}: {}", title, translated.translation.problem())),
        Tone::Notable};
  if (!translated.real) return {};
  const RealRun& real = *translated.real;
  const Column& preset = comparison.columns[translated.column];
  if (real.ending == Ending::Missing)
    return {visible(fmt::format("{} is not installed, so it has no column: {}", title, real.message)),
            Tone::Notable};
  if (real.ending == Ending::Refused) {
    return {visible(fmt::format(
                "Real {} refuses the program, {}: {}", title,
                fmt::format(fmt::runtime(translated.agrees ? "and {} fails too" : "though {} does not fail"),
                            preset.variant),
                real.message)),
            translated.agrees ? Tone::Notable : Tone::Bad};
  }
  if (real.ending == Ending::Stopped || isCutOff(preset.outcome))
    return {visible(fmt::format("Real {} can't be compared with {} to the end, as a run was cut off.", title,
                                preset.variant)),
            Tone::Notable};
  return {visible(fmt::format("Real {} {} {}.", title, translated.agrees ? "agrees with" : "differs from",
                              preset.variant)),
          translated.agrees ? Tone::Good : Tone::Bad};
}

}  // namespace paralox::lab
