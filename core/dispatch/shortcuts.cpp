// Sorts recipes into the few common cases that the fast paths know. It also looks inside the callee: a
// function that only returns a field or a constant, or an `init` that only fills fields, is done in place,
// without a frame.

#include "paralox/core/dispatch/shortcuts.hpp"

#include <algorithm>
#include <array>

#include "paralox/core/runtime/objects.hpp"

namespace paralox {
namespace {

using Action = Plan::Action;
using Shortcut = Recipe::Shortcut;

class ShortcutFinder {
 public:
  ShortcutFinder(Caches& caches, const Site& site, Value* window, Recipe& recipe, Assumptions& assumptions)
      : caches_(caches), site_(site), window_(window), recipe_(recipe), assumptions_(assumptions) {}

  Shortcut find() {
    const Location& source = recipe_.source;
    const bool receiverInPlace = !recipe_.receiver || recipe_.receiver->isReceiver();
    if (!receiverInPlace || recipe_.action == Action::Run || recipe_.givesResult) return Shortcut::None;
    if (recipe_.creates()) return construction();
    recipe_.word = source.address.word;
    switch (recipe_.action) {
      case Action::Load:
        if (source.isConstant() && recipe_.receiver && source.constant.as()->isMethod())
          return Shortcut::BindKnown;
        if (!source.isInReceiver()) return Shortcut::Load;
        return recipe_.receiver ? Shortcut::LoadOwnNoMethod : Shortcut::LoadOwn;
      case Action::Select:
        return source.isConstant() && recipe_.receiver && !site_.info.hasHome ? Shortcut::BindKnown
                                                                              : Shortcut::None;
      case Action::Store: return source.isInReceiver() ? Shortcut::StoreOwn : Shortcut::Store;
      case Action::AddField:
      case Action::AddMethod: return source.isInReceiver() ? Shortcut::AddOwn : Shortcut::None;
      case Action::Call: return Shortcut::CallFetched;
      case Action::Enter: return entry();
      default: return Shortcut::None;
    }
  }

 private:
  Shortcut entry() {
    const Insn* first = recipe_.entry;
    if (first == nullptr) {
      return recipe_.source.isConstant() && kindOf(recipe_.source.constant) == Kind::Native ? Shortcut::Native
                                                                                            : Shortcut::None;
    }
    if (recipe_.cost == 0 && first->op() == Op::ReturnK) {
      recipe_.result = first->constant;
      return Shortcut::FixedResult;
    }
    const bool getsField = first->op() == Op::GetField && first->c == kFirstParameter &&
                           first[1].op() == Op::Return && first[1].a == first->a && recipe_.receiver;
    if (getsField && recipe_.cost == 0 && site_.info.question == Question::Send) {
      const std::optional<Recipe> read = askAbout(*first, window_[kReceiverSlot]);
      if (read && read->action == Action::Load && read->source.isInReceiver() && !read->receiver) {
        recipe_.word = read->source.address.word;
        return Shortcut::Getter;
      }
    }
    return recipe_.source.isConstant() ? Shortcut::EnterKnown : Shortcut::EnterFetched;
  }

  Shortcut construction() {
    const Shape& shape = static_cast<Shape&>(caches_.context().state.heap.shape(recipe_.shape));
    if (shape.kind != Kind::Object) return Shortcut::None;
    if (recipe_.action == Action::None)
      return shape.count <= shape.capacity ? Shortcut::ConstructFlat : Shortcut::None;
    const bool entersInitializer = recipe_.entry != nullptr && recipe_.receiver &&
                                   recipe_.source.isConstant() &&
                                   codeOf(recipe_.source.constant.as()).function->isInitializer;
    if (!entersInitializer || shape.count > shape.capacity) return Shortcut::None;
    return recipe_.cost == 0 && recipe_.copies.empty() && flattenInitializer(shape) ? Shortcut::ConstructFlat
                                                                                    : Shortcut::Construct;
  }

  /// If `init` only puts parameters and constants in new fields, makes that part of the creation.
  /// It tries each write on a scratch object, so the model has its say.
  bool flattenInitializer(const Shape& empty) {
    const std::size_t parameters = kFirstParameter + 1 + site_.info.argumentCount;
    std::vector<std::pair<const Insn*, Location>> writes;
    const Insn* insn = recipe_.entry;
    for (; insn->op() != Op::Return; ++insn) {
      Location value{.operand = insn->a};
      if (insn->op() == Op::LoadConstant && insn->a >= parameters && insn[1].a == insn->a) {
        value = {(insn++)->constant};
      } else if (insn->a <= kFirstParameter || insn->a >= parameters) {
        return false;
      }
      if (insn->op() != Op::SetField || insn->c != kFirstParameter) return false;
      writes.emplace_back(insn, value);
    }
    Cell* scratch = newObject(caches_.context().state.heap, empty);
    std::vector<Location> values;
    for (const auto& [write, value] : writes) {
      const std::optional<Recipe> added = askAbout(*write, Value(scratch));
      if (!added || added->action != Action::AddField || !added->source.isInReceiver()) return false;
      scratch->shape = added->shape;
      values.push_back(value);
    }
    recipe_.action = Action::None;
    recipe_.shape = scratch->shape;
    recipe_.copies = std::move(values);
    return true;
  }

  /// The recipe of another instruction, if it depends on nothing but the receiver.
  std::optional<Recipe> askAbout(const Insn& insn, Value receiver) {
    std::array<Value, kFirstArgument + 1> window;
    window[kReceiverSlot] = receiver;
    Assumptions inner;
    try {
      Recipe recipe = writeRecipe(caches_.context(), caches_.site(insn), window.data(), inner);
      if (!inner.cacheable || inner.operands.size() > 1) return std::nullopt;
      assumptions_.validities.insert(assumptions_.validities.end(), inner.validities.begin(),
                                     inner.validities.end());
      return recipe;
    } catch (const RuntimeError&) {
      return std::nullopt;  // It will fail again when it runs, in its own frame.
    }
  }

  Caches& caches_;
  const Site& site_;
  Value* window_;
  Recipe& recipe_;
  Assumptions& assumptions_;
};

}  // namespace

void findShortcut(Caches& caches, const Site& site, Value* window, Recipe& recipe, Assumptions& assumptions) {
  recipe.shortcut = ShortcutFinder(caches, site, window, recipe, assumptions).find();
}

}  // namespace paralox
