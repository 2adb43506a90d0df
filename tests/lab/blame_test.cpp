#include "paralox/tools/lab/blame/blame.hpp"

#include <range/v3/algorithm/count.hpp>

#include "lab/rivals.hpp"
#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::lab {
namespace {

/// Whether the setting can be added to the spec, and changes nothing that the program shows.
bool isHarmless(const std::string& spec, const std::string& setting, const std::string& source) {
  const RunOptions limit{.maxSteps = 100'000};
  try {
    return testing::run(spec + setting, source, limit).text() == testing::run(spec, source, limit).text();
  } catch (const VariantError&) {
    return false;
  }
}

/// Settings of the other rules, to which neither variant's answer owes anything.
std::string decoysFor(const Variant& first, const Variant& second, const std::string& guilty,
                      const std::string& source) {
  std::string decoys;
  for (const Rule& rule : first.model->rules) {
    const std::string setting = "," + rule.name + "=" + rule.choices.back().name;
    if (rule.name != guilty && isHarmless(first.spec + decoys, setting, source) &&
        isHarmless(second.spec + decoys, setting, source)) {
      decoys += setting;
    }
  }
  return decoys;
}

void checkBlame(const testing::Rivals& rivals) {
  const Catalog& catalog = testing::catalog();
  const auto& [rule, first, second, found] = rivals;
  CAPTURE(first.spec, second.spec);
  CHECK(found);
  if (!found) return;
  CHECK(ranges::count(found->source, '\n') <= 25);
  const std::string decoys = decoysFor(first, second, rule, found->source);
  CHECK_FALSE(decoys.empty());
  for (const std::string& spec : {second.spec, second.spec + decoys}) {
    INFO(first.spec << " and " << spec << ":\n" << found->source);
    SharedInput input;
    const std::optional<Blame> verdict =
        blame(catalog, first, catalog.parse(spec), {found->source, {}, input});
    REQUIRE(verdict);
    CHECK(verdict->remedy.cause == Remedy::Cause::Rules);
    REQUIRE(verdict->remedy.changes.size() == 1);
    CHECK(verdict->remedy.changes.front().rule == rule);
  }
}

TEST_CASE(
    "Any two values of any rule are told apart, and blame names that rule even among harmless differences",
    "[blame]") {
  for (const testing::Rivals& rivals : testing::allRivals()) checkBlame(rivals);
}

}  // namespace
}  // namespace paralox::lab
