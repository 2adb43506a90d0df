#include "paralox/core/interpreter/slow_paths.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "paralox/core/dispatch/generics.hpp"
#include "paralox/core/dispatch/members.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/words.hpp"

namespace paralox::slow {
namespace {

/// The operands of the instruction that the machine is at.
struct Operands {
  explicit Operands(const Machine& machine) : insn(*machine.pc), frame(machine.fp) {}

  [[nodiscard]] Value& a() const { return frame[insn.a]; }
  [[nodiscard]] Value& b() const { return frame[insn.b]; }
  [[nodiscard]] Value& c() const { return frame[insn.c]; }
  [[nodiscard]] Value* window() const { return frame + insn.b; }
  [[nodiscard]] bool hasConstant() const { return infoOf(insn.op()).k != Operand::None; }

  const Insn& insn;
  Value* frame;
};

[[noreturn]] void undefined(const Name& name) {
  throw RuntimeError::undefined(RuntimeError::Unknown::Variable, name.text);
}
[[noreturn]] void notIndexable() { throw RuntimeError("Can only index lists, strings and maps."); }

void requireNumbers(Value left, Value right) {
  if (!left.isNumber() || !right.isNumber()) throw RuntimeError("Operands must be numbers.");
}

std::size_t indexInto(Value index, std::size_t size) {
  if (!index.isNumber()) throw RuntimeError("Index must be a number.");
  return checkedIndex(index.number(), size);
}

/// A closure's shape says which types its annotations came to.
ShapeId annotatedShape(Machine& machine, const Code& code, const Value* annotations) {
  const std::vector<ParameterInfo>& parameters = code.function->parameters;
  auto* shape = static_cast<Shape*>(&machine.heap.shape(code.closureShape));
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].annotation.empty()) continue;
    if (!machine.model.isType(shapeOf(machine.heap, *annotations))) {
      throw RuntimeError("'" + parameters[i].annotation + "' is not a type.");
    }
    Type& type = machine.hierarchy.typeOf((annotations++)->as());
    shape = &deriveShape(machine.heap, *shape, {&type, nullptr}, [&](Shape& typed) {
      typed.annotations.resize(parameters.size());
      typed.annotations[i] = &type;
    });
  }
  return shape->id;
}

void makeClosure(Machine& machine, const Operands& at) {
  const Code& code = *at.insn.code;
  Closure* closure = newClosure(machine.heap, code);
  if (at.insn.op() == Op::TypedClosure) closure->shape = annotatedShape(machine, code, at.window());
  at.a() = Value(closure);
  fillCaptures(closure, code, at.frame);
}

void print(Machine& machine, const Operands& at) {
  std::string& text = machine.scratchText;
  text.clear();
  machine.display.append(text, at.a());
  machine.host.print(text, at.insn.line);
  machine.spendOn(text.size());
}

void lookUpAt(Machine& machine, Site& site) {
  const Operands at(machine);
  const Op op = at.insn.op();
  site.wasReached = true;
  if (op == Op::Call) return callValue(machine, site, at.window(), at.c());
  std::array<Value, kFirstArgument + 1> spare;
  Value* window = op == Op::GetField || op == Op::SetField ? spare.data() : at.window();
  if (op != Op::Create) window[kReceiverSlot] = at.c();
  if (op == Op::Send) return send(machine, site, window);
  if (op == Op::SetField) window[kFirstArgument] = at.a();
  std::optional<Recipe> scratch;
  const Recipe& recipe = machine.caches.recipeFor(site, window, scratch);
  if (recipe.action == Plan::Action::Run && op != Op::Create) {
    const bool writes = op == Op::SetField;
    runWithList(machine, recipe, {window + kReceiverSlot, writes ? 2U : 1U},
                writes ? std::optional(at.a()) : std::nullopt);
  } else if (op == Op::SetField) {
    writeMember(machine, recipe, window);
    ++machine.pc;
  } else if (op != Op::Create) {
    finish(machine, readMember(machine, site, recipe, window));
  } else if (recipe.creates()) {
    finish(machine, create(machine, site, recipe, window));
  } else {
    throw RuntimeError("The object model answered a declaration with a plan that creates nothing.");
  }
}

/// Most of a very long function is straight-line code that runs once, for which a site and a plan would take
/// several times the memory of the code. So there a look-up gets a site only when it runs again.
[[gnu::noinline]] void lookUpOnce(Machine& machine, Insn& insn) {
  insn.mayRunOnce = false;
  Site site(*insn.siteInfo, *insn.siteName);
  site.code = &machine.program.codeAt(&insn);
  site.isTemporary = true;
  lookUpAt(machine, site);
}

}  // namespace

bool equal(Machine& machine, Value left, Value right) {
  return machine.strings.equal(machine.spendOnKey(left), right);
}

Value arithmetic(Machine& machine, Op op, Value left, Value right) {
  if (op == Op::Equal || op == Op::NotEqual)
    return Value::boolean(equal(machine, left, right) == (op == Op::Equal));
  if (op == Op::Negate) {
    if (!left.isNumber()) throw RuntimeError("Operand must be a number.");
    return left;
  }
  if (op == Op::Add && isText(left) && isText(right)) return machine.strings.concatenate(left, right);
  if ((op == Op::Add || op == Op::AddK) && (!left.isNumber() || !right.isNumber())) {
    throw RuntimeError("Operands must be two numbers or two strings.");
  }
  requireNumbers(left, right);
  if (op == Op::Remainder || op == Op::RemainderK) return Value(std::fmod(left.number(), right.number()));
  // Otherwise, on two numbers, the fast paths turn down only NaN.
  if (op == Op::Less || op == Op::LessEqual) return Value::boolean(false);
  return Value(std::numeric_limits<double>::quiet_NaN());
}

