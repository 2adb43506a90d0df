#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

inline constexpr std::string_view kCSharpPhrases = R"book(
type:any => object
type number => double
type number? => double?
type bool => bool
type bool? => bool?
type string? => string
type list? => List<%0>
type map? => Dictionary<%0, %1>
type => %0
function => public static
global => public static %0 %1;
local => %0 %1 = %2;
recursive => %0 %1 = null; %1 = %2;
foreach => foreach (%0 %1 in %2)
discard => $Discard(%0);
member,static => %0.%1

nil,nil: => null
true => true
false => false
= => %0 = %1
empty => new %t()
list => new %t { %0 }
?: => %0 ? %1 : %2
&&,|| => %0 %o %1
not => !%0
truth nil => %0 <<!=|==>> null
truth bool => <<|!>>%0
truth list|map|string|object|function? => %0 <<!=|==>> null
truth => <<|!>>$Truthy(%0)
and bool bool => %0 && %1
or bool bool => %0 || %1
or number? number? => %x0 ?? %x1
or string? string? => %0 ?? %1

value nil => none
value number => %0
value,present number? => %0.Value
value string => %0
value string? => $Present(%0)
present bool? => %0.Value
int whole => (int) %0
int number? => $Index(%v0)
negate => -%v0
== any nil => %0 <<==|!=>> %1
== number? number? => %0 <<==|!=>> %1
== bool? bool? => %0 <<==|!=>> %1
== string? string? => %0 <<==|!=>> %1
== object|list|map? object|list|map? => %0 <<==|!=>> %1
==,same => <<|!>>object.Equals(%x0, %x1)
+ string? string? => %v0 + %v1
+,-,*,/,%,<,<=,>,>= number? number? => %v0 %o %v1
+,-,*,/,%,<,<=,>,>= object => %0 %o %1

keyed => ok
[] map? => $Get(%0, %k1)
[] list? => %0[%i1]
[] string? => $Split(%0, "")[%i1]
[] object? => %0[%x1]
[]= map? => %0[%k1] = %e2
[]= list? => %0[%i1] = %e2
[]= object? => %0[%x1] = %x2
each list? => %0
each string? => $Split(%0, "")
each map? => %0.Keys.ToList()

print string => Console.WriteLine(%0)
print => $Print(%0)
print_error => Console.Error.WriteLine($Str(%0))
str => $Str(%0)
raise string => throw new Exception(%0);
raise => throw new Exception($Str(%0));
attempt/1 => $Attempt<%t>(%0, failureText => failureText)
attempt/2 => $Attempt<%t>(%0, %1)
exit => Environment.Exit(%i0)
clock => DateTime.UtcNow.Ticks / 1e7
len list|map? => int %0.Count
len ascii? => int %0.Length
len string? => int $Split(%0, "").Count
push list? => %0.Add(%e1)
insert list? => %0.Insert(%i1, %e2)
pop list? => $Pop(%0)
remove list? => $Remove(%0, %i1)
remove map? => $Remove(%0, %k1)
slice list? => $Slice(%0, %i1, %i2)
slice string? => string.Concat($Slice($Split(%0, ""), %i1, %i2))
join list? => $Join(%0, %1)
sort/1 => $Sort(%0, (firstItem, secondItem) => $Compare(firstItem, secondItem))
sort/2 => $Sort(%0, %1)
map list? => $Map(%0, %1)
filter list? => $Filter(%0, %1)
filled => Enumerable.Repeat<%s>(%r1, %i0).ToList()
indexOf => $IndexOf(%0, %x1)
Map => new %t()
keys map? => new %t(%0.Keys)
has map? => %0.ContainsKey(%k1)
split => $Split(%0, %1)
num => $Num(%0)
chr => char.ConvertFromUtf32(%i0)
ord => int char.ConvertToUtf32(%0, 0)
compare => $Compare(%x0, %x1)
floor number => Math.Floor(%x0)
floor number? => Math.Floor(%v0)
ceil number => Math.Ceiling(%x0)
ceil number? => Math.Ceiling(%v0)
abs number => Math.Abs(%x0)
abs number? => Math.Abs(%v0)
sqrt number? => Math.Sqrt(%v0)
sin number? => Math.Sin(%v0)
cos number? => Math.Cos(%v0)
pow number? number? => Math.Pow(%v0, %v1)
min number number? => Math.Min(%x0, %v1)
min number? number? => Math.Min(%v0, %v1)
max number number? => Math.Max(%x0, %v1)
max number? number? => Math.Max(%v0, %v1)
bitAnd => (double) ((long) %v0 & (long) %v1)
bitOr => (double) ((long) %v0 | (long) %v1)
bitXor => (double) ((long) %v0 ^ (long) %v1)
readLine => Console.ReadLine()
isa => %0 is %1
isa:Number => %x0 is double
isa:String => %0 is string
isa:Bool => %0 is bool
isa:List => %0 is System.Collections.IList
isa:Map => %0 is System.Collections.IDictionary
isa:Nil => %0 == null

