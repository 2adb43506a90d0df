// What a model's own Lox functions use to pass a call on, and to turn a switch. A program can't see these.
// Where the list's length and the name are known, the specializer writes ordinary instructions in their
// place.

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/code/closures.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/forwarders.hpp"
#include "paralox/core/vm/linker.hpp"
#include "paralox/core/vm/members.hpp"

namespace paralox {
namespace {

std::uint16_t countOf(std::span<const Value> items, bool mayHaveThis = false) {
  checkArgumentCount(items.size() - (mayHaveThis && !items.empty() ? 1 : 0));
  return static_cast<std::uint16_t>(items.size());
}

Site& siteFor(Machine& machine, const SiteInfo& info, std::string_view name) {
  return machine.caches.sharedSite(info, machine.names.intern(name), machine.program.codeAt(machine.pc));
}

template <bool kChecksAnnotations>
void applyToList(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  const Value callee = arguments[0];
  const std::span<const Value> items = arguments[1].as<List>()->view();
  const std::uint16_t count = countOf(items, true);
  if (takesUnchecked(shapeOf(machine.heap, callee), count, kChecksAnnotations)) {
    Value* frame = arguments.data() - kFirstParameter;
    std::copy(items.begin(), items.end(), arguments.data());
    return enterFrame(machine, frame, callee, codeOf(callee.as()));
  }
  const SiteInfo info{.question = Question::Call, .argumentCount = count, .passesThis = true};
  callWithList(machine, siteFor(machine, info, ""), callee, items);
}

void sendByName(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  const std::span<const Value> items = arguments[2].as<List>()->view();
  const std::string_view name = textIn(machine, arguments[1]);
  const std::optional<Operator> op = operatorNamed(name);
  const SiteInfo info{.question = op || name == kCallSign ? Question::Call : Question::Send,
                      .argumentCount = countOf(items),
                      .asksWholeModel = true};
  const Value subject = op ? newBound(machine.heap, arguments[0], functionFor(machine, *op)) : arguments[0];
  callWithList(machine, siteFor(machine, info, name), subject, items);
}

template <Question kQuestion>
void accessByName(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  constexpr bool kWrites = kQuestion == Question::Write;
  Site& site =
      siteFor(machine, {.question = kQuestion, .argumentCount = kWrites ? 1 : 0, .asksWholeModel = true},
              textIn(machine, arguments[1]));
  std::array<Value, kFirstArgument + 1> window;
  window[kReceiverSlot] = arguments[0];
  window[kFirstArgument] = arguments.back();
  std::optional<Recipe> scratch;
  const Recipe& recipe = machine.caches.recipeFor(site, window.data(), scratch);
  if (recipe.calls())
    return callImplicitly(machine, site, recipe, window, kWrites ? machine.routines.construct : nullptr);
  if (kWrites) writeMember(machine, recipe, window.data());
  finish(machine, kWrites ? Value::nil() : readMember(machine, site, recipe, window.data()));
}

Value bindThis(Machine& machine, Arguments arguments) {
  return isMethodKind(kindOf(arguments[0])) ? newBound(machine.heap, arguments[1], arguments[0])
                                            : arguments[0];
}

constexpr std::array kLibraryBuiltIns{
    Builtin{"bindThis", 2, {kAnything, kAnything}, bindThis, kGivesAnything, Effects::None},
    takingOver("apply", 2, {kAnything, kAList}, applyToList<true>),
    takingOver("enter", 2, {kAnything, kAList}, applyToList<false>),
    takingOver("send", 3, {kAnything, kAString, kAList}, sendByName),
    takingOver("getMember", 2, {kAnything, kAString}, accessByName<Question::Read>),
    takingOver("setMember", 3, {kAnything, kAString, kAnything}, accessByName<Question::Write>),
};

template <bool kIsOn>
Value turnedSetting(Machine& machine, Arguments arguments) {
  return machine.switches.turned(arguments[2], arguments[0], arguments[1], kIsOn);
}

constexpr std::array kTurns{
    Builtin{"turnOn",
            3,
            {kAString, kAnything, kAnything},
            turnedSetting<true>,
            kGivesAnything,
            Effects::None,
            Intrinsic::TurnOn},
    Builtin{"turnOff",
            3,
            {kAString, kAnything, kAnything},
            turnedSetting<false>,
            kGivesAnything,
            Effects::None,
            Intrinsic::TurnOff},
};

/// `turnOn(name, value, body)` is bytecode, so that machine code can put it in line, and the body with it.
Value turning(Machine& machine, const Builtin& nextSetting) {
  constexpr Register kName = kFirstParameter;
  constexpr Register kValue = kName + 1;
  constexpr Register kBody = kName + 2;
  constexpr Register kResult = kName + 3;
  constexpr Register kWindow = kName + 4;
  constexpr Register kArgument = kWindow + kFirstArgument;
  Unit unit{.functions = {},
            .constants = {},
            .names = {""},
            .globals = {{""}},
            .sites = {{.question = Question::Call, .argumentCount = 3},
                      {.question = Question::Call, .asksWholeModel = true}}};
  Function& function = unit.functions.emplace_back();
  function.name = nextSetting.name;
  function.parameters.resize(3);
  function.captures.resize(1, {true, 0});
  function.frameSize = kArgument + 3;
  function.code = {{Op::Move, kArgument, kName},
                   {Op::Move, kArgument + 1, kValue},
                   {Op::PeekGlobal, kArgument + 2},
                   {Op::GetCapture, kResult},
                   {Op::Call, kResult, kWindow, kResult, 0},
                   {Op::BindDynamic, kResult},
                   {Op::Call, kResult, kWindow, kBody, 1},
                   {.op = Op::UnbindDynamic, .c = 1},
                   {Op::Return, kResult}};
  function.positions.resize(function.code.size(), kNowhere);
  Code& code = *load(machine, std::move(unit), Origin::Runtime).front();
  code.isInlinable = true;
  for (Insn& insn : std::span(code.entry, code.size)) {
    // Unbinding needs no variable, but machine code is quicker if it knows which.
    if (infoOf(insn.op()).k == Operand::Global || insn.op() == Op::UnbindDynamic)
      insn.global = &machine.switches.current;
    // Of all that it does, an observer is told only of the call that goes back into the program.
    if (insn.c != kBody) unwatch(insn);
  }
  Closure* closure = newClosure(machine.heap, code);
  closure->captures()[0] = newNative(machine, nextSetting);
  return Value(closure);
}

}  // namespace

void installLibraryBuiltIns(Machine& machine) {
  for (const Builtin& builtin : kLibraryBuiltIns)
    machine.libraries.addBuiltIn(builtin.name, newNative(machine, builtin));
  for (const Builtin& turn : kTurns) machine.libraries.addBuiltIn(turn.name, turning(machine, turn));
}

}  // namespace paralox