Value itemOf(Machine& machine, Value subject, Value key) {
  if (kindOf(subject) == Kind::Map) {
    const Value found = machine.maps.get(subject.as<Map>(), machine.spendOnKey(key));
    return found.isUnset() ? Value::nil() : found;
  }
  if (kindOf(subject) == Kind::List)
    return subject.as<List>()->view()[indexInto(key, subject.as<List>()->size)];
  if (!isText(subject)) notIndexable();
  const std::size_t index = indexInto(key, subject.as<Text>()->points);
  return machine.strings.slice(subject, index, index + 1);
}

void setItem(Machine& machine, Value subject, Value key, Value item) {
  if (kindOf(subject) == Kind::Map) return machine.maps.set(subject.as<Map>(), machine.spendOnKey(key), item);
  if (isText(subject)) throw RuntimeError("Strings can't be changed.");
  if (kindOf(subject) != Kind::List) notIndexable();
  auto* list = subject.as<List>();
  const std::size_t index = indexInto(key, list->size);
  machine.heap.store(list->storage.as(), list->items()[index], item);
}

void compute(Machine& machine) {
  const Operands at(machine);
  machine.pc->sawText |= isText(at.b());
  finish(machine, arithmetic(machine, at.insn.op(), at.b(), at.hasConstant() ? at.insn.constant : at.c()));
}

void branch(Machine& machine) {
  const Operands at(machine);
  const Value other = at.hasConstant() ? at.insn.constant : at.b();
  // Tests come in pairs, the positive one first. The fast paths order all numbers but NaN.
  const bool positive = (static_cast<int>(at.insn.op()) - static_cast<int>(Op::IfTrue)) % 2 == 0;
  const bool isEquality = at.insn.op() < Op::IfLess;
  if (!isEquality) requireNumbers(at.a(), other);
  const bool taken = (isEquality && equal(machine, at.a(), other)) == positive;
  machine.pc = taken ? at.insn.target : machine.pc + 1;
  if (taken) machine.spend(at.insn.c);
}

void getIndex(Machine& machine) {
  const Operands at(machine);
  const Value subject = at.b();
  if (at.insn.quick == Quick::GetIndex && kindOf(subject) != Kind::List) {
    requicken(*machine.pc, isText(subject) ? Quick::GetCharacter : Quick::GetMapItem);
  }
  finish(machine, itemOf(machine, subject, at.c()));
}

void setIndex(Machine& machine) {
  const Operands at(machine);
  if (at.insn.quick == Quick::SetIndex && kindOf(at.b()) == Kind::Map)
    requicken(*machine.pc, Quick::SetMapItem);
  setItem(machine, at.b(), at.c(), at.a());
  ++machine.pc;
}

void newList(Machine& machine) {
  const Operands at(machine);
  finish(machine, Value(paralox::newList(machine.heap, {at.window(), at.insn.c})));
}

void lookUp(Machine& machine) {
  Insn& insn = *machine.pc;
  if (!insn.mayRunOnce || insn.cache.site != Caches::kNoSite)
    return lookUpAt(machine, machine.caches.site(insn));
  lookUpOnce(machine, insn);
}

void callLifted(Machine& machine) {
  const Operands at(machine);
  Value* frame = at.window() + 1;
  enterFrame(machine, frame, linkFor(frame, at.frame, at.insn.c), *at.insn.code);
}

void perform(Machine& machine) {
  const Operands at(machine);
  if (!performNext(machine, at.window())) machine.pc = at.insn.target;
}

void observe(Machine& machine) {
  machine.reporter->watch(machine.pc->op() == Op::Perform ? perform : lookUp);
}

void other(Machine& machine) {
  const Operands at(machine);
  const Insn& insn = at.insn;
  Heap& heap = machine.heap;
  switch (insn.op()) {
    case Op::GetGlobal:
    case Op::SetGlobal: undefined(*insn.global->name);
    case Op::CheckDefined: undefined(*insn.name);
    case Op::DefineGlobal:
      insn.global->watched.changed();
      insn.global->define(at.a());
      break;
    case Op::BindDynamic:
      machine.globals.makeRoomToBind();
      machine.globals.bind(*insn.global, at.a(), at.frame);
      break;
    case Op::NewBox: {
      auto* box = heap.allocate<Box>(Kind::Box);
      box->value = at.b();
      at.a() = Value(box);
      break;
    }
    case Op::SetBox: heap.store(at.a().as(), at.a().as<Box>()->value, at.b()); break;
    case Op::SetCapture: {
      auto* closure = at.frame[kClosureRegister].as<Closure>();
      heap.store(closure, closure->captures()[insn.c], at.a());
      break;
    }
    case Op::Closure:
    case Op::TypedClosure: makeClosure(machine, at); break;
    case Op::TopGeneric: at.a() = topLevelGeneric(machine, machine.globals.byName(*insn.name)); break;
    case Op::NewGeneric: at.a() = newLocalGeneric(machine, *insn.name, at.b()); break;
    case Op::AddMethod: addMethod(machine, at.a(), at.b()); break;
    case Op::ExtendList:
      for (const Value item : std::span(at.window(), insn.c)) append(heap, at.a().as<List>(), item);
      break;
    case Op::NewWord: at.a() = newWord(heap, *insn.name); break;
    case Op::Note: machine.reporter->note(*insn.note, insn.noted, at.a()); break;
    case Op::Print: print(machine, at); break;
    default: throw InternalError(std::string(infoOf(insn.op()).name) + " has no slow path.");
  }
  ++machine.pc;
}

}  // namespace paralox::slow
