#include "native/hot_programs.hpp"

#include <map>
#include <random>
#include <string_view>
#include <vector>

namespace paralox::testing {
namespace {

// In a form, $x stands for a form of kind x, and @x for a name of that kind that is in scope. A kind's first
// few forms have no parts. Kinds: n number, i small index, b Boolean, t text, o object, a anything,
// m number or object, f function of one number, s statement, c change, p change that depends on the phase, K
// class, F earlier function.
struct Phrase {
  std::size_t leaves;
  std::vector<std::string_view> forms;
  std::size_t rough =
      0;  ///< So many of the last forms fail or make a change, and would keep a loop from settling.
};

// clang-format off
const std::map<char, Phrase>& grammar() {
  static const std::map<char, Phrase> kinds{
    {'n', {12, {"@n", "@n", "@n", "@n", "@i", "@i", "0", "1", "7", "0.5", "2147483600", "fixed",
      "($n + $n)", "($n + 1)", "($n - $n)", "($n * $n)", "($i * $i)", "($n / 2)", "($n / $n)", "($n % 7)", "($n % $n)",
      "($i % (1 + $i))", "-$n", "($i - 3)", "floor($n / 2)", "floor(($i - 5) / 4)", "ceil($n)", "abs($n)", "sqrt($n)",
      "min($n, $n)", "max($n, $n)", "len($t)", "len(list)", "len(map)", "list[$i]", "[$n, $n][$i % 2]",
      "(map[$i] or $n)", "(map[$t] or 2)", "ord(text[$i])", "$o.x", "$o.x", "$o.y", "$o.get()", "$o.k()", "$o.m($n)",
      "$o.n($n)", "@F($n, $o)", "$f($n)", "($b and $n or $n)", "pair($o, $o)", "down($i, $n)", "(@n = $n)",
      "(@n += $n)", "($o.y -= $n)", "($b ? $n : $n)", "($m + $n)", "($m + 1)", "(2 * $m)", "($m - $i)", "$o[$i]", "$o.w", "$o.w", "$o.v",
      "$o.tick()", "K0.made", "@K.scale($n)", "typed($o, $o).m($n)", "bitXor($i, 5)", "bitAnd(bitOr($i, 8), 13)", "(indexOf(list, $n) or 0)"}}},
    {'m', {3, {"@n", "@o", "mixed[@i]", "$o", "($b ? $n : $o)"}}},
    {'i', {3, {"@i", "@i", "2", "((@i + $i) % 8)", "floor($i / 2)"}}},
    {'b', {2, {"(@i == 3)", "(@i < 5)", "($n < $n)", "($n >= $n)", "($n <= 3)", "($n == $n)", "($a == $a)", "($a != $a)",
      "($t == $t)", "($t == \"ab\")", "($a == nil)", "($o == $o)", "!$a", "($b and $b)", "($b or $b)", "isa($a, @K)",
      "isa($a, Number)", "isa($a, String)", "has(map, $i)", "($m < $n)", "($m >= 2)"}}},
    {'t', {3, {"\"a\"", "\"ab\"", "text[@i]", "(\"a\" + \"b\")", "(text[$i] + text[$i])", "str($i)", "slice(text, 0, $i)"}}},
    {'o', {3, {"@o", "@o", "things[@i]", "things[$i]", "@K($n)", "@K($n)", "($b and $o or $o)", "$o.me()", "clone($o)",
      "object(@K) { y: $n, x: $n }", "object(@K) { x: 1, y: 2, get() { return fixed + this.y; } }", "@K.make($n)",
      "object(@K) { x: 1, y: 2, w { return fixed; } set w(p) { this.y = p; } +(p) { return p; } }"}}},
    {'a', {4, {"@a", "@a", "nil", "#w", "$n", "$n", "$b", "$t", "$o", "$f", "[$a]", "($a or $a)", "($a and $a)", "$o.get"}}},
    {'f', {2, {"@f", "twice", "(fun (p) { return p + $n; })", "(fun (p) { @n = p; return $n; })", "holder.f", "adder($n)",
      "($b and $f or $f)", "abs"}}},
    {'s', {3, {"push(log, $a);", "push(log, $n);", "@n = $n;", "@n = $n;", "@n = @n + 1;", "@a = $a;", "@o = $o;", "@f = $f;",
      "$o.x = $n;", "$o.y = $n;", "$o.extra = $a;", "list[$i] = $n;", "map[$i] = $n;", "map[$t] = $n;", "remove(map, $i);",
      "push(list, $n); push(log, pop(list));", "things[$i] = $o;", "holder.f = $f;", "push(log, holder.f($n));",
      "if ($b) { $s }", "if ($b) { $s $s } else { $s }", "push(log, $b);", "push(log, 1 / $n);",
      "push(log, attempt(fun () { var bound = $o.m; return bound($n); }));", "push(log, perform([#m, $n], $o));",
      "$o.w = $n;", "$o.w += 1;", "$o.v = $n;", "$o[$i] = $n;", "$o[$i] *= 2;", "list[$i] += $n;", "K0.made += 1;", "@n %= 7;", "if ($m < $n) { $s }",
      "for (var item in [$n, $n]) { @n += item; $s }", "for (var item: K0 in things) @n = item.k() + pair(item, item);",
      "for (var item in $t) push(log, item);", "{ var one: K0 = $o; var same = one; push(log, [one.k(), same.v, pair(same, one)]); }",
      "{ var sum: Number = $n; sum += $n; push(log, sum); }", "{ var xs = filled(2, $i); push(xs, 3); sort(xs); push(log, filter(xs, $f)); }",
      "{ fun local(p) { $s return p + $n; } push(log, local($n) + local(1)); }",
      "{ fun over(p: Number) { return $n; } { fun over(p: @K) { return 1; } push(log, attempt(fun () { return over($a); })); } }",
      "push(log, attempt(fun () { return $a + $a; }));", "push(log, attempt(fun () { return $o.extra; }));",
      "push(log, attempt(fun () { return $o.v = $a; }));", "push(log, attempt(fun () { var kept: @K = $a; return kept; }));",
      "if (@i == $i) { $c }"}, 6}},
    {'c', {0, {"@n = $a;", "list[$i] = $a;", "$o.x = $a;", "@n = 0 * -1;", "@n = 0 / 0;", "text = text + text + text;", "text = \"é\" + text;",
      "twice = fun (p) { return p - $n; };", "$o.get = fun () { return 9; };", "$o.m = fun (this, p) { return this.y; };",
      "attempt(fun () { @K.m = fun (this, p) { return p * $n; }; });", "attempt(fun () { @K.k = fun (this) { return 8; }; });",
      "attempt(fun () { @K.extra = $a; });", "attempt(fun () { setParents($o, [@K]); });",
      "attempt(fun () { setParents(@K, [@K]); });", "setField($o, \"f\" + str($i), 1);",
      "class Late < @K { m(p) { return super.m(p) + 1; } k() { return 4; } } things[$i] = Late(5);",
      "attempt(fun () { @K.init = $f; });", "attempt(fun () { @K.init = K0; });", "holder.f = @K;", "things[$i] = $a;",
      "mixed[$i] = $a;", "attempt(fun () { @K.made = $a; });", "attempt(fun () { @K.scale = $f; });", "attempt(fun () { @K.w = $n; });",
      "attempt(fun () { setField(@K, \"+\", fun (this, p) { return 6; }); });",
      "class Late < @K { var v = 9; w { return 1; } set w(p) {} <(p) { return nil; } } things[$i] = mixed[$i] = Late(5);"}}},
    {'p', {0, {"setField([Spare, @K, K0, @K][phase], \"k\", fun (this) { return phase; });",
      "setField([Spare, K0, @K, @K][phase], \"m\", fun (this, p) { return p - phase; });",
      "setField([Spare, @K, @K, K0][phase], \"f\" + str(phase), 1);", "setParents([Spare, @K, @K, @K][phase], [[K0, @K, @K, @K][phase]]);",
      "setParents(things[phase + 1], [@K]);", "setField(things[phase], \"f\" + str(phase), 1);", "things[phase].get = fun () { return 9; };",
      "@n = [1, 0.5, 2147483647, \"a\"][phase];", "list[$i] = [1, 0.5, 0 * -1, nil][phase];", "$o.x = [1, 2.5, nil, \"a\"][phase];",
      "mixed[$i] = [1, $o, 0.5, $o][phase];"}}},
  };
  return kinds;
}
// clang-format on

class HotGenerator {
 public:
  HotGenerator(std::uint32_t seed, bool hasOverloads) : random_(seed), hasOverloads_(hasOverloads) {}

