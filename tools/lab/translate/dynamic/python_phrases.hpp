#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

inline constexpr std::string_view kPythonPhrases = R"book(
nil => None
true => True
false => False
=,local => %0 = %1
list => [%0]
?: => %1 if %0 else %2
&& => %0 and %1
|| => %0 or %1
not => not %0
truth bool|object|function|class? => <<|not >>%0
truth !bool => %0 <<is not|is>> None
truth => <<|not >>$truthy(%0)
and bool|object|function|class? => %0 and %1
or bool|object|function|class? => %0 or %1
both => $both(%0, lambda: %1)
either => $either(%0, lambda: %1)

value number|object|function|class? => %0
value => $number(%0)
int whole? => %0
int => $whole(%0)
negate => -%v0
== any nil => %0 <<is|is not>> %1
== list|map? => %0 <<is|is not>> %1
== any list|map? => %0 <<is|is not>> %1
== object? object? => %0 <<is|is not>> %1
== !list|map|bool|object !bool => %0 <<==|!=>> %1
== !list|map|number|object !number => %0 <<==|!=>> %1
== => <<|not >>$equal(%0, %1)
+,-,*,/,%,<,<=,>,>= object? => %0 %o %1
+,-,*,/,<,<=,>,>= any object => %0 %o %1
% !string object => %0 % %1
+ !list|bool !bool => %0 + %1
+ => $add(%0, %1)
/ any nonzero => %v0 / %v1
/ => $divide(%v0, %v1)
% unsigned? positive? => %0 % %1
% => $remainder(%v0, %v1)
-,*,<,<=,>,>= => %v0 %o %v1
method+ => __add__
method- => __sub__
method* => __mul__
method/ => __truediv__
method% => __mod__
method< => __lt__
method<= => __le__
method> => __gt__
method>= => __ge__
method[] => __getitem__
method[]= => __setitem__

keyed !list|map|bool => ok
keyed !list|map|number => ok
[] object? => %0[%1]
[] map? => %0.get(%1)
[] list|string? natural => %0[%1]
[] if:attempts => $at(%0, %1)
[] list|string? => %0[%i1]
[] => $at(%0, %1)
[]= object|map? => %0[%1] = %2
[]= list? natural => %0[%1] = %2
[]= list? if:attempts => %0[$position(%1)] = %2
[]= list? => %0[%i1] = %2
[]= => %0[$position(%1) if isinstance(%0, list) else %1] = %2
each list|string? => %0
each => list(%0)

print string => print(%0)
print whole => print(%0)
print => $show(%0)
print_error => print($text(%0), file=$sys.stderr)
str => $text(%0)
raise string => raise Exception(%0)
raise => raise Exception($text(%0))
exit => $sys.exit(%i0)
clock => $time.process_time()
len => len(%0)
push => %0.append(%1)
insert => %0.insert(%i1, %2)
pop => %0.pop()
remove map? => %0.pop(%1, None)
remove list? => %0.pop(%i1)
slice => %0[%i1:%i2]
join => %1.join(map($text, %0))
sort/1 => %0.sort()
sort/2 => %0.sort(key=$functools.cmp_to_key(%1))
map => list(map(%1, %0))
filled => [%1] * %i0
Map => {}
keys => list(%0)
has map? => %1 in %0
has => %1 in vars(%0)
hasNot map? => %u1 not in %u0
hasNot => %u1 not in vars(%0)
chr => chr(%i0)
ord => ord(%0)
floor,ceil => $math.%o(%0)
sin,cos => $math.%o(%0)
pow => $math.pow(%0, %1)
sqrt unsigned => $math.sqrt(%0)
sqrt => $sqrt(%0)
abs => abs(%0)
min,max => %o(%0, %1)
bitAnd => (int(%0) & int(%1))
bitOr => (int(%0) | int(%1))
bitXor => (int(%0) ^ int(%1))
isa => isinstance(%0, %1)
isa:Number => type(%0) in (int, float)
isa:String => isinstance(%0, str)
isa:Bool => isinstance(%0, bool)
isa:List => isinstance(%0, list)
isa:Map => isinstance(%0, dict)
isa:Nil => %0 is None
isa:Class => isinstance(%0, type)
isa:Function => $inspect.isroutine(%0)

== decimal
import decimal
== functools
import functools
== inspect
import inspect
== math
import math
== re
import re
== sys
import sys
== time
import time
== SimpleNamespace
from types import SimpleNamespace
== number_text
def $number_text(n):
    if n != 0 and not 1e-6 <= abs(n) < 1e21:
        return repr(float(n)).replace("e-0", "e-")
    return format($decimal.Decimal(repr(float(n))), "f").removesuffix(".0")
