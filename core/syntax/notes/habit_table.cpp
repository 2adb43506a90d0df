// What people who know Python, JavaScript or Java write, and what Lox wants instead. What parses, but fails
// when it runs, is in core/vm/hints/foreign_names.cpp.

#include "paralox/core/syntax/notes/habit_table.hpp"

#include <algorithm>
#include <array>

namespace paralox::notes {
namespace {

constexpr std::string_view kInClass = "method name";
constexpr std::string_view kBraces =
    "A block goes in braces, as in 'if (x) { ... }'. Indentation means nothing.";
constexpr std::string_view kMethod =
    "A method has no keyword, and no 'self' among its parameters: 'area() { ... }'. Write 'this' for 'self', "
    "and 'init' for '__init__'.";
constexpr std::string_view kLambda = "A function without a name is written 'fun (x) { return x + 1; }'.";
constexpr std::string_view kForIn =
    "To loop over a list, a string or a map, write 'for (var x in xs) { ... }'.";
constexpr std::string_view kJoin =
    R"(A string can't have values in it. Join the parts: '"total: " + str(n)'.)";
constexpr std::string_view kPrint =
    R"('print' takes one value. Join the parts: 'print str(a) + " " + str(b);'.)";
constexpr std::string_view kMap =
    R"(Braces make no map. Write 'var m = Map(); m["a"] = 1;', or 'object { a: 1 }'.)";
constexpr std::string_view kAttempt =
    "To catch an error, write 'attempt(fun () { ... }, fun (message) { ... });'. The second function gets "
    "every error, as a string. What 'finally' would do goes after the call.";
constexpr std::string_view kRaise =
    R"(To raise an error, write 'error("message");'. An error is only its message, and has no class.)";
constexpr std::string_view kErrorClass =
    R"(An error is only its message, so leave out this class. To raise one, write 'error("message");'.)";
constexpr std::string_view kOrAssign = "Write 'x = x or value;', as a statement of its own.";
constexpr std::string_view kStep = "There is no '++'. Write 'x += 1'.";
constexpr std::string_view kStepAsValue =
    "There is no '++' or '--'. Use the value as it is, and change it in the next statement: 'x += 1;' or 'x "
    "-= 1;'.";
constexpr std::string_view kComment = "A comment starts with '//'.";
constexpr std::string_view kPrivate =
    "A name has no '#'. Declare 'private var _x;', and write 'this._x'. The '_' keeps it apart from a getter "
    "'x'.";
constexpr std::string_view kImport =
    R"(An import names a file: 'import "shapes.lox";'. Built-ins need none.)";
constexpr std::string_view kTuple =
    "There are no tuples. Use a list, '[a, b]', and assign one variable at a time.";
constexpr std::string_view kPublic =
    "Leave out 'public' and 'protected': all is public unless it is marked 'private'.";
constexpr std::string_view kNoInterfaces =
    "There are no interfaces or abstract classes. Use a plain class, and inherit with 'class A < B { ... }'.";
constexpr std::string_view kAbstract =
    R"(There are no abstract classes, so leave out 'abstract'. A method's body can be '{ error("abstract"); }'.)";
constexpr std::string_view kAsync = "There is no 'async', 'await' or 'yield'. A call runs to its end.";
constexpr std::string_view kGenerator =
    "There are no generators. Give a list from an ordinary function or method, and loop over that.";
constexpr std::string_view kVariadic = "A function takes a fixed number of arguments. Pass a list.";
constexpr std::string_view kNoTypeParameters = "A type has no parameters. Write only '$2'.";
constexpr std::string_view kEntries =
    "A loop has one variable. For a map, write 'for (var key in m) { ... }', and read 'm[key]'. For a list "
    "of "
    "pairs, write 'for (var p in xs) { ... }', and read 'p[0]' and 'p[1]'.";
constexpr std::string_view kEnumerate =
    "To count the items, write 'for (var i = 0; i < len(xs); i += 1) { ... }', and read 'xs[i]'.";
constexpr std::string_view kSuperByName =
    "'super' can't reach a setter or an operator. Move the parent's code to a named method, and call that.";
constexpr std::string_view kTypeLast =
    "A type is optional, and goes after the name: 'var x: Number', or 'area(): Number { ... }'.";

constexpr Habit neverLox(std::string_view pattern, std::string_view note) {
  return {pattern, note, {}, true};
}

// clang-format off
constexpr std::array kHabits = std::to_array<Habit>({
    // Strings, numbers and comments
    neverLox("f ~STR|SINGLE", kJoin),
    neverLox("BACKTICK", R"(A string goes in double quotes, and can't have values in it. Write '"total: " + str(n)'.)"),
    neverLox("SINGLE", R"(A string goes in double quotes: "text".)"),
    {R"(ESCAPED NAME|NUM|STR|\)", R"(Strings have no escapes, so \" ends this one. For a quote, add 'chr(34)'.)"},
    {R"("" ~STR)", R"(There are no triple quotes. A string in "..." may span lines, and a comment is '/* ... */'.)"},
    {"#", kComment},
    {"START WORD =|;|(", kPrivate, kInClass},
    {"static|get|set _WORD", kPrivate, kInClass},
    {". _WORD", kPrivate},
    {"(|,|= HERE _/ ... /", "There are no regular expressions. Use 'indexOf(s, part)' or 'split(s, separator)'.", "Expect expression"},
    {"START WORD", kComment, "Expect ';'"},
    {"START WORD", kComment, kInClass},
    {"NUM ~NAME", "A name can't start with a digit.", " name"},
    {"NUM ~NAME", "A number is only digits, perhaps with a point, such as 1000000 or 0.5. "
                  "It has no exponent, base, suffix or '_'."},
    {"=|(|[|,|+|-|/|<|>|<=|>=|==|!=|+=|-=|print|return|* _. ~NUM", "A number starts with a digit: 0.$3."},

    // Operators
    {"VALUE _?? ~=", kOrAssign},
    {"||=", kOrAssign},
    neverLox("&&", "Write 'and' for '&&'."),
    neverLox("||", "Write 'or' for '||'."),
    neverLox("===", "Write '==' for '==='. It never converts its operands."),
    neverLox("!==", "Write '!=' for '!=='. It never converts its operands."),
    {"<>", "Write '!=' for '<>'."},
    {"=<", "Write '<=' for '=<'."},
    {"if|while ( NAME _=>", "Write '>=' for '=>'."},
    {"NAME _:=", "A variable is declared with 'var x = 1;', and assigned with 'x = 2;'."},
    {"not in", "Write '!has(map, key)', or 'indexOf(list, item) == nil'."},
    {"VALUE _is not", "Write '!=' for 'is not'."},
    {"VALUE _is ANY", "Write '==' for 'is'."},
    {"not NAME|NUM|STR|true|false|nil|this", "Write '!' for 'not', as in '!done' or '!(a < b)'."},
    {"while ( NAME _-- )", "There is no '--', and 0 is true. Write 'while ($3 > 0) { $3 -= 1; ... }'."},
    {"=|[|(|return NAME _++|-- ;|)|]|,|EOL", kStepAsValue},
    {"=|[|(|return NAME|this . NAME _++|-- ;|)|]|,|EOL", kStepAsValue},
    neverLox("NAME|] _++ ;|)|]|,|EOL", kStep),
    neverLox("NAME|] _-- ;|)|]|,|EOL", "There is no '--'. Write 'x -= 1'."),
    {"++ ~NAME|this", kStep},
    neverLox("VALUE _** ANY", "For a power, write 'pow(a, b)'."),
    {"VALUE _^ ANY", "There is no '^'. Write 'pow(a, b)' for a power, or 'bitXor(a, b)' for bits."},
    {"VALUE _& NAME|NUM|this|true|false|(", "There is no '&'. Write 'a and b', or 'bitAnd(a, b)' for bits."},
    {"|", "There is no '|'. Write 'a or b', or 'bitOr(a, b)' for bits.", "Unexpected"},
    {"VALUE _<<|>> NAME|NUM|(", "There are no shifts. Write 'a * pow(2, n)' or 'floor(a / pow(2, n))'.", "Expect expression"},
    neverLox("VALUE _?? ANY", "Write 'a or b' for 'a ?? b'. It also replaces false."),
    neverLox("VALUE _?. NAME", "There is no '?.'. Write 'a and a.b'."),
    {"VALUE _?. (|[", "There is no '?.'. Write 'f and f(x)', or 'xs and xs[i]'."},
    neverLox("VALUE _instanceof NAME", "Write 'isa(x, $3)'."),
    {"typeof NAME|NUM|STR|this", "To test a type, write 'isa(x, Number)'."},
    {"VALUE _if ... else", "Write 'condition ? a : b' for 'a if condition else b'."},
    {"[ ... _for NAME ... in", "There are no comprehensions. Use 'map(xs, f)', 'filter(xs, f)' or a loop."},
    {"for ( var NAME _, NAME in enumerate", kEnumerate},
    {"for ( NAME _, NAME in enumerate", kEnumerate},
    {"for ( NAME _, NAME in", kEntries},
    {"for ( var|let|const NAME _, NAME in|of", kEntries},
    {"for ( var|let|const _[ NAME , NAME ] in|of", kEntries},
    {"for ( NAME|var|let|const|TYPE ... _of|: ANY", kForIn, "Expect ';'"},
    {"for ( let|const _NAME in", kForIn},
    {"for ( _NAME in", kForIn},
    {"VALUE _in ANY", "Write 'has(map, key)', or 'indexOf(list, item) != nil'."},
    {"VALUE [ ... _: ... ]", "For a part of a list or a string, write 'slice(xs, from, to)'."},
    {"[ _. ~. ~. NAME ]", "There is no '...'. To copy a list, write 'clone($5)'."},
    {"(|[|, _. ~. ~. NAME|this", "There is no '...'. Pass a list, or loop over its items."},
    {"(|, _*|** ~NAME", kVariadic, "Expect parameter name"},
    {"HERE [|{ NAME", "A parameter is one name. Take it apart in the body: 'var a = p[0];' or 'var a = p.a;'.", "Expect parameter name"},
    {"NAME|this _~:: ~new", "There is no '::'. Pass the class itself, or 'fun (x) { return $1(x); }'."},
    {"this _~:: ~NAME", "There is no '::'. Write 'fun (x) { return this.$3(x); }'."},
    {"NAME _~:: ~NAME", "There is no '::'. Write 'fun (x) { return x.$3(); }', or '$1.$3' for a static method."},

    // Values
    {"new TYPE [ ... ]", "For a list of a given length, write 'filled(n, 0)'."},
    neverLox("new ArrayList|LinkedList|Array", "There is no 'new'. A list is written '[]'."),
    neverLox("new HashMap|TreeMap|Map", "There is no 'new'. A map is made by 'Map()'."),
    neverLox("new NAME", "There is no 'new'. Call the class: '$2(...)'."),
    {"ArrayList|LinkedList ~< ... > (", "A list is written '[]', with no type."},
    {"HashMap|TreeMap ~< ... > (", "A map is made by 'Map()', with no types."},
    {"NAME _~<> (", "There are no type parameters. Leave out '<>'."},
    {"NAME _~< TYPE ~> ( )", "There are no type parameters. Leave out '<$3>'."},
    {"=|,|:|[|return|print _{ }|NAME|STR|SINGLE|NUM|EOL", kMap, "Expect expression"},
    {"NAME|print ( _{ }|NAME|STR|SINGLE|NUM|EOL", kMap, "Expect expression"},
    {"NAME|) _=>|-> ANY", kLambda, "Expect expression"},
    neverLox("( ... ) _=>", kLambda),
    {"( ... ) _->", kLambda, "Expect ')' after expression"},
    {"( ) _->", kLambda, "Expect expression"},
    neverLox("NAME _=>", kLambda),
    {"lambda ... :", kLambda},
    {"=|(|,|:|return _function (", kLambda, "Expect"},
    {"function ( ... ) {", kLambda},
    neverLox("super (", "Name the parent's method: 'super.init(...)'."),
    {"super . NAME _=|+=|-=|*=|/=|%=", kSuperByName, "Invalid assignment"},
    {"super . _+|-|*|/|%|<|<=|>|>=|[", kSuperByName, "superclass method name"},
    {"super _+|-|*|/|%|<|<=|>|>=|[", kSuperByName, "after 'super'"},
    {"( _int|long ) NAME|NUM|this", "There are no casts. To drop a fraction, write 'floor(x)'."},
    {"( _TYPE ) NAME|NUM|this", "There are no casts. Leave it out."},

    // Declarations
    {"START let|const NAME", "Declare a variable with 'var': 'var $3 = ...;'.", "Expect ';'"},
    {"( _let|const NAME", "Declare a variable with 'var': 'var $3 = ...;'.", "Expect ';'"},
    {"START var|let|const _[|{ NAME ,|}|]", "Declare one variable at a time: 'var a = xs[0];'."},
    {"START def NAME ( self", kMethod},
    {"START def|function|fn NAME (", "Declare a function with 'fun': 'fun $3(...) { ... }'. A method has no keyword.", "Expect ';'"},
    {"START def NAME ( ... ) : EOL", kMethod, kInClass},
    {"START fun NAME (", "A method has no 'fun' before it: '$3(...) { ... }'.", kInClass},
    {"NAME|class _fun NAME (", "A method has no 'fun' before it: '$1 $3(...) { ... }'.", kInClass},
    {"START ==|!=|! (", "'$2' can't be defined. Declare a method with a name, such as 'equals(other)'.", kInClass},
    {") _; {", "No ';' stands before the body.", "before function body"},
    {"HERE ;", R"(A body is needed. For a method that subclasses must supply, write '{ error("abstract"); }'.)", "before function body"},
    {"START NAME =", "A field is declared with 'var': 'var $2 = ...;'. If the class has one for all its instances, write 'static var'.", kInClass},
    {"START static _NAME =", "A static field is declared with 'var': 'static var $3 = ...;'.", kInClass},
    {"START let|const NAME =|;", "A field is declared with 'var': 'var $3 = ...;'.", kInClass},
    {"TYPE NAME =|;", "A field is declared with 'var', and needs no type: 'var $2;'.", kInClass},
    {"START export default NAME ;|EOL", "Leave this line out. An import gets all that a file declares."},
    {"START public|export fun|var|function|const|default", "Leave out '$2'. All is public unless it is marked 'private'."},
    {"START public|export _interface NAME", kNoInterfaces},
    {"START private final|static class", "Leave out '$2 $3'. A class has no modifiers."},
    {"START static|private class", "Leave out '$2'. A class has no modifiers.", "Expect ';'"},
    {"START interface NAME {", kNoInterfaces},
    {"START enum NAME {", "There are no enums. Use words, such as '#red', or variables."},
    {"START * NAME|[", kGenerator, kInClass},
    {"START function ~* NAME ( ... {", kGenerator},
    {"START async def|function", kAsync},
    {"await|yield NAME|NUM|STR|this", kAsync},
    {"START public|private|protected|static ... TYPE NAME (", "Outside a class, a function is written 'fun $5(...) { ... }'.", "Expect ';'"},
    {"START TYPE NAME (", "Declare a function with 'fun', and no type before it: 'fun $3(...) { ... }'.", "Expect ';'"},
    {"START|( _TYPE NAME =|;|, ... EOL", "Declare a variable with 'var', and no type before it: 'var $3 = ...;'.", "Expect ';'"},
    {"START TYPE NAME =|;", "Declare a variable with 'var', and no type before it: 'var $3 = ...;'."},
    {"START final TYPE NAME", "Declare a variable with 'var', and no type before it: 'var $4 = ...;'.", "Expect ';'"},
    {"main ( _TYPE NAME )", "Write 'main()'. Nothing calls it for you, so end the file with a call, such as 'Main.main();'.", "after parameters"},
    {"(|, _TYPE NAME ,|)", "No type goes before a parameter. Write '$3', or put a type after it, as in 'n: Number'.", "after parameters"},
    {"START TYPE NAME (", kTypeLast, kInClass},
    {"public|private|protected|static _TYPE NAME (", kTypeLast, kInClass},
    {"NAME _= ANY", "A parameter can't have a default. Pass nil in each call that leaves it out, and start the body with 'if ($1 == nil) $1 = ...;'.", "after parameters"},
    {") _-> NAME", "The type of a result follows a colon: 'fun f(): Number { ... }'.", "before function body"},
    {": NAME _~< TYPE", kNoTypeParameters, "Expect '"},
    {": List|Map _~[ NAME", kNoTypeParameters, "Expect '"},
    {") _throws NAME", "Leave out 'throws'. Errors are not declared."},
    {", NAME =|,|;", "Each variable needs its own 'var': 'var a = 1; var b = 2;'.", "after variable declaration"},
    {"START NAME _, NAME ... =", kTuple, "Expect ';'"},
    {"START NAME _: NAME =", "Declare a variable with 'var': 'var $2 = ...;'.", "Expect ';'"},
    {"class NAME extends|( _Error|Exception|RuntimeException|ValueError|TypeError", kErrorClass},
    {"class NAME _extends NAME", "Write '<' for 'extends': 'class $2 < $4 { ... }'."},
    {"class NAME _( NAME ,|)", "A parent follows '<': 'class $2 < $4 { ... }'."},
    {"class NAME _: NAME {", "A parent follows '<': 'class $2 < $4 { ... }'."},
    {"class NAME _: EOL|pass", "The body of a class goes in braces: 'class $2 { ... }'."},
    {"class NAME _< NAME >", "There are no type parameters. Leave out '<$4>'."},
    {"HERE ... ( _self ,|)", "Leave 'self' out of the parameters, and write 'this' in the body.", " takes "},
    {"NAME HERE ,|}", "In an object literal, each field needs its value: '$1: $1'.", "after field name"},
    {"NAME _=", "In an object literal, a field is written '$1: value'.", "after field name"},
    neverLox("NAME _implements TYPE", "There are no interfaces, so leave out 'implements $3'. Any object that has the methods will do."),
    {"START @ ~Override", "Leave out '@Override'."},
    {"START @ ~staticmethod|classmethod", "Write 'static' before the method: 'static make() { ... }'."},
    {"START @ ~property", "Write 'get' before the method: 'get area() { ... }'."},
    {"START @ ~NAME . setter", "Write 'set' before the method: 'set $3(value) { ... }'."},
    {"START @ ~NAME", "There are no decorators or annotations with '@'."},
    {"START import NAME|{|*", kImport},
    {"import STR _as NAME", "An import has no name. Leave out 'as $4', and use the file's names as they are."},
    {"START from NAME ... import", kImport},
    {"START package NAME", "There are no packages. Leave this line out."},
    {"START global NAME", "Leave this line out. A function can assign any variable that it sees."},

    // Statements
    {"START elif|elsif|elseif ... {|:", "Write 'else if (...) { ... }' for '$2'."},
    {"START for NAME in range", "To count, write 'for (var $3 = 0; $3 < n; $3 += 1) { ... }'."},
    {"START for NAME , NAME in enumerate", kEnumerate},
    {"START for NAME , ... in", kEntries},
    {"START for NAME ... in", kForIn},
    {"START if|while ... : ANY|EOL", "The condition goes in parentheses, and the block in braces: '$2 (...) { ... }'.", "Expect '(' after"},
    {"START if|while ... {", "The condition goes in parentheses: '$2 (...) { ... }'.", "Expect '(' after"},
    {")|else _:", kBraces, "Expect expression"},
    {"START HERE _else", "An 'else' must directly follow the one statement or block of an 'if'. "
                         "In the REPL, write '} else {' on one line.", "Expect expression"},
    {") _: EOL", kBraces},
    {") _then", "There is no 'then'. Leave it out."},
    {"for ( var NAME = VALUE _, NAME <|<=|>|>=", "The parts of a 'for' have ';' between them."},
    {"START pass EOL", "There is no 'pass'. An empty block is '{}'."},
    {"START try|finally {|:", kAttempt},
    {"START catch ( ... {", kAttempt},
    {"START except ... :|{", kAttempt},
    neverLox("START throw|raise NAME|STR|SINGLE", kRaise),
    {"START assert NAME|this", R"(There is no 'assert'. Write 'if (!ok) error("message");'.)"},
    {"START switch ( ... {", "There is no 'switch'. Write 'if (...) { ... } else if (...) { ... }'."},
    {"START match NAME ... : EOL", "There is no 'match'. Write 'if (...) { ... } else if (...) { ... }'."},
    {"START do {", "There is no 'do'. Write 'while (true) { ... if (done) break; }'."},
    {"START del|delete NAME|this", "To take an item out of a list or a map, write 'remove(xs, key)'."},
    {"print ( )", R"(For an empty line, write 'print "";'.)"},
    {"print ( ... HERE _,", kPrint, "Expect ')' after expression"},
    {"print ... HERE _,", kPrint, "after value"},
    {". _print (", R"(To print, write 'print value;'. As 'print' is reserved, no method has that name.)"},
    {"var|fun|. _and|class|else|for|fun|if|or|print|return|var|while ANY", "'$2' is reserved, so it can't be a name.", " name"},
    {",", kTuple, "Expect ')' after expression"},
    {",", kTuple, "after return value"},
    {"} _;", "No ';' follows the '}' of a block, a function or a class.", "Expect expression"},
    {"} _;|,", "Nothing stands between the methods of a class.", kInClass},
});

struct ForeignModifier {
  std::string_view word;
  std::string_view note;
};

constexpr std::string_view kFixed = "Leave it out: nothing can be marked as constant. A field is 'var x = 1;'.";
constexpr std::array kForeignModifiers = std::to_array<ForeignModifier>({
    {"public", kPublic}, {"protected", kPublic}, {"export", kPublic},
    {"def", kMethod}, {"function", "A method has no keyword before it: 'area() { ... }'."},
    {"final", kFixed}, {"const", kFixed}, {"readonly", kFixed},
    {"let", "A field is declared with 'var': 'var x = 1;'."},
    {"async", kAsync}, {"abstract", kAbstract},
    {"void", "Leave it out: a method needs no type for its result."},
});
// clang-format on

}  // namespace

std::span<const Habit> habits() { return kHabits; }

bool looksLikeType(std::string_view word) {
  constexpr std::array kTypes = std::to_array<std::string_view>(
      {"int", "long", "short", "byte", "float", "double", "boolean", "bool", "char", "string", "void"});
  return (word.front() >= 'A' && word.front() <= 'Z') ||
         std::find(kTypes.begin(), kTypes.end(), word) != kTypes.end();
}

std::string_view noteOnForeignModifier(std::string_view word) {
  for (const auto& [known, note] : kForeignModifiers) {
    if (known == word) return note;
  }
  return looksLikeType(word) ? kTypeLast : std::string_view();
}

}  // namespace paralox::notes
