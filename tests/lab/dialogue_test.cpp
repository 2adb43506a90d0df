#include "paralox/tools/lab/repl/dialogue.hpp"

#include "paralox/tools/lab/run/catalog.hpp"
#include "support/catch.hpp"

namespace paralox::lab {
namespace {

using Strings = std::vector<std::string>;

Strings entriesOf(const Strings& lines) {
  EntryBuffer buffer;
  Strings entries;
  for (const std::string& line : lines) {
    if (const auto entry = buffer.add(line)) entries.push_back(*entry);
  }
  return entries;
}

/// A dialogue under two variants, whose input is what `source` gives.
struct Pair {
  explicit Pair(SharedInput::Source source = nullptr) : input(std::move(source)) { host.begin(input); }

  /// The value or the error under each variant.
  Strings answers(std::string_view entry) {
    Strings found;
    for (const Transcript& run : dialogue.evaluate(entry)) {
      found.push_back(run.outcome.failure ? run.outcome.failure->message : run.outcome.value.value_or(""));
    }
    return found;
  }

  SharedInput input;
  Recorder host{0};
  Dialogue dialogue{parseVariants(standardCatalog(), {"classes", "scope=dynamic"}), host, {}};
};

TEST_CASE("lines are gathered until they make an entry") {
  CHECK(entriesOf({"", "1 + 2", "print 1;"}) == Strings{"1 + 2", "print 1;"});
  CHECK(entriesOf({"fun f() {", "", "}"}) == Strings{"fun f() {\n\n}"});
  CHECK(entriesOf({"\"a", "", "b\""}) == Strings{"\"a\n\nb\""});
  CHECK(entriesOf({"var a = 1", ""}) == Strings{"var a = 1;"});
  CHECK(entriesOf({"var a = 1 // one", ""}) == Strings{"var a = 1 // one\n;"});
  CHECK(entriesOf({"class A {", "  f() {}", "", "}"}).size() == 1);
  CHECK(entriesOf({"print );"}) == Strings{"print );"});
}

TEST_CASE("each variant keeps its own globals, also after errors") {
  Pair pair;
  pair.answers("var x = 1; fun get() { return x; } fun call() { var x = 2; return get(); }");
  CHECK(pair.answers("call()") == Strings{"1", "2"});
  CHECK(pair.answers("var next; { var n = 0; next = fun () { return x; }; x = 5; error(\"no\"); }") ==
        Strings{"no", "no"});
  pair.answers("var x = ;");
  CHECK(pair.answers("next()") == Strings{"5", "5"});
}

TEST_CASE("every variant reads the same input") {
  int fetched = 0;
  Pair pair([&] { return std::to_string(++fetched) + "\n"; });
  CHECK(pair.answers("num(readLine())") == Strings{"1", "1"});
  CHECK(pair.answers("num(readLine())") == Strings{"2", "2"});
}

TEST_CASE("an interrupt stops one entry in all variants, and no later one") {
  Pair pair([&] {
    pair.dialogue.interrupt();
    return "\n";
  });
  CHECK(pair.answers("readLine(); while (true) {}") == Strings{"Interrupted.", "Not run."});
  CHECK(pair.answers("for (var i = 0; i < 100000; i = i + 1) {} 1 + 1") == Strings{"2", "2"});
}

TEST_CASE("completion offers globals and keywords, and members after a dot") {
  Pair pair;
  pair.answers("var whale = object { weight: 1, weigh() {} };");
  const KnownNames known = pair.dialogue.knownNames();
  CHECK(complete("print wh", known).candidates == Strings{"whale", "while"});
  CHECK(complete("f(wha", known).addition == "le");
  CHECK(complete("setPar", known).addition == "ents");
  CHECK(complete("whale.we", known).candidates == Strings{"weigh", "weight"});
  CHECK(complete("whale.we", known).addition == "igh");
  CHECK(complete("zzz", known).candidates.empty());
}

}  // namespace
}  // namespace paralox::lab
