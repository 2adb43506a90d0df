#pragma once

#include <array>

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

// `Any` stands for a value of mixed types. It can be printed, tested and passed on, and no more.
inline constexpr std::string_view kCppPhrases = R"book(
type:any => $Any
type number => double
type number? => std::optional<double>
type bool => bool
type bool? => std::optional<bool>
type string => std::string
type string? => std::optional<std::string>
type list? => std::vector<%0>*
type map? => $Map<%0, %1>*
type object? => %0*
type => %0
global => %0 %1;
local,recursive => %0 %1 = %2;
foreach => for (%0 %1 : %2)
discard => %0;
member => %0->%1
static => %0::%1

nil => nullptr
nil: nil => nullptr
nil: number? => std::nullopt
nil: bool? => std::nullopt
nil: string? => std::nullopt
nil: => nullptr
true => true
false => false
= => %0 = %1
empty => new std::vector<%s>()
list => new std::vector<%s>{%0}
?: => %0 ? %1 : %2
&&,|| => %0 %o %1
not => !%0
truth nil => <<|!>>$truthy(%0)
truth bool => <<|!>>%0
truth list|map|object|function? => %0 <<!=|==>> nullptr
truth => <<|!>>$truthy(%x0)
and bool bool => %0 && %1
or bool bool => %0 || %1

value nil => none
value number => %0
value string => %0
value,present number? => %0.value()
value,present string? => %0.value()
present bool? => %0.value()
int whole => %0
int number? => $position(%v0)
negate => -%v0
== nil nil => <<|!>>$isNil(%0)
== list|map|object|function? nil => %0 <<==|!=>> nullptr
== any nil => <<|!>>$isNil(%x0)
== number? number? => %0 <<==|!=>> %1
== bool? bool? => %0 <<==|!=>> %1
== string? string? => %0 <<==|!=>> %1
== object|list|map? object|list|map? => %0 <<==|!=>> %1
+ string? string? => %v0 + %v1
% number number => std::fmod(%x0, %1)
% number? number? => std::fmod(%v0, %v1)
+,-,*,/,<,<=,>,>= number? number? => %v0 %o %v1
+,-,*,/,%,<,<=,>,>= object object => %0 %o %1

keyed number? => ok
keyed string? => ok
keyed bool? => ok
keyed list|map|object? => ok
[] map? => %0->get(%k1)
[] list? => %0->at(%i1)
[] ascii? => $at(%v0, %v1)
[] string? => $split(%v0, "")->at(%i1)
[] object? => (*%0)[%x1]
[]= map? => (*%0)[%k1] = %e2
[]= list? => %0->at(%i1) = %e2
each list? => *%0
each string? => *$split(%v0, "")
each map? => std::vector(%0->keys)

print => $print(%0)
str => $str(%0)
raise string => throw std::runtime_error(%0);
raise => throw std::runtime_error($str(%0));
attempt/1 => $attempt<%t>(%0, [](std::string text) { return text; })
attempt/2 => $attempt<%t>(%0, %1)
exit => std::exit(%v0)
clock => double(std::clock()) / CLOCKS_PER_SEC
len list? => double(%0->size())
len map? => double(%0->keys.size())
len ascii? => double(std::string_view(%v0).size())
len string? => double($split(%v0, "")->size())
push list? => %0->push_back(%e1)
insert list? => $insert(%0, %v1, %e2)
remove list? => $removeAt(%0, %v1)
remove map? => %0->remove(%k1)
slice list? => $slice(%0, %v1, %v2)
slice string? => $join($slice($split(%v0, ""), %v1, %v2), "")
sort/1 => $sort(%0, [](auto a, auto b) { return $compare(a, b); })
sort/2 => $sort(%0, %1)
compare string? string? => $compare<std::string>(%v0, %v1)
compare number? number? => $compare<double>(%v0, %v1)
split string? string? => $split(%v0, %v1)
map list? => $map<%s>(%0, %1)
filled => new std::vector<%s>(std::size_t(%i0), %r1)
indexOf list? => $indexOf(%0, %x1)
indexOf ascii? => $indexIn(%v0, %v1)
keys map? => new std::vector<%s>(%0->keys)
has map? => %0->has(%k1)
ord string? => $ord(%v0)
floor,ceil,sqrt,sin,cos number? => std::%o(%v0)
abs number? => std::fabs(%v0)
pow number? number? => std::pow(%v0, %v1)
min,max number? number? => std::f%o(%v0, %v1)
bitAnd => double(std::llround(%v0) & std::llround(%v1))
bitOr => double(std::llround(%v0) | std::llround(%v1))
bitXor => double(std::llround(%v0) ^ std::llround(%v1))
isa nil => none
isa object? => dynamic_cast<%1*>(%0) != nullptr

