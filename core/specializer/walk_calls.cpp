// Calls. One of the library's own functions is put in line. `apply`, `send` and their like become the
// instructions that a program would have for the same call.

#include <algorithm>

#include "paralox/core/code/closures.hpp"
#include "paralox/core/specializer/walk.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/forwarders.hpp"

namespace paralox::specializer {
namespace {

constexpr std::size_t kDeepestInlining = 100;
/// In instructions. A larger function is put in line only to save making what it is given.
constexpr std::size_t kLargestInlined = 40;

/// Which argument a built-in only reads, and does not keep.
std::optional<std::size_t> readOnlyArgument(std::string_view name) {
  constexpr std::array kFirst{"len",   "str",   "join", "indexOf", "has",        "keys",
                              "clone", "slice", "isa",  "error",   "print_error"};
  if (std::find(kFirst.begin(), kFirst.end(), name) != kFirst.end()) return 0;
  if (name == "apply" || name == "enter") return 1;
  return name == "send" ? std::optional<std::size_t>(2) : std::nullopt;
}

}  // namespace

Known Walk::builtIn(std::string_view name) {
  return Known::constant(attempt_.machine.libraries.builtIn(name));
}

const Code* Walk::inlinable(const Known& callee, const Knowns& arguments, Passing passing) {
  const Code* code = callee.isVirtual()    ? attempt_.cells[callee.index].code
                     : callee.isConstant() ? shapeOf(attempt_.machine.heap, callee.value).code
                                           : nullptr;
  // Residual code, such as that of a model below this one, is no function of the library's own.
  if (code == nullptr || code->outer == nullptr || code->library != &attempt_.library.library ||
      std::find(attempt_.library.codes.begin(), attempt_.library.codes.end(), code) ==
          attempt_.library.codes.end())
    return nullptr;
  if (attempt_.hasFailed(code) || code->directCount != arguments.size() ||
      (code->function->isMethod && passing == Passing::Plain))
    return nullptr;
  const bool savesCell =
      callee.isVirtual() ||
      std::any_of(arguments.begin(), arguments.end(), [](const Known& each) { return each.isVirtual(); });
  const bool recurses = std::find(attempt_.open.begin(), attempt_.open.end(), code) != attempt_.open.end();
  return savesCell || (code->size <= kLargestInlined && !recurses) ? code : nullptr;
}

Known Walk::inlineCall(const Code& code, const Known& closure, const Knowns& arguments,
                       const Activation* declarer) {
  if (attempt_.hasFailed(&code)) attempt_.failInnermost();
  if (attempt_.open.size() == kDeepestInlining) attempt_.fail(&code);
  forgetDead(path_, frame_->outline.liveAcross(frame_->code, frame_->pc));
  attempt_.open.push_back(&code);
  const Known result = run(code, closure, arguments, declarer);
  attempt_.open.pop_back();
  return result;
}

Known Walk::call(const Known& callee, Knowns arguments, Passing passing) {
  if (const Code* code = inlinable(callee, arguments, passing))
    return inlineCall(*code, callee, arguments, nullptr);
  if (callee.isConstant()) {
    const Shape& shape = shapeOf(attempt_.machine.heap, callee.value);
    if (shape.kind == Kind::Native && !arguments.empty()) {
      if (const auto result = callBuiltIn(callee.value.as<Native>()->builtin->name, arguments))
        return *result;
    }
    if (passing == Passing::Plain ? entersDirectly(shape, arguments.size(), false)
                                  : takesUnchecked(shape, arguments.size(), passing == Passing::Checked))
      return enter(callee.value, arguments);
  } else if (passing == Passing::Unchecked) {
    // Only the built-in can tell whether the callee is a function.
    return ask(Op::Call, {.question = Question::Call}, {}, builtIn("enter"),
               {callee, newList(nullptr, arguments)});
  }
  return ask(Op::Call, {.question = Question::Call, .passesThis = passing != Passing::Plain}, {}, callee,
             arguments);
}

/// `xs.push(x)` is `push(xs, x)`.
void Walk::dottedCall() {
  const Instruction& instruction = current();
  const Unit& unit = attempt_.library.library.unit;
  const SiteInfo& site = unit.sites[instruction.k];
  const Known receiver = at(instruction.c);
  const bool isCollection = isVirtual(receiver, Kind::List) || isVirtual(receiver, Kind::Map);
  const Global* global =
      isCollection ? attempt_.machine.globals.find(attempt_.machine.names.pin(unit.names[site.name]))
                   : nullptr;
  if (global == nullptr || kindOf(global->builtIn) != Kind::Native) return copy(instruction);
  Knowns arguments = inWindow(instruction.b + kFirstArgument, site.argumentCount);
  arguments.insert(arguments.begin(), receiver);
  const Known result = call(Known::constant(global->builtIn), std::move(arguments), Passing::Plain);
  if (isAlive_) give(result);
}

/// Nothing if it must be called. Then `arguments` are what to call it with.
std::optional<Known> Walk::callBuiltIn(std::string_view name, Knowns& arguments) {
  constexpr std::size_t kMostArguments = 255;
  const bool endsInList =
      isVirtual(arguments.back(), Kind::List) && partsOf(arguments.back()).size() <= kMostArguments;
  if ((name == "apply" || name == "enter") && arguments.size() == 2 && endsInList)
    return call(arguments[0], partsOf(arguments[1]), name == "apply" ? Passing::Checked : Passing::Unchecked);
  if (name != "send" || endsInList) {
    if (const auto result = askByName(name, arguments)) return result;
  }
  if (const auto result = isVirtual(arguments[0], Kind::List) ? listBuiltIn(name, arguments) : std::nullopt)
    return result;
  if (const auto index = readOnlyArgument(name); index && *index < arguments.size())
    arguments[*index] = forReading(arguments[*index]);
  return std::nullopt;
}

std::optional<Known> Walk::askByName(std::string_view builtIn, const Knowns& arguments) {
  if (arguments.size() < 2 || !arguments[1].isConstant() || !isText(arguments[1].value)) return std::nullopt;
  const std::string_view name = attempt_.machine.strings.view(arguments[1].value);
  const bool asksWholeModel = builtIn != "getField" && builtIn != "setField";
  if (builtIn == "send" && arguments.size() == 3) {
    if (const std::optional<Operator> op = operatorNamed(name)) {
      Knowns operands = partsOf(arguments[2]);
      operands.insert(operands.begin(), arguments[0]);
      return call(Known::constant(functionFor(attempt_.machine, *op)), operands, Passing::Checked);
    }
    const bool isPlain = name == kCallSign;
    return ask(isPlain ? Op::Call : Op::Send,
               {.question = isPlain ? Question::Call : Question::Send, .asksWholeModel = true}, name,
               arguments[0], Knowns(partsOf(arguments[2])));
  }
  if ((builtIn == "getMember" || builtIn == "getField") && arguments.size() == 2) {
    const SiteInfo site{.question = asksWholeModel ? Question::Read : Question::Inspect,
                        .asksWholeModel = asksWholeModel};
    return compute({Op::GetField, 0, 0, inRegister(arguments[0]), attempt_.residual.site(site, name)});
  }
  if ((builtIn != "setMember" && builtIn != "setField") || arguments.size() != 3) return std::nullopt;
  const SiteInfo site{.question = Question::Write, .argumentCount = 1, .asksWholeModel = asksWholeModel};
  emit({Op::SetField, inRegister(arguments[2]), 0, inRegister(arguments[0]),
        attempt_.residual.site(site, name)});
  return Known::constant(Value::nil());
}

Known Walk::enter(Value callee, const Knowns& arguments) {
  std::uint32_t copied = 0;
  while (copied < std::min(arguments.size(), out_.parameterCount()) &&
         arguments[copied].is(Known::inRegister(static_cast<Register>(kFirstParameter + copied))))
    ++copied;
  fillWindow(kFirstParameter + copied, std::span(arguments).subspan(copied));
  const auto all = static_cast<std::uint32_t>(arguments.size());
  return compute({Op::Enter, 0, ResidualFunction::kWindow, out_.captureOf(callee),
                  StepParameters{copied, all, all}.packed()});
}

Known Walk::ask(Op op, SiteInfo site, std::string_view name, const Known& subject, const Knowns& arguments) {
  site.argumentCount = static_cast<std::uint16_t>(arguments.size());
  fillWindow(kFirstArgument, arguments);
  return compute(
      {op, 0, ResidualFunction::kWindow, inRegister(subject), attempt_.residual.site(std::move(site), name)});
}

}  // namespace paralox::specializer
