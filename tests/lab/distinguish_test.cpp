#include <range/v3/algorithm/count.hpp>
#include <utility>

#include "paralox/objmodel/object_model.hpp"
#include "paralox/tools/lab/compare/comparison.hpp"
#include "paralox/tools/lab/distinguish/search.hpp"
#include "paralox/tools/lab/generate/generator.hpp"
#include "paralox/tools/lab/generate/layout.hpp"
#include "paralox/tools/lab/run/catalog.hpp"
#include "support/catch.hpp"

using namespace paralox;
using namespace paralox::lab;

namespace {

constexpr std::uint64_t kTries = 1000;

/// Checks by a run of its own that what was found is short and shows a difference.
Distinction tellApart(const Variant& first, const Variant& second,
                      const SearchOptions& options = {.maxTries = 2 * kTries}) {
  const SearchResult result = distinguish(first, second, options);
  REQUIRE(result.distinction);
  const std::string& source = result.distinction->source;
  INFO(source);
  CHECK(ranges::count(source, '\n') <= (options.takesFirst ? 25 : 15));
  SharedInput input;
  CHECK(sideBySide(recordAll({first, second}, source, {}, input)).groups().size() == 2);
  return *result.distinction;
}

bool isClean(const Distinction& found) {
  return found.runs[0].outcome.exitStatus() == 0 && found.runs[1].outcome.exitStatus() == 0;
}

/// Stops at the first find, which is most often among the first hundred programs.
void findDifference(const Variant& first, const Variant& second) {
  tellApart(first, second, {.maxTries = 20 * kTries, .takesFirst = true});
}

/// A small model with a rule that no built-in model has.
class Slots final : public ObjectModel {
 public:
  explicit Slots(const Settings& settings) : ObjectModel(settings), quirk_(settings.at("quirk")) {}

  Plan read(Query& query) const override {
    const Slot slot = find(query);
    return Plan::load(slot, binding(query, slot, query.receiver()));
  }
  Plan send(Query& query) const override { return Plan::call(find(query), query.receiver()); }
  Plan create(Query& query) const override {
    return Plan::create(query.newObject(Kind::Object, parents(query)));
  }
  Plan write(Query& query) const override {
    if (quirk_ == "write-once" && query.receiver().field(query.name())) throw RuntimeError("Already set.");
    return writeOwn(query);
  }
  [[nodiscard]] bool isType(const Shape& shape) const override { return shape.kind == Kind::Object; }
  void checkParents(const Shape& /*object*/, std::span<const Shape* const> /*parents*/) const override {
    throw RuntimeError("Parents are fixed.");
  }

 private:
  Plan construct(Query& query, const Holder& type) const override {
    requireNoArguments(query);
    return Plan::create(query.newObject(Kind::Object, {&type, 1}));
  }

  Slot find(Query& query) const {
    const Holder receiver = query.receiver();
    std::vector<Slot> found;
    for (const Holder& holder : query.isSuper() ? orderAfterHome(query, receiver) : query.order(receiver)) {
      if (const auto slot = holder.field(query.name())) found.push_back(*slot);
    }
    if (found.empty()) noSuchProperty(query);
    if (quirk_ == "third-wins" && found.size() > 2) return found[2];
    return quirk_ == "eldest-wins" ? found.back() : found.front();
  }

  std::string quirk_;
};

Catalog customCatalog() {
  const Rule quirk = {
      "quirk", "", {{"none", ""}, {"eldest-wins", ""}, {"third-wins", ""}, {"write-once", ""}}};
  Catalog catalog;
  catalog.add(
      {"slots", "", withBindingRules({thisRule(), mroRule(), quirk}), {}, [](const Settings& settings) {
         return semanticsOf(std::make_shared<Slots>(settings), settings);
       }});
  return catalog;
}

}  // namespace

// blame_test.cpp checks that any two values of any rule are told apart, since it goes on to use the programs.
TEST_CASE("A rule that need not cause an error gets a short program without one", "[distinguish]") {
  const Catalog catalog = standardCatalog();
  const std::string spec = GENERATE(
      "classes,this=callsite", "classes,calls=method-first", "classes,scope=early", "classes,scope=hoisted",
      "classes,scope=late", "classes,scope=dynamic", "classes,capture=copy", "classes,loopvar=fresh",
      "classes,selfref=either", "classes,fields=shared", "classes,statics=instances", "prototypes,link=copy",
      "prototypes,write=holder", "multimethods,overload=declared", "multimethods,mro=depth-first");
  INFO(spec);
  CHECK(isClean(tellApart(catalog.parse(spec.substr(0, spec.find(','))), catalog.parse(spec))));
}

