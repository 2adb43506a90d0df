#include "paralox/tools/course/pack/formats.hpp"

#include <fmt/format.h>

#include <array>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::course {
namespace {

using Meanings = std::map<std::string, std::string>;

struct EarlierPreset {
  int lastFormat;  ///< The last in which it had these settings.
  std::string_view name;
  std::string_view settings;
};

/// Oldest first. To change a preset, raise `kPackFormat` and add its present settings here.
constexpr std::array kEarlierPresets = std::to_array<EarlierPreset>({
    {1, "ruby", "calls=method-first"},
    {1, "javascript", "loopvar=fresh"},
    {1, "lua", "this=explicit,loopvar=fresh,shadow=allow"},
    {1, "self", "write=holder"},
    {1, "rust", "scope=hoisted,shadow=allow"},
    {1, "magpie", ""},
    {1, "clos", "ambiguity=left-to-right"},
    {1, "java", "overload=declared"},
});

const Catalog& todaysCatalog() {
  static const Catalog kCatalog = lab::standardCatalog();
  return kCatalog;
}

/// Whether the text has the name where a spec would stand, so that `java` is not found in `javascript`.
bool hasSpec(std::string_view text, std::string_view opening, std::string_view name) {
  const std::string sought = fmt::format("{}{}", opening, name);
  for (std::size_t at = text.find(sought); at != std::string_view::npos; at = text.find(sought, at + 1)) {
    const std::size_t end = at + sought.size();
    if (end == text.size() || text[end] < 'a' || text[end] > 'z') return true;
  }
  return false;
}

/// Those that start one of the exercise's specs, or that its lesson or a hint tells the student to run.
Meanings changedPresetsOf(const Exercise& exercise, bool withMysteries) {
  std::vector<Variant> variants;
  if (withMysteries || !exercise.hasMysteries()) variants = exercise.variants;
  if (exercise.base) variants.push_back(*exercise.base);
  std::vector<std::string_view> prose(exercise.hints.begin(), exercise.hints.end());
  prose.emplace_back(exercise.lesson);

  Meanings changed;
  for (const EarlierPreset& preset : kEarlierPresets) {
    const std::string name(preset.name);
    const std::string spec = specOutsidePack(exercise.catalog.parse(name));
    const auto startsWithIt = [&](const Variant& variant) {
      return lab::trimmed(std::string_view(variant.spec).substr(0, variant.spec.find(','))) == name;
    };
    const auto runsIt = [&](std::string_view text) {
      return hasSpec(text, "--as ", name) || hasSpec(text, "--as=", name);
    };
    if (spec != name && (ranges::any_of(variants, startsWithIt) || ranges::any_of(prose, runsIt)))
      changed[name] = spec;
  }
  return changed;
}

}  // namespace

Catalog catalogOfFormat(int format) {
  Catalog catalog;
  for (const auto& todays : todaysCatalog().models()) {
    ModelInfo model = *todays;
    for (Preset& preset : model.presets) {
      const auto earlier = ranges::find_if(kEarlierPresets, [&](const EarlierPreset& each) {
        return each.name == preset.name && format <= each.lastFormat;
      });
      if (earlier != kEarlierPresets.end()) preset = {preset.name, std::string(earlier->settings), ""};
    }
    catalog.add(std::move(model));
  }
  return catalog;
}

std::string specOutsidePack(const Variant& variant) {
  try {
    if (todaysCatalog().parse(variant.spec).canonical() == variant.canonical()) return variant.spec;
  } catch (const VariantError&) {
    // The spec's own settings don't go with those that the preset has now.
  }
  return variant.canonical();
}

Meanings changedPresetsIn(const Pack& pack) {
  Meanings changed;
  for (const Exercise& exercise : pack.exercises)
    changed.merge(changedPresetsOf(exercise, /*withMysteries=*/true));
  return changed;
}

std::string noteOnChangedPresets(const Exercise& exercise) {
  std::vector<std::string> advice;
  for (const auto& [name, spec] : changedPresetsOf(exercise, /*withMysteries=*/false))
    advice.push_back(fmt::format("'{}' for '{}'", spec, name));
  if (advice.empty()) return "";
  return fmt::format(
      "This course uses an earlier meaning of some presets. To get the same results with --as or in the "
      "playground, write {}.",
      lab::listed(advice));
}

}  // namespace paralox::course
