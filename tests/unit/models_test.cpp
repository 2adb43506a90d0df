// Variants, ancestor orders, and the interface for writing a model.

#include "paralox/objmodel/class_based_model.hpp"
#include "paralox/objmodel/rules.hpp"
#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

std::string canonical(std::string_view spec) { return catalog().parse(spec).canonical(); }

std::string refusal(std::string_view spec) {
  try {
    return "accepted as " + canonical(spec);
  } catch (const VariantError& error) {
    return error.what();
  }
}

TEST_CASE("a spec is a model or preset, and then settings") {
  CHECK(canonical("prototypes") == "prototypes");
  CHECK(canonical("scope=late") == "classes,scope=late");
  CHECK(canonical("prototypes, this=bound") == "prototypes,this=bound");
  CHECK(canonical("classes,words=late,this=explicit") == "classes,this=explicit,words=late");
  CHECK(canonical("rust,calls=field-first,scope=hybrid,loopvar=shared") == canonical("zote"));
  CHECK(canonical("scope=late,scope=hybrid") == "classes");
  CHECK(catalog().parse("prototypes").settings.at("this") == "callsite");
  CHECK(catalog().parse("multimethods").settings.at("calls") == "method-first");
}

TEST_CASE("each preset stands for its settings") {
  CHECK(canonical("lox") == "classes");
  CHECK(canonical("zote") == "classes,shadow=allow");
  CHECK(canonical("rust") == "classes,calls=method-first,scope=hoisted,shadow=allow,loopvar=copy");
  CHECK(canonical("madeup") == "classes,scope=early,shadow=allow,capture=copy,selfref=either");
  CHECK(canonical("self") == "prototypes,mro=unordered,write=holder");
  CHECK(canonical("magpie") == "multimethods,mro=unordered");
  // What the presets of real languages answer is tested against those languages, in tests/fidelity.
  for (const std::string name : {"python", "ruby", "javascript", "lua", "clos", "java", "csharp", "cpp"})
    CHECK(catalog().parse(canonical(name)).settings == catalog().parse(name).settings);
}

TEST_CASE("a wrong spec is refused with the choices that exist") {
  CHECK_THAT(refusal("prototype"), ContainsSubstring("Did you mean 'prototypes'?"));
  CHECK_THAT(refusal("dynamic"), ContainsSubstring("Did you mean 'private=dynamic' or 'scope=dynamic'?"));
  CHECK_THAT(refusal(""), ContainsSubstring("classes, prototypes, multimethods"));
  CHECK_THAT(refusal("classes,link=copy"), ContainsSubstring("That is a rule of prototypes."));
  CHECK_THAT(refusal("multimethods,selfref=self"), ContainsSubstring("has no rule 'selfref'"));
  CHECK_THAT(refusal("scop=late"), ContainsSubstring("Did you mean 'scope'?"));
  CHECK_THAT(refusal("scope=lat"), ContainsSubstring("hybrid, early, hoisted, late, dynamic"));
  CHECK_THAT(refusal("scope="), ContainsSubstring("has no value ''"));
  CHECK_THAT(refusal("classes,lua"), ContainsSubstring("'lua' is not a setting."));
  CHECK_THAT(refusal("classes,"), ContainsSubstring("is not a setting."));
}

TEST_CASE("settings that can't apply together are refused") {
  const std::string setting = GENERATE("capture=copy", "selfref=previous", "selfref=either");
  const std::string scope = GENERATE("scope=hoisted", "scope=late", "scope=dynamic");
  CHECK(refusal(setting + "," + scope) ==
        setting + " can't apply with " + scope + ". It needs scope=hybrid or scope=early.");
}

/// The order of the last of these classes, as a chain of `super` calls finds it.
std::string orderOf(const std::string& spec, const std::vector<std::string>& headings) {
  std::string source = "class O { order() { return \"O\"; } }";
  std::string name;
  for (const std::string& heading : headings) {
    name = heading.substr(0, heading.find(' '));
    source += "class " + heading + " { order() { return \"" + name + " \" + super.order(); } }";
  }
  const Result result = run(spec, source + "print " + name + "().order();");
  return result.outcome.failure ? result.outcome.failure->message : result.output;
}

