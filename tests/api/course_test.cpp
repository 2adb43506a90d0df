// The page's view of a pack that holds models in Lox. It has no files, only the texts in each request.

#include "paralox/tools/api/course.hpp"

#include "marking/small_pack.hpp"
#include "paralox/tools/api/setup.hpp"
#include "support/catch.hpp"

namespace paralox::api {
namespace {

constexpr const char* kUnbinding = "base(\"classes\");\nfun bind(ask, slot) { return false; }\n";
constexpr const char* kShowsThis = "class A { who() { print this; } }\nvar who = A().who;\nwho();\n";

course::Files publishedPackWithModels() {
  course::Files files = {{"pack.toml", course::sample::kHeading + std::string(R"(
[[exercise]]
id = "guess"
unit = "sums"
title = "Guess"
kind = "predict"
variants = ["classes", "./open.lox,capture=copy"]
[[exercise]]
id = "tell"
unit = "sums"
title = "Tell"
kind = "classify"
mysteries = ["classes", "riddle.lox"]
[[exercise]]
id = "rule"
unit = "sums"
title = "Rule"
kind = "model"
base = "classes"
reference = "sums/rule/solution.lox"
)")},
                         {"open.lox", kUnbinding},
                         {"riddle.lox", kUnbinding},
                         {"sums/guess/program.lox", kShowsThis},
                         {"sums/tell/starter.lox", "print 1;\n"},
                         {"sums/rule/starter.lox", "base(\"classes\");\n"},
                         {"sums/rule/solution.lox", kUnbinding},
                         {"sums/rule/tests/who.lox", kShowsThis}};
  for (const std::string id : {"guess", "tell", "rule"}) files["sums/" + id + "/lesson.md"] = "# Lesson\n";
  return editionOf({files, page::Edition::Students});
}

TEST_CASE("the page is shown open models, and no secret one", "[api][pack]") {
  const page::Outline outline = outlineOf({publishedPackWithModels(), "ada"});
  const page::Exercise& guess = outline.exercises.at(0);
  REQUIRE(guess.handouts.size() == 2);
  CHECK(guess.handouts[0].path == "program.lox");
  CHECK(guess.handouts[1].text == kUnbinding);
  CHECK(guess.variants == std::vector<std::string>{"classes", "mine.lox,capture=copy"});
  CHECK(Models(guess.model).parse(guess.variants[1]).settings.at("capture") == "copy");

  for (const page::Exercise& secret : {outline.exercises.at(1), outline.exercises.at(2)}) {
    CHECK_THAT(lab::toJson(secret).dump(), !ContainsSubstring("bind"));
    CHECK_THAT(lab::toJson(secret).dump(), !ContainsSubstring("riddle"));
  }
}

TEST_CASE("the page checks answers against a pack's own models", "[api][pack]") {
  const course::Files files = publishedPackWithModels();
  CHECK(editionOf({files, page::Edition::Students}) == files);
  CHECK(checkAnswer({files, "guess", "== classes ==\nA instance\n== ./open.lox,capture=copy ==\nnil\n"})
            .passed);
  CHECK(checkAnswer({files, "tell", kShowsThis}).passed);
  CHECK(!checkAnswer({files, "tell", "print 1;"}).passed);
  CHECK(checkAnswer({files, "rule", kUnbinding}).passed);
  CHECK(!checkAnswer({files, "rule", "base(\"classes\");"}).passed);
}

}  // namespace
}  // namespace paralox::api
