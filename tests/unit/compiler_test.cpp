// What closure conversion promises, and what the verifier refuses.

#include <algorithm>
#include <functional>

#include "paralox/core/bytecode/verifier.hpp"
#include "paralox/core/compiler/compile.hpp"
#include "support/catch.hpp"
#include "support/generator.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

using Reach = Explanation::FreeVariable::Access;

/// The function `inner`, among these statements of a function with the parameter `x`.
Explanation::Function inner(const std::string& body, std::string_view spec = "classes",
                            const RunOptions& options = {}) {
  const auto functions = explain(spec, "fun outer(x) { " + body + " }", options).functions;
  const auto found =
      std::find_if(functions.begin(), functions.end(), [](const auto& each) { return each.name == "inner"; });
  REQUIRE(found != functions.end());
  return *found;
}

Reach reachOf(const Explanation::Function& function) {
  REQUIRE(function.freeVariables.size() == 1);
  return function.freeVariables.front().access;
}

Unit unitOf(std::string_view source, const BindingRules& rules = {}) {
  // Every name that a program leaves undeclared is taken for a built-in.
  const Surroundings surroundings{[](std::string_view /*name*/) { return std::optional(0U); }};
  Compilation compilation = compile(source, SourceKind::Program, rules, surroundings);
  REQUIRE(compilation.diagnostics.empty());
  return std::move(compilation.unit);
}

std::size_t countOf(const Unit& unit, Op op) {
  std::size_t count = 0;
  for (const Function& function : unit.functions) {
    for (const Instruction& each : function.code) count += each.op == op ? 1 : 0;
  }
  return count;
}

TEST_CASE("a function without free variables captures nothing") {
  const Unit unit = unitOf("var g; fun outer(x) { return fun (y) { var z = y; return z + g; }; }");
  CHECK(unit.functions.back().captures.empty());
  CHECK(countOf(unit, Op::NewBox) == 0);
}

TEST_CASE("a variable that is never assigned after capture is copied") {
  CHECK(reachOf(inner("fun inner() { return x; } return inner;")) == Reach::Copied);
  CHECK(reachOf(inner("x = 2; fun inner() { return x; } return inner;")) == Reach::Copied);
  CHECK(reachOf(inner("while (x) { var y; y = 1; fun inner() { return y; } x = inner; }")) == Reach::Copied);
  CHECK(countOf(unitOf("fun outer(x) { x = 2; return fun () { return x; }; }"), Op::NewBox) == 0);
}

TEST_CASE("a variable that can change after capture is boxed") {
  CHECK(reachOf(inner("fun inner() { return x; } x = 2; return inner;")) == Reach::Boxed);
  CHECK(reachOf(inner("fun inner() { x = 2; } return inner;")) == Reach::Boxed);
  CHECK(reachOf(inner("while (true) { x = 2; fun inner() { return x; } print inner; }")) == Reach::Boxed);
  CHECK(reachOf(inner("fun inner() { return x; } fun other() { x = 2; } return inner;")) == Reach::Boxed);
}

TEST_CASE("the rules decide whether a box is needed") {
  const std::string loop = "for (var i = 0; i < 3; i = i + 1) { fun inner() { return i; } print inner; }";
  CHECK(reachOf(inner(loop)) == Reach::Boxed);
  CHECK(reachOf(inner(loop, "loopvar=fresh")) == Reach::Copied);
  CHECK(reachOf(inner("fun inner() { x = 2; } return inner;", "capture=copy")) == Reach::Copied);
}

TEST_CASE("a local function that never escapes has no closure") {
  const std::string body = "fun inner(n) { x = x + n; if (n > 0) inner(n - 1); } inner(3); return x;";
  for (const char* spec : {"classes", "prototypes", "multimethods"}) {
    CHECK(inner(body, spec).lifted);
    CHECK(reachOf(inner(body, spec)) == Reach::InFrame);
  }
  const Unit unit = unitOf("{ var x; " + body.substr(0, body.find("return")) + "}");
  CHECK(countOf(unit, Op::Closure) + countOf(unit, Op::NewBox) == 0);
}

TEST_CASE("a local function that may escape is not lifted") {
  for (const std::string use : {"return inner;", "print [inner];", "inner = nil;", "inner(1, 2);",
                                "return fun () { inner(); };", "class A { m() { inner(); } }"}) {
    INFO(use);
    CHECK_FALSE(inner("fun inner() { return x; } " + use).lifted);
  }
}

TEST_CASE("unoptimised closures box and never lift") {
  const auto function = inner("fun inner() { return x; } inner();", "classes", {.optimizeClosures = false});
  CHECK_FALSE(function.lifted);
  CHECK(reachOf(function) == Reach::Boxed);
}

TEST_CASE("the verifier passes whatever the compiler makes") {
  for (std::uint32_t seed = 0; seed < 50; ++seed) {
    const std::string spec = generateVariant(seed);
    INFO(spec << ", seed " << seed);
    const BindingRules rules = semanticsOf(spec).binding;
    CHECK_NOTHROW(verify(unitOf(generateProgram(seed, 20, rules, Ground::Everything), rules)));
  }
}

