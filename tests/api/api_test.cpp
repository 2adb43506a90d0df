#include "marking/small_pack.hpp"
#include "paralox/tools/api/server.hpp"
#include "support/catch.hpp"

namespace paralox::api {
namespace {

using lab::Json;

Json replyTo(Server& server, const std::string& operation, const Json& request) {
  return Json::parse(server.reply(Json{{"operation", operation}, {"request", request}}.dump()));
}

TEST_CASE("the page's search tries the names in a model's script", "[api][distinguish]") {
  const std::string script = R"(base("classes");
    fun missing(ask) {
      if (ask.find("lastResort") == nil or ask.kind != "call") return nil;
      return fun (arguments) { return "caught"; };
    })";
  const Models models(script);
  // A limit on tries, where the page has one on time, keeps the result the same on a slow machine.
  const lab::SearchResult result =
      distinguish({.variants = {models.parse("classes"), models.parse("mine.lox")},
                   .patience = std::chrono::hours(1),
                   .maxTries = 3000});
  CHECK_THAT(result.distinction.value_or(lab::Distinction{}).source, ContainsSubstring("lastResort"));
  CHECK(tellApart({{"classes", "classes"}}).problem == "Both columns are classes, so no program can.");
}

TEST_CASE("a column whose variant is wrong leaves the others their places", "[api]") {
  Server server;
  const Json setup = lab::toJson(
      page::Setup{.source = "print readLine();", .variants = {"nonesuch", "classes"}, .input = "é"});
  const Json table = replyTo(server, "compare", setup).at("answer");
  CHECK_THAT(table.at("problems").at(0).get<std::string>(), ContainsSubstring("nonesuch"));
  CHECK(table.at("rows").at(0).at("cells").dump() == R"([null,{"kind":"output","text":"é","line":1}])");

  const Json views = replyTo(server, "step", {{"setup", setup}, {"at", 1000}}).at("answer").at("views");
  CHECK(views.at(0).is_null());
  CHECK(views.at(1).at("deed").at("kind") == "end");
}

TEST_CASE("each column whose preset stands for a language has the program in it", "[api]") {
  const auto shown =
      translateColumns({"class A {} class B {} class C < A, B {}", {"classes", "ruby", "nonesuch", "lua"}});
  REQUIRE(shown.size() == 4);
  CHECK_FALSE(shown[0].has_value());
  CHECK_THAT(shown[1].value_or(page::Translation{}).code, ContainsSubstring("include B"));
  CHECK_FALSE(shown[2].has_value());
  CHECK_THAT(shown[3].value_or(page::Translation{}).problem, ContainsSubstring("[line 1] Lua has no"));
}

TEST_CASE("the stepper keeps its runs only while the setup stays", "[api]") {
  Server server;
  for (const std::string number : {"1", "2"}) {
    const Json setup = lab::toJson(page::Setup{"print " + number + ";", {"classes"}});
    const Json step = replyTo(server, "step", {{"setup", setup}, {"at", 1000}}).at("answer");
    CHECK(step.at("views").at(0).at("prints").at(0).at("text") == number);
  }
}

TEST_CASE("the change that an explanation names makes the columns agree", "[api]") {
  page::Setup setup{"var a = 1; { fun f() { print a; } var a = 2; f(); }",
                    {"classes", "classes,scope=dynamic"}};
  REQUIRE(tabulate(setup).rows.at(0).differs);
  setup.variants = explainDifferences(setup).at(0).remedied.value_or(setup.variants);
  CHECK_FALSE(tabulate(setup).rows.at(0).differs);
}

TEST_CASE("a message of the wrong form gets an error that names the cause", "[api]") {
  Server server;
  const auto errorOf = [&](const std::string& operation, const Json& request) {
    return replyTo(server, operation, request).at("error").get<std::string>();
  };
  CHECK_THAT(errorOf("dance", nullptr), ContainsSubstring("'dance'"));
  CHECK_THAT(errorOf("menu", {{"variant", "lua"}}), ContainsSubstring("'model'"));
  CHECK_THAT(errorOf("edition", {{"files", course::sample::files()}, {"edition", "Students"}}),
             ContainsSubstring("Students"));
  CHECK_THAT(server.reply("{"), StartsWith(R"({"error":)"));
}

TEST_CASE("a pack is the same files in a folder and in an archive of that folder", "[api]") {
  using Chosen = std::map<std::string, std::string>;
  CHECK(packFilesIn({{"pack.toml", "u/", "u/a.lox", "u/a.png", ".git/b.txt", "u/.old.lox"}, false}) ==
        Chosen{{"pack.toml", "pack.toml"}, {"u/a.lox", "u/a.lox"}});
  CHECK(packFilesIn({{"__MACOSX/._a.lox", "hw/", "hw/pack.toml", "hw/u/a.lox"}, true}) ==
        Chosen{{"pack.toml", "hw/pack.toml"}, {"u/a.lox", "hw/u/a.lox"}});
  CHECK_THROWS_AS(packFilesIn({{"hw/pack.toml"}, false}), course::Unreadable);
  CHECK_THROWS_AS(packFilesIn({{}, true}), course::Unreadable);
}

TEST_CASE("the page opens an exercise of a format 1 pack under the variants that mark it", "[api]") {
  course::Files files = course::sample::files();
  std::string& manifest = files.at("pack.toml");
  const auto change = [&](std::string_view from, std::string_view to) {
    manifest.replace(manifest.find(from), from.size(), to);
  };
  const auto shown = [&] { return outlineOf({.files = files, .seed = "ada"}).exercises.front(); };
  change(R"(["classes"])", R"(["zote", "ruby"])");
  CHECK(shown().variants == std::vector<std::string>{"zote", "ruby"});
  CHECK(shown().lesson == "Double it.\n");
  change("format = 2", "format = 1");
  CHECK(shown().variants == std::vector<std::string>{"zote", "classes,calls=method-first"});
  CHECK(shown().lesson.ends_with("write 'classes,calls=method-first' for 'ruby'.\n"));
}

}  // namespace
}  // namespace paralox::api
