#include "paralox/tools/course/pack/manifest.hpp"

#include <fmt/format.h>

// Bad input such as `[,]` breaks some of toml++'s assertions on the way to its error. They must neither abort
// nor, as they do under NDEBUG, become assumptions for the optimiser.
#pragma push_macro("NDEBUG")
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

#include <algorithm>
#include <cmath>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/none_of.hpp>
#include <range/v3/algorithm/replace.hpp>
#include <set>
#include <sstream>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/tools/course/pack/models/pack_models.hpp"
#include "paralox/tools/course/pack/models/sealed.hpp"
#include "paralox/tools/course/pack/mystery.hpp"
#include "paralox/tools/lab/render/sorting.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

using Words = std::vector<std::string>;
using Use = PackModels::Use;

constexpr std::size_t kMostVariants = 12;
constexpr std::size_t kMostCandidates = 256;
constexpr std::size_t kLongestId = 60;

std::string meant(std::string_view typed, const Words& known) {
  const std::optional<std::string> closest = closestName(typed, known);
  return closest ? " Did you mean '" + *closest + "'?" : " It can be " + lab::listed(known, "or") + ".";
}

/// One table of the manifest. A key that is wrong is noted, and reads as absent.
class Section {
 public:
  Section(const toml::table& table, std::string name, std::vector<Mistake>& mistakes)
      : table_(table), name_(std::move(name)), mistakes_(mistakes) {}

  [[nodiscard]] std::uint32_t line() const { return std::max<std::uint32_t>(table_.source().begin.line, 1); }

  void complain(const std::string& key, std::string message) const {
    const toml::node* node = table_.get(key);
    ranges::replace(message, '\n', ' ');
    mistakes_.push_back({std::string(kManifestName), node != nullptr ? node->source().begin.line : line(),
                         std::move(message)});
  }

  void require(const Words& keys) const {
    for (const std::string& key : keys) {
      if (!table_.contains(key)) complain(key, fmt::format("{} needs the key '{}'.", name_, key));
    }
  }

  /// Call it last: what has not been asked for by then is unknown.
  void refuseOtherKeys() const {
    for (const std::string& key : keys()) {
      if (ranges::count(known_, key) == 0)
        complain(key, fmt::format("{} has no key '{}'.{}", name_, key, meant(key, known_)));
    }
  }

  /// In alphabetical order.
  [[nodiscard]] Words keys() const {
    Words keys;
    for (const auto& entry : table_) keys.emplace_back(entry.first.str());
    return keys;
  }

  std::optional<std::string> text(const std::string& key) {
    const auto fits = [](const toml::node& node) { return !node.value_or(std::string()).empty(); };
    const toml::node* node = find(key, "text in quotes", fits);
    return node != nullptr ? node->value<std::string>() : std::nullopt;
  }

  std::string id(const std::string& key) {
    std::string id = text(key).value_or("");
    if (id.empty() || isId(id)) return id;
    complain(key, fmt::format("'{}' can't be an id. Use up to {} small letters, digits and hyphens.", id,
                              kLongestId));
    return "";
  }

  /// The index of the key's value.
  std::optional<std::size_t> choice(const std::string& key, const Words& choices) {
    const std::optional<std::string> word = text(key);
    if (!word) return std::nullopt;
    const auto found = ranges::find(choices, *word);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
    complain(key, fmt::format("There is no {} '{}'.{}", key, *word, meant(*word, choices)));
    return std::nullopt;
  }

  std::optional<std::uint64_t> whole(const std::string& key, std::int64_t most) {
    const auto fits = [&](const toml::node& node) {
      const std::int64_t number = node.value_exact<std::int64_t>().value_or(0);
      return number >= 1 && number <= most;
    };
    const toml::node* node = find(key, "a whole number from 1 to " + lab::grouped(most), fits);
    return node != nullptr ? node->value<std::uint64_t>() : std::nullopt;
  }

  std::optional<double> points(const std::string& key) {
    const auto fits = [](const toml::node& node) {
      const double hundredths = node.value_or(-1.0) * 100;
      return hundredths >= 0 && hundredths <= 100'000 && std::abs(hundredths - std::round(hundredths)) < 1e-6;
    };
    const toml::node* node = find(key, "a number from 0 to 1,000, with at most two decimals", fits);
    return node != nullptr ? node->value<double>() : std::nullopt;
  }

