// A model in C++ has the reach of one in Lox: code for each call, switches, exports, places and globals.

#include "paralox/scripted/lox_code.hpp"

#include <algorithm>

#include "paralox/objmodel/class_based_model.hpp"
#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

const LoxCode& reachingCode() {
  static const LoxCode code("reach.lox", R"(switch("prefix");
    export("withPrefix", fun (prefix, body) { return turnOn("prefix", prefix, body); });

    fun forward(arguments, handler, name) {
      return apply(handler, [arguments[0], name, slice(arguments, 1, len(arguments))]);
    }
    fun everyMethod(arguments, methods) {
      var results = [];
      for (var method in methods) push(results, apply(method, arguments));
      return results;
    }
    fun give(arguments, value) { return value; }
    fun pair(arguments, one, other) { return [one, other]; }
    fun fail(arguments) { return arguments[0] + 1; }
    fun helper() {})");
  return code;
}

/// Classes, with one way after another to answer a call or a read that they would refuse.
class Reaching final : public ClassBasedModel {
 public:
  Reaching() : ClassBasedModel(Settings()) {}

  [[nodiscard]] std::vector<const Library*> libraries() const override { return {&reachingCode().library()}; }

  Plan send(Query& query) const override {
    const Holder receiver = query.receiver();
    const std::string& name = query.name().text;
    for (const Holder& prefix : query.switchedOn("prefix")) {
      const HostValue text = query.plainValue(prefix).value();
      if (const auto method = methodOf(query, receiver, *text.as<std::string>() + name))
        return calling(query, *method);
    }
    if (const auto method = methodOf(query, receiver, name)) return calling(query, *method);
    if (name.starts_with("every_")) return callEvery(query, name.substr(name.find('_') + 1));
    if (name.starts_with("code_"))
      return reachingCode().run(query, name.substr(name.find('_') + 1), receiver);
    if (name == "swap") return reachingCode().run(query, "pair", receiver, {query.argument(0), receiver});
    if (const auto handler = methodOf(query, receiver, "missing"))
      return reachingCode().run(query, "forward", receiver, {*handler, name});
    return callOnPart(query);
  }

  Plan read(Query& query) const override {
    if (const auto field = ownField(query)) return reading(query, *field);
    if (query.name().text == "here") {
      const Place place = query.place().value();
      return reachingCode().run(
          query, "pair", {}, {static_cast<double>(place.span.line), std::string(place.scopes.front().name)});
    }
    if (const auto value = query.global(query.name())) return reachingCode().run(query, "give", {}, {*value});
    noSuchProperty(query);
  }

  Plan define(Query& query) const override {
    return query.question() == Question::DefineMethod ? Plan::addMethod() : definingField(query);
  }

 private:
  static std::optional<Slot> methodOf(Query& query, const Holder& value, const std::string& name) {
    return findAlong(query.order(value), &Holder::method, query.nameFor(name));
  }

  static Plan callEvery(Query& query, const std::string& name) {
    std::vector<Slot> methods;
    for (const Holder& holder : query.order(query.receiver())) {
      if (const auto method = holder.method(query.nameFor(name))) methods.push_back(*method);
    }
    return reachingCode().run(query, "everyMethod", query.receiver(), {methods});
  }

  /// Runs a method of the class `Part` on what the receiver has in its field `part`.
  static Plan callOnPart(Query& query) {
    const auto part = query.receiver().field(query.nameFor("part"));
    const auto type = query.global(query.nameFor("Part"));
    const auto method = part && type ? type->method(query.name()) : std::nullopt;
    if (!method) noSuchProperty(query);
    Plan plan = Plan::call(*method, query.receiver());
    plan.receiverSlot = part->index;
    return plan;
  }

  Plan construct(Query& query, const Holder& type) const override { return instantiate(query, type); }
};

Semantics reachingSemantics() { return paralox::semanticsOf(std::make_shared<Reaching>(), Settings()); }

/// Neither the caches, the collector nor machine code may change what it prints.
void checkReach(std::string_view source, const std::string& expected) {
  for (const RunOptions& options : {RunOptions{}, RunOptions{.cache = CacheMode::Off},
                                    RunOptions{.native = NativeMode::Eager, .gcStress = true}})
    CHECK(run(reachingSemantics(), source, options).text() == expected);
}

/// How often the model is asked while `statement` runs a thousand times.
std::uint64_t questionsInLoop(const std::string& setUp, const std::string& statement) {
  Printer printer;
  Session session(reachingSemantics(), printer, {.countLookUps = true});
  REQUIRE(session.run(setUp + "for (var i = 0; i < 1000; i += 1) " + statement).exitStatus() == 0);
  return session.costs().lookUps.misses;
}

