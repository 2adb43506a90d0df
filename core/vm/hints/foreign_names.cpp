#include "paralox/core/vm/hints/foreign_names.hpp"

#include <fmt/format.h>

#include <array>

namespace paralox {
namespace {

struct ForeignName {
  std::string_view names;  ///< With spaces between.
  std::string_view note;
  std::optional<Kind> owner = {};  ///< Of a member. If there is none, it is a list, a string or a map.
};

constexpr std::string_view kJoin =
    R"(A string can't have values in it. Join the parts: '"total: " + str(n)'.)";
constexpr std::string_view kFold = "Use a loop: 'var total = 0; for (var x in xs) total += x;'.";
constexpr std::string_view kRound =
    "To round, write 'floor(x + 0.5)', or 'floor(x * 100 + 0.5) / 100' for two decimals.";
constexpr std::string_view kSort =
    "'sort(xs)' sorts a list in place and gives nil, so 'clone(xs)' first for a copy. For another order, "
    "write "
    "'sort(xs, fun (a, b) { return compare(a.key, b.key); })', and swap a and b to reverse it.";
constexpr std::string_view kReverse =
    "To reverse a list, write 'var ys = []; for (var x in xs) ys.insert(0, x);'.";
constexpr std::string_view kRaise =
    R"(An error is only its message, and has no class to make or inherit from. Write 'error("message");'.)";
constexpr std::string_view kTypeOf = "To test a type, write 'isa(x, Number)'. 'parents(x)[0]' gives it.";

// clang-format off
constexpr std::array kForeignVariables = std::to_array<ForeignName>({
    {"null None undefined NULL nullptr", "Write 'nil' for no value."},
    {"True", "Write 'true'."},
    {"False", "Write 'false'."},
    {"self", "Write 'this' for 'self'. A method does not list it as a parameter."},
    {"console System println printf puts", R"(To print, write 'print value;'. It takes one value and no format: 'print "n: " + str(n);'.)"},
    {"Math math", "The functions on numbers need no prefix: 'floor(x)', 'sqrt(x)', 'pow(x, y)', 'max(x, y)'."},
    {"not", "Write '!' for 'not', as in '!(a < b)'."},
    {"pass", "There is no 'pass'. An empty block is '{}'."},
    {"break continue", "Only a loop of the same function can have 'break' and 'continue'."},
    {"range", "To count, write 'for (var i = 0; i < n; i += 1) { ... }'."},
    {"enumerate zip", "Write 'for (var i = 0; i < len(xs); i += 1) { ... }', and read 'xs[i]'."},
    {"sum reduce", kFold},
    {"any all", "Count the items that pass a test: 'len(filter(xs, f))'."},
    {"reversed", kReverse},
    {"format sprintf", kJoin},
    {"StringBuilder StringBuffer", R"(Build a string with 'var s = ""; s += str(x);'.)"},
    {"cls", "In a static method, write the name of the class."},
    {"Date time datetime", "There are no dates. 'clock()' gives a time in seconds."},
    {"random Random", "There are no random numbers. Step a seed: 'seed = seed * 16807 % 2147483647;'."},
    {"Optional", "Use the value itself, or nil for none."},
    {"Objects", "Write 'a == b' to compare, and 'x == nil' to test for no value."},
    {"int long float double number Integer Double",
     "The one type of numbers is 'Number'. 'num(s)' reads one from a string, 'floor(x)' drops a fraction, and "
     "'compare(a, b)' orders two."},
    {"parseInt parseFloat", "'num(s)' reads a number from a string, and 'floor(x)' drops a fraction."},
    {"bool boolean Boolean", "The type of 'true' and 'false' is 'Bool'."},
    {"void", "A function that gives nothing needs no type for its result."},
    {"round", kRound},
    {"list tuple deque Array ArrayList LinkedList ArrayDeque", "A list is written '[1, 2]' or 'filled(n, 0)', and its type is 'List'."},
    {"Arrays", "A list is written '[1, 2]' or 'filled(n, 0)'. 'str(xs)' shows it, 'sort(xs)' sorts it, and 'clone(xs)' copies it."},
    {"dict defaultdict Counter HashMap TreeMap LinkedHashMap", "A map is made by 'Map()', and its type is 'Map'."},
    {"set Set HashSet", "There are no sets. Use the keys of a 'Map()'."},
    {"sorted Collections Comparator", kSort},
    {"isinstance typeof type", kTypeOf},
    {"hasattr", R"(Write 'has(o, "name")'.)"},
    {"getattr", R"(Write 'getField(o, "name")'.)"},
    {"setattr", R"(Write 'setField(o, "name", value)'.)"},
    {"Object", "'fields(o)' gives an object's names, 'keys(m)' a map's, and 'object(parent) {}' makes an object."},
    {"input prompt Scanner", "'readLine()' gives the next line of input."},
    {"repr JSON json toString", "'str(v)' gives any value as a string. For what an object holds, loop over 'fields(o)'."},
    {"throw raise Error Exception Throwable", kRaise},
    {"assert", R"(There is no 'assert'. Write 'if (!ok) error("message");'.)"},
    {"require", R"(Write 'import "file.lox";'.)"},
    {"Infinity", "Write '1 / 0' for infinity."},
    {"__name__", "A program runs from its first line, and needs no test of '__name__'."},
});

constexpr std::array kForeignMembers = std::to_array<ForeignName>({
    {"length size len", "Write 'len(x)' or 'x.len()' for the length."},
    {"isEmpty empty", "Write 'len(x) == 0'."},
    {"toString", "Write 'str(x)'."},
    {"equals", "Write 'a == b'. It compares strings by their text, and lists and maps by identity."},
    {"copy", "Write 'clone(x)'."},
    {"stream iterator", "Leave it out. A list has 'map' and 'filter', and 'for (var x in xs) { ... }' loops over it."},
    {"toList collect", "Leave it out: 'map' and 'filter' give a list.", Kind::List},
    {"reduce sum", kFold, Kind::List},
    {"find findFirst findIndex some every anyMatch allMatch count", "'xs.filter(f)' gives the items that pass a test. Take the first, or its 'len'.", Kind::List},
    {"reverse reversed", kReverse, Kind::List},
    {"sorted toSorted", kSort, Kind::List},
    {"splice", "Write 'xs.remove(i)' or 'xs.insert(i, item)'.", Kind::List},
    {"clear", "Assign a new one: '[]' or 'Map()'."},
    {"upper toUpperCase", "There is no change of case. For a letter c from a to z, write 'chr(ord(c) - 32)'.", Kind::String},
    {"lower toLowerCase", "There is no change of case. For a letter c from A to Z, write 'chr(ord(c) + 32)'.", Kind::String},
    {"trim strip", R"(To drop outer and repeated spaces, write 's.split(" ").filter(fun (w) { return w != ""; }).join(" ")'.)", Kind::String},
    {"padEnd ljust", R"(To pad a string, write 'while (len(s) < width) s += " ";'.)", Kind::String},
    {"padStart rjust zfill", R"(To pad a string, write 'while (len(s) < width) s = " " + s;'.)", Kind::String},
    {"repeat", R"(To repeat a string, write 'join(filled(n, s), "")'.)", Kind::String},
    {"replace replaceAll", "Write 's.split(old).join(replacement)'.", Kind::String},
    {"startsWith startswith", "Write 's.indexOf(part) == 0'.", Kind::String},
    {"endsWith endswith", "Write 'len(s) >= len(part) and s.slice(len(s) - len(part), len(s)) == part'.", Kind::String},
    {"append concat", "Write 's += part'.", Kind::String},
    {"forEach", "Write 'for (var x in xs) { ... }'."},
    {"append add", "Write 'xs.push(item)'.", Kind::List},
    {"extend concat addAll", "Push the items one by one: 'for (var y in ys) xs.push(y);'.", Kind::List},
    {"shift", "Write 'xs.remove(0)'.", Kind::List},
    {"unshift", "Write 'xs.insert(0, item)'.", Kind::List},
    {"get set at", "Write 'xs[i]' to read an item, and 'xs[i] = item' to set it.", Kind::List},
    {"includes contains containsKey", "Write 'has(m, key)'.", Kind::Map},
    {"includes contains", "Write 'indexOf(x, item) != nil'."},
    {"index", "Write 'indexOf(x, item)'. It gives nil if there is none."},
    {"find", "Write 'indexOf(s, part)'. It gives nil if there is none.", Kind::String},
    {"substring subList", "Write 'slice(x, from, to)'."},
    {"charAt", "Write 's[i]'.", Kind::String},
    {"charCodeAt", "Write 'ord(s[i])'.", Kind::String},
    {"compareTo localeCompare", "Write 'compare(a, b)'.", Kind::String},
    {"format formatted", kJoin, Kind::String},
    {"message getMessage", "An error is caught as its message, which is a string. Use it as it is.", Kind::String},
    {"get getOrDefault", "Write 'm[key]'. It gives nil if there is no such key, so a default is 'm[key] or 0'.", Kind::Map},
    {"setdefault putIfAbsent computeIfAbsent", "Write 'if (!has(m, key)) m[key] = value;'.", Kind::Map},
    {"set put", "Write 'm[key] = value'.", Kind::Map},
    {"delete", "Write 'remove(m, key)'.", Kind::Map},
    {"items entries values keySet entrySet", "Loop over the keys, with 'for (var key in m)', and read 'm[key]'.", Kind::Map},
    {"toString", "Write 'str(x)'.", Kind::Number},
    {"toFixed", "For at most two decimals, write 'str(floor(x * 100 + 0.5) / 100)'.", Kind::Number},
    {"format", kJoin, Kind::Class},
    {"valueOf", "Write 'str(x)'.", Kind::Class},
    {"join", R"(Write 'xs.join(", ")'.)", Kind::Class},
    {"fromCharCode", "Write 'chr(n)'.", Kind::Class},
    {"isInteger", "Write 'x == floor(x)'.", Kind::Class},
    {"of", "A list is written '[1, 2]'. A map is made by 'Map()', and filled with 'm[key] = value;'.", Kind::Class},
    {"getClass __class__", kTypeOf, Kind::Object},
    {"toString", "No object has a 'toString' unless its class declares one. Write 'str(x)'.", Kind::Object},
    {"constructor __init__", "The method that sets up an object is named 'init'.", Kind::Object},
    {"equals", "Write 'a == b' for identity, or declare a method 'equals'.", Kind::Object},
});

constexpr std::array kForeignArguments = std::to_array<ForeignName>({
    {"sort", kSort},
    {"slice", "Give both ends: 'xs.slice(from, len(xs))'."},
    {"split", R"(Give one separator: 's.split(" ")'.)"},
    {"join", R"(Give one separator: 'xs.join(", ")'.)"},
    {"pop", "'xs.pop()' takes the last item. For another, write 'xs.remove(i)'."},
    {"push", "Push one item at a time: 'xs.push(item)'."},
    {"min max", "It takes two numbers. For a list, write 'var m = xs[0]; for (var x in xs) m = max(m, x);', or the same with 'min'."},
    {"Map", "A map starts empty. Write 'var m = Map(); m[key] = value;'."},
    {"error", R"(An error is one message. Join the parts: 'error("bad size: " + str(n));'.)"},
});
// clang-format on

bool lists(const ForeignName& entry, std::string_view name) {
  return fmt::format(" {} ", entry.names).find(fmt::format(" {} ", name)) != std::string::npos;
}

}  // namespace

std::optional<std::string> noteOnForeignVariable(std::string_view name) {
  for (const ForeignName& entry : kForeignVariables) {
    if (lists(entry, name)) return std::string(entry.note);
  }
  const bool isClassName = !name.empty() && name.front() >= 'A' && name.front() <= 'Z';
  if (isClassName && (name.ends_with("Error") || name.ends_with("Exception"))) return std::string(kRaise);
  return std::nullopt;
}

std::optional<std::string> noteOnForeignArguments(std::string_view builtIn) {
  for (const ForeignName& entry : kForeignArguments) {
    if (lists(entry, builtIn)) return std::string(entry.note);
  }
  return std::nullopt;
}

std::optional<std::string> noteOnForeignMember(Kind owner, std::string_view name) {
  const bool isCollection = owner == Kind::List || owner == Kind::String || owner == Kind::Map;
  for (const ForeignName& entry : kForeignMembers) {
    if ((entry.owner ? *entry.owner == owner : isCollection) && lists(entry, name))
      return std::string(entry.note);
  }
  return std::nullopt;
}

}  // namespace paralox
