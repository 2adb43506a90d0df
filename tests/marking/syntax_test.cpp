#include <filesystem>
#include <fstream>
#include <range/v3/algorithm/all_of.hpp>
#include <sstream>

#include "paralox/core/syntax/parse.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/syntax/requirement.hpp"
#include "paralox/tools/course/syntax/try_out.hpp"
#include "paralox/tools/course/verify/mutants.hpp"
#include "support/catch.hpp"
#include "support/generator.hpp"

namespace paralox::course {
namespace {

bool parses(const std::string& text) { return parse(text, SourceKind::Program).diagnostics.empty(); }

std::vector<std::string> smallCorpusPrograms(bool withGenerated = false) {
  std::vector<std::string> programs;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(PARALOX_CORPUS)) {
    if (entry.path().extension() != ".lox" || entry.file_size() > 1500) continue;
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path()).rdbuf();
    const std::string text = normalizeSource(bytes.str());
    if (!checkEncoding(text) && parses(text)) programs.push_back(text);
  }
  for (std::uint32_t seed = 0; withGenerated && seed < 40; ++seed)
    programs.push_back(testing::generateProgram(seed, 10, {}, testing::Ground::Everything));
  return programs;
}

std::string textOf(const Outline& outline, const Node& node) {
  return std::string(outline.text().substr(node.begin, node.end - node.begin));
}

TEST_CASE("an outline's statements cover a program's tokens, and each is a whole statement") {
  const std::vector<std::string> programs = smallCorpusPrograms(true);
  REQUIRE(programs.size() > 50);
  for (const std::string& program : programs) {
    CAPTURE(program);
    const Outline outline(program);
    std::size_t covered = 0;
    for (const Node* node : Outline::childrenOf(outline.nodes().front()))
      covered += outline.tokens(node->begin, node->end).size();
    CHECK(covered == outline.tokens(0, UINT32_MAX).size());
    CHECK(ranges::all_of(outline.nodes(), [&](const Node& node) {
      return !node.isStatement() || parses("while (true) {" + textOf(outline, node) + "}");
    }));
  }
}

TEST_CASE("requirements see members, modifiers and the everyday syntax") {
  const Outline answer(R"(class Bag {
  private var items: List = [];
  size { return len(this.items); }
  class make() { return this(); }
  []=(i, v) { this.items[i] += v ? 1 : 0; }
  show() { for (var item in this.items) { nonlocal total; print item; } }
})");
  const auto has = [&](std::string_view written) {
    return !Requirement(Requirement::Kind::Require, written).breachIn(answer, answer);
  };
  for (const char* present :
       {"private in Bag.items", "annotation in items", "field", "get in Bag.size", "static in make",
        "operator in Bag", "if", "loop in show", "nonlocal", "print in Bag.show"}) {
    CAPTURE(present);
    CHECK(has(present));
  }
  for (const char* absent : {"set", "private in size", "operator in show", "if in show", "assignment"}) {
    CAPTURE(absent);
    CHECK_FALSE(has(absent));
  }
}

TEST_CASE("every mutant differs from its program, and parses") {
  std::vector<std::string> faulty;
  for (const std::string& program : smallCorpusPrograms()) {
    const Outline outline(program);
    std::size_t count = 0;
    forEachMutant(outline, {"7"}, [&](const Mutant& mutant) {
      // A class that is named as its own parent is refused by the parser.
      if (count++ % 5 != 0 || mutant.node->kind == Construct::Parent) return;
      const std::string text = edited(program, {mutant.edit});
      if (text == program || !parses(text)) faulty.push_back(describe(outline, mutant));
    });
  }
  CAPTURE(faulty);
  CHECK(faulty.empty());
}