== text
?!nests def $text(value):
?nests def $text(value, nested=False):
    if value is None:
        return "nil"
?bool     if isinstance(value, bool):
?bool         return "true" if value else "false"
?fraction     if isinstance(value, (int, float)):
?fraction         return $number_text(value)
?nests     if isinstance(value, str) and nested:
?nests         return '"' + value + '"'
?list     if isinstance(value, list):
?list         return "[" + ", ".join($text(item, True) for item in value) + "]"
?map     if isinstance(value, dict):
?map         return "{" + ", ".join($text(k, True) + ": " + $text(v, True) for k, v in value.items()) + "}"
?class     if isinstance(value, type):
?class ?!renamed         return value.__name__
?class ?renamed         return value.__name__.rstrip("_")
?function     if $inspect.isroutine(value):
?function         return "<fn>" if $re.fullmatch(r"<lambda>|closure\d*", value.__name__) else f"<fn {value.__name__.strip('_')}>"
?object     if type(value).__module__ == "types":
?object         return "object"
?object     if not isinstance(value, (int, str)):
?object ?!renamed         return type(value).__name__ + " instance"
?object ?renamed         return type(value).__name__.rstrip("_") + " instance"
    return str(value)
== show
def $show(value):
    print($text(value))
== truthy
def $truthy(value):
    return value is not None and value is not False
== both
def $both(left, right):
    return right() if $truthy(left) else left
== either
def $either(left, right):
    return left if $truthy(left) else right()
== equal
def $equal(a, b):
    if isinstance(a, (bool, list, dict)) or isinstance(b, bool) or type(a).__name__ == "SimpleNamespace":
        return a is b
    return a == b
== number
def $number(value):
    if isinstance(value, (bool, str, list, dict)):
        raise TypeError("Operands must be numbers.")
    return value
== add
def $add(a, b):
    return a + b if isinstance(a, str) or isinstance(b, str) else $number(a) + $number(b)
== divide
def $divide(a, b):
    return a * $math.copysign($math.inf, b) if b == 0 and isinstance(a, (int, float)) else a / b
== remainder
def $remainder(a, b):
    if not isinstance(a, (int, float)) or not isinstance(b, (int, float)):
        return a % b
    if b == 0:
        return $math.nan
    return -(-a % abs(b)) if a < 0 else a % abs(b)
== whole
def $whole(n):
    if n != int(n):
        raise IndexError("Index out of range.")
    return int(n)
== position
def $position(index):
    if index < 0:
        raise IndexError("Index out of range.")
    return $whole(index)
== at
def $at(holder, index):
    if isinstance(holder, (list, str)):
        return holder[$position(index)]
    return holder.get(index) if isinstance(holder, dict) else holder[index]
== sqrt
def $sqrt(n):
    return $math.sqrt(n) if n >= 0 else $math.nan
== compare
def $compare(a, b):
    return (a > b) - (a < b)
== num
def $num(digits):
    return float(digits) if $re.fullmatch(r"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*", digits) else None
== split
def $split(whole, separator):
    return whole.split(separator) if separator else list(whole)
== filter
def $filter(items, keep):
    return [item for item in items if $truthy(keep(item))]
== indexOf
def $indexOf(holder, wanted):
    if isinstance(holder, str):
        return holder.find(wanted) if wanted in holder else None
    return next((i for i, item in enumerate(holder) if $equal(item, wanted)), None)
== readLine
def $readLine():
    line = $sys.stdin.readline()
    return line.rstrip("\r\n") if line else None
== error
def $error(value):
    raise Exception($text(value))
== attempt
def $attempt(action, handler=str):
    try:
        return action()
    except Exception as failure:
        return handler(str(failure))
)book";

inline constexpr Dialect kPython{
    .title = "Python",
    .commentMark = "#",
    .indent = 4,
    .phrasebook = kPythonPhrases,
    .keywords =
        "False None True and as assert async await break class continue def del elif else except finally for "
        "from global if import in is lambda nonlocal not or pass raise return try while with yield",
    .reservedVariables =
        "self cls super property classmethod print len str int float bool list dict type isinstance abs min "
        "max "
        "map chr ord repr format vars next enumerate Exception TypeError IndexError decimal functools "
        "inspect "
        "math re sys time SimpleNamespace",
    .reservedMembers = "mro property classmethod",
    .hasIntegers = true,
    .assignmentIsValue = false};

}  // namespace paralox::lab::translation