  std::string shortProgram() {
    std::string text = declarations();
    text += scoped([&] {
      std::string body = "fun hot(round) {\n" + locals();
      body += loop(2);
      return body + expand("return [@n, @a, @o.x];\n}\n", 0);
    });
    text +=
        "for (var round = 0; round < 4; round = round + 1) { print attempt(fun () { return hot(round); }); "
        "print log; log = []; }\n";
    text += "{\n" + locals();
    return text + loop(1) + "}\nprint [log, g, h, any, list, map];\n";
  }

  std::string phasedProgram() {
    isSteady_ = true;
    std::string text = declarations() + "class Spare {} var turn = 0; var changes = [fun () {}];\n";
    // Machine code meets a change in three ways: in a callee that has no code, in a branch that has not run,
    // and in one that has. That one it runs itself, and so it is dropped while it is running.
    std::string body = "fun hot(until) {\n" + locals();
    const auto inHot = names_;
    body += "while (turn < until) {\nturn = turn + 1; var " + declare('i') + " = turn % 8;\n";
    body += turnVariables();
    body += statements() + "if (turn % period == 1) changes[floor(turn / period)]();\n";
    for (int phase = 1; phase < kPhases; ++phase) {
      const bool isInLine = below(3) == 0;
      if (isInLine) body += "if (turn == " + std::to_string(phase) + " * period + 10) { " + changes() + "}\n";
      text += scoped([&] {
        std::erase_if(names_, [](const auto& entry) { return entry.first != 'K' && entry.first != 'F'; });
        names_['n'] = {"g", "h"};
        const std::string start = "push(changes, fun () { " + locals();
        return start + (isInLine ? "" : changes()) + "});\n";
      });
    }
    body += expand(
        "if (turn % period == 5) { var phase = floor(turn / period); $p $p }\npush(log, $o.n($n));\n", 2);
    if (below(4) == 0) body += loop(0);
    body += statements() + "if (turn % period < 40 or turn % 499 == 0) print log;\nlog = [];\n}\n";
    names_ = inHot;
    text += body + expand("print [@n, @o.x];\n}\n", 0);
    text += R"(var failures = 0;
fun runUntil(until) {
  while (turn < until and failures < 30) attempt(fun () { hot(until); }, fun (message) {
    print message; failures = failures + 1; g = 1; h = 2.5; holder.f = twice;
    for (var i = 0; i < 8; i = i + 1) { list[i] = mixed[i] = i; things[i] = K0(i); }
  });
}
for (var i = 0; i < warmUp; i = i + 1) {}
)";
    for (int phase = 1; phase <= kPhases; ++phase) {
      text += "runUntil(" + std::to_string(phase) + " * period - " +
              (phase < kPhases ? "floor(period / 8)" : "0") + ");\n";
      if (hasOverloads_ && below(2) == 0) text += overload(phase);
    }
    return text + "print [turn, g, h, list, map];\n";
  }

