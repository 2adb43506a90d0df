#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

inline constexpr std::string_view kRubyPhrases = R"book(
nil => nil
true => true
false => false
=,local => %0 = %1
list => [%0]
?: => %0 ? %1 : %2
&&,|| => %0 %o %1
not => !%0
truth => <<|!>>%0
and => %0 && %1
or => %0 || %1

value !string|list|map => %0
value => $number(%0)
int => %0
key whole|string|bool|object|function|class? => %0
key => $key(%0)
negate => -%v0
== any nil => %0 <<==|!=>> %1
== !list|map => %0 <<==|!=>> %1
== any !list|map => %0 <<==|!=>> %1
== list|map? => <<|!>>%0.equal?(%1)
== => <<|!>>$same(%0, %1)
+,-,*,/,%,<,<=,>,>= object? => %0 %o %1
+ !list => %0 + %1
+ => $add(%0, %1)
/ number? => %0.fdiv(%1)
/ => $divide(%0, %1)
% unsigned? positive? => %0 % %1
% => $modulo(%0, %1)
-,*,<,<=,>,>= => %v0 %o %1

keyed !list|map => ok
[] map? => %0[%k1]
[] object? => %0[%1]
[] if:attempts => $at(%0, %1)
[] !map => %0[%1]
[] => $at(%0, %1)
[]= map? => %0[%k1] = %2
[]= list? if:attempts => %0[$position(%0, %1)] = %2
[]= => %0[%1] = %2
each list? => %0
each string? => %0.chars
each map? => %0.keys
each => $items(%0)

print string if:oneLiners => puts(%0)
print whole => puts(%0)
print => $show(%0)
print_error => warn($text(%0))
str => $text(%0)
error string => raise(%0)
error => raise($text(%0))
exit => exit(%0.to_i)
clock => Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)
len => %0.size
pop if:attempts => $remove(%0, -1)
pop => %0.pop
remove map? => %0.delete(%k1)
remove list? => %0.delete_at(%1)
slice => %0[(%1)...(%2)]
join => %0.map { |item| $text(item) }.join(%1)
sort/1 => $sort(%0, ->(a, b) { a <=> b })
sort/2 => $sort(%0, %1)
map => %0.map(&%u1)
filter => %0.select(&%u1)
filled => Array.new(%0, %1)
indexOf string? => %0.index(%1)
indexOf => $indexOf(%0, %1)
Map => {}
keys => %0.keys
has map? => %0.key?(%k1)
chr => %0.to_i.chr("UTF-8")
ord,floor,ceil,abs => %0.%o
compare => (%0 <=> %1)
sqrt unsigned => Math.sqrt(%0)
sqrt => $sqrt(%0)
sin,cos => Math.%o(%0)
pow => (%0.to_f**%u1)
min,max => [%0, %1].%o
bitAnd => (%0.to_i & %1.to_i)
bitOr => (%0.to_i | %1.to_i)
bitXor => (%0.to_i ^ %1.to_i)
readLine => STDIN.gets&.chomp
isa => %0.is_a?(%1)
isa:Number => %0.is_a?(Numeric)
isa:String => %0.is_a?(String)
isa:Bool => [true, false].include?(%0)
isa:List => %0.is_a?(Array)
isa:Map => %0.is_a?(Hash)
isa:Nil => %0.nil?
isa:Class => %0.is_a?(Module)
isa:Function => [Proc, Method].include?(%0.class)

== number_text
def $number_text(n)
  return n.to_s.sub("Infinity", "inf").downcase unless n.finite?
  return n.to_s.sub(".0e", "e").sub("e-0", "e-") unless n.zero? || (1e-6...1e21).cover?(n.abs)
  mantissa, exponent = n.abs.to_s.split("e")
  return n.to_s.delete_suffix(".0") unless exponent
  digits = mantissa.delete(".").sub(/0+\z/, "")
  (n < 0 ? "-" : "") + (n.abs < 1 ? "0." + "0" * (-exponent.to_i - 1) + digits : digits.ljust(exponent.to_i + 1, "0"))
end
== text
?!nests def $text(value)
?nests def $text(value, nested = false)
  case value
  when nil then "nil"
?fraction   when Numeric then $number_text(value.to_f)
?nests   when String then nested ? "\"#{value}\"" : value
?list   when Array then "[#{value.map { |item| $text(item, true) }.join(", ")}]"
?map   when Hash then "{#{value.map { |k, v| "#{$text(k, true)}: #{$text(v, true)}" }.join(", ")}}"
?function   when Proc then "<fn>"
?function   when Method then "<fn #{value.name.to_s.sub(/_+\z/, "")}>"
?renamed   when Module then value.to_s.sub(/_+\z/, "")
?object   when String, Numeric, Module, true, false then value.to_s
?object   else "#{$text(value.class)} instance"
?!object   else value.to_s
  end
