// The heap, and the maps and strings that live in it.

#include <rapidcheck.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox::testing {
namespace {

/// A machine that runs nothing. Its globals are the roots, and each collection spoils the old addresses.
class Workbench {
 public:
  Workbench() {
    runUnit(machine,
            {.functions = {emptyScript()}, .constants = {Nil{}}, .names = {}, .globals = {}, .sites = {}});
  }

  Value& root(std::string_view name) { return machine.globals.byName(machine.names.pin(name)).value; }
  std::string show(Value value) { return machine.display.text(value, true); }

  void collect(bool major) {
    const HeapStats before = machine.heap.stats();
    machine.collect(major);
    const HeapStats& after = machine.heap.stats();
    if (after.minorCollections + after.majorCollections == before.minorCollections + before.majorCollections)
      throw std::logic_error("There was no collection.");
  }

 private:
  static Function emptyScript() {
    Function script;
    script.code = {{Op::ReturnK}};
    script.positions = {kNowhere};
    return script;
  }

  Semantics semantics_ = semanticsOf("classes");
  Printer printer_;

 public:
  Machine machine{*semantics_.model, semantics_.words, printer_, {.gcStress = true}};
};

constexpr bool kMinor = false;
constexpr bool kMajor = true;

std::size_t below(std::size_t end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

TEST_CASE("what is reachable survives each kind of collection, with its sharing and its cycles") {
  Workbench bench;
  Heap& heap = bench.machine.heap;
  const Value shared = bench.machine.strings.make("shared");
  List* list = newList(heap, std::array{shared, Value(1.5), shared});
  append(heap, list, Value(list));
  Value& root = bench.root("list") = Value(list);
  REQUIRE(heap.isYoung(root));

  for (const bool major : {kMinor, kMinor, kMajor, kMinor, kMajor}) {
    bench.collect(major);
    CHECK_FALSE(heap.isYoung(root));
    CHECK(bench.show(root) == R"(["shared", 1.5, "shared", [...]])");
    CHECK(root.as<List>()->items()[0].is(root.as<List>()->items()[2]));
  }
}

TEST_CASE("a major collection gives back what is no longer reachable") {
  Workbench bench;
  Heap& heap = bench.machine.heap;
  bench.collect(kMajor);
  const std::size_t empty = heap.stats().liveBytes;

  List* list = newList(heap);
  for (int i = 0; i < 10'000; ++i) append(heap, list, bench.machine.strings.make("a piece of text"));
  Value& root = bench.root("list") = Value(list);
  bench.collect(kMajor);
  CHECK(heap.stats().liveBytes > empty + 300'000);

  root = Value::nil();
  bench.collect(kMajor);
  CHECK(heap.stats().liveBytes < empty + 1000);
}

TEST_CASE("a young value lives if only an old list holds it") {
  const std::size_t size = GENERATE(std::size_t{2}, 2 * Heap::kLargeWords);
  Workbench bench;
  Heap& heap = bench.machine.heap;
  Strings& strings = bench.machine.strings;
  Value& root = bench.root("list") = Value(newList(heap, std::vector<Value>(size)));
  bench.collect(kMinor);

  const auto list = [&] { return root.as<List>(); };
  heap.store(list()->storage.as(), list()->items()[0], strings.make("stored"));
  bench.collect(kMinor);
  append(heap, list(), strings.make("appended"));
  bench.collect(kMinor);
  insertAt(heap, list(), 0, strings.make("inserted"));
  bench.collect(kMinor);
  append(heap, list(), strings.make("shifted"));
  removeAt(heap, list(), 2);
  bench.collect(kMinor);

  CHECK(bench.show(root) ==
        R"(["inserted", "stored", )" + repeated("nil, ", size - 2) + R"("appended", "shifted"])");
}

TEST_CASE("a young value lives if only an old object, box, closure, map or word holds it") {
  const std::string source = R"(
    class A {}
    fun cell() { var held; return fun (next) { var last = held; held = next; return last; }; }
    var small = A(); var wide = A(); var box = cell(); var map = Map(); var block = [#len];
    for (var i = 0; i < 40; i = i + 1) setField(wide, "f" + str(i), i);
    var sum = 0;
    for (var i = 0; i < 200; i = i + 1) {
      small.f = [i]; wide.f39 = [i]; box([i]); map[0] = [i]; bind(block, "text " + str(i));
      [[], []];
      sum = sum + small.f[0] + wide.f39[0] + box(nil)[0] + map[0][0] + perform(block, "text " + str(i));
    }
    print sum;)";
  for (const char* spec : {"words=definition", "words=definition,capture=copy", "prototypes"}) {
    CHECK(run(spec, source, {.gcStress = true}).text() == "81090\n");
  }
}

TEST_CASE("an identity hash stays the same however often its cell moves") {
  Workbench bench;
  Heap& heap = bench.machine.heap;
  const bool hashedWhenOld = GENERATE(false, true);
  Value& root = bench.root("list") = Value(newList(heap, std::array{Value(7.0)}));
  if (hashedWhenOld) bench.collect(kMinor);
  const std::uint32_t hash = heap.identityHash(root.as());
  for (const bool major : {kMajor, kMinor, kMajor, kMajor}) {
    bench.collect(major);
    CHECK(heap.identityHash(root.as()) == hash);
    CHECK(bench.show(root) == "[7]");
  }
}

TEST_CASE("classes, literals and generics made in a loop are reclaimed") {
  const std::string spec = GENERATE("classes", "prototypes", "multimethods");
  const std::string turn =
      GENERATE("class A < Base { m() { return super.m(); } } sum = sum + A().m();",
               "class A {} class B < A, Base {} fun f(b: B) { return 1; } sum = sum + f(B());",
               "sum = sum + object(Base) { x: i, m() { return super.m(); } }.m();",
               "bind([word(\"w\" + str(i))], nil); sum = sum + 1;",
               "var o = Base(); setField(o, \"f\" + str(i), i); sum = sum + o.m();");
  INFO(spec << ": " << turn);
  const std::string source =
      "class Base { m() { return 1; } } var sum = 0;"
      "for (var i = 0; i < 20000; i = i + 1) {" +
      turn + "} print sum;";
  CHECK(run(spec, source, {.maxMemory = std::size_t{1} << 20U}).text() == "20000\n");
}

TEST_CASE("a map behaves as a list of pairs does") {
  CHECK(rc::check([] {
    Workbench bench;
    Machine& machine = bench.machine;
    Value& map = bench.root("map") = Value(machine.maps.make());
    // Each key is made afresh, but for those that match by identity.
    const auto key = [&](std::size_t n) {
      if (n % 4 == 0) return Value(static_cast<double>(n) / 4);
      if (n % 4 == 1) return machine.strings.make("key " + std::to_string(n));
      const Value half = machine.strings.make(std::string(40 + n, '-'));
      if (n % 4 == 2) return machine.strings.concatenate(half, half);
      Value& list = bench.root("key" + std::to_string(n));
      return list.isUnset() ? list = Value(newList(machine.heap, std::array{Value(static_cast<double>(n))}))
                            : list;
    };

    std::vector<std::pair<std::size_t, std::string>> pairs;
    const std::size_t keyCount = 1 + below(60);
    for (std::size_t step = below(200); step > 0; --step) {
      const std::size_t n = below(keyCount);
      const auto pair = std::find_if(pairs.begin(), pairs.end(), [&](const auto& p) { return p.first == n; });
      const Value found = machine.maps.get(map.as<Map>(), key(n));
      RC_ASSERT(found.isUnset() == (pair == pairs.end()));
      if (!found.isUnset()) RC_ASSERT(machine.display.text(found) == pair->second);

      if (below(3) == 0) {
        machine.maps.remove(map.as<Map>(), key(n));
        if (pair != pairs.end()) pairs.erase(pair);
      } else {
        std::string& value = pair != pairs.end() ? pair->second : pairs.emplace_back(n, "").second;
        value = "value " + std::to_string(step);
        machine.maps.set(map.as<Map>(), key(n), machine.strings.make(value));
      }
      if (step % 7 == 0) bench.collect(step % 5 == 0);
    }

    std::string expected;
    for (const auto& [n, value] : pairs) {
      expected += (expected.empty() ? "" : ", ") + bench.show(key(n)) + ": \"" + value + '"';
    }
    RC_ASSERT(bench.show(map) == "{" + expected + "}");
  }));
}

TEST_CASE("a string grown at both ends slices as an array of code points does") {
  CHECK(rc::check([] {
    const std::array<std::string, 5> alphabet{"a", "b", "é", "€", "😀"};
    const std::size_t letters = 1 + below(alphabet.size());
    Workbench bench;
    Strings& strings = bench.machine.strings;
    Value& text = bench.root("text") = strings.make("");
    std::vector<std::string> points;
    const auto joined = [](auto from, auto to) { return std::accumulate(from, to, std::string()); };

    for (std::size_t step = below(60); step > 0; --step) {
      std::vector<std::string> piece(below(2) == 0 ? below(4) : below(150));
      for (std::size_t i = 0; i < piece.size(); ++i) piece[i] = alphabet[(i * i + step) % letters];
      const Value added = strings.make(joined(piece.begin(), piece.end()));
      const bool atEnd = below(2) == 0;
      text = atEnd ? strings.concatenate(text, added) : strings.concatenate(added, text);
      points.insert(atEnd ? points.end() : points.begin(), piece.begin(), piece.end());
      if (step % 5 == 0) bench.collect(step % 3 == 0);

      RC_ASSERT(text.as<Text>()->points == points.size());
      const std::size_t from = below(points.size() + 1);
      const std::size_t to = std::min(points.size(), from + (below(4) == 0 ? below(100) : 1));
      RC_ASSERT(std::string(strings.view(strings.slice(text, from, to))) ==
                joined(points.data() + from, points.data() + to));
    }
    const Value flat = strings.make(joined(points.begin(), points.end()));
    RC_ASSERT(strings.hash(text) == strings.hash(flat));
    RC_ASSERT(strings.equal(text, flat));
  }));
}

}  // namespace
}  // namespace paralox::testing