== Print
public static void $Print(object value) { Console.WriteLine($Str(value)); }
== Str
public static string $Str(object value) {
    if (value == null) return "nil";
?bool     if (value is bool) return (bool) value ? "true" : "false";
?number ?!fraction     if (value is double || value is int) return Convert.ToInt64(value).ToString();
?fraction     if (value is double || value is int) return $NumberText(Convert.ToDouble(value));
?list     if (value is System.Collections.IList items) return "[" + string.Join(", ", items.Cast<object>().Select($Quoted)) + "]";
?map     if (value is System.Collections.IDictionary map)
?map         return "{" + string.Join(", ", map.Keys.Cast<object>().Select(k => $Quoted(k) + ": " + $Quoted(map[k]))) + "}";
?!object     return (string) value;
?object ?!renamed     return value as string ?? value.GetType().Name + " instance";
?object ?renamed     return value as string ?? value.GetType().Name.TrimEnd('_') + " instance";
}
== Quoted
static string $Quoted(object value) { return value is string ? "\"" + value + "\"" : $Str(value); }
== NumberText
static string $NumberText(double n) {
    if (double.IsNaN(n)) return "nan";
    if (n < 0 || 1 / n < 0) return "-" + $NumberText(-n);
    if (n == 0 || double.IsInfinity(n)) return n == 0 ? "0" : "inf";
    var plain = System.Globalization.CultureInfo.InvariantCulture;
    int precision = 0;
    while (precision < 16 && double.Parse(n.ToString("e" + precision, plain), plain) != n) precision++;
    string[] parts = n.ToString("e" + precision, plain).Split('e');
    string digits = parts[0].Replace(".", "");
    int point = int.Parse(parts[1]) + 1;
    if (point < -5 || point > 21) return parts[0] + (point > 0 ? "e+" : "e") + (point - 1);
    if (point <= 0) return "0." + new string('0', -point) + digits;
    return point >= digits.Length ? digits.PadRight(point, '0') : digits.Insert(point, ".");
}
== Truthy
public static bool $Truthy(object value) { return value != null && !value.Equals(false); }
== Present
public static string $Present(string text) { return text.ToString(); }
== Discard
public static void $Discard(object value) {}
== Index
public static int $Index(double n) {
    if (n != (int) n) throw new IndexOutOfRangeException("Index out of range.");
    return (int) n;
}
== Get
public static V $Get<K, V>(Dictionary<K, V> map, K key) { return key != null && map.ContainsKey(key) ? map[key] : default(V); }
== Remove
public static T $Remove<T>(List<T> items, int index) {
    T removed = items[index];
    items.RemoveAt(index);
    return removed;
}
?maps public static V $Remove<K, V>(Dictionary<K, V> map, K key) {
?maps     V removed = $Get(map, key);
?maps     var kept = map.Where(entry => !entry.Key.Equals(key)).ToList();
?maps     map.Clear();  // A new key would otherwise take the old one's place in the order.
?maps     foreach (var entry in kept) map.Add(entry.Key, entry.Value);
?maps     return removed;
?maps }
== Pop
public static T $Pop<T>(List<T> items) { return $Remove(items, items.Count - 1); }
== Slice
public static List<T> $Slice<T>(List<T> items, int from, int to) { return items.GetRange(from, to - from); }
== Split
public static List<string> $Split(string text, string separator) {
    if (separator != "") return text.Split(new[] { separator }, StringSplitOptions.None).ToList();
    var starts = Enumerable.Range(0, text.Length).Where(i => !char.IsLowSurrogate(text[i]));
    return starts.Select(i => char.ConvertFromUtf32(char.ConvertToUtf32(text, i))).ToList();
}
== Join
public static string $Join<T>(List<T> items, string separator) { return string.Join(separator, items.Select(item => $Str(item))); }
== Compare
public static double $Compare(object a, object b) {
    return Math.Sign(a is string ? string.CompareOrdinal((string) a, (string) b) : ((double) a).CompareTo((double) b));
}
== Sort
public static void $Sort<T>(List<T> items, Func<T, T, double> order) {
    var sorted = items.OrderBy(item => item, Comparer<T>.Create((a, b) => Math.Sign(order(a, b)))).ToList();
    items.Clear();
    items.AddRange(sorted);
}
== Map
public static List<R> $Map<T, R>(List<T> items, Func<T, R> change) { return items.Select(change).ToList(); }
== Filter
public static List<T> $Filter<T, R>(List<T> items, Func<T, R> keep) { return items.Where(item => $Truthy(keep(item))).ToList(); }
== IndexOf
public static double? $IndexOf<T>(List<T> items, object wanted) {
    int index = items.FindIndex(item => Equals(item, wanted));
    return index < 0 ? (double?) null : index;
}
public static double? $IndexOf(string text, string part) {
    int index = text.IndexOf(part, StringComparison.Ordinal);
    return index < 0 ? (double?) null : $Split(text.Substring(0, index), "").Count;
}
== Num
public static double? $Num(string text) {
    if (!System.Text.RegularExpressions.Regex.IsMatch(text, @"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*\z")) return null;
    return double.Parse(text, System.Globalization.CultureInfo.InvariantCulture);
}
== Attempt
public static T $Attempt<T>(Func<T> action, Func<string, T> handler) {
    try {
        return action();
    } catch (Exception failure) {
        return handler(failure.Message);
    }
}
)book";

inline constexpr Dialect kCSharp{
    .title = "C#",
    .commentMark = "//",
    .indent = 4,
    .controlEscape = "\\u{:04x}",
    .phrasebook = kCSharpPhrases,
    .keywords =
        "abstract as base bool break byte case catch char checked const continue decimal default delegate do "
        "double "
        "enum event explicit extern finally fixed float foreach goto implicit in int interface internal is "
        "lock long "
        "namespace new null object operator out override params private protected public readonly ref sbyte "
        "sealed "
        "short sizeof stackalloc static string struct switch throw try typeof uint ulong unchecked unsafe "
        "ushort using "
        "virtual void volatile Equals Finalize GetHashCode GetType ToString Console Enumerable Lox Math "
        "Program System",
    .reservedVariables =
        "self failureText firstItem secondItem Main Action Comparer Convert DateTime Dictionary Environment "
        "Exception "
        "Func IndexOutOfRangeException List NotSupportedException StringComparison StringSplitOptions",
    .helperPrefix = "Lox."};

}  // namespace paralox::lab::translation
