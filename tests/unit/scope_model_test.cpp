// The port through which a model decides what names mean. To try other programs, set
// RC_PARAMS="seed=2 max_success=5000".

#include "paralox/core/binding/scope_model.hpp"

#include <rapidcheck.h>

#include <random>

#include "support/catch.hpp"
#include "support/generator.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

using scoping::Mention;

std::uint32_t someSeed() {
  return *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>()));
}

Semantics withScopeModel(std::string_view spec, std::shared_ptr<const scoping::ScopeModel> model) {
  Semantics semantics = semanticsOf(spec);
  semantics.binding.model = std::move(model);
  return semantics;
}

/// Gives answers that are allowed, and follow no rule. It leaves alone the names that make programs end.
class Whimsical final : public scoping::ScopeModel {
 public:
  explicit Whimsical(std::uint32_t seed) : seed_(seed) {}

  scoping::Meaning resolve(scoping::Question& question) const override {
    const Mention& mention = question.mention();
    std::minstd_rand random = diceFor(question, 0);
    if (!meddles(question, random)) return {};
    if (mention.declares() && random() % 4 == 0) return &mention;
    const scoping::Scope* scope = mention.scope;
    if (mention.kind == Mention::Kind::Parameter) return scope;
    while (scope->parent != nullptr && random() % 3 != 0) scope = scope->parent;
    const auto kind = static_cast<Mention::Kind>(static_cast<unsigned>(Mention::Kind::Var) + random() % 4);
    const scoping::Mentions others = question.find(*scope, random() % 4 == 0 ? "" : mention.name, kind);
    if (others.empty()) return scope;
    const Mention* other = others[random() % others.size()];
    if (mention.declares() && other->order > mention.order) return scope;
    return other;
  }

  scoping::Lifetime lifetime(scoping::Question& question) const override {
    std::minstd_rand random = diceFor(question, 1);
    scoping::Lifetime answer;
    if (!meddles(question, random)) return answer;
    if (random() % 2 == 0) answer.start = static_cast<scoping::Lifetime::Start>(random() % 3);
    if (random() % 2 == 0) answer.isFresh = random() % 2 == 0;
    answer.isHoisted = random() % 2 == 0;
    answer.isDynamic = random() % 6 == 0;
    return answer;
  }

  std::optional<scoping::Capture::Mode> capture(scoping::Question& question,
                                                const scoping::Capture& capture) const override {
    std::minstd_rand random = diceFor(question, 2 + capture.closure.begin);
    if (random() % 2 == 0) return {};
    return static_cast<scoping::Capture::Mode>(random() % 2);
  }

 private:
  [[nodiscard]] std::minstd_rand diceFor(const scoping::Question& question, std::uint32_t salt) const {
    std::seed_seq seeds{seed_, question.mention().order, salt};
    return std::minstd_rand(seeds);
  }
  /// The prelude of a generated program must run, or little else would.
  bool meddles(const scoping::Question& question, std::minstd_rand& random) const {
    const Mention& mention = question.mention();
    const bool isInner = mention.scope->parent != nullptr && mention.span.line > 18;
    return isInner && mention.name.size() == 2 && random() % (mention.declares() ? 2 : 2 + seed_ % 30) == 0;
  }

  std::uint32_t seed_;
};

TEST_CASE("whatever a scope model answers, the code is sound and its optimisations change nothing") {
  CHECK(rc::check([] {
    const std::string spec = generateVariant(someSeed());
    const Semantics semantics = withScopeModel(spec, std::make_shared<Whimsical>(someSeed()));
    const std::string source = generateProgram(someSeed(), 12, semantics.binding, Ground::Everything);
    RC_LOG() << "// variants: " << spec << '\n' << source;
    const auto runWith = [&](RunOptions options) {
      options.maxSteps = 50'000;
      // Such answers can make a recursion endless, and its trace is of no interest.
      const std::string text = run(semantics, source, options).text();
      return text.substr(0, text.find("Out of steps"));
    };
    const std::string expected = runWith({});
    RC_LOG() << expected;
    RC_ASSERT(expected.find("Internal error") == std::string::npos);
    RC_ASSERT(runWith({.optimizeClosures = false}) == expected);
    RC_ASSERT(runWith({.native = NativeMode::Eager, .gcStress = true}) == expected);
  }));
}

TEST_CASE("a scope model that gives no answers changes no instruction") {
  CHECK(rc::check([] {
    const std::string spec = generateVariant(someSeed());
    const Semantics plain = semanticsOf(spec);
    const std::string source = generateProgram(someSeed(), 12, plain.binding, Ground::Everything);
    RC_LOG() << "// variants: " << spec << '\n' << source;
    const auto codeUnder = [&](const Semantics& semantics) {
      Printer host;
      std::string code;
      for (const Explanation::Function& function : Session(semantics, host).explain(source).functions) {
        for (const Explanation::Instruction& instruction : function.code) code += instruction.text + '\n';
      }
      return code;
    };
    RC_ASSERT(!codeUnder(plain).empty());
    RC_ASSERT(codeUnder(withScopeModel(spec, std::make_shared<scoping::ScopeModel>())) == codeUnder(plain));
  }));
}

TEST_CASE("a scope model in C++ can make assignments declare") {
  struct AssignmentsDeclare final : scoping::ScopeModel {
    scoping::Meaning resolve(scoping::Question& question) const override {
      const Mention& mention = question.mention();
      if (mention.kind == Mention::Kind::Assign) return mention.scope->function;
      return {};
    }
  };
  const Semantics semantics = withScopeModel("classes", std::make_shared<AssignmentsDeclare>());
  CHECK(run(semantics, "x = 1; fun f() { print x; { x = 2; } print x; } f(); print x;").text() ==
        "1\n2\n1\n");
}

}  // namespace
}  // namespace paralox::testing
