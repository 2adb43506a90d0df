// Properties of generated programs. To try others, set RC_PARAMS="seed=2 max_success=5000".

#include <rapidcheck.h>

#include "paralox/core/observe/observer.hpp"
#include "support/catch.hpp"
#include "support/free_variables.hpp"
#include "support/generator.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

std::uint32_t anySeed() {
  return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()));
}

/// A variant, and a program for it. Both are shown if the property fails.
struct Sample {
  explicit Sample(std::string variant = generateVariant(anySeed()), Ground ground = Ground::Everything)
      : spec(std::move(variant)), rules(semanticsOf(spec).binding) {
    const std::uint32_t seed = anySeed();
    source =
        generateProgram(seed, *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(1, 30)), rules, ground);
    RC_LOG() << "// variants: " << spec << '\n' << source;
  }

  [[nodiscard]] std::string runWith(const RunOptions& options) const {
    const Result result = run(spec, source, options);
    RC_ASSERT(result.outcome.diagnostics.empty());
    RC_ASSERT(result.text().find("Internal error") == std::string::npos);
    return result.text();
  }

  std::string spec;
  BindingRules rules;
  std::string source;
};

std::vector<std::string> bytecodeOf(const Explanation& explanation) {
  std::vector<std::string> lines;
  for (const Explanation::Function& function : explanation.functions) {
    for (const Explanation::Instruction& instruction : function.code) lines.push_back(instruction.text);
  }
  return lines;
}

TEST_CASE("each function has the free variables that a naive analysis finds") {
  CHECK(rc::check([] {
    // The naive analysis knows only these rules.
    const Variant variant = catalog().parse(generateVariant(anySeed()));
    RC_PRE(variant.semantics().binding.scope <= ScopeRule::Dynamic);
    std::string spec = variant.model->name;
    for (const std::string rule : {"scope", "shadow", "capture", "loopvar"})
      spec += "," + rule + "=" + variant.settings.at(rule);
    const Sample sample(spec);
    const Explanation explanation = explain(spec, sample.source);

    std::vector<Declarations> found;
    std::vector<Declarations> expected = naiveFreeVariables(sample.source, sample.rules);
    for (const Explanation::Function& function : explanation.functions) {
      Declarations& own = found.emplace_back();
      for (const Explanation::FreeVariable& variable : function.freeVariables) {
        const bool isHidden = variable.name == "super" || variable.name.find(' ') != std::string::npos;
        if (!isHidden) own.insert(variable.declaration.offset);
      }
      // A lifted function's name is no variable at run time.
      if (!function.lifted) continue;
      for (Declarations& each : expected) each.erase(function.span.offset);
    }
    RC_ASSERT(found == expected);
  }));
}

TEST_CASE("copying and lifting give what boxing every variable gives") {
  CHECK(rc::check([] {
    const Sample sample;
    RC_ASSERT(sample.runWith({}) == sample.runWith({.optimizeClosures = false}));
  }));
}

TEST_CASE("neither caches, collections nor machine code change output, errors or traces") {
  CHECK(rc::check([] {
    const Sample sample;
    const std::string expected = sample.runWith({.cache = CacheMode::Off});
    RC_ASSERT(sample.runWith({.cache = CacheMode::Mono}) == expected);
    RC_ASSERT(sample.runWith({.cache = CacheMode::Poly}) == expected);
    RC_ASSERT(sample.runWith({.gcStress = true}) == expected);
    RC_ASSERT(sample.runWith({.cache = CacheMode::Mono, .gcStress = true}) == expected);
    RC_ASSERT(sample.runWith({.native = NativeMode::Eager}) == expected);
    RC_ASSERT(sample.runWith({.native = NativeMode::Eager, .gcStress = true}) == expected);
  }));
}

TEST_CASE("the steps run out at the same place whatever is cached or compiled") {
  CHECK(rc::check([] {
    const Sample sample;
    const std::uint64_t steps = 1 + anySeed() % 300;
    const std::string expected = sample.runWith({.cache = CacheMode::Off, .maxSteps = steps});
    RC_ASSERT(sample.runWith({.maxSteps = steps}) == expected);
    RC_ASSERT(sample.runWith({.native = NativeMode::Eager, .maxSteps = steps}) == expected);
  }));
}

TEST_CASE("watching a run does not change it") {
  struct Bystander final : Observer {
    void observe(const Event& /*event*/) override {}
  };
  CHECK(rc::check([] {
    const Sample sample;
    Bystander bystander;
    const std::string expected = sample.runWith({});
    RC_ASSERT(sample.runWith({.observer = &bystander}) == expected);
    RC_ASSERT(sample.runWith({.countLookUps = true}) == expected);
  }));
}

/// Any allowed settings of the rules that all models have, apart from `this`.
std::string anySharedRules() {
  const Variant variant = catalog().parse(generateVariant(anySeed()));
  std::string settings = "this=bound";
  for (const std::string rule : {"mro", "scope", "shadow", "capture", "loopvar", "words"})
    settings += "," + rule + "=" + variant.settings.at(rule);
  // Of two inherited methods that classes find ambiguous, a generic function may find one more specific.
  return variant.settings.at("mro") == "unordered" ? settings + ",mro=c3" : settings;
}

TEST_CASE("the three models agree on their common ground") {
  CHECK(rc::check([] {
    const std::string rules = anySharedRules();
    const Sample sample("classes," + rules, Ground::Common);
    // Each model has its own hints to give.
    const auto withoutNotes = [](const std::string& text) { return text.substr(0, text.find("note: ")); };
    const std::string expected = withoutNotes(sample.runWith({}));
    for (const std::string model : {"prototypes,", "multimethods,"}) {
      RC_ASSERT(withoutNotes(run(model + rules, sample.source).text()) == expected);
    }
  }));
}

TEST_CASE("default rules, spelled out, give the bytecode of no rules at all") {
  const std::string source = generateProgram(1, 40, {}, Ground::Everything);
  Semantics bare = semanticsOf("classes");
  bare.binding = {};
  Printer printer;
  const std::vector<std::string> expected = bytecodeOf(Session(bare, printer).explain(source));
  REQUIRE(expected.size() > 1000);

  const std::string defaults =
      ",scope=hybrid,shadow=error,capture=shared,selfref=self,loopvar=shared,words=jit";
  CHECK(bytecodeOf(explain("classes" + defaults, source)) == expected);
  CHECK(bytecodeOf(explain("prototypes" + defaults, source)) == expected);
  CHECK(bytecodeOf(explain("classes,scope=late", source)) != expected);
}

}  // namespace
}  // namespace paralox::testing
