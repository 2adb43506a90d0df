// Holds each built-in to its own description, on every combination of some sample arguments. A new built-in
// needs no entry here, unless no samples suit it.

#include <cmath>
#include <map>

#include "paralox/core/compiler/compile.hpp"
#include "paralox/core/engine.hpp"
#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/native/ir/sorts.hpp"
#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox {
namespace {

constexpr std::size_t kSampleCount = 25;
constexpr std::string_view kSamples = R"(
class Base { m() {} }
class Derived < Base { init() { this.x = [1]; this.y = 2; } }
fun samples() {
  var map = Map(); map["x"] = [2]; map[0] = 1;
  var long = "long enough to be kept as a rope, and not copied at once";
  return [nil, true, 0, 0 * -1, 1, -2.5, 65, 4294967296, 0 / 0, "", "x", "é", "1.5", long + long, [], [1, "a", [3]],
          map, #w, Derived(), object { x: 1 }, Base, Derived, Number, samples, len];
}
)";

/// The shape and the words of each cell.
using Picture = std::map<Cell*, std::vector<std::uint64_t>>;

void draw(Value value, Picture& picture) {
  if (!value.isCell() || isText(value)) return;  // A rope may be flattened, but its text stays.
  Cell* cell = value.as();
  if (!picture.try_emplace(cell, 1, cell->shape).second || cell->kind == Kind::Bytes) return;
  for (const Value word : std::span(cell->body(), std::max<std::size_t>(cell->words, 1) - 1)) {
    picture[cell].push_back(word.bits());
    draw(word, picture);
  }
}

bool mayChange(const Builtin& builtin, Arguments arguments, const Picture& before, Cell* cell) {
  if (builtin.effects == Effects::MakesType) return arguments[1].is(Value(cell));
  if (builtin.effects != Effects::ChangesCollection) return false;
  if (cell->kind == Kind::List || cell->kind == Kind::Map) return arguments[0].is(Value(cell));
  const std::vector<std::uint64_t>& parts = before.at(arguments[0].as());
  return cell->kind == Kind::Array && std::count(parts.begin(), parts.end(), Value(cell).bits()) > 0;
}

/// A machine with the samples in it. Nothing here collects, so cells stay where they are.
class Specimens {
 public:
  explicit Specimens(const char* model) : engine_(testing::semanticsOf(model), printer_, {}) {
    const std::string source = std::string(kSamples) + "samples()";
    const auto noVersion = [](std::string_view /*name*/) { return std::optional<std::uint32_t>(); };
    Compilation compilation =
        compile(source, SourceKind::Entry, engine_.semantics.binding, {noVersion, 1, true});
    REQUIRE(compilation.diagnostics.empty());
    REQUIRE_FALSE(runUnit(engine_.machine, std::move(compilation.unit)));
    all_ = engine_.machine.result();
    REQUIRE(all_.as<List>()->size == kSampleCount);
    // Machine code does not keep these up to date for a built-in that says it has no use for them.
    engine_.machine.pc = nullptr;
    engine_.machine.fp = nullptr;
  }

  /// The first way in which the built-in belies its description; empty if there is none.
  std::string faultIn(const Builtin& builtin, std::vector<Value> arguments = {}) {
    const std::size_t next = arguments.size();
    if (next == builtin.required) return faultInCall(builtin, arguments);
    arguments.emplace_back();
    for (const Value sample : all_.as<List>()->view()) {
      arguments.back() = sample;
      if (next < builtin.parameters.size() && !builtin.parameters[next].admits(kindOf(sample))) continue;
      if (std::string fault = faultIn(builtin, arguments); !fault.empty()) return fault;
    }
    return "";
  }

  std::size_t results = 0;