 private:
  std::string declarations() {
    std::string text =
        R"(var log = []; var list = [1, 2, 3, 4, 5, 6, 7, 8]; var map = Map(); var text = "abcabdefgh";
var fixed = 3; var g = 1; var h = 2.5; var any = nil; var things = [];
fun twice(p) { return p * 2; }
fun adder(by) { return fun (p) { by = by + 1; return p + by; }; }
fun down(depth, p) { if (depth <= 0) return p; return 1 + down(depth - 1, p); }
var holder = object { f: twice };
class K0 { init(x) { this.x = x; this.y = 1; } get() { return this.x; } k() { return 3; } me() { return this; }
  virtual m(p) { return this.x + p; } n(p) { return this.m(p) + this.k(); }
  var v: Number = 4; private var ticks = 0; static var made = 0; tick() { return this.ticks = this.next(); }
  private next() { return (this.ticks + 1) % 5; } get w() { return this.y; } set w(p) { this.y = p; }
  static make(p): K0 { return this(p); } static scale(p) { return p * 3; } right *(p) { return p * this.y; }
  +(p) { return this.x + p; } -(p) { return p; } <(p) { return this.y < p; } >=(p) { return this.x; }
  [](i) { return this.y + i; } []=(i, p) { this.y = p; } }
var mixed = [0, 1, K0(2), 3.5, 4, K0(5), 6, 7];
fun typed(p: K0, q): K0 { return p.x < 3 ? p : q; }
fun pair(p, q) { return p.x - q.y; }
fun f0(p, q) { return p + q.x; }
)";
    names_ = {{'n', {"g", "h"}}, {'a', {"any"}}, {'K', {"K0"}}, {'F', {"f0"}}};
    for (std::size_t left = below(9); left > 0; --left) text += subclass();
    for (std::size_t left = hasOverloads_ ? below(10) : 0; left > 0; --left) text += overload(left);
    for (int i = 0; i < 8; ++i) text += expand("push(things, @K(" + std::to_string(i) + "));\n", 0);
    for (std::size_t left = below(3); left > 0; --left) text += function();
    return text;
  }

  std::string overload(std::size_t result) {
    return expand(below(2) == 0 ? "fun pair(p: @K, q: @K) { return " + std::to_string(result) + "; }\n"
                                : "fun m(this: @K, p: Number) { return p - this.y; }\n",
                  0);
  }

