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

/// `turnOn(name, value, body)` is bytecode, so that machine code can put it in line, and the body with it.
Value turning(Machine& machine, std::string_view name, bool isOn) {
  constexpr Register kName = kFirstParameter;
  constexpr Register kValue = kName + 1;
  constexpr Register kBody = kName + 2;
  constexpr Register kResult = kName + 3;
  constexpr Register kWindow = kName + 4;
  Unit unit{.functions = {},
            .constants = {},
            .names = {""},
            .globals = {},
            .sites = {{.question = Question::Call, .asksWholeModel = true}}};
  Function& function = unit.functions.emplace_back();
  function.name = name;
  function.parameters.resize(3);
  function.frameSize = kWindow + kFirstArgument + 1;
  function.code = {{Op::Turn, kName, kValue, static_cast<Register>(isOn ? 1 : 0)},
                   {Op::Call, kResult, kWindow, kBody, 0},
                   {Op::TurnBack},
                   {Op::Return, kResult}};
  function.positions.resize(function.code.size(), kNowhere);
  Code& code = *load(machine, std::move(unit), Origin::Runtime).front();
  code.isInlinable = true;
  return Value(newClosure(machine.heap, code));
}

}  // namespace

void installLibraryBuiltIns(Machine& machine) {
  for (const Builtin& builtin : kLibraryBuiltIns)
    machine.libraries.addBuiltIn(builtin.name, newNative(machine, builtin));
  machine.libraries.addBuiltIn("turnOn", turning(machine, "turnOn", true));
  machine.libraries.addBuiltIn("turnOff", turning(machine, "turnOff", false));
}

}  // namespace paralox
