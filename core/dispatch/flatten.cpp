#include "paralox/core/dispatch/flatten.hpp"

#include <algorithm>
#include <array>
#include <boost/container/flat_map.hpp>

#include "paralox/core/code/closures.hpp"
#include "paralox/core/runtime/objects.hpp"

namespace paralox {
namespace {

/// Follows the functions that run on a new object, with a `Location` in each register in place of a value.
class Flattener {
 public:
  Flattener(Caches& caches, const Value* window, const Shape& empty, Assumptions& assumptions)
      : caches_(caches),
        window_(window),
        assumptions_(assumptions),
        scratch_(newObject(caches.context().state.heap, empty)) {}

  /// False if it does more than fill fields. What was found before it stays as it was.
  bool takeIn(Value function) {
    if (kindOf(function) != Kind::Method || codeOf(function.as()).cost > 0) return false;
    const ShapeId shape = scratch_->shape;
    const std::vector<Location> filled = fields;
    const auto operands = assumptions_.operands;
    if (follow(*function.as<Closure>())) return true;
    scratch_->shape = shape;
    fields = filled;
    assumptions_.operands = operands;
    return false;
  }

  [[nodiscard]] ShapeId shape() const { return scratch_->shape; }
  std::vector<Location> fields;

 private:
  bool follow(Closure& closure) {
    const Code& code = codeOf(&closure);
    boost::container::flat_map<Register, Location> registers;
    const auto end = static_cast<Register>(kFirstParameter + code.function->parameters.size());
    for (Register reg = kFirstArgument; reg < end; ++reg) registers[reg] = {.operand = reg};
    for (const Insn* insn = code.entry; insn->op() != Op::Return; ++insn) {
      if (insn->op() == Op::LoadConstant) {
        registers[insn->a] = {insn->constant};
      } else if (insn->op() == Op::GetCapture && code.function->captureNames[insn->c].empty()) {
        registers[insn->a] = {closure.captures()[insn->c]};  // One without a name is never assigned.
      } else if (!registers.contains(insn->a)) {
        return false;
      } else if (insn->op() == Op::Check) {
        if (!registers.contains(insn->c) ||
            !ask(*insn, registers[insn->c].fetch(window_), registers[insn->a]))
          return false;
      } else if (insn->op() != Op::SetField || insn->c != kFirstParameter ||
                 !write(*insn, registers[insn->a])) {
        return false;
      }
    }
    return true;
  }

  bool write(const Insn& insn, const Location& value) {
    const std::optional<Recipe> recipe = ask(insn, Value(scratch_), value);
    if (!recipe || !recipe->source.isInReceiver()) return false;
    if (recipe->action == Plan::Action::Store) return fields[recipe->source.address.word] = value, true;
    if (recipe->action != Plan::Action::AddField) return false;
    scratch_->shape = recipe->shape;
    fields.push_back(value);
    return true;
  }

  /// If the answer depends on an argument, as a check does, the creation gets a guard on that.
  std::optional<Recipe> ask(const Insn& insn, Value receiver, const Location& value) {
    InnerRecipe inner = askAbout(caches_, insn, receiver, value.fetch(window_), assumptions_);
    if (!inner.looksAtValue) return std::move(inner.recipe);
    if (value.isConstant()) return isObject(kindOf(value.constant)) ? std::nullopt : std::move(inner.recipe);
    assumptions_.guard(static_cast<std::size_t>(value.operand));
    return assumptions_.operands.size() <= Stub::kQuickKeys ? std::move(inner.recipe) : std::nullopt;
  }

  Caches& caches_;
  const Value* window_;
  Assumptions& assumptions_;
  Cell* scratch_;
};

}  // namespace

void flattenConstruction(Caches& caches, const Value* window, Recipe& recipe, Assumptions& assumptions) {
  const Value callee = recipe.source.constant;
  const Code& code = codeOf(callee.as());
  // A step that gets nil for a parameter, or changes the object's class, is left to the sequence.
  const auto isPlainStep = [](const Insn& insn) {
    const StepParameters parameters = stepParameters(insn.argumentCount);
    return insn.op() == Op::Return || (insn.op() == Op::Enter && parameters.copied == parameters.all);
  };
  if (code.cost > 0 || (code.mainStep && !std::all_of(code.entry, code.entry + code.size, isPlainStep)))
    return;
  const std::span<const Value> steps =
      code.mainStep ? std::span<const Value>(callee.as<Closure>()->captures(), code.captures.size())
                    : std::span(&callee, 1);
  if (steps.size() > kMaxInlineSlots) return;
  Flattener flattener(caches, window, static_cast<Shape&>(caches.context().state.heap.shape(recipe.shape)),
                      assumptions);
  const auto rest =
      std::find_if_not(steps.begin(), steps.end(), [&](Value step) { return flattener.takeIn(step); });
  if (rest == steps.end()) {
    recipe.action = Plan::Action::None;
  } else {
    // One last step can be entered directly, if it is an `init`, which gives its receiver.
    const Code& last = codeOf(rest->as());
    if (rest + 1 != steps.end() || !last.function->isInitializer ||
        last.function->parameters.size() != 1 + recipe.argumentCount)
      return;
    recipe.source = {*rest};
    recipe.ownsSource = false;
    recipe.entry = last.entry;
    recipe.cost = static_cast<std::int32_t>(last.cost);
  }
  recipe.shape = flattener.shape();
  recipe.copies = std::move(flattener.fields);
}

InnerRecipe askAbout(Caches& caches, const Insn& insn, Value receiver, Value value,
                     Assumptions& assumptions) {
  std::array<Value, kFirstArgument + 1> window;
  window[kReceiverSlot] = receiver;
  window[kFirstArgument] = value;
  Assumptions inner;
  try {
    Recipe recipe = writeRecipe(caches.context(), caches.site(insn), window.data(), inner);
    assumptions.reshaped.insert(assumptions.reshaped.end(), inner.reshaped.begin(), inner.reshaped.end());
    if (!inner.isKept()) return {};
    const auto has = [&](Register place) {
      return std::count(inner.operands.begin(), inner.operands.end(), place) > 0;
    };
    if (has(kSwitchesSlot)) assumptions.guard(kSwitchesSlot);
    assumptions.validities.insert(assumptions.validities.end(), inner.validities.begin(),
                                  inner.validities.end());
    return {std::move(recipe), has(kFirstArgument)};
  } catch (const RuntimeError&) {
    return {};  // It will fail again when it runs, in its own frame.
  }
}

}  // namespace paralox