  std::string changes() {
    std::string text;
    for (std::size_t left = 1 + below(3); left > 0; --left) text += expand("{ $c } ", 2);
    return text;
  }

  std::string turnVariables() {
    std::string text;
    for (const char kind : {'n', 'o', 'f'}) {
      const std::string first = expand(std::string("$") + kind, 1);
      text += "var " + declare(kind) + " = " + first + ";\n";
    }
    return text;
  }

  std::size_t below(std::size_t end) { return random_() % end; }
  std::string declare(char kind) {
    return names_[kind].emplace_back(std::string(1, kind) + "_" + std::to_string(++nameCount_));
  }

  template <class Make>
  std::string scoped(Make make) {
    const auto outer = names_;
    std::string text = make();
    names_ = outer;
    return text;
  }

  std::string expand(std::string_view form, int depth) {
    std::string text;
    for (std::size_t at = 0; at < form.size(); ++at) {
      if (form[at] == '@') {
        const std::vector<std::string>& names = names_.at(form[++at]);
        text += names[below(names.size())];
      } else if (form[at] == '$') {
        const Phrase& kind = grammar().at(form[++at]);
        const std::size_t usable = kind.forms.size() - (isSteady_ ? kind.rough : 0);
        text += expand(kind.forms[below(depth > 0 || kind.leaves == 0 ? usable : kind.leaves)], depth - 1);
      } else {
        text += form[at];
      }
    }
    return text;
  }

  std::string subclass() {
    std::string text = expand(" < @K {", 0);
    for (const std::string_view member :
         {" init(x) { this.z = 0; super.init(x); }", " override m(p) { return super.m(p) * 2; }",
          " k() { return 5; }", " get() { return this.y; }",
          " n(p) { this.y = p; g = g + 1; return this.get(); }"}) {
      if (below(2) == 0) text += member;
    }
    for (const std::string_view member :
         {" var v: Number = g;", " var u = [];", " private next() { return 2; }",
          " +(p) { return this.w - p; }", " get w() { return super.w + 1; } set w(p) { this.x = p; }",
          " static scale(p) { return super.scale(p) + 1; }",
          " [](i) { return i > 0 and i < 8 ? this[i - 1] : 0; }", " right *(p) { return 1; }"}) {
      if (below(4) == 0) text += member;
    }
    return "class " + declare('K') + text + " }\n";
  }

  std::string locals() {
    std::string text;
    for (const auto& [kind, first] : std::map<char, std::string_view>{
             {'i', "2"}, {'n', "0"}, {'o', "things[1]"}, {'f', "twice"}, {'a', "1"}})
      text += "var " + declare(kind) + " = " + std::string(first) + "; ";
    return text + "\n";
  }

  std::string statements() {
    std::string text;
    for (std::size_t left = 1 + below(4); left > 0; --left)
      text += expand("$s\n", 1 + static_cast<int>(below(3)));
    return text;
  }

  std::string function() {
    const std::string body = scoped([&] {
      std::string text = locals();
      names_['n'].emplace_back("p0");
      names_['o'].emplace_back("q0");
      text += below(3) == 0 ? loop(0) : statements();
      return text + expand("if ($b) return $n;\nreturn $n;", 2);
    });
    return "fun " + declare('F') + "(p0, q0) {\n" + body + "\n}\n";
  }

  std::string loop(int nesting) {
    return scoped([&] {
      const std::string counter = declare('i');
      std::string text = "for (var " + counter + " = 0; " + counter + " < " + (nesting > 0 ? "8" : "3") +
                         "; " + counter + " = " + counter + " + 1) {\n";
      text += turnVariables();
      text += statements();
      if (below(4) == 0) text += expand(below(2) == 0 ? "if ($b) continue;\n" : "if ($b and $b) break;\n", 1);
      if (nesting > 0 && below(3) == 0) text += loop(nesting - 1);
      if (nesting > 0)
        text += expand("if (" + counter + " == " + std::to_string(3 + below(5)) + ") { $c }\n", 2);
      return text + statements() + "}\n";
    });
  }

  std::mt19937 random_;
  bool hasOverloads_;
  bool isSteady_ = false;
  std::map<char, std::vector<std::string>> names_;
  int nameCount_ = 0;
};

}  // namespace

std::string shortProgram(std::uint32_t seed, bool hasOverloads) {
  return HotGenerator(seed, hasOverloads).shortProgram();
}

std::string phasedProgram(std::uint32_t seed, bool hasOverloads) {
  return HotGenerator(seed, hasOverloads).phasedProgram();
}

}  // namespace paralox::testing