TEST_CASE("a mutant is described by its place and its line, without the comment") {
  const Outline outline("class A {\n  m(x) {\n    if (x  <  \"s\") print x; // why\n  }\n}\n");
  std::vector<std::string> all;
  forEachMutant(outline, {}, [&](const Mutant& mutant) { all.push_back(describe(outline, mutant)); });
  const std::string line = R"(A.m: if (x < "s") print x; => )";
  CHECK(all == std::vector<std::string>{"A.m: m(x) { ... => (nothing)", line + "(nothing)",
                                        line + R"(if (!(x < "s")) print x;)", line + "if (true) print x;",
                                        line + R"(if (A < "s") print x;)", line + R"(if (x <= "s") print x;)",
                                        line + R"(if (x < "s?") print x;)", line + R"(if (x < "s") {})",
                                        line + R"(if (x < "s") print A;)"});
}

bool uses(const std::string& construct, const std::string& answer) {
  return !Requirement(Requirement::Kind::Require, construct).breachIn(Outline(answer), Outline(""));
}

TEST_CASE("a construct is found in the code, and not in what only looks like it") {
  struct Case {
    std::string construct, with, without;
  };
  const std::vector<Case> cases = {
      {"if", "fun f() { return fun () { if (1) {} }; }", "var iffy = \"if (x)\"; // if"},
      {"loop", "for (;;) {}", "fun loop() {}"},
      {"loop", "while (1) {}", "print 1;"},
      {"and", "print 1 or (2 and 3);", "print 1 or 2;"},
      {"or", "print (1 and 2) or -3;", "print 1 and 2;"},
      {"super in B.m", "class B < A { m() { super.m(); } }", "class B < A { m() {} n() { super.m(); } }"},
      {"this in B", "var B = object { m() { this; } };", "class AB { m() { this; } }"},
      {"class", "{ class A {} }", "object {};"},
      {"object", "print object(a) {};", "print object(a);"},
      {"closure", "fun f() { fun g() {} }", "fun f() {} class A { m() {} }"},
      {"closure", "var f = fun () {};", "var f;"},
      {"assignment", "var x; x = 1;", "var x = 1; x.y = 2; x[0] = 3;"},
      {"annotation in f", "fun f(x: A) {}", "fun f(x) {} fun g(x: A) {}"},
      {"print", "print 1;", "print_error(1);"},
      {"join()", "var j = join;", "fun join() {} join();"},
      {"join()", "xs.join(1);", "fun f(join) { join(); }"},
      {"push()", "class S { push(x) { push(this.xs, x); } }", "class S { push(x) {} } S().push(1);"},
      {"help() in f", "fun help() {} fun f() { help(); }", "fun help() { help(); } fun f() {}"},
  };
  for (const Case& each : cases) {
    CAPTURE(each.construct);
    CHECK(uses(each.construct, each.with));
    CHECK_FALSE(uses(each.construct, each.without));
  }
}

TEST_CASE("a kept declaration may change its layout and comments, and nothing else") {
  const Outline starter("class A { m() { return 1; } }\nclass B {}");
  const auto breach = [&](const std::string& answer) {
    return Requirement(Requirement::Kind::Keep, "A").breachIn(Outline(answer), starter);
  };
  CHECK_FALSE(breach("class B { n() {} }\nclass A {\n  m() { // one\n return 1; }\n}"));
  CHECK(breach("class A {\n m() {\n return 2; } }").value_or(Requirement::Breach{}).line == 3);
  CHECK(breach("class A { m() { return 1; } }\nclass A {}").value_or(Requirement::Breach{}).line == 2);
  CHECK(breach("class B {}"));
}

TEST_CASE("the loose statements are those that no wanted definition needs") {
  const std::string answer =
      "var start = 1; var n = 5; fun f(n) { return g(n) + start; } print f(2);"
      "f.extra = fun () { return late; }; var late = 3; fun g(x) { return x.h(); } fun h(this) {} fun "
      "unused() {}"
      "start = 9; { fun f() {} }";
  const Outline outline(answer);
  std::vector<std::string> loose;
  for (const Node* node : looseStatementsOf(outline, {"f"})) loose.push_back(textOf(outline, *node));
  CHECK(loose == std::vector<std::string>{"var n = 5;", "print f(2);", "fun unused() {}", "start = 9;",
                                          "{ fun f() {} }"});
}

}  // namespace
}  // namespace paralox::course