constexpr const char* kGhost =
    "class Ghost { missing(name, list) { return [name, list]; } } var ghost = Ghost();";
constexpr const char* kLayered = R"(class A { f() { return 1; } loud_f() { return 100; } } var a = A();)";
constexpr const char* kChain =
    "class A { f(x) { return x; } } class B < A { f(x) { return -x; } } var b = B();";
constexpr const char* kWhole = R"(class Part { get() { return this.n; } } class Whole {}
  fun whole(n) { var made = Whole(); made.part = Part(); made.part.n = n; return made; })";

TEST_CASE("a model in C++ can hand a missing method to a handler", "[lox_code]") {
  checkReach(std::string(kGhost) + "print ghost.boo(); print ghost.add(1, 2);",
             "[\"boo\", []]\n[\"add\", [1, 2]]\n");
}

TEST_CASE("Lox code gets the values of each call, and lists of slots", "[lox_code]") {
  checkReach(R"(class A {} for (var i = 0; i < 2; i += 1) { var a = A(); a.n = i;
                  var both = a.swap(i + 10); print [both[0], both[1].n]; })",
             "[10, 0]\n[11, 1]\n");
  checkReach(std::string(kChain) + "print b.every_f(3); print b.every_g();", "[-3, 3]\n[]\n");
}

TEST_CASE("a model in C++ can have a switch, and export a function that turns it", "[lox_code]") {
  checkReach(std::string(kLayered) + R"(fun f() { return a.f(); }
      print [f(), withPrefix("loud_", f), f()];
      attempt(fun () { withPrefix("loud_", fun () { nil(); }); }); print f();)",
             "[1, 100, 1]\n1\n");
}

TEST_CASE("a plan can pass what a field holds as the receiver", "[lox_code]") {
  checkReach(std::string(kWhole) + "for (var each in [whole(1), whole(2)]) print each.get();", "1\n2\n");
}

TEST_CASE("a model in C++ sees where a question is written, and the program's globals", "[lox_code]") {
  checkReach("var o = object {};\nfun f() { return o.here; }\nprint [f(), o.here];",
             "[[2, \"f\"], [3, \"\"]]\n");
  checkReach(R"(var o = object {}; fun f() { return o.size; }
                print attempt(f); var size = 1; print f(); size = 2; print f();)",
             "Undefined property 'size'.\n1\n2\n");
}

TEST_CASE("the plans that run Lox code are kept", "[lox_code]") {
  CHECK(questionsInLoop(kGhost, "ghost.add(i, 2);") < 20);
  CHECK(questionsInLoop(kGhost, "ghost.swap(i);") < 20);
  CHECK(questionsInLoop(kChain, "b.every_f(i);") < 20);
  CHECK(questionsInLoop(kLayered, R"(withPrefix("loud_", fun () { return a.f(); });)") < 20);
  CHECK(questionsInLoop(kWhole, "whole(i).get();") < 30);
}

TEST_CASE("a fault in a model's Lox code is at its line", "[lox_code]") {
  const auto load = [](std::string_view source) { return LoxCode("bad.lox", source); };
  CHECK_THROWS_WITH(load("fun f(list) {\n"), StartsWith("bad.lox:2: Error at end"));
  CHECK_THROWS_WITH(load("\nswitch(1);"), StartsWith("bad.lox:2: 'switch' expects"));
  CHECK_THROWS_WITH(load("fun _bridge() {}"), ContainsSubstring("'_bridge' is reserved"));
  CHECK_THROWS_WITH(load(R"(modifier("around");)"), ContainsSubstring("only switches and exports"));
  CHECK_THROWS_WITH(load(R"(import "other.lox";)"), ContainsSubstring("can't read other files"));
  CHECK_NOTHROW(load(""));

  const RunOptions options{.cache = GENERATE(CacheMode::Poly, CacheMode::Off)};
  const std::string failure = run(reachingSemantics(), "class A {} A().code_fail();", options).text();
  CHECK_THAT(failure, ContainsSubstring("reach.lox:14"));
  CHECK_THAT(failure, !ContainsSubstring("reach.lox:16"));  // The bridge's, after the last line.
}

TEST_CASE("asking for a function that the code lacks ends the run", "[lox_code]") {
  for (const std::string name : {"nothing", "helper", "give"}) {
    const Result result =
        run(reachingSemantics(), "class A {} attempt(fun () { A().code_" + name + "(); });");
    CHECK_THAT(result.text(), ContainsSubstring("reach.lox has no function '" + name + "'"));
  }
}

}  // namespace
}  // namespace paralox::testing