== Map
template <class K, class V>
struct $Map {
  std::vector<K> keys;
  std::map<K, V> values;
  bool has(K key) { return values.count(key) != 0; }
  V get(K key) { return has(key) ? values[key] : V(); }
  V& operator[](K key) {
    if (!has(key)) keys.push_back(key);
    return values[key];
  }
  V remove(K key) {
    V removed = get(key);
    if (values.erase(key) != 0) keys.erase(std::find(keys.begin(), keys.end(), key));
    return removed;
  }
};
== numberText
std::string $numberText(double n) {
  if (std::isnan(n)) return "nan";
  char buffer[32];
  bool isPlain = n == 0 || (std::fabs(n) >= 1e-6 && std::fabs(n) < 1e16);
  auto form = isPlain ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(buffer, std::to_chars(buffer, buffer + 32, n, form).ptr);
  std::size_t e = text.find('e');
  if (e == text.npos) return text;
  int exponent = std::stoi(text.substr(e + 1));
  text.erase(e);
  if (exponent < 0 || exponent > 20) return text + (exponent > 0 ? "e+" : "e") + std::to_string(exponent);
  text.erase(std::remove(text.begin(), text.end(), '.'), text.end());
  return text.append(exponent + 1 + (n < 0) - text.size(), '0');
}
== str
std::string $str(std::string text) { return text; }
std::string $str(const char* text) { return text; }
?bool std::string $str(bool truth) { return truth ? "true" : "false"; }
?bool ?list std::string $str(std::vector<bool>::reference truth) { return $str(bool(truth)); }
?number ?!fraction std::string $str(double n) { return std::to_string((long long) n); }
?fraction std::string $str(double n) { return $numberText(n); }
?number std::string $str(int n) { return std::to_string(n); }
?nil std::string $str(std::nullptr_t) { return "nil"; }
?nil template <class T> std::string $str(std::optional<T> value) { return value ? $str(*value) : "nil"; }
?pointers template <class T> std::string $str(T* object) {
?pointers   if (object == nullptr) return "nil";
?pointers   std::string name = abi::__cxa_demangle(typeid(*object).name(), nullptr, nullptr, nullptr);
?pointers ?renamed   name.erase(name.find_last_not_of('_') + 1);
?pointers   return name.substr(name.rfind(':') + 1) + " instance";
?pointers }
?list template <class T> std::string $str(std::vector<T>* items);
?map template <class K, class V> std::string $str($Map<K, V>* map);
?nests template <class T> std::string $nested(T value) { return $str(value); }
?nests std::string $nested(std::string text) { return '"' + text + '"'; }
?nests ?nil std::string $nested(std::optional<std::string> text) { return text ? $nested(*text) : "nil"; }
?list template <class T> std::string $str(std::vector<T>* items) {
?list   if (items == nullptr) return "nil";
?list   std::string text;
?list   for (T item : *items) text += (text.empty() ? "" : ", ") + $nested(item);
?list   return "[" + text + "]";
?list }
?map template <class K, class V> std::string $str($Map<K, V>* map) {
?map   if (map == nullptr) return "nil";
?map   std::string text;
?map   for (K key : map->keys) text += (text.empty() ? "" : ", ") + $nested(key) + ": " + $nested(map->get(key));
?map   return "{" + text + "}";
?map }
== nested
== print
template <class T> void $print(T value) { std::cout << $str(value) << '\n'; }
== Any
struct $Any {
  std::function<std::string(bool)> text = [](bool) { return "nil"; };
  bool hasValue = false;
  bool isTrue = false;
  $Any(std::nullptr_t = nullptr) {}
  $Any(const char* value) : $Any(std::string(value)) {}
  template <class T> $Any(std::optional<T> value) { if (value) *this = *value; }
  template <class T> $Any(T value) {
    if constexpr (std::is_pointer_v<T>) if (value == nullptr) return;
    hasValue = isTrue = true;
    if constexpr (std::is_same_v<T, bool>) isTrue = value;
    if constexpr (std::is_same_v<T, std::string>) text = [value](bool isNested) { return isNested ? '"' + value + '"' : value; };
?bool     if constexpr (std::is_same_v<T, bool>) text = [value](bool) { return $str(value); };
?number     if constexpr (std::is_same_v<T, double> || std::is_same_v<T, int>) text = [value](bool) { return $str(value); };
?pointers     if constexpr (std::is_pointer_v<T>) text = [value](bool) { return $str(value); };
  }
  friend std::string $str($Any value) { return value.text(false); }
?nests   friend std::string $nested($Any value) { return value.text(true); }
  bool operator==(std::nullptr_t) const { return !hasValue; }
  bool operator!=(std::nullptr_t) const { return hasValue; }
};
== cast
template <class T, class F> T $cast(F* object) {
  T result = dynamic_cast<T>(object);
  if (object != nullptr && result == nullptr) throw std::runtime_error("The object is of another class.");
  return result;
}
== truthy
bool $truthy($Any value) { return value.isTrue; }
== isNil
bool $isNil($Any value) { return !value.hasValue; }
== position
std::size_t $position(double n) {
  if (n < 0 || n != std::floor(n)) throw std::out_of_range("Index out of range.");
  return n;
}
== at
std::string $at(const std::string& text, double index) { return {text.at($position(index))}; }
== insert
template <class T, class V> void $insert(std::vector<T>* items, double index, V item) {
  if (index > items->size()) throw std::out_of_range("Index out of range.");
  items->insert(items->begin() + $position(index), item);
}
== removeAt
template <class T> T $removeAt(std::vector<T>* items, double index) {
  T removed = items->at($position(index));
  items->erase(items->begin() + $position(index));
  return removed;
}
== pop
template <class T> T $pop(std::vector<T>* items) { return $removeAt(items, double(items->size()) - 1); }
== slice
template <class T> std::vector<T>* $slice(std::vector<T>* items, double from, double to) {
  if (from > to || to > items->size()) throw std::out_of_range("Index out of range.");
  return new std::vector<T>(items->begin() + $position(from), items->begin() + $position(to));
}
== split
std::vector<std::string>* $split(std::string text, std::string separator) {
  auto parts = new std::vector<std::string>();
  if (separator.empty()) {
    for (char byte : text) (byte & 0xC0) == 0x80 ? parts->back().push_back(byte) : parts->push_back({byte});
    return parts;
  }
  for (std::size_t end; (end = text.find(separator)) != text.npos; text.erase(0, end + separator.size()))
    parts->push_back(text.substr(0, end));
  parts->push_back(text);
  return parts;
}
== join
template <class T> std::string $join(std::vector<T>* items, std::string separator) {
  std::string text;
  for (std::size_t i = 0; i < items->size(); i++) text += (i > 0 ? separator : "") + $str(T(items->at(i)));
  return text;
}
== compare
template <class T> double $compare(T a, T b) { return a < b ? -1 : b < a ? 1 : 0; }
== sort
template <class T, class F> void $sort(std::vector<T>* items, F order) {
  std::stable_sort(items->begin(), items->end(), [&](T a, T b) { return order(a, b) < 0; });
}
== map
template <class R, class T, class F> std::vector<R>* $map(std::vector<T>* items, F change) {
  auto changed = new std::vector<R>();
  for (T item : *items) changed->push_back(change(item));
  return changed;
}
== filter
template <class T, class F> std::vector<T>* $filter(std::vector<T>* items, F keep) {
  auto kept = new std::vector<T>();
  for (T item : *items) if ($truthy(keep(item))) kept->push_back(item);
  return kept;
}
== indexOf
template <class T, class V> std::optional<double> $indexOf(std::vector<T>* items, V wanted) {
  for (std::size_t i = 0; i < items->size(); i++) if (items->at(i) == wanted) return i;
  return std::nullopt;
}
== indexIn
std::optional<double> $indexIn(std::string text, std::string part) {
  return text.find(part) == text.npos ? std::nullopt : std::optional<double>(text.find(part));
}
== chr
std::string $chr(double n) {
  int point = n, more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
  std::string text(1, char(more == 0 ? point : 0xFF80 >> more | point >> 6 * more));
  while (more-- > 0) text += char(0x80 | (point >> 6 * more & 0x3F));
  return text;
}
== ord
double $ord(std::string text) {
  int point = text.at(0) & (text.size() == 1 ? 0x7F : 0x7F >> text.size());
  for (char byte : text.substr(1)) point = point << 6 | (byte & 0x3F);
  return point;
}
== readLine
std::optional<std::string> $readLine() {
  std::string line;
  return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
}
== attempt
template <class T, class F, class H> T $attempt(F action, H handler) {
  try {
    return action();
  } catch (const std::exception& failure) {
    return handler(std::string(failure.what()));
  }
}
)book";

