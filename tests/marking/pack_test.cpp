#include <set>

#include "marking/small_pack.hpp"
#include "paralox/tools/course/grade/seeds.hpp"
#include "paralox/tools/course/pack/handout.hpp"
#include "paralox/tools/course/pack/manifest.hpp"
#include "paralox/tools/course/pack/mystery.hpp"
#include "support/catch.hpp"

namespace paralox::course {
namespace {

std::string exerciseEntry(const std::string& id, const std::string& unit, const std::string& more = "") {
  return "[[exercise]]\nid = '" + id + "'\nunit = '" + unit +
         "'\ntitle = 'T'\nkind = 'write'\nvariants = ['classes']\n" + more;
}

std::string mistakesInManifest(const std::string& manifest) {
  std::vector<Mistake> mistakes;
  readManifest(manifest, mistakes);
  std::string text;
  for (const Mistake& mistake : mistakes) text += mistake.text() + "\n";
  return text;
}

TEST_CASE("exercises come by unit, and within one as the manifest lists them", "[pack]") {
  // Enough of them that a sort which is not stable would show.
  std::string manifest = sample::kHeading + std::string("[[unit]]\nid = 'later'\ntitle = 'Later'\n");
  constexpr std::size_t kEach = 200;
  for (std::size_t index = 0; index < kEach; ++index)
    manifest += exerciseEntry("b" + std::to_string(index), "later") +
                exerciseEntry("a" + std::to_string(index), "sums");
  std::vector<Mistake> mistakes;
  const Pack pack = readManifest(manifest, mistakes);
  REQUIRE(mistakes.empty());
  REQUIRE(pack.exercises.size() == 2 * kEach);
  for (std::size_t index = 0; index < 2 * kEach; ++index)
    REQUIRE(pack.exercises[index].id == (index < kEach ? "a" : "b") + std::to_string(index % kEach));
}

TEST_CASE("an exercise overrides only the limits that it names", "[pack]") {
  std::vector<Mistake> mistakes;
  const Pack pack = readManifest(sample::kHeading + std::string("[limits]\nsteps = 7\nmemory_mib = 3\n") +
                                     exerciseEntry("a", "sums", "limits = { steps = 9 }\n"),
                                 mistakes);
  const lab::Limits& limits = pack.exercises.at(0).limits;
  CHECK(limits.run.maxSteps == 9);
  CHECK(limits.run.maxMemory == std::size_t{3} << 20U);
  CHECK(limits.maxOutput == kTestLimits.maxOutput);
}

TEST_CASE("each mistake in a manifest is reported, with its line", "[pack]") {
  const std::string found =
      mistakesInManifest(sample::kHeading + exerciseEntry("a", "sums", "points = 0.001\nhint = ['x']\n") +
                         exerciseEntry("a", "sums") + exerciseEntry("../b", "sums"));
  CHECK_THAT(found, ContainsSubstring("pack.toml:12: 'points' must be"));
  CHECK_THAT(found, ContainsSubstring("pack.toml:13: [[exercise]] has no key 'hint'. Did you mean 'hints'?"));
  CHECK_THAT(found, ContainsSubstring("pack.toml:15: The exercise on line 6 has this id too."));
  CHECK_THAT(found, ContainsSubstring("pack.toml:21: '../b' can't be an id."));
  CHECK_THAT(mistakesInManifest("format = 3\nnovelty = 1\n"), EndsWith("Update Paralox.\n"));
}

TEST_CASE("a model must be a Lox file inside the pack", "[pack]") {
  for (const auto& [spec, cause] :
       std::map<std::string, std::string>{{"sums/../../mine.lox", "leads out of the pack"},
                                          {"/mine.lox", "is absolute"},
                                          {"./mine.so", "native code"},
                                          {"mine.dylib,a=b", "native code"},
                                          {"models/mine", "Only a .lox file"},
                                          {"models/mine.lox", "no folder 'models/'"}}) {
    std::string entry = exerciseEntry("a", "sums");
    entry.replace(entry.find("classes"), 7, spec);
    CHECK_THAT(mistakesInManifest(sample::kHeading + entry), ContainsSubstring(cause));
  }
}

TEST_CASE("a manifest that is cut off anywhere is read or refused", "[pack]") {
  const std::string whole = sample::files().at("pack.toml");
  for (std::size_t size = 0; size < whole.size(); size += 3) {
    std::vector<Mistake> mistakes;
    const Pack pack = readManifest(whole.substr(0, size), mistakes);
    CHECK((!mistakes.empty() || pack.title == "Sums"));
    for (const Mistake& mistake : mistakes) CHECK(mistake.line > 0);
  }
}

TEST_CASE("the students' copy is a pack with no secret in it", "[pack]") {
  const Files copy = studentsCopy(sample::pack(), sample::files());
  for (const auto& [path, text] : copy) {
    for (const char* secret : {"SECRET", "4321", "n + n"})
      CHECK_THAT(path + text, !ContainsSubstring(secret));
  }
  const Pack published = readPack(copy);
  CHECK(published.isStudentsCopy);
  CHECK(published.find("twice")->tests.size() == 3);
  CHECK(studentsCopy(published, copy) == copy);
}

TEST_CASE("mysteries are listed and picked as the pack format says", "[pack]") {
  const Exercise& who = *sample::pack().find("who");
  REQUIRE(who.variants.size() == 4);
  CHECK(who.variants[1].spec == "prototypes,this=bound,write=holder");
  CHECK(who.variants[2].spec == "prototypes,this=callsite,write=own");
  // These come from the formula in docs/pack-format.md. Students' stored answers depend on them.
  std::string picks;
  for (const char* seed : {"a", "b", "c", "d", "e", "f", "ada", "ADA", "Émile"})
    picks += std::to_string(mysteryOf(who, seed));
  CHECK(picks == "233313111");
}

TEST_CASE("a starter carries its seed, and says nothing of the mystery", "[pack]") {
  const Exercise& who = *sample::pack().find("who");
  std::set<std::string> rests;
  for (const std::string seed : {"ada", "Jo Smith", "jo@example.edu", "Émile: 2", "a // b"}) {
    REQUIRE(isSeed(seed));
    const std::string starter = starterFor(who, seed);
    CHECK(seedIn(who, starter) == seed);
    CHECK(seedIn(who, "\uFEFF" + starter) == seed);
    rests.insert(starter.substr(starter.find('\n')));
  }
  CHECK(rests.size() == 1);
  for (const char* unfit : {"", " ada", "a\nb", "a\x1b"}) CHECK_FALSE(isSeed(unfit));
}

TEST_CASE("a seed is a student's however the name is spelled, and nobody else's", "[pack]") {
  const Student student{"Zoë Smith", "s123", "zs@example.edu"};
  for (const char* own : {"zoe smith", "Smith, Zoë", "smithzoe", "S123", "ZS@example.edu", "zs"})
    CHECK(isNameOf(own, {{student}}));
  for (const char* other : {"Zoe", "Zoe Smyth", "oesmithz", "s12", "zs@example.org", "-"})
    CHECK_FALSE(isNameOf(other, {{student}}));
}

}  // namespace
}  // namespace paralox::course
