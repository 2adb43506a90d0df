#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

inline constexpr std::string_view kJavaPhrases = R"book(
type:any => Object
type number => double
type number? => Double
type bool => boolean
type bool? => Boolean
type string? => String
type list? => List<%0>
type map? => Map<%0, %1>
type => %0
function => static
global => static %0 %1;
local => %0 %1 = %2;
foreach => for (%0 %1 : %2)
discard => $discard(%0);
member,static => %0.%1

nil,nil: => null
true => true
false => false
never => Boolean.FALSE
= => %0 = %1
empty => new Array%t()
list => $list(%0)
?: => %0 ? %1 : %2
&&,|| => %0 %o %1
not => !%0
truth nil => %0 <<!=|==>> null
truth bool => <<|!>>%0
truth list|map|string|object|function? => %0 <<!=|==>> null
truth => <<|!>>$truthy(%0)
and bool bool => %0 && %1
or bool bool => %0 || %1

value nil => none
value number? => %0
value string => %0
value string? => Objects.requireNonNull(%0)
int whole => (int) %0
int number? => $index(%0)
negate => -%v0
== number number => %0 <<==|!=>> %1
== bool bool => %0 <<==|!=>> %1
== number|bool nil => <<|!>>$equal(%x0, %1)
== any nil => %0 <<==|!=>> %1
== string string? => <<|!>>%0.equals(%1)
== object|list|map? object|list|map? => %0 <<==|!=>> %1
==,same => <<|!>>$equal(%x0, %x1)
+ string? string? => %v0 + %v1
+,-,*,/,%,<,<=,>,>= number? number? => %v0 %o %v1

keyed !list|map => ok
[] map? => %0.get(%k1)
[] list? => %0.get(%i1)
[] string? => $at(%0, %1)
[]= map? => %0.put(%k1, %e2)
[]= list? => %0.set(%i1, %e2)
each list? => %0
each string? => $split(%0, "")
each map? => $keys(%0)

print string => System.out.println(%0)
print => $print(%0)
print_error => System.err.println($str(%0))
raise string => throw new RuntimeException(%0);
raise => throw new RuntimeException($str(%0));
exit => System.exit(%i0)
clock => System.nanoTime() / 1e9
len list|map? => int %0.size()
len ascii? => int %0.length()
len string? => int (int) %0.codePoints().count()
push list? => %0.add(%e1)
insert list? => %0.add(%i1, %e2)
remove list? => %0.remove(%i1)
remove map? => %0.remove(%k1)
slice list? => new ArrayList<>(%0.subList(%i1, %i2))
slice string? => $slice(%0, %1, %2)
sort/1 => Collections.sort(%0)
filled => new Array%t(Collections.nCopies(%i0, %r1))
Map => new LinkedHash%t()
has map? => %0.containsKey(%k1)
chr => Character.toString(%i0)
ord => int %0.codePointAt(0)
compare number? number? => Math.signum(%x0 - %x1)
compare string? string? => int Integer.signum(%0.compareTo(%1))
floor,ceil,abs,sqrt,sin,cos number? => Math.%o(%x0)
pow,min,max number? number? => Math.%o(%x0, %x1)
bitAnd => (double) (Math.round(%x0) & Math.round(%x1))
bitOr => (double) (Math.round(%x0) | Math.round(%x1))
bitXor => (double) (Math.round(%x0) ^ Math.round(%x1))
isa => %1.class.isInstance(%0)
isa:Number => Double.class.isInstance(%x0)
isa:String => String.class.isInstance(%0)
isa:Bool => Boolean.class.isInstance(%0)
isa:List => List.class.isInstance(%0)
isa:Map => Map.class.isInstance(%0)
isa:Nil => Objects.isNull(%0)

