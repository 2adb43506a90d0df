// The full meaning of a call, for whatever the fast paths turn down. One call may take several turns: a bound
// method is unwrapped, the model picks a function, a class makes an object and then runs `init`. None of it
// runs Lox. It only opens the callee's frame and leaves the rest to the interpreter, so a deep recursion
// takes no C++ stack.

#include "paralox/core/vm/calls.hpp"

#include <algorithm>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/runtime/objects.hpp"

namespace paralox {
namespace {

using Action = Plan::Action;

void pushFrame(Machine& machine, Value* frame, Value closure, const Code& code) {
  frame[kClosureRegister] = closure;
  frame[kReturnRegister] = Value::raw(machine.pc);
  frame[kCallerRegister] = Value::raw(machine.fp);
  machine.fp = frame;
  machine.pc = code.entry;
}

/// A window beyond the current frame, for an instruction that has none or needs a larger one.
Value* spareWindow(Machine& machine) {
  return machine.reach(machine.fp + machine.program.codeAt(machine.pc).function->frameSize);
}

/// Opens a frame that drops the result of the next call, and gives its own first parameter instead. Gives the
/// window for that call.
Value* pushConstructFrame(Machine& machine, Value* frame) {
  pushFrame(machine, frame, Value::nil(), *machine.routines.construct);
  return frame + kRelayWindow;
}

/// One call on its way from the value that the program named to the code that runs.
class Call {
 public:
  Call(Machine& machine, Site& site, Value* window) : machine_(machine), site_(site), window_(window) {}

  void start(Value callee, bool hasReceiver = false) {
    callee_ = callee;
    hasReceiver_ = hasReceiver;
    proceed();
  }

  void start(const Recipe& recipe) {
    if (!follow(recipe)) proceed();
  }

 private:
  [[nodiscard]] std::size_t argumentCount() const { return site_.info.argumentCount; }

  void proceed() {
    // A model could send a call round in circles.
    constexpr int kMostTurns = 1000;
    for (int turns = 0; !turn(); ++turns) {
      if (turns == kMostTurns)
        throw RuntimeError("Stack overflow.",
                           {"The call was passed on 1,000 times without reaching a function."});
    }
  }

  /// True once the call is made.
  bool turn() {
    const Kind kind = kindOf(callee_);
    if (kind == Kind::Bound) {
      if (machine_.reporter)
        machine_.reporter->because("this", "the method was bound when it was read, and keeps that receiver");
      window_[kReceiverSlot] = callee_.as<Bound>()->receiver;
      callee_ = callee_.as<Bound>()->target;
      hasReceiver_ = true;
      return false;
    }
    if (kind == Kind::Native || (kind == Kind::Selector && hasReceiver_) ||
        (callee_.isCell() && entersDirectly(callee_.as(), argumentCount(), hasReceiver_))) {
      return enter();
    }
    if (callee_.is(machine_.hierarchy.builtIn(BuiltInType::Map).object)) {
      finish(machine_, constructMap(machine_, argumentCount()));
      return true;
    }
    window_[kCalleeSlot] = callee_;
    std::optional<Recipe> scratch;
    return follow(machine_.caches.recipeFor(site_.forValue(hasReceiver_), window_, scratch));
  }

  bool follow(const Recipe& recipe) {
    if (recipe.creates()) {
      const Value object = create(machine_, site_, recipe, window_);
      if (recipe.action == Action::None) return finish(machine_, object), true;
      window_[kReceiverSlot] = object;
    }
    if (recipe.action == Action::Load) return finish(machine_, recipe.source.fetch(window_)), true;
    if (recipe.action != Action::Call && recipe.action != Action::Enter) {
      throw RuntimeError("The object model answered a call with a plan that calls nothing.");
    }
    callee_ = recipe.source.fetch(window_);
    hasReceiver_ =
        recipe.receiver && (recipe.action == Action::Enter || (callee_.isCell() && callee_.as()->isMethod()));
    const Value receiver = hasReceiver_ ? recipe.receiver->fetch(window_) : Value::nil();
    if (recipe.creates() && !recipe.givesResult && !givesItsReceiver(recipe)) keepNewObject();
    if (recipe.isReversed) window_[kFirstArgument] = window_[kReceiverSlot];
    window_[kReceiverSlot] = receiver;
    if (recipe.fitsArguments) fillMissingArguments();
    return recipe.action == Action::Enter && enter();
  }

  void fillMissingArguments() {
    const std::size_t wanted = codeOf(callee_.as()).function->parameters.size() - (hasReceiver_ ? 1 : 0);
    for (std::size_t i = argumentCount(); i < wanted; ++i) window_[kFirstArgument + i] = Value::nil();
  }

  [[nodiscard]] bool givesItsReceiver(const Recipe& recipe) const {
    if (!hasReceiver_ || !recipe.receiver->isReceiver() || kindOf(callee_) != Kind::Method) return false;
    return codeOf(callee_.as()).function->isInitializer;
  }

