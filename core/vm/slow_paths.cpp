#include "paralox/core/vm/slow_paths.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/generics.hpp"
#include "paralox/core/vm/members.hpp"
#include "paralox/core/vm/words.hpp"

namespace paralox {
namespace {

class SlowPath {
 public:
  explicit SlowPath(Machine& machine)
      : machine_(machine), heap_(machine.heap), insn_(*machine.pc), frame_(machine.fp) {}

  void run() {
    if (infoOf(insn_.op()).k == Operand::Site) return lookUp();
    if (insn_.op() == Op::CallLifted) {
      Value* frame = window() + 1;
      const auto link = static_cast<std::uint64_t>(frame - declarerFrame(frame_, insn_.c));
      return enterFrame(machine_, frame, Value::fromBits(link), *insn_.code);
    }
    if (insn_.op() == Op::Perform) {
      if (!performNext(machine_, window())) machine_.pc = insn_.target;
    } else if (infoOf(insn_.op()).jumps() ? test() : (act(), false)) {
      machine_.pc = insn_.target;
      machine_.spend(insn_.c);
    } else {
      ++machine_.pc;
    }
  }

 private:
  [[nodiscard]] Value& a() const { return frame_[insn_.a]; }
  [[nodiscard]] Value& b() const { return frame_[insn_.b]; }
  [[nodiscard]] Value& c() const { return frame_[insn_.c]; }
  [[nodiscard]] Value* window() const { return frame_ + insn_.b; }
  [[nodiscard]] bool hasConstant() const { return infoOf(insn_.op()).k != Operand::None; }
  [[nodiscard]] Value right() const { return hasConstant() ? insn_.constant : c(); }

  [[noreturn]] static void undefined(const Name& name) {
    throw RuntimeError("Undefined variable '" + name.text + "'.");
  }

  static void requireNumbers(Value left, Value right) {
    if (!left.isNumber() || !right.isNumber()) throw RuntimeError("Operands must be numbers.");
  }

  bool equal(Value left, Value right) {
    if (isText(left))
      machine_.spendOn(isText(right) && left.as<Text>()->bytes == right.as<Text>()->bytes
                           ? left.as<Text>()->bytes / 16
                           : 0);
    return machine_.strings.equal(left, right);
  }

  bool test() {
    const Value other = hasConstant() ? insn_.constant : b();
    // Tests come in pairs, the positive one first.
    const bool positive = (static_cast<int>(insn_.op()) - static_cast<int>(Op::IfTrue)) % 2 == 0;
    if (insn_.op() < Op::IfLess) return equal(a(), other) == positive;
    requireNumbers(a(), other);
    return !positive;  // The fast path orders all numbers but NaN.
  }

  void act() {
    switch (insn_.op()) {
      case Op::GetGlobal:
      case Op::SetGlobal: undefined(*insn_.global->name);
      case Op::CheckDefined: undefined(*insn_.name);
      case Op::BindDynamic:
        machine_.globals.makeRoomToBind();
        return machine_.globals.bind(*insn_.global, a(), frame_);
      case Op::NewBox: {
        auto* box = heap_.allocate<Box>(Kind::Box);
        box->value = b();
        a() = Value(box);
        return;
      }
      case Op::SetBox: return heap_.store(a().as(), a().as<Box>()->value, b());
      case Op::SetCapture: return heap_.store(b().as(), b().as<Closure>()->captures()[insn_.c], a());
      case Op::Closure:
      case Op::TypedClosure: return makeClosure();
      case Op::TopGeneric: a() = topLevelGeneric(machine_, machine_.globals.byName(*insn_.name)); return;
      case Op::NewGeneric: a() = newLocalGeneric(machine_, *insn_.name, b()); return;
      case Op::AddMethod: return addMethod(machine_, a(), b());
      case Op::Equal:
      case Op::NotEqual: a() = Value::boolean(equal(b(), c()) == (insn_.op() == Op::Equal)); return;
      case Op::NewList: a() = Value(newList(heap_, {window(), insn_.c})); return;
      case Op::ExtendList:
        for (const Value item : std::span(window(), insn_.c)) append(heap_, a().as<List>(), item);
        return;
      case Op::GetIndex: a() = getIndex(b(), c()); return;
      case Op::SetIndex: return setIndex(b(), c(), a());
      case Op::NewWord: a() = newWord(heap_, *insn_.name); return;
      case Op::Print: return print();
      default: a() = arithmetic();
    }
  }