  Words texts(const std::string& key) {
    const auto fits = [](const toml::node& node) {
      return node.is_array() && node.is_homogeneous<std::string>();
    };
    Words words;
    if (const toml::node* node = find(key, R"(a list of texts, such as ["a", "b"])", fits)) {
      for (const toml::node& item : *node->as_array()) words.push_back(item.value_or(std::string()));
    }
    return words;
  }

  std::optional<Section> table(const std::string& key) {
    const toml::node* node = find(key, "a table", [](const toml::node& found) { return found.is_table(); });
    if (node == nullptr) return std::nullopt;
    return Section(*node->as_table(), "'" + key + "'", mistakes_);
  }

  std::vector<Section> tables(const std::string& key) {
    const std::string heading = "[[" + key + "]]";
    const auto fits = [](const toml::node& node) { return node.is_array_of_tables(); };
    std::vector<Section> sections;
    if (const toml::node* node = find(key, "written as " + heading, fits)) {
      for (const toml::node& item : *node->as_array())
        sections.emplace_back(*item.as_table(), heading, mistakes_);
    }
    return sections;
  }

 private:
  template <class Test>
  const toml::node* find(const std::string& key, const std::string& wanted, const Test& fits) {
    known_.push_back(key);
    const toml::node* node = table_.get(key);
    if (node == nullptr || fits(*node)) return node;
    complain(key, fmt::format("'{}' must be {}.", key, wanted));
    return nullptr;
  }

  const toml::table& table_;
  std::string name_;
  std::vector<Mistake>& mistakes_;
  Words known_;
};

lab::Limits readLimits(Section& owner, lab::Limits limits) {
  std::optional<Section> section = owner.table("limits");
  if (!section) return limits;
  limits.run.maxSteps = section->whole("steps", 1'000'000'000).value_or(limits.run.maxSteps);
  if (const auto size = section->whole("memory_mib", 1024)) limits.run.maxMemory = *size << 20U;
  if (const auto size = section->whole("output_kib", 1024)) limits.maxOutput = *size << 10U;
  section->refuseOtherKeys();
  return limits;
}

std::vector<Variant> parseSpecs(const Section& section, const std::string& key, const Words& specs, Use use,
                                PackModels& models, Exercise& exercise) {
  std::vector<Variant> variants;
  std::set<std::string> seen;
  if (specs.size() > kMostVariants)
    section.complain(key, fmt::format("At most {} are allowed.", kMostVariants));
  for (const std::string& spec : specs) {
    try {
      variants.push_back(models.parse(spec, use, exercise));
      if (spec.find(' ') != std::string::npos) section.complain(key, "Write '" + spec + "' without spaces.");
      if (!seen.insert(variants.back().canonical()).second)
        section.complain(key, "'" + spec + "' means the same as an earlier one.");
    } catch (const VariantError& error) {
      section.complain(key, error.what());
    }
  }
  return variants;
}

/// Every combination of values that can apply. The last rule changes fastest. Their models are open, since
/// the secret is only which of them a student has.
void addCandidates(const Section& rules, const std::string& base, PackModels& models, Exercise& exercise) {
  Words specs = {base};
  for (const OpenRule& rule : exercise.openRules) {
    if (specs.size() * rule.values.size() > kMostCandidates)
      return rules.complain(rule.name, fmt::format("The rules make more than {} variants.", kMostCandidates));
    Words longer;
    for (const std::string& spec : specs) {
      for (const std::string& value : rule.values)
        longer.push_back(rule.name == kModelRule ? value : spec + "," + rule.name + "=" + value);
    }
    specs = std::move(longer);
  }
  std::string firstError;
  for (const std::string& spec : specs) {
    try {
      exercise.variants.push_back(models.parse(spec, Use::Open, exercise));
    } catch (const VariantError& error) {
      if (firstError.empty()) firstError = error.what();
    }
  }
  for (const OpenRule& rule : exercise.openRules) {
    for (const std::string& value : rule.values) {
      const auto hasIt = [&](const Variant& candidate) { return valueOf(candidate, rule) == value; };
      if (ranges::none_of(exercise.variants, hasIt))
        return rules.complain(rule.name,
                              fmt::format("No variant has {}={}. {}", rule.name, value, firstError));
    }
  }
}

void readOpenRules(Section& section, PackModels& models, Exercise& exercise) {
  section.require({"rules"});
  const std::optional<std::string> base = section.text("base");
  std::optional<Section> rules = section.table("rules");
  if (!rules) return;
  Words names = rules->keys();
  if (names.empty())
    return section.complain("rules", "'rules' needs a rule, such as this = [\"bound\", \"callsite\"].");
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return name == kModelRule; });
  if (base && names.front() == kModelRule)
    section.complain("base", "'base' can't go with the rule 'model', which takes its place.");
  for (const std::string& name : names) {
    const Words values = rules->texts(name);
    if (values.size() < 2 || std::set(values.begin(), values.end()).size() < values.size())
      return rules->complain(name, "'" + name + "' needs two values or more, all different.");
    if (name.empty() || name.find_first_of(",=: \n") != std::string::npos)
      return rules->complain(name, "There is no rule '" + name + "'.");
    exercise.openRules.push_back({name, values});
  }
  addCandidates(*rules, base.value_or("classes"), models, exercise);
}

