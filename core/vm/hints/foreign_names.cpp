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

// clang-format off
constexpr std::array kForeignVariables = std::to_array<ForeignName>({
    {"null None undefined NULL nullptr", "Write 'nil' for no value."},
    {"True", "Write 'true'."},
    {"False", "Write 'false'."},
    {"self", "Write 'this' for 'self'. A method does not list it as a parameter."},
    {"console System println printf puts", "To print, write 'print value;'."},
    {"Math math", "The functions on numbers need no prefix: 'floor(x)', 'sqrt(x)', 'pow(x, y)', 'max(x, y)'."},
    {"not", "Write '!' for 'not', as in '!(a < b)'."},
    {"pass", "There is no 'pass'. An empty block is '{}'."},
    {"break continue", "Only a loop of the same function can have 'break' and 'continue'."},
    {"range enumerate", "To count, write 'for (var i = 0; i < n; i += 1) { ... }'."},
    {"int long float double number Integer Double",
     "The one type of numbers is 'Number'. 'num(s)' reads one from a string, and 'floor(x)' drops a fraction."},
    {"parseInt parseFloat", "'num(s)' reads a number from a string, and 'floor(x)' drops a fraction."},
    {"bool boolean Boolean", "The type of 'true' and 'false' is 'Bool'."},
    {"void", "A function that gives nothing needs no type for its result."},
    {"round", "To round, write 'floor(x + 0.5)'."},
    {"list Array ArrayList Arrays", "A list is written '[1, 2]' or 'filled(n, 0)', and its type is 'List'."},
    {"dict HashMap", "A map is made by 'Map()', and its type is 'Map'."},
    {"set Set HashSet", "There are no sets. Use the keys of a 'Map()'."},
    {"sorted Collections", "'sort(xs)' sorts a list in place, and 'clone(xs)' copies it."},
    {"isinstance typeof", "To test a type, write 'isa(x, Number)'."},
    {"hasattr", R"(Write 'has(o, "name")'.)"},
    {"getattr", R"(Write 'getField(o, "name")'.)"},
    {"setattr", R"(Write 'setField(o, "name", value)'.)"},
    {"Object", "'fields(o)' gives an object's names, 'keys(m)' a map's, and 'object(parent) {}' makes an object."},
    {"input prompt Scanner", "'readLine()' gives the next line of input."},
    {"repr JSON toString", "'str(v)' gives any value as a string."},
    {"throw raise Error Exception ValueError", R"(To raise an error, write 'error("message");'.)"},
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
    {"format", R"(A string can't have values in it. Join the parts: '"total: " + str(n)'.)", Kind::String},
    {"message getMessage", "An error is caught as its message, which is a string. Use it as it is.", Kind::String},
    {"get getOrDefault", "Write 'm[key]'. It gives nil if there is no such key.", Kind::Map},
    {"set put", "Write 'm[key] = value'.", Kind::Map},
    {"delete", "Write 'remove(m, key)'.", Kind::Map},
    {"items entries values keySet entrySet", "Loop over the keys, with 'for (var key in m)', and read 'm[key]'.", Kind::Map},
    {"toString toFixed", "Write 'str(x)'.", Kind::Number},
    {"constructor __init__", "The method that sets up an object is named 'init'.", Kind::Object},
    {"equals", "Write 'a == b' for identity, or declare a method 'equals'.", Kind::Object},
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
