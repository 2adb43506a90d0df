#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

// A list is a table with a length `n`, as it may hold nil. A map is a proxy, to keep its keys in order.
inline constexpr std::string_view kLuaPhrases = R"book(
nil => nil
true => true
false => false
= => %0 = %1
local => local %0 = %1
?: any !nil|bool => %0 and %1 or %2
?: => (%0 and { %1 } or { %2 })[1]
&&,and => %0 and %1
||,or => %0 or %1
not => not %u0
truth => <<%0|not %u0>>

value !string => %0
value => $number(%0)
negate => -%v0
== => %0 <<==|~=>> %1
+,-,*,/,%,<,<= object? => %0 %o %1
+ string? string? => %0 .. %1
+ !string !string => %0 + %1
+ => $add(%0, %1)
% unsigned? positive? => %0 % %1
% => $remainder(%v0, %v1)
-,*,/,<,<=,>,>= => %v0 %o %v1
method+ => __add
method- => __sub
method* => __mul
method/ => __div
method% => __mod
method< => __lt
method<= => __le

keyed => ok
[] map? => %0[%1]
[] if:attempts => $at(%0, %1)
[] list? => %0[%1 + 1]
[] => $at(%0, %1)
[]= map? => %0[%1] = %2
[]= if:attempts => $put(%0, %1, %2)
[]= list? => %0[%1 + 1] = %2
[]= => $put(%0, %1, %2)
each list? => $items(%0)
each string? => $items($split(%0, ""))
each map? => $items($keys(%0))
each => $each(%0)

print string => print(%0)
print whole => print(%0)
print => print($str(%0))
print_error => io.stderr:write($str(%0), "\n")
error => error($str(%0), 0)
exit => os.exit(math.floor(%0))
clock => os.clock()
len list? => %0.n
len ascii? => #%0
len map? => #%0
len => $len(%0)
has map? => $has(%0, %1)
has => rawget(%0, %1) ~= nil
chr => utf8.char(%0)
ord => utf8.codepoint(%0)
floor,ceil,abs,sqrt,sin,cos => math.%o(%v0)
min,max => math.%o(%v0, %v1)
bitAnd => (%0 & %1)
bitOr => (%0 | %1)
bitXor => (%0 ~ %1)
readLine => io.read()
isa:Number => type(%0) == "number"
isa:String => type(%0) == "string"
isa:Bool => type(%0) == "boolean"
isa:Function => type(%0) == "function"
isa:Nil => %0 == nil
isa:List => getmetatable(%0) == $List
isa:Map => getmetatable(%0) == $Entries

