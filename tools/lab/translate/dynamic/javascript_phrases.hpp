#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

inline constexpr std::string_view kJavaScriptPhrases = R"book(
nil => null
true => true
false => false
= => %0 = %1
local => const %0 = %1;
list => [%0]
?: => %0 ? %1 : %2
&&,|| => %0 %o %1
not => !%0
truth !number|string => <<|!>>%0
truth !bool => %0 <<!=|==>> null
truth => <<|!>>$truthy(%0)
and !number|string => %0 && %1
or !number|string => %0 || %1
or !bool => %0 ?? %1
both => $both(%0, () => (%1))
either => $either(%0, () => (%1))

value number => %0
value => $number(%0)
int => %0
negate => -%v0
== any nil => %0 <<==|!=>> %1
== nil => %0 <<==|!=>> %1
== !nil => %0 <<===|!==>> %1
== any !nil => %0 <<===|!==>> %1
== => (%0 ?? null) <<===|!==>> (%1 ?? null)
+ string string => %0 + %1
+ !string !string => %v0 + %v1
+ => $add(%0, %1)
-,*,/,%,<,<=,>,>= => %v0 %o %v1

keyed => ok
[] map? => %0.get(%1)
[] if:attempts => $at(%0, %1)
[] list|ascii? => %0[%1]
[] => $at(%0, %1)
[]= map? => %0.set(%1, %2)
[]= if:attempts => $put(%0, %1, %2)
[]= list? => %0[%1] = %2
[]= => $put(%0, %1, %2)
each list|string? => %0
each map? => [...%0.keys()]
each => $each(%0)

print string => console.log(%0)
print whole => console.log(%0)
print => $print(%0)
print_error => console.error($str(%0))
raise string => throw new Error(%0);
raise => throw new Error($str(%0));
exit => process.exit(%0)
clock => performance.now() / 1000
len list|ascii? => %0.length
len map? => %0.size
len => $len(%0)
slice list|ascii? => %0.slice(%1, %2)
slice => $slice(%0, %1, %2)
join => %0.map((item) => $str(item)).join(%1)
sort/1 => $sort(%0, $compare)
sort/2 => $sort(%0, %1)
map => %0.map((item) => %1(item))
filled => Array(%0).fill(%1)
Map => new Map()
keys => [...%0.keys()]
has map? => %0.has(%1)
has => Object.hasOwn(%0, %1)
chr => String.fromCodePoint(%0)
ord => %0.codePointAt(0)
floor,ceil,abs,sqrt,sin,cos => Math.%o(%v0)
pow,min,max => Math.%o(%v0, %v1)
bitAnd => Number(BigInt(%0) & BigInt(%1))
bitOr => Number(BigInt(%0) | BigInt(%1))
bitXor => Number(BigInt(%0) ^ BigInt(%1))
isa !class class => %0 instanceof %1
isa => $isa(%0, %1)
isa:Number => typeof %u0 === "number"
isa:String => typeof %u0 === "string"
isa:Bool => typeof %u0 === "boolean"
isa:List => Array.isArray(%0)
isa:Map => %0 instanceof Map
isa:Nil => %0 == null
isa:Function !class => typeof %u0 === "function"