TEST_CASE("ancestors are ordered as in the well-known cases") {
  const std::string model = GENERATE("classes", "prototypes", "multimethods");
  const std::vector<std::string> diamond{"A < O", "B < O", "C < A, B"};
  CHECK(orderOf(model, diamond) == "C A B O\n");
  CHECK(orderOf(model + ",mro=depth-first", diamond) == "C A O\n");

  // From the note on Python 2.3's method resolution order.
  CHECK(orderOf(model, {"F < O", "E < O", "D < O", "C < D, F", "B < D, E", "A < B, C"}) == "A B C D E F O\n");
  CHECK(orderOf(model, {"F < O", "E < O", "D < O", "C < D, F", "B < E, D", "A < B, C"}) == "A B E C D F O\n");
  CHECK(orderOf(model, {"A < O", "B < O", "C < O", "D < O", "E < O", "K1 < A, B, C", "K2 < D, B, E",
                        "K3 < D, A", "Z < K1, K2, K3"}) == "Z K1 K2 K3 D A B C E O\n");

  const std::string impossible = "Can't put the parents in a consistent order.";
  CHECK(orderOf(model, {"X < O", "Y < O", "A < X, Y", "B < Y, X", "C < A, B"}) == impossible);
  CHECK(orderOf(model, {"A < O", "B < O, A"}) == impossible);
  CHECK(orderOf(model, {"A < O, O"}) == impossible);
}

/// The farthest ancestor's method wins, unless the rule says otherwise. It has no `init`.
class Elders final : public ClassBasedModel {
 public:
  Elders(const Settings& settings, int& sends)
      : ClassBasedModel(settings), farthest_(settings.at("winner") == "farthest"), sends_(sends) {}

  Plan read(Query& query) const override {
    const auto field = ownField(query);
    if (!field) noSuchProperty(query);
    return Plan::load(*field);
  }

  Plan send(Query& query) const override {
    ++sends_;
    if (query.name().text == "fickle") query.askEachTime();
    if (query.name().text == "muddled") return Plan::addField();
    std::optional<Slot> winner;
    for (const Holder& holder : query.order(query.receiver())) {
      const auto method = holder.method(query.name());
      if (method && (farthest_ || !winner)) winner = method;
    }
    if (!winner) noSuchProperty(query);
    return Plan::call(*winner, query.receiver());
  }

  Plan define(Query& query) const override {
    return query.question() == Question::DefineMethod ? Plan::addMethod() : writeOwn(query);
  }

 private:
  Plan construct(Query& query, const Holder& type) const override {
    requireNoArguments(query);
    return Plan::create(query.newObject(Kind::Object, {&type, 1}));
  }

  bool farthest_;
  int& sends_;
};

TEST_CASE("a model of one's own gets rules, presets, caches and errors from the core") {
  int sends = 0;
  const Rule winner{
      "winner", "Whose method runs?", {{"farthest", "the eldest's"}, {"nearest", "the youngest's"}}};
  Catalog own;
  own.add({.name = "elders",
           .meaning = "ancestors outrank their heirs",
           .rules = withBindingRules({thisRule(), callsRule(), mroRule(), winner}),
           .presets = {{"youth", "winner=nearest", "heirs outrank their ancestors"}},
           .make = [&](const Settings& settings) {
             return paralox::semanticsOf(std::make_shared<Elders>(settings, sends), settings);
           }});
  const auto hundredCalls = [&](std::string_view spec, const std::string& method,
                                const RunOptions& options = {}) {
    return run(own.parse(spec).semantics(),
               "class A { m() { return this.n; } fickle() { return 3; } } class B < A { m() { return 2; } }"
               "var b = B(); b.n = 1; var sum = 0;"
               "for (var i = 0; i < 100; i = i + 1) sum = sum + b." +
                   method + "(); print sum;",
               options)
        .text();
  };

  SECTION("it is asked once") {
    CHECK(hundredCalls("elders", "m") == "100\n");
    CHECK(sends == 1);
  }
  SECTION("or every time, without caches") {
    CHECK(hundredCalls("elders", "m", {.cache = CacheMode::Off}) == "100\n");
    CHECK(sends == 100);
  }
  SECTION("or if it says so") {
    CHECK(hundredCalls("elders", "fickle") == "300\n");
    CHECK(sends == 100);
  }
  SECTION("its rules and presets apply") { CHECK(hundredCalls("youth,scope=late", "m") == "200\n"); }
  SECTION("its refusals and its mistakes are run-time errors") {
    CHECK_THAT(hundredCalls("elders", "absent"),
               StartsWith("Undefined property 'absent'.\n[line 1] in script"));
    CHECK_THAT(hundredCalls("elders", "muddled"), StartsWith("The object model answered a call with a plan"));
  }
}

}  // namespace
}  // namespace paralox::testing
