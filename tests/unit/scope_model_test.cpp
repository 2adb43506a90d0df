// The port through which a model decides what names mean. To try other programs, set
// RC_PARAMS="seed=2 max_success=5000".

#include "paralox/core/binding/scope_model.hpp"

#include <rapidcheck.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <regex>
#include <sstream>

#include "paralox/scripted/scripted.hpp"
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

std::string textOfFile(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Semantics exampleModel(const std::string& name) {
  Catalog models;
  models.add(
      scriptedModel("example", textOfFile(PARALOX_CORPUS "/../../examples/models/" + name), catalog()));
  return models.parse("example").semantics();
}

/// The output, and the first error. Notes differ, as only the built-in rules have their own.
std::string behaviourOf(const Semantics& semantics, const std::string& source) {
  const Result result = run(semantics, source, {.maxSteps = 10'000'000});
  if (!result.outcome.diagnostics.empty()) return result.outcome.diagnostics.front().message;
  return result.output + (result.outcome.failure ? result.outcome.failure->message : "");
}

/// `rewrite` gives the program as the model would have it, or nothing if the two do not claim to agree on it.
void checkAgreement(const std::string& model, std::string_view spec,
                    const std::function<std::string(const std::string&)>& rewrite) {
  std::vector<std::string> programs;
  for (const std::string folder : {"/binding", "/closures"}) {
    for (const auto& file : std::filesystem::directory_iterator(PARALOX_CORPUS + folder))
      programs.push_back(textOfFile(file.path()));
  }
  const Semantics builtIn = semanticsOf(spec);
  for (std::uint32_t seed = 0; seed < 150; ++seed)
    programs.push_back(
        generateProgram(seed, 1 + static_cast<int>(seed % 15), builtIn.binding, Ground::Everything));
  const Semantics scripted = exampleModel(model);
  std::size_t compared = 0;
  for (const std::string& program : programs) {
    const std::string rewritten = rewrite(program);
    if (rewritten.empty()) continue;
    INFO(rewritten);
    CHECK(behaviourOf(scripted, rewritten) == behaviourOf(builtIn, program));
    ++compared;
  }
  CHECK(compared > 30);
}

TEST_CASE("the script for Python agrees with scope=assigned") {
  checkAgreement("python-scope.lox", "scope=assigned", [](const std::string& program) { return program; });
}

TEST_CASE("the script for JavaScript agrees with scope=block, if each var is a let") {
  checkAgreement("javascript-scope.lox", "scope=block,hoist=functions,loopvar=fresh",
                 [](const std::string& program) {
                   return std::regex_replace(program, std::regex(R"(\bvar\b)"), "let var");
                 });
}

// Under that rule a class starts as nil too, and a function outlasts its block.
TEST_CASE("the script for JavaScript agrees with scope=function, where all that is declared is a var") {
  checkAgreement("javascript-scope.lox", "scope=function,hoist=functions", [](const std::string& program) {
    return std::regex_search(program, std::regex(R"(class C\d|[ \t]fun \w)")) ? "" : program;
  });
}

}  // namespace
}  // namespace paralox::testing
