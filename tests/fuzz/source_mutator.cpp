// A change to a random byte seldom leaves a program that compiles. So most changes are to whole names,
// values and lines.

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <random>

#include "fuzz/target.hpp"
#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"
#include "support/generator.hpp"
#include "support/running.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace paralox::fuzzing {
namespace {

// In these, `$` becomes one of the program's names, and `@` one of its names or values, or a built-in.
// clang-format off
const std::vector<std::string> kExpressions{
    "@", "@", "@", "@(@)", "@(@, @)", "@(@, @, @)", "[@, @]", "@[@]", "(@ + @)", "(@ == @)", "(@ < @)", "(@ or @)",
    "nil", "this", "Map()", "\"\"", "\"é€\"", "-1", "0.5", "(0/0)", "(1/0)", "4294967296", "(fun () { return @; })",
    "(fun (this, x) { return this; })", "object(@) {}", "object(@, @) {}", "clone(@)", "attempt(@)",
    "(@ ? @ : @)", "($ += @)", "(@.$ *= @)", "(@[@] -= @)", "object(@) { get $() { return @; } set $(x) { @.$ = x; } }",
    "object { private $: @, +(x) { return @; } right *(x) { return @; } <(x) { return @; } [](i) { return @; } }"};
const std::vector<std::string> kStatements{
    "print @;", "print @(@);", "print @(@, @);", "print @.$();", "print @.$(@);", "print @.$;", "@.$ = @;",
    "$ = @;", "var $ = @;", "@[@] = @;", "setParents(@, [@]);", "setParents(@, [@, @]);", "class $ < $ {}",
    "class $ < $, $ { $() { return super.$(); } }", "fun $($: $) { return @; }", "fun $(this: $) { return @; }",
    "fun $() { return $ = @; }", "print perform([#$, @, #$], @);", "bind(@, @);", "setField(@, \"$\", @);",
    "var $: $ = @;", "fun $($): $ { return @; }", "for (var $ in @) print @;", "nonlocal $;", "fun +($: $, $) { return @; }",
    "class $ < $ { var $: $ = @; static var $ = @; init() { super.init(); this.$(); } }",
    "class $ < $ { private $() { return @; } static $() { return this.$; } override $() { return super.$; } }",
    // These suit a line in the body of a class.
    "static var $ = @;", "private var $;", "$ { return @; }", "set $(x) { this.$ = x; }", "virtual $() { return @; }",
    "[]=(i, x) { @[i] = x; }"};
// clang-format on

class Mutator {
 public:
  Mutator(std::string_view source, unsigned seed) : source_(source), random_(seed) {
    std::vector<Diagnostic> ignored;
    Lexer lexer(source, ignored);
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
      if (token.kind == TokenKind::Identifier) names_.push_back(token.text);
      if (token.kind >= TokenKind::Identifier && token.kind <= TokenKind::Word) values_.push_back(token.text);
    }
    boost::split(lines_, source, boost::is_any_of("\n"));
  }

  [[nodiscard]] bool hasNames() const { return !names_.empty(); }

  std::string mutant() {
    std::string& line = pick(lines_);
    switch (random_() % 10) {
      case 0: return replacing(pick(names_), pick(names_));
      case 1:
      case 2: return replacing(pick(values_), filled(pick(kExpressions)));
      case 3: lines_.front().insert(0, "// variants: " + testing::generateVariant(random_()) + '\n'); break;
      case 4: line += '\n' + pick(lines_); break;
      case 5: line.clear(); break;
      case 6: line = "for (var turn = 0; turn < 3; turn = turn + 1) {\n" + line + "\n}"; break;
      case 7: line = "fun () {\n" + line + "\n}();"; break;
      default: line += '\n' + filled(pick(kStatements));
    }
    return boost::join(lines_, "\n");
  }

 private:
  template <class Items>
  auto pick(Items& items) -> decltype(items[0]) {
    return items[random_() % items.size()];
  }

  [[nodiscard]] std::string replacing(std::string_view part, std::string_view text) const {
    return std::string(source_).replace(part.data() - source_.data(), part.size(), text);
  }

  std::string filled(std::string_view form) {
    static const std::vector<std::string> builtIns = [] {
      testing::Printer printer;
      return Session(testing::semanticsOf("classes"), printer).globalNames();
    }();
    std::string text;
    for (const char each : form) {
      if (each == '$') {
        text += pick(names_);
      } else if (each == '@') {
        text += random_() % 4 == 0 ? std::string_view(pick(builtIns)) : pick(values_);
      } else {
        text += each;
      }
    }
    return text;
  }

  std::string_view source_;
  std::minstd_rand random_;
  std::vector<std::string_view> names_;
  std::vector<std::string_view> values_;
  std::vector<std::string> lines_;
};

}  // namespace
}  // namespace paralox::fuzzing

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  const std::string_view source = paralox::fuzzing::textOf(data, size);
  if (seed % 8 == 0 || paralox::checkEncoding(source)) return LLVMFuzzerMutate(data, size, room);
  paralox::fuzzing::Mutator mutator(source, seed);
  if (!mutator.hasNames()) return LLVMFuzzerMutate(data, size, room);
  return mutator.mutant().copy(reinterpret_cast<char*>(data), room);
}