void readModelVariants(Section& section, PackModels& models, const Recordings& recordings,
                       Exercise& exercise) {
  section.require({"base", "reference"});
  const std::optional<std::string> base = section.text("base");
  const std::optional<std::string> reference = section.text("reference");
  if (!base || !reference) return;
  const std::vector<Variant> bases = parseSpecs(section, "base", {*base}, Use::Open, models, exercise);
  if (!bases.empty()) exercise.base = bases.front();
  if (!modelFileOf(*reference).empty()) {
    try {
      exercise.referenceFile = models.pathOf(*reference);
    } catch (const VariantError& error) {
      return section.complain("reference", error.what());
    }
    if (const auto found = recordings.find(exercise.id); found != recordings.end()) {
      exercise.recording = found->second;
      return;
    }
  }
  exercise.variants = parseSpecs(section, "reference", {*reference}, Use::Secret, models, exercise);
  if (bases.empty() || exercise.variants.empty()) return;
  if (exercise.base->canonical() == exercise.variants.front().canonical())
    section.complain("reference", "The reference means the same as the base.");
}

void readVariants(Section& section, PackModels& models, const Recordings& recordings, Exercise& exercise) {
  if (exercise.kind == ExerciseKind::Identify) return readOpenRules(section, models, exercise);
  if (exercise.kind == ExerciseKind::Model) return readModelVariants(section, models, recordings, exercise);
  const bool isClassify = exercise.kind == ExerciseKind::Classify;
  const std::string key = isClassify ? "mysteries" : "variants";
  section.require({key});
  const Words specs = section.texts(key);
  if (isClassify && specs.size() == 1) section.complain(key, "It takes two mysteries to tell any apart.");
  exercise.variants = parseSpecs(section, key, specs, isClassify ? Use::Secret : Use::Open, models, exercise);
}

void readRequirements(Section& section, Exercise& exercise) {
  using enum Requirement::Kind;
  for (const auto& [key, kind] : {std::pair("require", Require), {"forbid", Forbid}, {"keep", Keep}}) {
    for (const std::string& written : section.texts(key)) {
      try {
        exercise.requirements.emplace_back(kind, written);
      } catch (const std::invalid_argument& error) {
        section.complain(key, error.what());
      }
    }
  }
}

void readExercise(Section& section, const lab::Limits& limits, PackModels& models,
                  const Recordings& recordings, Pack& pack) {
  section.require({"id", "unit", "title", "kind"});
  Words units;
  for (const Unit& unit : pack.units) units.push_back(unit.id);

  Exercise exercise;
  exercise.line = section.line();
  exercise.catalog = models.standard();
  exercise.id = section.id("id");
  const std::optional<std::size_t> unit = section.choice("unit", units);
  exercise.title = section.text("title").value_or("");
  exercise.points = section.points("points").value_or(exercise.points);
  exercise.hints = section.texts("hints");
  exercise.limits = readLimits(section, limits);
  const std::optional<std::size_t> kind = section.choice("kind", kindNames());
  if (!kind) return;
  exercise.kind = static_cast<ExerciseKind>(*kind);
  readVariants(section, models, recordings, exercise);
  if (exercise.hasTests()) readRequirements(section, exercise);
  section.refuseOtherKeys();

  if (const Exercise* earlier = pack.find(exercise.id))
    return section.complain("id", fmt::format("The exercise on line {} has this id too.", earlier->line));
  if (exercise.id.empty() || !unit) return;
  exercise.unit = units[*unit];
  pack.exercises.push_back(std::move(exercise));
}