Instruction& first(Unit& unit, Op op) {
  for (Function& function : unit.functions) {
    for (Instruction& each : function.code) {
      if (each.op == op) return each;
    }
  }
  throw std::out_of_range("The sample has no " + std::string(infoOf(op).name));
}

SiteInfo& siteOf(Unit& unit, Op op) { return unit.sites[first(unit, op).k]; }

TEST_CASE("the verifier refuses each kind of malformed unit, and says why") {
  const Unit sound = unitOf(R"(
    fun outer(x) {
      fun lifted() { return x; }
      if (x == "text") print lifted() + 1;
      print [x.field, x.method(#word), true, global];
      return fun () { return fun () { return x; }; };
    })");
  REQUIRE_NOTHROW(verify(sound));

  static constexpr std::uint16_t kFar = 999;
  static constexpr std::size_t kOuter = 1;
  const std::vector<std::pair<const char*, std::function<void(Unit&)>>> damages{
      {"there is no script", [](Unit& u) { u.functions.clear(); }},
      {"there is no script", [](Unit& u) { u.functions.front().isLifted = true; }},
      {"the frame is too small", [](Unit& u) { u.functions[kOuter].frameSize = kFirstParameter; }},
      {"the frame is too large", [](Unit& u) { u.functions[kOuter].frameSize = kMaxFrameSize + 1; }},
      {"its parent does not come before it", [](Unit& u) { u.functions[kOuter].parent = kOuter; }},
      {"positions and code differ", [](Unit& u) { u.functions[kOuter].positions.pop_back(); }},
      {"the rescue point is outside the code", [](Unit& u) { u.functions[kOuter].rescue = kFar; }},
      {"control runs off the end", [](Unit& u) { u.functions.back().code.back().op = Op::Print; }},
      {"no such opcode", [](Unit& u) { first(u, Op::Print).op = static_cast<Op>(kOpInfo.size()); }},
      {"an unused operand is set", [](Unit& u) { first(u, Op::Print).b = 1; }},
      {"the jump leaves the function", [](Unit& u) { first(u, Op::IfNotText).target = kFar; }},
      {"a register is outside the frame", [](Unit& u) { first(u, Op::Print).a = kFar; }},
      {"a register is outside the frame", [](Unit& u) { first(u, Op::AddK).a = kReturnRegister; }},
      {"a register is outside the frame", [](Unit& u) { first(u, Op::NewList).c = kFar; }},
      {"a register is outside the frame", [](Unit& u) { siteOf(u, Op::Send).argumentCount = kFar; }},
      {"a register is outside the frame",
       [](Unit& u) {
         u.functions.back().captures = {{false, kFar}};
       }},
      {"no such capture",
       [](Unit& u) {
         u.functions.back().captures = {{true, kFar}};
       }},
      {"no such capture", [](Unit& u) { first(u, Op::GetCapture).c = kFar; }},
      {"no such outer register", [](Unit& u) { first(u, Op::GetOuter).b = kFar; }},
      {"only a lifted function can reach its declarer", [](Unit& u) { first(u, Op::GetOuter).c = 2; }},
      {"the wrong declarer", [](Unit& u) { u.functions[first(u, Op::CallLifted).k].parent = 0; }},
      {"a lifted function is only called", [](Unit& u) { first(u, Op::CallLifted).k = kOuter; }},
      {"no such function", [](Unit& u) { first(u, Op::Closure).k = kFar; }},
      {"no such constant", [](Unit& u) { first(u, Op::LoadConstant).k = kFar; }},
      {"no such constant of that type", [](Unit& u) { first(u, Op::AddK).k = first(u, Op::IfNotText).k; }},
      {"no such constant of that type", [](Unit& u) { first(u, Op::IfNotText).k = first(u, Op::AddK).k; }},
      {"no such global", [](Unit& u) { first(u, Op::GetGlobal).k = kFar; }},
      {"no such name", [](Unit& u) { first(u, Op::NewWord).k = kFar; }},
      {"no such name", [](Unit& u) { siteOf(u, Op::Send).name = kFar; }},
      {"no such name", [](Unit& u) { u.functions[kOuter].ownFields = {kFar}; }},
      {"no such site", [](Unit& u) { first(u, Op::GetField).k = kFar; }},
      {"the site is of another kind", [](Unit& u) { siteOf(u, Op::GetField).question = Question::Write; }},
      {"no such argument", [](Unit& u) { siteOf(u, Op::Send).declared = {1}; }},
  };
  for (const auto& [problem, damage] : damages) {
    Unit unit = sound;
    damage(unit);
    CHECK_THROWS_WITH(verify(unit),
                      StartsWith("Internal error: malformed bytecode") && ContainsSubstring(problem));
  }
}

}  // namespace
}  // namespace paralox::testing