TEST_CASE("Any two presets are told apart", "[distinguish]") {
  const Catalog catalog = standardCatalog();
  std::vector<Variant> earlier;
  for (const auto& model : catalog.models()) {
    for (const Preset& preset : model->presets) {
      for (const Variant& other : earlier) {
        INFO(other.spec << " and " << preset.name);
        findDifference(other, catalog.parse(preset.name));
      }
      earlier.push_back(catalog.parse(preset.name));
    }
  }
}

TEST_CASE("Variants that mean the same are not told apart", "[distinguish]") {
  const Catalog catalog = standardCatalog();
  for (const auto& [first, second] : {std::pair("lox", "classes"), std::pair("words=jit", "words=late")}) {
    const SearchResult result =
        distinguish(catalog.parse(first), catalog.parse(second), {.maxTries = kTries});
    CHECK_FALSE(result.distinction);
    CHECK(result.tries == kTries);
    CHECK_FALSE(result.stopped);
  }
}

TEST_CASE("The rules of a user's own model are told apart", "[distinguish]") {
  const Catalog catalog = customCatalog();
  const Variant plain = catalog.parse("slots");
  CHECK(isClean(tellApart(plain, catalog.parse("quirk=eldest-wins"))));
  CHECK(isClean(tellApart(plain, catalog.parse("quirk=third-wins"))));
  const Distinction refused = tellApart(plain, catalog.parse("quirk=write-once"));
  CHECK_FALSE(refused.runs[0].outcome.failure);
  REQUIRE(refused.runs[1].outcome.failure);
  CHECK(refused.runs[1].outcome.failure->message == "Already set.");
}

TEST_CASE("The program for a diamond has nothing to spare, and says where each answer is from",
          "[distinguish]") {
  const Catalog catalog = standardCatalog();
  const Distinction found = tellApart(catalog.parse("mro=c3"), catalog.parse("mro=depth-first"));
  CHECK(found.source == R"(class A {
  describe() { return "from A"; }
}
class B < A {}
class C < A {
  describe() { return "from C"; }
}
class D < B, C {}
print D().describe();
)");
}

TEST_CASE("A search that is stopped gives what as many tries would", "[distinguish]") {
  const Catalog catalog = standardCatalog();
  const Variant first = catalog.parse("lox");
  const Variant second = catalog.parse("zote");
  int asked = 0;
  const SearchResult stopped =
      distinguish(first, second, {.seed = 7, .shouldStop = [&] { return ++asked > 300; }});
  const SearchResult counted = distinguish(first, second, {.seed = 7, .maxTries = stopped.tries});
  CHECK(stopped.stopped);
  REQUIRE((stopped.distinction && counted.distinction));
  CHECK(stopped.distinction->source == counted.distinction->source);
}

TEST_CASE("Generated programs parse, and are the same with every compiler", "[distinguish]") {
  const Variant lenient = standardCatalog().parse("scope=late,shadow=allow");
  // The course marks models on the basic programs, so their checksum must stay. Any change to the rest of the
  // generator changes the other. If two compilers disagree, one call draws two random numbers.
  const auto [isBasic, expected] =
      GENERATE(table<bool, std::uint64_t>({{true, 0x1760'4717'C0C9'C7EC}, {false, 0xBE38'D48E'3B25'BB6D}}));
  synthesis::Random random(1);
  std::uint64_t checksum = 0;
  for (int i = 0; i < 1000; ++i) {
    const synthesis::Node program = synthesis::Generator(random, {.isBasic = isBasic}).program();
    const synthesis::Listing listing = layOut(program);
    INFO(listing.source);
    REQUIRE(ranges::count(listing.source, '\n') == std::ssize(listing.statements));
    SharedInput input;
    // Some variants let any class use `super`, so now and then one without parents does.
    const Transcript run = record(lenient, listing.source, {.run = {.maxSteps = 100}}, input);
    for (const Diagnostic& error : run.outcome.diagnostics)
      REQUIRE(error.message == "Can't use 'super' in a class with no superclass.");
    for (const char c : listing.source) checksum = checksum * 31 + static_cast<unsigned char>(c);
  }
  CHECK(checksum == expected);
}
