// A name's first letter gives its type, and the prelude declares every name. So any name can be used or
// declared anywhere, and a few names shadow and capture each other all the time.

#include "support/generator.hpp"

#include <map>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "support/running.hpp"

namespace paralox::testing {
namespace {

// Every loop, and every function that can call, asks `tired`. Its count is in a list, which closures share
// under any rule.
constexpr std::string_view kPrelude = R"(var fuel = [0];
fun tired() { fuel[0] = fuel[0] - 1; return fuel[0] < 0; }
class Base {
  var a2: Number = 2; private var own = 0; static var made = 0;
  init(x) { this.a0 = x; this.a1 = 1; } virtual m0(x) { return this.a0; } m1(x) { return 7; }
  get a3() { return this.a0; } set a3(x) { this.a0 = x; } static make(x): Base { Base.made += 1; return this(x); }
  private step() { return this.own += 1; } count() { return this.step(); }
  +(x) { return this.a1 + x; } <(x) { return this.a0 < x; } right *(x) { return x - this.a1; }
  [](i) { return this.a1 - i; } []=(i, x) { this.a1 = x; }
}
class Left < Base { override m0(x) { return super.m0(x) + 1; } }
class Right < Base { m1(x) { return super.m1(x) + this.a1; } }
var C0 = Left; var C1 = Right; var C2 = Base;
var n0 = 0; var n1 = 1; var n2 = 2; var n3 = 3;
var o0 = Left(4); var o1 = Right(5); var o2 = Base(6);
var f0 = fun (x) { return x + 1; }; var f1 = fun (x) { return x * 2; }; var f2 = fun (x) { return 3; };
var g0 = fun (x, y) { return 8; };
var kept = [f0]; var crowd = [o0, o1, o2]; var table = Map(); var text = "";
var block = [#m0, 1, #m1, 2];
)";

/// What a `$` and a letter can become. The first form of each does not recurse.
struct Forms {
  std::vector<std::string_view> common;
  std::vector<std::string_view> others = {};
};

// `%` and a letter is a name of that type, and `&` and a letter is one that is being declared. `«` and `»`
// open and close a scope, and `‹` and `›` the body of a function.
// clang-format off
const std::map<char, Forms> kGrammar{
    {'n', {{"%n", "%n", "%n", "1", "2", "0.5", "($n + $n)", "($n - $n)", "($n * $n % 97)", "(2 * $n)", "-%n",
            "(%n = $n)", "(%n + (%n = $n))", "(%n + %f($n))", "($c and $n or $n)", "%f($n)", "%f($n)", "$f($n)",
            "$o.%a", "$o.%m($n)", "$o.%m($n)", "($o.%a = $n)", "[$n, $n][1]", "(table[$n] or 0)", "abs($n)",
            "$t", "(%n += $n)", "($o.%a -= $n)", "($c ? $n : $n)", "($y + $n)", "(2 * $y)", "$o[$n]", "$o.count()",
            "Base.made", "(indexOf([1, 2], $n) or 0)", "len(filter([$n, 1], $f))", "map(filled(2, $n), $f)[1]"},
           {"len(text + \"é\")", "len(str($x))"}}},
    {'y', {{"%n", "$o", "[%n, %o][abs(fuel[0]) % 2]"}}},
    {'c', {{"%n < 2", "$n < $n", "$n >= 1", "$n == $n", "$o != $o", "!($c)", "($c or $c)", "isa($o, %C)",
            "$y < $n"}}},
    {'f', {{"%f", "%f", "(fun $B)", "(fun $B)", "($o.%m)", "kept[len(kept) - 1]",
            "kept[abs(fuel[0]) % len(kept)]"}}},
    {'o', {{"%o", "%o", "%o", "%C($n)", "crowd[abs(fuel[0]) % len(crowd)]", "crowd[len(crowd) - 1]",
            "object(%C) { a0: $n, a1: $n, $M }", "clone($o)", "Left.make($n)"},
           {R"(object { a1: $n, a0: $n, m0: $f, m1: $l, a2: 1, a3 { return 2; } set a3(x) {} private own: 0,
              count() { return this.own += 1; } +(x) { return x; } <(x) { return true; } right *(x) { return 3; }
              [](i) { return i; } []=(i, x) {} })"}}},
    {'x', {{"%o", "$o", "$o", "$n", "$f", "nil", "text", "%C", "[$n]", "#%m"}}},
    {'T', {{"%C", "%C", "Base", "Any", "Number"}}},
    {'l', {{"fun (this, x) { return this.%a; }", "fun (this, x) { return x; }", "fun (this: %C, x) { return 9; }",
            "fun (this: %C, x) { if (tired()) return 0; return super.%m(x); }"}}},
    {'B', {{"«(&n) { return %n; }»", "«(&n) { %n = %n + 1; return %n; }»", "$b", "$b", "$b",
            "«(&n): Number { return %n *= 2; }»"}}},
    {'b', {{"«‹(&n) { if (tired()) return 0;\n$S return $n; }›»"}}},
    {'M', {{"%m(x) { return this.%a; }", "%m(x) { return 5; }", "%m$R", "m0$R m1$R", "override %m$R", "+$R", "[]$R",
            "get a3() $A set a3$R", "<(x) { return x > 1; } right *$R"},
           {"private %m$R count() { return this.m0(1); }", "virtual %m$R static %m$R", "get %a() $A set %a$R $M",
            "%m(x: $T) { return 6; } %m$R"}}},
    {'V', {{"", "", "var a2 = 3;", "private var own = 5; count() { return this.own; }"},
           {"var %a: Number = tired() ? 0 : $n;", "var a2; var a1 = this.a2 or %n;", "static var made = %n; static var %a = 4;",
            "static make(x) { return super.make(x); }", "var part: Base = %o; var %m = %f;"}}},
    {'I', {{"", "init(x) { this.a1 = x; this.a0 = 2; }", "init(x) { this.a0 = x; this.a1 = %n; }",
            "init(x) { super.init(x + 1); }"},
           {"init(x) { this.a0 = x; this.a1 = x; this.%m = %f; }",
            "init(x) { super.init(x); if (!tired()) this.a2 = this.%m(x); }", "init(x) { this.a0 = 1; this.a1 = x; this.a3 += x; }"}}},
    {'S', {{"$s", "$d $s", "$d $d $s", "$d $s $d $s", "$s $d $s"}}},
    {'s', {{"print %n;\n", "print $n;\n", "print $n;\n", "%n = $n;\n", "%n = %n + 1;\n", "%f($n);\n", "%f = $f;\n",
            "%o = $o;\n", "$o.%a = $n;\n", "push(kept, $f);\n", "push(kept, fun $B);\n", "push(crowd, $o);\n",
            "table[$n] = $n;\n", "«{ $S }»\n", "if ($c) «{ $S }» else $s", "if ($c) $j\n",
            "«for (var &n = 0; %n < 9 and !tired(); %n = %n + 1) $L»",
            "«for (var &n = 0; !tired() and $c; $n) $L»",
            "for (var i = 0; i < 4 and !tired(); i = i + 1) $L", "while ($c and !tired()) $L",
            "%n %= 1 + abs($n);\n", "$o[%n] += $n;\n", "«for (var &n in [1, 2, 3]) if (!tired()) $L»",
            "«for (var item: Base in [%o, %o]) if (!tired()) { print item.%m(item.%a); $L }»",
            "{ var typed: Base = $o; var same = typed; print [typed.%m(1), same.%a, typed + 1]; same = 1; }\n",
            "{ var xs = [$n, 1, 2]; sort(xs, fun (a, b) { return %f(a) - b; }); print xs; }\n"},
           {"$e", "$e", "$e", "$e", "$e", "text = text + \"añb€ and some more, to make a rope\";\n"}}},
    {'k', {{"for (var i = 0; i < min(len(kept), 9); i = i + 1) $q"}}},
    {'q', {{"{ fuel[0] = 9; print attempt(fun () { return kept[i](i); }); }\n"}}},
    {'e', {{"print attempt(fun () { return %o.%m(1); });\n", "print attempt(fun () { return $r; });\n"}}},
    {'r', {{"%o", "$x", "$n", "$x + $x", "$x.%m($x)", "$f($x, $x)", "$o.%m = $l", "%C.%m = $l", "%o.%m = $f",
            "%C.%a = $n", "%C.init = $l", "$o.%a = $l", "setField($o, \"s\" + str(fuel[0]), $x)",
            "setField(%C, \"s\" + str(fuel[0]), $n)", "setParents($o, [%C])", "setParents(%C, [$o])",
            "setParents($o, [$o, $o])", "fields($o)", "parents($o)", "table[$x] = $x", "remove(table, $x)",
            "($o.g0)($x)", "g0($o, $o)", "g0($o, $o)", "g0($x, $x)", "$o.g0($x)", "%o = %C", "%o = %o($n)",
            "push(crowd, object(%o) { $M })", "%o = object(%C, %C) { a0: 1, a1: $n }",
            "perform([#%m, $n, #%m, $n], $o)", "bind(block, $o) or perform(block, %o)",
            "$x < $x", "$x * $x", "$x[$x] += $x", "%C.make(1)", "%o.make(1)", "%C.made += 1", "%o.made", "%C.%a", "%C.%m(1)",
            "%o.own", "%o.step()", "%o.a2 = $x", "%o.part.%m(%o.part)", "g0(%o.part, Base.make(1))", "%o.%m(1, 2)", "%f()",
            "sort([$x, $x])", "bitXor($x, bitAnd(6, bitOr(1, 2)))", "getField($o, \"a3\")", "has($o, \"a2\")",
            "(fun (x): $T { return x; })($x)", "(fun () { var x: $T = $x; return g0(x, x = $x); })()",
            "(fun () { var all = []; for (var x in $x) push(all, x); return all; })()",
            "(fun () { var x = 1; (fun () { nonlocal x; x += 1; })(); return x; })()",
            "(fun () { fun -(a: $T, b) { return 13; } return $x - $x; })()"}}},
    {'d', {{"$v", "$v", "$v", "$F", "$F", "$K"}, {"$G", "$G"}}},
};
// clang-format on

class Generator {
 public:
  Generator(std::uint32_t seed, const BindingRules& rules, Ground ground)
      : random_(seed), rules_(rules), ground_(ground) {
    if (rules.scope == ScopeRule::Block)
      scopes_.front().names = {"C0", "C1", "C2", "n0", "n1", "n2", "n3",
                               "o0", "o1", "o2", "f0", "f1", "f2", "g0"};
  }

  std::string program(int statements) {
    for (int i = 0; i < statements; ++i) {
      expand(pick({"$v", "$F", "$F", "$K", "$d", "fuel[0] = 40; $s",
                   "fuel[0] = 80; print attempt(fun () «‹{ $S $S }›»);\n",
                   "fuel[0] = 80; print attempt(fun () «‹{ $S $S }›»);\n",
                   "fuel[0] = 80; print attempt(fun () «‹{ $d for (var i = 0; i < 5; i = i + 1) $L }›»);\n",
                   "$k"}));
    }
    // Nothing catches an error here, so there may be a trace.
    if (ground_ == Ground::Everything) expand("fuel[0] = 40; print %f($n); print $r;\n");
    return std::string(kPrelude) + text_;
  }

 private:
  static constexpr int kDeepest = 9;

  struct Context {
    bool inLoop = false;
    bool inFunction = false;
    bool inMethod = false;
  };

  std::size_t below(std::size_t end) { return random_() % end; }
  std::string_view pick(const std::vector<std::string_view>& forms) { return forms[below(forms.size())]; }

  std::string name(char type) {
    const std::map<char, std::size_t> counts{{'n', 4}, {'f', 3}, {'o', 3}, {'C', 3}, {'m', 2}, {'a', 4}};
    for (;;) {
      std::string chosen = type + std::to_string(below(counts.at(type)));
      if (chosen != scopes_.back().avoided) return chosen;
    }
  }

  void expand(std::string_view form) {
    const auto take = [&](std::string_view mark) {
      return form.starts_with(mark) && (form.remove_prefix(mark.size()), true);
    };
    const auto letter = [&] { return std::exchange(form, form.substr(1)).front(); };
    while (!form.empty()) {
      if (take("$")) {
        symbol(letter());
      } else if (!form.starts_with("% ") && !form.starts_with("%=") && take("%")) {
        text_ += name(letter());
      } else if (take("&")) {
        text_ += *scopes_.back().names.insert(name(letter())).first;
      } else if (take("«")) {
        scopes_.emplace_back();
      } else if (take("»")) {
        scopes_.pop_back();
      } else if (take("‹")) {
        contexts_.push_back({false, true, contexts_.back().inMethod});
      } else if (take("›")) {
        contexts_.pop_back();
      } else {
        text_ += letter();
      }
    }
  }

  void expandIn(Context context, std::string_view form) {
    contexts_.push_back(context);
    expand(form);
    contexts_.pop_back();
  }

  void symbol(char letter) {
    const Context context = contexts_.back();
    switch (letter) {
      case 'L': return expandIn({true, context.inFunction, context.inMethod}, "«{ $S }»\n");
      case 'R': return expandIn({false, true, true}, "$b");
      case 'A': return expandIn({false, true, true}, "«{ if (tired()) return 0; return $n; }»");
      case 't': return expand(context.inMethod ? pick({"this.%a", "this.%m($n)", "super.%m($n)"}) : "%n");
      case 'j': return jump(context);
      case 'v': return variable();
      case 'F': return declare(name('f'), "fun ", pick({"$B\n", "$b\n"}));
      case 'G': return overload();
      case 'K': return declareClass();
      default: break;
    }
    const Forms& forms = kGrammar.at(letter);
    const std::size_t count = forms.common.size() + (ground_ == Ground::Everything ? forms.others.size() : 0);
    const std::size_t chosen = ++depth_ > kDeepest ? 0 : below(count);
    const std::string_view form =
        chosen < forms.common.size() ? forms.common[chosen] : forms.others[chosen - forms.common.size()];
    // Outside a class, only an annotation says where `super` starts.
    expand(letter == 'l' && rules_.annotations == Annotations::Ignored ? forms.common.front() : form);
    --depth_;
  }

  void jump(Context context) {
    if (context.inLoop) return expand(pick({"break;", "continue;"}));
    expand(context.inFunction ? "return $n;" : "print $n;");
  }

  [[nodiscard]] bool mayRedeclare() const {
    return rules_.allowShadowing || (scopes_.size() == 1 && rules_.scope != ScopeRule::Block);
  }

  void variable() {
    const char type = pick({"n", "n", "n", "f", "o"}).front();
    const std::string declared = name(type);
    if (!scopes_.back().names.insert(declared).second && !mayRedeclare()) return;
    text_ += "var " + declared + " = ";
    if (!mayRedeclare()) scopes_.back().avoided = declared;
    symbol(type);
    scopes_.back().avoided.clear();
    text_ += ";\n";
  }

  /// A function or class, unless the scope has the name already and may not have it twice.
  void declare(const std::string& declared, std::string_view keyword, std::string_view rest) {
    const bool replaces = mayRedeclare() && rules_.scope != ScopeRule::Hoisted && ground_ != Ground::Common &&
                          !rules_.refusesDuplicates;
    const bool overloads = rules_.genericFunctions && !rules_.refusesDuplicates && declared == "g0" &&
                           rules_.scope != ScopeRule::Block;
    if (!scopes_.back().names.insert(declared).second && !replaces && !overloads) return;
    text_.append(keyword).append(declared);
    expand(rest);
  }

  void overload() {
    declare("g0", "fun ",
            pick({"(o0: $T, o1: $T) { return %n; }\n", "(o0: $T, o1) { return 10; }\n",
                  "(this: $T, o1) { return 11; }\n", "(o0, o1) { return 12; }\n",
                  "«‹(o0: $T, o1: $T) { if (tired()) return 0; return $n + g0(o1, o0); }›»\n"}));
  }

  void declareClass() {
    const std::size_t index = below(3);
    const auto other = [&](std::size_t step) { return "C" + std::to_string((index + step) % 3); };
    const std::vector<std::string> parents{other(1), other(2), "Base", "Left, Right", "Right, Left"};
    declare(other(0), "class ", " < " + parents[below(parents.size())] + " { $V $I $M }\n");
  }

  struct Scope {
    std::set<std::string> names;
    std::string avoided;  ///< It can't be read here, in its own initializer.
  };

  std::mt19937 random_;
  BindingRules rules_;
  Ground ground_;
  std::string text_;
  std::vector<Scope> scopes_{1};
  std::vector<Context> contexts_{1};
  int depth_ = 0;
};

}  // namespace

std::string generateProgram(std::uint32_t seed, int statements, const BindingRules& rules, Ground ground) {
  return Generator(seed, rules, ground).program(statements);
}

std::string generateVariant(std::uint32_t seed) {
  std::mt19937 random(seed);
  const ModelInfo& model = *catalog().models()[random() % catalog().models().size()];
  for (;;) {
    std::string spec = model.name;
    for (const Rule& rule : model.rules) {
      spec += "," + rule.name + "=" + rule.choices[random() % rule.choices.size()].name;
    }
    try {
      return catalog().parse(spec).canonical();
    } catch (const VariantError&) {
      continue;  // Two of the settings clash.
    }
  }
}

}  // namespace paralox::testing