 private:
  std::string faultInCall(const Builtin& builtin, Arguments arguments) {
    Machine& machine = engine_.machine;
    Picture before;
    draw(all_, before);
    try {
      const Value result = builtin.function(machine, arguments);
      ++results;
      const bool isFraction = builtin.gives.isInteger && native::sortOf(result) == native::kFloat;
      if (result.isUnset() || isFraction || !hasKind(builtin.gives.kinds, kindOf(result)))
        return "gave " + machine.display.text(result);
    } catch (const RuntimeError&) {
      // It may fail, but even then it must keep to its effects.
    }
    if (builtin.effects == Effects::Unknown) return "";
    Picture after;
    for (const auto& entry : before) draw(Value(entry.first), after);
    for (const auto& [cell, words] : before) {
      if (after.at(cell) != words && !mayChange(builtin, arguments, before, cell)) return "changed a cell";
    }
    return "";
  }

  testing::Printer printer_;
  Engine engine_;
  Value all_;
};

std::vector<Builtin> everyBuiltIn() {
  std::vector<Builtin> all;
  for (const auto table : kBuiltInTables) all.insert(all.end(), table().begin(), table().end());
  return all;
}

TEST_CASE("Each built-in gives and changes only what it says") {
  const char* model = GENERATE("classes", "prototypes", "multimethods");
  for (const Builtin& builtin : everyBuiltIn()) {
    CAPTURE(model, builtin.name);
    CHECK((builtin.function == nullptr) != (builtin.takeOver == nullptr));
    if (builtin.effects == Effects::Unknown) {
      CHECK(builtin.intrinsic == Intrinsic::None);
      continue;  // Nothing relies on its description.
    }
    REQUIRE(builtin.function != nullptr);
    Specimens specimens(model);
    const std::string fault = specimens.faultIn(builtin);
    CAPTURE(fault);
    CHECK(fault.empty());
    CHECK(specimens.results > 0);
  }
}

TEST_CASE("A false description is found out") {
  const auto faultAfter = [](std::string_view name, auto falsify) {
    const std::vector<Builtin> all = everyBuiltIn();
    Builtin builtin =
        *std::find_if(all.begin(), all.end(), [&](const Builtin& each) { return each.name == name; });
    falsify(builtin);
    return Specimens("prototypes").faultIn(builtin);
  };
  CHECK(faultAfter("num", [](Builtin& builtin) { builtin.gives = kGivesNumber; }) == "gave nil");
  CHECK_THAT(faultAfter("floor", [](Builtin& builtin) { builtin.gives = kGivesInteger; }),
             StartsWith("gave"));
  for (const char* name : {"push", "remove", "isa", "setParents"})
    CHECK(faultAfter(name, [](Builtin& builtin) { builtin.effects = Effects::None; }) == "changed a cell");
}

TEST_CASE("An intrinsic does in line what its function does") {
  for (const Builtin& builtin : everyBuiltIn()) {
    if (builtin.intrinsic == Intrinsic::None) continue;
    CAPTURE(builtin.name);
    // Each first argument has a call of its own, so that it is quickened and compiled for that argument.
    const std::string call = std::string(builtin.name) + (builtin.required == 1 ? "(a)" : "(a, b)");
    const std::string each = "{ fun f(a, b) { return " + call + "; } tryAll(@, f); }\n";
    const std::string driver = R"(fun tryAll(first, f) {
      for (var i = 0; i < len(samples()); i = i + 1) {
        var a = samples()[first]; var b = samples()[i];
        var result = attempt(fun () { return f(a, b); }, fun (message) { return message; });
        print [result, a, isa(result, Number) and 1 / result];
      } })";
    const std::string start = std::string(kSamples) + driver;
    const std::string program = start + testing::repeated(each, kSampleCount);
    // This call meets another callee first, and so is never quickened for the built-in.
    const std::string plain =
        start + "fun via(g, a, b) { return g" + call.substr(builtin.name.size()) +
        "; } attempt(fun () { via(join, 1, 1); });" +
        testing::repeated("tryAll(@, fun (a, b) { return via(" + std::string(builtin.name) + ", a, b); });",
                          kSampleCount);
    const testing::Result expected = testing::run("classes", plain, {.native = NativeMode::Off});
    REQUIRE(expected.outcome.exitStatus() == 0);
    for (const NativeMode mode : {NativeMode::Off, NativeMode::Eager})
      CHECK(testing::run("classes", program, {.native = mode}).text() == expected.text());
  }
}

}  // namespace
}  // namespace paralox