  Value arithmetic() {
    if (insn_.op() == Op::Negate) {
      if (!b().isNumber()) throw RuntimeError("Operand must be a number.");
      return b();
    }
    const Value left = b();
    if (insn_.op() == Op::Add || insn_.op() == Op::AddK) {
      if (isText(left) && isText(right())) return machine_.strings.concatenate(left, right());
      if (!left.isNumber() || !right().isNumber())
        throw RuntimeError("Operands must be two numbers or two strings.");
    }
    requireNumbers(left, right());
    if (insn_.op() == Op::Remainder || insn_.op() == Op::RemainderK)
      return Value(std::fmod(left.number(), right().number()));
    // On two numbers, the fast paths turn down only NaN.
    if (insn_.op() == Op::Less || insn_.op() == Op::LessEqual) return Value::boolean(false);
    return Value(std::numeric_limits<double>::quiet_NaN());
  }

  void makeClosure() {
    const Code& code = *insn_.code;
    const std::vector<ParameterInfo>& parameters = code.function->parameters;
    auto* shape = static_cast<Shape*>(&heap_.shape(code.closureShape));
    const Value* annotation = window();
    for (std::size_t i = 0; insn_.op() == Op::TypedClosure && i < parameters.size(); ++i) {
      if (parameters[i].annotation.empty()) continue;
      if (!machine_.model.isType(shapeOf(heap_, *annotation))) {
        throw RuntimeError("'" + parameters[i].annotation + "' is not a type.");
      }
      Type& type = machine_.hierarchy.typeOf((annotation++)->as());
      shape = &deriveShape(heap_, *shape, {&type, nullptr}, [&](Shape& typed) {
        typed.annotations.resize(parameters.size());
        typed.annotations[i] = &type;
      });
    }
    Closure* closure = newClosure(heap_, code);
    closure->shape = shape->id;
    a() = Value(closure);
    fillCaptures(closure, frame_);
  }

  static std::size_t indexInto(Value index, std::size_t size) {
    if (!index.isNumber()) throw RuntimeError("Index must be a number.");
    return checkedIndex(index.number(), size);
  }

  [[noreturn]] static void notIndexable() { throw RuntimeError("Can only index lists, strings and maps."); }

  Value getIndex(Value subject, Value index) {
    if (kindOf(subject) == Kind::Map) {
      const Value found = machine_.maps.get(subject.as<Map>(), index);
      return found.isUnset() ? Value::nil() : found;
    }
    if (kindOf(subject) == Kind::List)
      return subject.as<List>()->view()[indexInto(index, subject.as<List>()->size)];
    if (!isText(subject)) notIndexable();
    const std::size_t at = indexInto(index, subject.as<Text>()->points);
    return machine_.strings.slice(subject, at, at + 1);
  }

  void setIndex(Value subject, Value index, Value value) {
    if (kindOf(subject) == Kind::Map) return machine_.maps.set(subject.as<Map>(), index, value);
    if (isText(subject)) throw RuntimeError("Strings can't be changed.");
    if (kindOf(subject) != Kind::List) notIndexable();
    auto* list = subject.as<List>();
    const std::size_t at = indexInto(index, list->size);
    heap_.store(list->storage.as(), list->items()[at], value);
  }

  void print() {
    std::string& text = machine_.scratchText;
    text.clear();
    machine_.display.append(text, a());
    machine_.host.print(text, insn_.line);
    machine_.spendOn(text.size());
  }

  void lookUp() {
    Site& site = machine_.caches.site(insn_);
    if (insn_.op() == Op::Call) return callValue(machine_, site, window(), c());
    std::array<Value, kFirstArgument + 1> spare;
    Value* operands = insn_.op() == Op::GetField || insn_.op() == Op::SetField ? spare.data() : window();
    if (insn_.op() != Op::Create) operands[kReceiverSlot] = c();
    if (insn_.op() == Op::Send) return send(machine_, site, operands);
    if (insn_.op() == Op::SetField) operands[kFirstArgument] = a();
    std::optional<Recipe> scratch;
    const Recipe& recipe = machine_.caches.recipeFor(site, operands, scratch);
    if (insn_.op() == Op::SetField) {
      writeMember(machine_, recipe, operands);
    } else if (insn_.op() != Op::Create) {
      a() = readMember(machine_, site, recipe, operands);
    } else if (recipe.creates()) {
      a() = create(machine_, site, recipe, operands);
    } else {
      throw RuntimeError("The object model answered a declaration with a plan that creates nothing.");
    }
    ++machine_.pc;
  }

  Machine& machine_;
  Heap& heap_;
  const Insn& insn_;
  Value* frame_;
};

}  // namespace

void runSlowly(Machine& machine) { SlowPath(machine).run(); }

}  // namespace paralox