== List
local $List = {}
== list
local function $list(...) return setmetatable(table.pack(...), $List) end
== Entries
local $Entries = {}
function $Entries.__len(map) return #map[$Entries.__len] end
function $Entries.__index(map, key) return (map[$Entries.__index][key == nil and $Entries or key] or {}).value end
function $Entries.__newindex(map, key, value)
  local order, byKey, id = map[$Entries.__len], map[$Entries.__index], key == nil and $Entries or key
  if not byKey[id] then
    byKey[id] = { key = key }
    order[#order + 1] = byKey[id]
  end
  byKey[id].value = value
end
== Map
local function $Map() return setmetatable({ [$Entries.__len] = {}, [$Entries.__index] = {} }, $Entries) end
== has
local function $has(map, key) return map[$Entries.__index][key == nil and $Entries or key] ~= nil end
== push
local function $push(items, item)
  items.n = items.n + 1
  items[items.n] = item
end
== keys
local function $keys(map)
  local all = $list()
  for _, entry in ipairs(map[$Entries.__len]) do $push(all, entry.key) end
  return all
end
== split
local function $split(text, separator)
  local parts = $list()
  local pattern = separator == "" and utf8.charpattern or "(.-)" .. separator:gsub("%p", "%%%0")
  for part in (text .. separator):gmatch(pattern) do $push(parts, part) end
  return parts
end
== items
local function $items(all)
  return function(_, i) if i < all.n then return i + 1, all[i + 1] end end, nil, 0
end
== each
local function $each(holder)
  if type(holder) == "string" then holder = $split(holder, "") end
?maps   if getmetatable(holder) == $Entries then holder = $keys(holder) end
  return $items(holder)
end
== numberText
local function $numberText(n)
  if n ~= n then return "nan" end
  if n == 0 or math.abs(n) == math.huge then return ("%.0f"):format(n) end
  local precision = 0
  while tonumber(("%." .. precision .. "e"):format(n)) ~= n + 0.0 do precision = precision + 1 end
  local sign, mantissa, exponent = ("%." .. precision .. "e"):format(n):match("(-?)(.*)e(.*)")
  local digits, point = mantissa:gsub("%.", ""), tonumber(exponent) + 1
  if point < -5 or point > 21 then return ("%s%se%+d"):format(sign, mantissa, point - 1) end
  if point <= 0 then return sign .. "0." .. ("0"):rep(-point) .. digits end
  if point >= #digits then return sign .. digits .. ("0"):rep(point - #digits) end
  return sign .. digits:sub(1, point) .. "." .. digits:sub(point + 1)
end
== str
?!nests local function $str(value)
?nests local function $str(value, nested)
?fraction   if type(value) == "number" then return $numberText(value) end
?nests   if type(value) == "string" and nested then return '"' .. value .. '"' end
?nests   local parts = {}
?list   if getmetatable(value) == $List then
?list     for i = 1, value.n do parts[i] = $str(value[i], true) end
?list     return "[" .. table.concat(parts, ", ") .. "]"
?list   end
?map   if getmetatable(value) == $Entries then
?map     for i, entry in ipairs(value[$Entries.__len]) do parts[i] = $str(entry.key, true) .. ": " .. $str(entry.value, true) end
?map     return "{" .. table.concat(parts, ", ") .. "}"
?map   end
?function   if type(value) == "function" then return "<fn>" end
?class   if type(value) == "table" and rawget(value, "__name") then return value.__name end
?object   if type(value) == "table" then return value.__name and value.__name .. " instance" or "object" end
  return tostring(value)
end
== number
local function $number(value)
  if type(value) == "string" then error("Operands must be numbers.", 0) end
  return value
end
== add
local function $add(a, b)
  if type(a) == "string" and type(b) == "string" then return a .. b end
  return $number(a) + $number(b)
end
== remainder
local function $remainder(a, b)
  if type(a) ~= "number" then return a % b end
  return b == 0 and 0 / 0 or math.fmod(a, b)
end
== len
local function $len(holder)
  if type(holder) == "string" then return utf8.len(holder) end
  return rawget(holder, "n") or #holder
end
== at
local function $at(holder, index)
?maps   if getmetatable(holder) == $Entries then return holder[index] end
  if index % 1 ~= 0 or index < 0 or index >= $len(holder) then error("Index out of range.", 0) end
  if type(holder) == "string" then return utf8.char(utf8.codepoint(holder, utf8.offset(holder, index + 1))) end
  return holder[index + 1]
end
== put
local function $put(holder, index, value)
  $at(holder, index)
  holder[getmetatable(holder) == $List and index + 1 or index] = value
end
== insert
local function $insert(items, index, item)
  table.move(items, index + 1, items.n, index + 2)
  items[index + 1], items.n = item, items.n + 1
end
== remove
local function $remove(holder, index)
  local removed = $at(holder, index)
?maps   if getmetatable(holder) == $Entries then
?maps     for i, entry in ipairs(holder[$Entries.__len]) do
?maps       if entry.key == index then table.remove(holder[$Entries.__len], i) end
?maps     end
?maps     holder[$Entries.__index][index == nil and $Entries or index] = nil
?maps     return removed
?maps   end
  table.move(holder, index + 2, holder.n + 1, index + 1)
  holder.n = holder.n - 1
  return removed
end
== pop
local function $pop(items) return $remove(items, items.n - 1) end
== slice
local function $slice(holder, from, to)
  if type(holder) == "string" then return holder:sub(utf8.offset(holder, from + 1), utf8.offset(holder, to + 1) - 1) end
  return setmetatable(table.move(holder, from + 1, to, 1, { n = to - from }), $List)
end
== map
local function $map(items, change)
  local changed = $list()
  for i = 1, items.n do $push(changed, (change(items[i]))) end
  return changed
end
== filter
local function $filter(items, keep)
  local kept = $list()
  for i = 1, items.n do if keep(items[i]) then $push(kept, items[i]) end end
  return kept
end
== filled
local function $filled(count, item)
  local items = $list()
  for _ = 1, count do $push(items, item) end
  return items
end
== join
local function $join(items, separator) return table.concat($map(items, $str), separator) end
== indexOf
local function $indexOf(holder, wanted)
  if type(holder) == "string" then
    local start = holder:find(wanted, 1, true)
    return start and utf8.len(holder:sub(1, start - 1))
  end
  for i = 1, holder.n do if holder[i] == wanted then return i - 1 end end
  return nil
end
== compare
local function $compare(a, b) return a < b and -1 or a > b and 1 or 0 end
== sort
local function $sort(items, order)
  local ranked = {}
  for i = 1, items.n do ranked[i] = { place = i, item = items[i] } end
  table.sort(ranked, function(a, b)
    local sign = (order or $compare)(a.item, b.item)
    return sign < 0 or sign == 0 and a.place < b.place
  end)
  for i = 1, items.n do items[i] = ranked[i].item end
end
== pow
local function $pow(x, y) return x ^ y end
== num
local function $num(text) return not text:find("[xX]") and tonumber(text) or nil end
== isa
local function $isa(value, ancestor)
  assert(type(ancestor) == "table", "That is not a type.")
  while type(value) == "table" and value ~= ancestor do value = (getmetatable(value) or {}).__index end
  return value == ancestor
end
== setParents
local function $setParents(heir, parents)
  if parents.n > 1 then error("A table has one __index.", 0) end
  setmetatable(heir, { __index = parents[1] })
end
== attempt
local function $attempt(action, handler)
  local succeeded, result = pcall(action)
  if succeeded or not handler then return result end
  return handler(result)
end
)book";

inline constexpr Dialect kLua{
    .title = "Lua",
    .commentMark = "--",
    .phrasebook = kLuaPhrases,
    .keywords = "break do elseif end function goto in local not repeat then until",
    .reservedVariables =
        "_ _ENV _G self assert print error pcall type tostring tonumber setmetatable "
        "getmetatable rawget ipairs io math os "
        "table utf8",
    .reservedMembers = "new",
    .hasIntegers = true,
    .hasCompoundAssignment = false,
    .assignmentIsValue = false,
    .callsMakeChildren = true};

}  // namespace paralox::lab::translation