void readUnit(Section& section, Pack& pack) {
  section.require({"id", "title"});
  Unit unit{section.id("id"), section.text("title").value_or("")};
  section.refuseOtherKeys();
  if (ranges::count(pack.units, unit.id, &Unit::id) > 0)
    return section.complain("id", "An earlier unit has this id too.");
  if (!unit.id.empty()) pack.units.push_back(std::move(unit));
}

/// Its sources come with the pack's other files, so that a mystery loads as it does from the full pack.
Sealed unseal(const Section& top, const Files& files) {
  const auto file = files.find(kSealedName);
  std::optional<Sealed> sealed = file != files.end() ? readSealed(file->second) : Sealed();
  if (!sealed) top.complain("edition", fmt::format("{} is damaged. Get the pack again.", kSealedName));
  Sealed whole = std::move(sealed).value_or(Sealed());
  whole.sources.insert(files.begin(), files.end());
  return whole;
}

Pack readTop(Section top, const Files& files) {
  Pack pack;
  top.require({"format"});
  const std::uint64_t format = top.whole("format", INT32_MAX).value_or(kPackFormat);
  if (format > kPackFormat) {
    top.complain("format",
                 fmt::format("The pack has format {}, and this Paralox reads up to {}. Update Paralox.",
                             format, kPackFormat));
    return pack;
  }
  pack.format = static_cast<int>(format);
  top.require({"title"});
  pack.title = top.text("title").value_or("");
  pack.isStudentsCopy = top.choice("edition", {"full", "students"}) == 1U;
  pack.seedsAreNames = top.choice("seeds", {"any", "names"}) == 1U;
  const lab::Limits limits = readLimits(top, kTestLimits);
  const Sealed sealed = pack.isStudentsCopy ? unseal(top, files) : Sealed();
  PackModels models(pack.isStudentsCopy ? sealed.sources : files, pack.format);
  for (Section& section : top.tables("unit")) readUnit(section, pack);
  for (Section& section : top.tables("exercise"))
    readExercise(section, limits, models, sealed.recordings, pack);
  top.refuseOtherKeys();

  lab::stableSortBy(pack.exercises, [&](const Exercise& exercise) {
    return ranges::find(pack.units, exercise.unit, &Unit::id);
  });
  return pack;
}

}  // namespace

bool isId(std::string_view text) {
  return !text.empty() && text.size() <= kLongestId && text.front() != '-' &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

Pack readManifest(std::string_view text, std::vector<Mistake>& mistakes, const Files& files) {
  // toml++ recurses on the tables of a dotted key, and sets no limit to them.
  constexpr std::ptrdiff_t kMostDotsInALine = 64;
  std::uint32_t number = 0;
  for (const std::string_view line : lab::splitLines(text)) {
    ++number;
    if (ranges::count(line, '.') <= kMostDotsInALine) continue;
    mistakes.push_back({std::string(kManifestName), number, "A line can't have more than 64 dots."});
    return {};
  }
  try {
    const toml::table table = toml::parse(text);
    return readTop(Section(table, "The manifest", mistakes), files);
  } catch (const toml::parse_error& error) {
    mistakes.push_back(
        {std::string(kManifestName), error.source().begin.line, std::string(error.description()) + "."});
    return {};
  }
}

std::string studentsManifest(std::string_view text) {
  toml::table table = toml::parse(text);
  table.insert_or_assign("edition", "students");
  std::ostringstream out;
  out << toml::toml_formatter(table, toml::format_flags::allow_unicode_strings) << '\n';
  return out.str();
}

}  // namespace paralox::course
