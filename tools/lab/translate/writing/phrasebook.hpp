#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>

#include "paralox/tools/lab/translate/program/type.hpp"
#include "paralox/tools/lab/translate/writing/code.hpp"

// How one language spells Lox's operators and built-ins. It is a text, so that a language's spellings can be
// read at a glance. First come *phrases*, one a line:
//
//     len list? => %0.length
//     len => $len(%0)
//
// The first row of a name whose conditions hold is used. There is one condition for each operand, from the
// left: kinds joined by `|`, which must cover all that the operand can be. `?` adds nil, and `!` means none
// of them. `if:fact` holds for the whole program. A name may end in `/2` for that many operands.
//
// | In a pattern | Stands for |
// | `%0` | the first operand, in parentheses if the operators beside it need that |
// | `%v0` `%i0` | the same as a plain value that is not nil, or as an integer; see the phrases `value` and
// `int` | | `%e0` `%k0` `%x0` | as an item or a key of the first operand, or with exactly its own type | |
// `%u0` | as the operand of a prefix operator | | `%r0` | as an item of the result | | `%o`, `%t`, `%s` | the
// phrase's own name; the type of the result; that of its items | | `<<a|b>>` | `a`, or `b` when the phrase is
// negated | | `$name` | a helper, which is then part of the translation | | `int ` at the start | The result
// is an `int` in a typed language. |
//
// In Lisp, `%f0` splices in the operands of a form that starts like the pattern, so `(or (or a b) c)` is
// flat.
//
// Then come the *helpers*, each under a line `== name`. A line of one that starts with `?fact ` is kept only
// if that holds, or with `?!fact ` if it does not. A built-in without phrases is a call of the helper of its
// name.
namespace paralox::lab::translation {

/// What is true of a whole program, such as `list` if it prints one.
using Facts = std::set<std::string, std::less<>>;

class Phrasebook {
 public:
  struct Helper {
    std::string_view name;
    std::vector<std::string_view> lines;
  };

  explicit Phrasebook(std::string_view text);

  /// Empty if no row fits.
  [[nodiscard]] std::string_view find(std::string_view name, std::span<const Kinds> operands,
                                      const Facts& facts) const;
  [[nodiscard]] bool has(std::string_view name) const { return rows_.contains(name); }
  [[nodiscard]] const Helper* helper(std::string_view name) const;
  /// In an order in which each comes after those that it uses.
  [[nodiscard]] const std::vector<Helper>& helpers() const { return helpers_; }

 private:
  struct Row {
    std::vector<Kinds> allowed;
    std::string_view fact;
    std::string_view pattern;
  };
  void addRow(std::string_view line);

  std::map<std::string_view, std::vector<Row>> rows_;
  std::vector<Helper> helpers_;
};

/// The lines of a helper that apply.
std::string textOf(const Phrasebook::Helper& helper, const Facts& facts);
/// The text with each `$name` replaced.
std::string withHelperNames(std::string_view text,
                            const std::function<std::string(std::string_view)>& nameOf);

/// What stands in a hole, by its letter, or a space, and its number. That is -1 for `%o`, `%t` and `%s`.
using HoleFiller = std::function<Code(char letter, int number)>;
Code expand(std::string_view pattern, bool isNegated, const HoleFiller& fill);

}  // namespace paralox::lab::translation
