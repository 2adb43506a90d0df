#include "paralox/tools/lab/testing/conformance.hpp"

#include <array>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/none_of.hpp>

#include "paralox/tools/lab/compare/answer.hpp"
#include "paralox/tools/lab/run/catalog.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"

namespace paralox::lab {
namespace {

struct RunMode {
  std::string_view label;
  CacheMode cache;
  NativeMode native = NativeMode::Off;
  bool gcStress = false;
};

constexpr RunMode kUncached = {"--cache off", CacheMode::Off};
constexpr std::array kCachedModes = {RunMode{"--cache poly", CacheMode::Poly},
                                     RunMode{"--cache mono", CacheMode::Mono},
                                     RunMode{"--native eager", CacheMode::Poly, NativeMode::Eager},
                                     RunMode{"--gc-stress", CacheMode::Poly, NativeMode::On, true}};

/// A run, and how to repeat it.
struct ModeRun {
  ModeRun(const Variant& under, const RunMode& how, std::string_view program, const Limits& limits)
      : variant(under), mode(how), source(program), transcript(again(limits)), answer(answerOf(transcript)) {}

  [[nodiscard]] Transcript again(Limits limits) const {
    limits.run.cache = mode.cache;
    limits.run.native = mode.native;
    limits.run.gcStress = mode.gcStress;
    return recordOutput(variant, source, limits);
  }

  [[nodiscard]] Transcript labelled() const {
    Transcript run = transcript;
    run.variant.append(" ").append(mode.label);
    return run;
  }

  const Variant& variant;
  const RunMode& mode;
  std::string_view source;
  Transcript transcript;
  Answer answer;
};

bool runsDisagree(const ModeRun& one, const ModeRun& other, const Limits& limits) {
  const std::optional<std::size_t> difference = firstDifference(one.answer, other.answer);
  const auto rerun = [&](std::size_t side, const Limits& wider) {
    return answerOf((side == 0 ? one : other).again(wider));
  };
  return difference && !isOnlyCutShort({&one.answer, &other.answer}, *difference, limits, rerun);
}

bool keepsDefault(const Variant& variant, const std::string& name) {
  const auto rule = ranges::find(variant.model->rules, name, &Rule::name);
  return rule != variant.model->rules.end() && variant.settings.at(name) == rule->choices.front().name;
}

Variant baseOf(const Catalog& catalog, const Variant& variant) {
  const ModelInfo& model = *variant.model;
  if (modelFileOf(model.name).empty() && model.base.empty()) return catalog.parse(model.name);
  std::string spec = model.base.empty() ? modelNames(catalog).front() : model.base;
  const Settings inherited = catalog.parse(spec).settings;
  for (const auto& [rule, value] : variant.settings) {
    if (inherited.contains(rule) && !keepsDefault(variant, rule))
      spec.append(",").append(rule).append("=").append(value);
  }
  return catalog.parse(spec);
}

}  // namespace

void ConformanceTotals::add(const Conformance& found) {
  programs += found.runs > 0 ? 1 : 0;
  runs += found.runs;
  departing += found.departures.empty() ? 0 : 1;
  unsteady += found.faults.empty() ? 0 : 1;
}

ConformanceCheck::ConformanceCheck(const Catalog& catalog, std::string_view spec)
    : catalog_(catalog), subject_(catalog.parse(spec)), base_(baseOf(catalog, subject_)) {
  Variant root = base_;
  while (!root.model->base.empty()) root = catalog.parse(root.model->base);
  family_ = root.model->name;
}

std::vector<ConformanceCheck::Sides> ConformanceCheck::sidesFor(const SourceText& source) const {
  std::vector<std::string> listed = declaredVariants(source);
  if (listed.empty()) listed = {family_};
  std::vector<Sides> all;
  for (const std::string& spec : listed) {
    if (!modelFileOf(spec).empty()) continue;
    try {
      const Variant wanted = catalog_.parse(spec);
      if (wanted.model->name != family_) continue;
      std::string added;
      for (const auto& [rule, value] : wanted.settings) {
        if (!keepsDefault(wanted, rule) && keepsDefault(subject_, rule))
          added.append(",").append(rule).append("=").append(value);
      }
      Sides sides{catalog_.parse(base_.spec + added), catalog_.parse(subject_.spec + added)};
      const auto same = [&](const Sides& other) { return other.subject.settings == sides.subject.settings; };
      if (ranges::none_of(all, same)) all.push_back(std::move(sides));
    } catch (const VariantError&) {
      continue;  // Those settings can't apply together with the user's own.
    }
  }
  return all;
}

Conformance ConformanceCheck::run(std::string_view source, const Limits& limits) const {
  Conformance found{SourceText(source)};
  for (const auto& [base, subject] : sidesFor(found.source)) {
    ++found.runs;
    const ModeRun uncached(subject, kUncached, source, limits);
    const ModeRun expected(base, kCachedModes.front(), source, limits);
    if (runsDisagree(expected, uncached, limits))
      found.departures.push_back(sideBySide({expected.transcript, uncached.transcript}));
    for (const RunMode& mode : kCachedModes) {
      const ModeRun cached(subject, mode, source, limits);
      if (!runsDisagree(uncached, cached, limits)) continue;
      found.faults.push_back(sideBySide({uncached.labelled(), cached.labelled()}));
      break;
    }
  }
  return found;
}

}  // namespace paralox::lab
