// A wrong prediction is often the right one for another language. This looks for the rule or preset under
// which the program prints what the student wrote, and shows where the two part.

#include "paralox/tools/course/check/misconception.hpp"

#include <fmt/format.h>
#include <range/v3/algorithm/count.hpp>

#include <deque>
#include <range/v3/algorithm/find.hpp>
#include <set>

#include "paralox/tools/course/feedback/running.hpp"
#include "paralox/tools/course/pack/formats.hpp"
#include "paralox/tools/course/pack/models/pack_importer.hpp"
#include "paralox/tools/lab/blame/blame.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/trace/trace_text.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostEventsShown = 6;
/// With its indent in the feedback, a trace then fits 80 columns.
constexpr lab::Screen kTraceScreen = {.width = 72};

/// Another variant, and how a student would know it from the one that was asked about.
struct Rival {
  Variant variant;
  Remark remark;
};

/// Nearest first: one rule changed, then the exercise's other variants, then each model and preset.
std::vector<Rival> rivalsOf(const Exercise& exercise, const Variant& asked) {
  const Catalog& catalog = exercise.catalog;
  std::vector<Rival> rivals;
  std::set<std::string> seen = {asked.canonical()};
  const auto add = [&](const std::string& spec, const std::string& when, std::string contrast = "") {
    try {
      Variant variant = catalog.parse(specInPack(kManifestName, spec));
      if (!seen.insert(variant.canonical()).second) return;
      std::ignore = variant.semantics();  // A model in Lox may fail with settings that the pack does not use.
      rivals.push_back({std::move(variant), {"That is what it prints " + when + ".", std::move(contrast)}});
    } catch (const VariantError&) {
      // That value doesn't go with the other rules.
    }
  };
  for (const Rule& rule : asked.model->rules) {
    const Choice& actual = *ranges::find(rule.choices, asked.settings.at(rule.name), &Choice::name);
    for (const Choice& choice : rule.choices) {
      const std::string assumed = rule.name + "=" + choice.name;
      const std::string contrast = fmt::format("{}\n  {}: {}\n  {}={}, as here: {}\n", rule.question, assumed,
                                               choice.meaning, rule.name, actual.name, actual.meaning);
      add(asked.spec + "," + assumed, "with " + assumed, contrast);
    }
  }
  for (const Variant& other : exercise.variants) add(other.spec, "under " + other.spec);
  for (const auto& model : catalog.models())
    add(model->name, fmt::format("under {}, where {}", model->name, model->meaning));
  for (const auto& model : catalog.models()) {
    for (const Preset& preset : model->presets)
      add(preset.name, "under " + specOutsidePack(catalog.parse(preset.name)));
  }
  return rivals;
}

/// Gathers the last events before the program prints the line that was mispredicted.
class LeadUp final : public lab::TraceFormat {
 public:
  explicit LeadUp(std::size_t right) : linesLeft_(right) {}

  std::string event(const Event& event) override {
    // A call says which function it ran, so reading the function's name adds nothing.
    std::erase_if(events, [&](const Event& earlier) {
      return event.kind == Event::Kind::Call && earlier.kind == Event::Kind::Variable &&
             earlier.span.line == event.span.line && earlier.name == event.name;
    });
    events.push_back(event);
    if (events.size() > kMostEventsShown) events.pop_front();
    return "";
  }
  std::string printed(const lab::Printed& printed) override {
    for (const std::string_view line : lab::splitLines(printed.text)) {
      if (printed.stream != lab::Stream::Output || lab::trimmed(line).empty()) continue;
      if (linesLeft_-- == 0) throw Halt(HaltCause::Host, "The mistake is reached.");
    }
    return "";
  }
  std::string end(const Outcome& /*outcome*/) override { return ""; }

  std::deque<Event> events;

 private:
  std::size_t linesLeft_;
};

std::string traceUpTo(const Exercise& exercise, const Variant& variant, std::size_t right,
                      const lab::TraceFilter& filter) {
  lab::SharedInput noInput;
  lab::Recorder host(0);
  host.begin(noInput);
  LeadUp leadUp(right);
  lab::trace(variant, exercise.program, filter, leadUp, exercise.limits, host);

  lab::TextTrace format(variant, exercise.program, kTraceScreen);
  std::vector<Event::Reason> given;
  std::string text;
  for (Event& event : leadUp.events) {
    std::vector<Event::Reason>& reasons = event.reasoning.reasons;
    std::erase_if(reasons, [&](const Event::Reason& reason) { return ranges::count(given, reason) > 0; });
    given.insert(given.end(), reasons.begin(), reasons.end());
    text += format.event(event);
  }
  return text;
}

std::vector<lab::Parting> partingsOf(const Exercise& exercise, const Variant& asked, const Variant& rival) {
  lab::SharedInput noInput;
  try {
    const auto blame =
        lab::blame(exercise.catalog, asked, rival, {exercise.program, exercise.limits, noInput});
    return blame ? blame->partings : std::vector<lab::Parting>();
  } catch (const VariantError&) {
    return {};  // It has tried settings with which a model's top level fails.
  }
}

}  // namespace

void explainMistake(const Exercise& exercise, const Variant& asked, const Prediction& prediction,
                    std::size_t right, std::vector<Remark>& remarks) {
  lab::TraceFilter filter{.variables = true};
  for (const Rival& rival : rivalsOf(exercise, asked)) {
    const lab::Transcript run = runRepeatably(rival.variant, exercise.program, exercise.limits);
    if (lab::isCutOff(run.outcome) || prediction.firstMistake(run)) continue;
    remarks.push_back(rival.remark);

    for (const lab::Parting& parting : partingsOf(exercise, asked, rival.variant))
      filter.lines.push_back({parting.line, parting.line});
    break;
  }
  std::string listing = traceUpTo(exercise, asked, right, filter);
  if (listing.empty()) return;
  remarks.push_back({fmt::format("The trace under {}, {}:", asked.spec,
                                 filter.lines.empty() ? "up to that point" : "where the two part"),
                     std::move(listing)});
}

}  // namespace paralox::course