== print
static void $print(Object value) { System.out.println($str(value)); }
== str
static String $str(Object value) {
    if (value == null) return "nil";
?number ?!fraction     if (value instanceof Number n) return Long.toString(n.longValue());
?fraction     if (value instanceof Number n) return $numberText(n.doubleValue());
?list     if (value instanceof List<?> items) return "[" + String.join(", ", items.stream().map(Lox::$quoted).toList()) + "]";
?map     if (value instanceof Map<?, ?> map)
?map         return "{" + String.join(", ", map.keySet().stream().map(k -> $quoted(k) + ": " + $quoted(map.get(k))).toList()) + "}";
?!object     return value.toString();
?object     if (value instanceof String || value instanceof Boolean) return value.toString();
?object ?!renamed     return value.getClass().getSimpleName() + " instance";
?object ?renamed     return value.getClass().getSimpleName().replaceAll("_+$", "") + " instance";
}
== quoted
static String $quoted(Object value) { return value instanceof String ? "\"" + value + "\"" : $str(value); }
== numberText
static String $numberText(double n) {
    if (n == 0) return 1 / n < 0 ? "-0" : "0";
    if (!Double.isFinite(n)) return n != n ? "nan" : n > 0 ? "inf" : "-inf";
    for (int digits = 1; ; digits++) {
        var near = new java.math.BigDecimal(n).round(new java.math.MathContext(digits)).stripTrailingZeros();
        if (Double.parseDouble(near.toString()) != n) continue;
        return Math.abs(n) >= 1e-6 && Math.abs(n) < 1e21 ? near.toPlainString() : near.toString().replace('E', 'e');
    }
}
== truthy
static boolean $truthy(Object value) { return value != null && !value.equals(false); }
== equal
static boolean $equal(Object a, Object b) {
    if (a instanceof Double x && b instanceof Double y) return x.doubleValue() == y.doubleValue();
    return a == b || (a instanceof String || a instanceof Boolean) && a.equals(b);
}
== discard
static void $discard(Object value) {}
== index
static int $index(double n) {
    if (n != (int) n) throw new IndexOutOfBoundsException("Index out of range.");
    return (int) n;
}
== list
@SafeVarargs
static <T> List<T> $list(T... items) { return new ArrayList<>(Arrays.asList(items)); }
== pop
static <T> T $pop(List<T> items) { return items.remove(items.size() - 1); }
== keys
static <K> List<K> $keys(Map<K, ?> map) { return new ArrayList<>(map.keySet()); }
== slice
static String $slice(String text, double from, double to) {
    return text.substring(text.offsetByCodePoints(0, $index(from)), text.offsetByCodePoints(0, $index(to)));
}
== at
static String $at(String text, double index) { return $slice(text, index, index + 1); }
== split
static List<String> $split(String text, String separator) {
    if (separator.isEmpty()) return new ArrayList<>(text.codePoints().mapToObj(Character::toString).toList());
    return $list(text.split(java.util.regex.Pattern.quote(separator), -1));
}
== join
static String $join(List<?> items, String separator) { return String.join(separator, items.stream().map(Lox::$str).toList()); }
== sort
static <T> void $sort(List<T> items, BiFunction<T, T, Double> order) {
    items.sort((a, b) -> (int) Math.signum(order.apply(a, b)));
}
== map
static <T, R> List<R> $map(List<T> items, Function<? super T, R> change) {
    List<R> changed = new ArrayList<>();
    for (T item : items) changed.add(change.apply(item));
    return changed;
}
== filter
static <T> List<T> $filter(List<T> items, Function<? super T, ?> keep) {
    return new ArrayList<>(items.stream().filter(item -> $truthy(keep.apply(item))).toList());
}
== indexOf
static Double $indexOf(List<?> items, Object wanted) {
    for (int i = 0; i < items.size(); i++) if ($equal(items.get(i), wanted)) return (double) i;
    return null;
}
static Double $indexOf(String text, String part) {
    return text.contains(part) ? (Double) (double) text.codePointCount(0, text.indexOf(part)) : null;
}
== num
static Double $num(String text) {
    return text.matches("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*") ? Double.valueOf(text) : null;
}
== input
static final java.util.Scanner $input = new java.util.Scanner(System.in);
== readLine
static String $readLine() { return $input.hasNextLine() ? $input.nextLine() : null; }
== error
static <T> T $error(Object value) { throw new RuntimeException($str(value)); }
== attempt
static <T> T $attempt(Supplier<T> action, Function<String, T> handler) {
    try {
        return action.get();
    } catch (RuntimeException | StackOverflowError failure) {
        return handler.apply(String.valueOf(failure.getMessage()));
    }
}
@SuppressWarnings("unchecked")
static <T> T $attempt(Supplier<T> action) { return $attempt(action, message -> (T) message); }
)book";

inline constexpr Dialect kJava{
    .title = "Java",
    .commentMark = "//",
    .indent = 4,
    .controlEscape = "\\{:03o}",
    .phrasebook = kJavaPhrases,
    .keywords =
        "_ abstract assert boolean break byte case catch char const continue default do double enum extends "
        "final "
        "finally float goto implements import instanceof int interface long native new null package permits "
        "private "
        "protected public record sealed short static strictfp switch synchronized throw throws transient try "
        "void "
        "volatile yield clone equals finalize getClass hashCode notify notifyAll toString wait",
    .reservedVariables =
        "args main java Main Lox ArrayList Arrays BiConsumer BiFunction Boolean Character Collections "
        "Consumer Double "
        "Function IndexOutOfBoundsException Integer LinkedHashMap List Long Map Math Number Object Objects "
        "Runnable "
        "RuntimeException SafeVarargs StackOverflowError String Supplier SuppressWarnings System",
    .reservedMembers = "Main Lox Math Objects System",
    .helperPrefix = "Lox."};

}  // namespace paralox::lab::translation