  /// Puts a frame between the caller and `init`, to hold the new object and give it back afterwards.
  void keepNewObject() {
    Value* outer = machine_.reach(window_);
    window_ = pushConstructFrame(machine_, outer);
    const std::size_t size = site_.info.windowSize();
    std::copy_backward(outer + kFirstArgument, outer + size, window_ + size);
  }

  bool enter() {
    const Kind kind = kindOf(callee_);
    if (kind == Kind::Selector) return unwrap(*callee_.as<Selector>());
    if (kind == Kind::Native) {
      if (machine_.reporter) machine_.reporter->callsBuiltIn(*callee_.as<Native>()->builtin);
      callNative(machine_, *callee_.as<Native>(), window_, argumentCount(), hasReceiver_);
    } else if (kind == Kind::Closure || kind == Kind::Method) {
      enterFrame(machine_, window_ + (hasReceiver_ ? 0 : 1), callee_, codeOf(callee_.as()));
    } else {
      throw RuntimeError("Can only call functions and classes.");
    }
    return true;
  }

  bool unwrap(const Selector& selector) {
    callee_ = selector.generic;
    if (selector.home.isNil()) return false;
    Site afterHome({.question = Question::Call, .argumentCount = site_.info.argumentCount, .hasHome = true},
                   *site_.name);
    afterHome.hasReceiver = hasReceiver_;
    window_[kCalleeSlot] = callee_;
    window_[kHomeSlot] = selector.home;
    return follow(machine_.caches.recipeOnce(afterHome, window_));
  }

  Machine& machine_;
  Site& site_;
  Value* window_;
  Value callee_;
  bool hasReceiver_ = false;
};

}  // namespace

void callValue(Machine& machine, Site& site, Value* window, Value callee) {
  if (callee.isCell()) quickenDirectCall(site, callee.as(), window);
  Call(machine, site, window).start(callee);
}

void send(Machine& machine, Site& site, Value* window) {
  std::optional<Recipe> scratch;
  Call(machine, site, window).start(machine.caches.recipeFor(site, window, scratch));
}

void sendAfresh(Machine& machine, Site& site, Value* window) {
  Call(machine, site, window).start(machine.caches.recipeOnce(site, window));
}

void callImplicitly(Machine& machine, Site& site, const Recipe& recipe, std::span<const Value> operands,
                    const Code* relay, Value kept) {
  // The operands may be on the stack, which can move.
  const boost::container::small_vector<Value, 8> copies(operands.begin(), operands.end());
  Value* window = spareWindow(machine);
  if (relay != nullptr) {
    window[kFirstParameter] = kept;
    pushFrame(machine, window, Value::nil(), *relay);
    window += kRelayWindow;
  }
  std::copy(copies.begin(), copies.end(), window);
  const std::size_t caller = machine.stack.offsetOf(machine.fp);
  Call(machine, site, window).start(recipe);
  const bool hasEntered = machine.stack.offsetOf(machine.fp) != caller;
  if (hasEntered && machine.program.codeAt(machine.pc).paysIfImplicit) machine.spend(1);
}

void createAndCall(Machine& machine, Site& site, const Recipe& recipe, Value* window) {
  Call(machine, site, window).start(recipe);
}

void callWithList(Machine& machine, Site& site, Value subject, std::span<const Value> arguments) {
  Value* window = spareWindow(machine);
  std::copy(arguments.begin(), arguments.end(), window + kFirstArgument);
  if (site.info.question == Question::Call) return Call(machine, site, window).start(subject);
  window[kReceiverSlot] = subject;
  send(machine, site, window);
}

void enterFrame(Machine& machine, Value* frame, Value closure, const Code& code) {
  if (frame > machine.stack.limit()) {
    if (code.cost > 0 ? machine.stack.overflowsAt(frame) : machine.stack.overflowsFreelyAt(frame)) {
      machine.heap.checkRoomFor(machine.stack.offsetOf(frame) *
                                sizeof(Value));  // That limit may be the lower.
      throw RuntimeError("Stack overflow.");
    }
    frame = machine.reach(frame);
  }
  pushFrame(machine, frame, closure, code);
  machine.spend(code.cost);
}

Value constructMap(Machine& machine, std::size_t argumentCount) {
  if (argumentCount != 0) refuseArgument("Map", "0 arguments", std::to_string(argumentCount));
  return Value(machine.maps.make());
}

Value create(Machine& machine, const Site& site, const Recipe& recipe, const Value* window) {
  const Shape& shape = static_cast<Shape&>(machine.heap.shape(recipe.shape));
  // The fast paths, which cost no steps, make only what fits in one cell.
  if (shape.count > shape.capacity) machine.spendOn(shape.count);
  Cell* object = newObject(machine.heap, shape);
  for (std::uint32_t i = 0; i < recipe.copies.size(); ++i)
    shape.addressOf(i).in(object) = recipe.copies[i].fetch(window);
  if (recipe.namesType) {
    Type& type = machine.hierarchy.typeOf(object);
    type.name = site.name;
    type.modifiers = site.classModifiers();
  }
  if (machine.reporter) machine.reporter->created(Value(object));
  return Value(object);
}

}  // namespace paralox