end
== show
def $show(value)
  print($text(value), "\n")
end
== number
def $number(value)
  raise TypeError, "Operands must be numbers." if [String, Array, Hash].include?(value.class)
  value
end
== add
def $add(a, b)
  a.is_a?(String) ? a + b : $number(a) + b
end
== divide
def $divide(a, b)
  a.is_a?(Numeric) ? a.fdiv(b) : a / b
end
== modulo
def $modulo(a, b)
  return $number(a) % b unless a.is_a?(Numeric)
  b.zero? ? Float::NAN : a.remainder(b)
end
== same
def $same(a, b)
  a.is_a?(Array) || a.is_a?(Hash) ? a.equal?(b) : a == b
end
== key
def $key(value)
  value.is_a?(Numeric) ? value.to_f : value
end
== position
def $position(holder, index)
  raise IndexError, "Index out of range." unless index == index.to_i && index >= 0 && index < holder.size
  index
end
== at
def $at(holder, index)
  holder.is_a?(Array) || holder.is_a?(String) ? holder[$position(holder, index)] : holder[index]
end
== items
def $items(holder)
  holder.is_a?(String) ? holder.chars : holder.is_a?(Hash) ? holder.keys : holder
end
== push
def $push(items, item)
  items << item
  nil
end
== insert
def $insert(items, index, item)
  items.insert(index, item)
  nil
end
== remove
def $remove(items, index)
  raise IndexError, "Index out of range." if items.empty?
  items.delete_at(index)
end
== sort
def $sort(items, order)
  items.replace(items.each_with_index.sort { |(a, i), (b, j)| order.call(a, b).nonzero? || i <=> j }.map(&:first))
  nil
end
== indexOf
def $indexOf(holder, wanted)
  holder.is_a?(String) ? holder.index(wanted) : holder.index { |item| $same(item, wanted) }
end
== sqrt
def $sqrt(n)
  n >= 0 ? Math.sqrt(n) : Float::NAN
end
== num
def $num(digits)
  digits.to_f if digits.match?(/\A\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*\z/i)
end
== split
def $split(whole, separator)
  return whole.chars if separator.empty?
  whole.empty? ? [""] : whole.split(Regexp.new(Regexp.escape(separator)), -1)
end
== attempt
def $attempt(action, handler = ->(message) { message })
  action.call
rescue StandardError, SystemStackError => failure
  handler.call(failure.message)
end
)book";

/// A class of one of these names would reopen Ruby's own.
inline constexpr std::string_view kRubyConstants =
    "ARGF ARGV ArgumentError Array BasicObject Bignum Binding Class ClosedQueueError Comparable Complex "
    "ConditionVariable Data DidYouMean Dir ENV EOFError Encoding EncodingError Enumerable Enumerator Errno "
    "ErrorHighlight Exception FalseClass Fiber FiberError File FileTest Fixnum Float FloatDomainError "
    "FrozenError "
    "GC Gem Hash IO IOError IndexError Integer Interrupt Kernel KeyError LoadError LocalJumpError Marshal "
    "MatchData Math Method Module Monitor MonitorMixin Mutex NameError NilClass NoMemoryError NoMethodError "
    "NotImplementedError Numeric Object ObjectSpace Proc Process Queue Ractor Random Range RangeError "
    "Rational "
    "RbConfig Refinement Regexp RegexpError RubyVM RuntimeError STDERR STDIN STDOUT ScriptError "
    "SecurityError Set "
    "Signal SignalException SizedQueue StandardError StopIteration String Struct Symbol SyntaxError "
    "SystemCallError SystemExit SystemStackError Thread ThreadError ThreadGroup Time TracePoint TrueClass "
    "TypeError UnboundMethod UncaughtThrowError Warning ZeroDivisionError";

inline constexpr Dialect kRuby{
    .title = "Ruby",
    .commentMark = "#",
    .phrasebook = kRubyPhrases,
    .keywords =
        "BEGIN END __ENCODING__ __END__ __FILE__ __LINE__ alias begin break case def defined do elsif end "
        "ensure in "
        "module next not redo rescue retry self then undef unless until when yield",
    .reservedMembers =
        "__id__ __send__ allocate ancestors attr attr_accessor attr_writer clone coerce display dup exit "
        "extend "
        "freeze hash include included inherited initialize inspect itself method method_missing methods new "
        "object_id private puts raise send superclass tap to_a to_ary to_hash to_proc to_s to_str warn",
    .hasIntegers = true,
    .membersHideHelpers = true};

}  // namespace paralox::lab::translation