== print
function $print(value) {
  console.log($str(value));
}
== str
?!nests function $str(value) {
?nests function $str(value, nested) {
?fraction   if (typeof value === "number")
?fraction     return Object.is(value, -0) ? "-0" : String(value).replace("Infinity", "inf").replace("NaN", "nan");
?nests   if (typeof value === "string" && nested) return `"${value}"`;
?list   if (Array.isArray(value)) return `[${value.map((item) => $str(item, true)).join(", ")}]`;
?map   if (value instanceof Map) return `{${[...value].map(([k, v]) => `${$str(k, true)}: ${$str(v, true)}`).join(", ")}}`;
?class   if (typeof value === "function" && /^class /.test(value)) return $className(value);
?function   if (typeof value === "function") return /^(function )?\(/.test(value) ? "<fn>" : `<fn ${value.name.replace("#", "")}>`;
?object   if (value instanceof Object) return value.constructor === Object ? "object" : `${$className(value.constructor)} instance`;
  return String(value ?? "nil");
}
== className
function $className(type) {
?!renamed   return type.name;
?renamed   return type.name.replace(/_+$/, "");
}
== truthy
function $truthy(value) {
  return value != null && value !== false;
}
== both
function $both(left, right) {
  return $truthy(left) ? right() : left;
}
== either
function $either(left, right) {
  return $truthy(left) ? left : right();
}
== number
function $number(value) {
  if (typeof value !== "number") throw new TypeError("Operands must be numbers.");
  return value;
}
== add
function $add(a, b) {
  return typeof a === "string" && typeof b === "string" ? a + b : $number(a) + $number(b);
}
== len
function $len(holder) {
  return holder instanceof Map ? holder.size : [...holder].length;
}
== at
function $at(holder, index) {
  if (holder instanceof Map) return holder.get(index);
  const items = typeof holder === "string" ? [...holder] : holder;
  if (!Number.isInteger(index) || !(index >= 0 && index < items.length)) throw new RangeError("Index out of range.");
  return items[index];
}
== put
function $put(holder, index, value) {
  $at(holder, index);
  if (holder instanceof Map) holder.set(index, value);
  else holder[index] = value;
}
== each
function $each(holder) {
  return holder instanceof Map ? [...holder.keys()] : holder;
}
== push
function $push(items, item) {
  items.push(item);
}
== insert
function $insert(items, index, item) {
  items.splice(index, 0, item);
}
== pop
function $pop(items) {
  return $remove(items, items.length - 1);
}
== remove
function $remove(holder, index) {
  const removed = $at(holder, index);
  if (holder instanceof Map) holder.delete(index);
  else holder.splice(index, 1);
  return removed;
}
== slice
function $slice(holder, from, to) {
  return typeof holder === "string" ? [...holder].slice(from, to).join("") : holder.slice(from, to);
}
== compare
function $compare(a, b) {
  return a < b ? -1 : a > b ? 1 : 0;
}
== sort
function $sort(items, order) {
  items.sort(order);
}
== filter
function $filter(items, keep) {
  return items.filter((item) => $truthy(keep(item)));
}
== indexOf
function $indexOf(holder, wanted) {
  const index = holder.indexOf(wanted);
  return index < 0 ? null : [...holder.slice(0, index)].length;
}
== num
function $num(text) {
  return /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) ? Number(text) : null;
}
== split
function $split(text, separator) {
  return separator === "" ? [...text] : text.split(separator);
}
== isa
function $isa(value, type) {
  return value === type || type.isPrototypeOf(value) || (typeof type === "function" && value instanceof type);
}
== setParents
function $setParents(heir, [parent = Object, ...others]) {
  if (others.length > 0) throw new TypeError("An object has one prototype.");
  if (typeof heir === "function") Object.setPrototypeOf(heir.prototype, parent.prototype);
  Object.setPrototypeOf(heir, typeof heir === typeof parent ? parent : parent.prototype);
}
== error
function $error(value) {
  throw new Error($str(value));
}
== attempt
function $attempt(action, handler = String) {
  try {
    return action();
  } catch (failure) {
    return handler(failure.message);
  }
}
)book";

inline constexpr Dialect kJavaScript{
    .title = "JavaScript",
    .commentMark = "//",
    .phrasebook = kJavaScriptPhrases,
    .keywords = "",
    .reservedVariables =
        "arguments await break case catch const continue debugger default delete do enum eval export extends "
        "finally function implements import in instanceof interface let new null package private protected "
        "public "
        "static switch throw try typeof void with yield undefined NaN Infinity console process performance "
        "require "
        "module exports Array BigInt Error Map Math Number Object RangeError String TypeError",
    .reservedMembers =
        "constructor prototype __proto__ toString valueOf hasOwnProperty isPrototypeOf toLocaleString caller "
        "arguments",
    .callsMakeChildren = true};

}  // namespace paralox::lab::translation