/// A word in the code, and the header that it needs.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 28> kCppHeaders{{
    {"std::vector", "vector"},
    {"std::map", "map"},
    {"std::optional", "optional"},
    {"std::function", "functional"},
    {"std::find", "algorithm"},
    {"std::remove", "algorithm"},
    {"std::stable_sort", "algorithm"},
    {"std::to_chars", "charconv"},
    {"abi", "cxxabi.h"},
    {"typeid", "typeinfo"},
    {"std::runtime_error", "stdexcept"},
    {"std::out_of_range", "stdexcept"},
    {"std::exit", "cstdlib"},
    {"std::clock", "ctime"},
    {"std::isnan", "cmath"},
    {"std::fmod", "cmath"},
    {"std::floor", "cmath"},
    {"std::ceil", "cmath"},
    {"std::sqrt", "cmath"},
    {"std::sin", "cmath"},
    {"std::cos", "cmath"},
    {"std::fabs", "cmath"},
    {"std::pow", "cmath"},
    {"std::fmin", "cmath"},
    {"std::fmax", "cmath"},
    {"std::llround", "cmath"},
    {"std::is_same_v", "type_traits"},
    {"std::nullopt", "optional"},
}};

inline constexpr Dialect kCpp{
    .title = "C++",
    .commentMark = "//",
    .controlEscape = "\\{:03o}",
    .phrasebook = kCppPhrases,
    .keywords =
        "alignas alignof and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t "
        "co_await "
        "co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
        "default "
        "delete do double dynamic_cast enum explicit export extern float friend goto inline int long mutable "
        "namespace new noexcept not not_eq nullptr operator or_eq private protected public register "
        "reinterpret_cast "
        "requires short signed sizeof static static_assert static_cast struct switch template thread_local "
        "throw try "
        "typedef typeid typename typeof union unsigned using virtual void volatile wchar_t xor xor_eq "
        "abi alloca assert errno linux lox offsetof std stderr stdin stdout unix BUFSIZ INFINITY NAN NULL",
    .reservedVariables = "main self",
    .membersHideHelpers = true};

}  // namespace paralox::lab::translation
