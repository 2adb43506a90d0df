// Sorts recipes into the few common cases that the fast paths know. It also looks inside the callee: a
// function that only returns a field or a constant is done in place, without a frame.

#include "paralox/core/dispatch/shortcuts.hpp"

#include "paralox/core/dispatch/flatten.hpp"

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
    if (site_.info.wantsType) return recipe_.shortcut;
    if (recipe_.action == Action::Load && !reads()) return Shortcut::None;
    if (recipe_.bindsAnyFunction || !mayCall()) return Shortcut::None;
    if (recipe_.isReversed || (recipe_.receiver && !recipe_.receiver->isReceiver())) {
      const bool enters = recipe_.entry != nullptr && recipe_.receiver && !recipe_.creates();
      return enters ? Shortcut::EnterOther : Shortcut::None;
    }
    if (recipe_.creates()) return construction();
    recipe_.word = source.address.word;
    switch (recipe_.action) {
      case Action::Load:
        if (source.isConstant() && recipe_.receiver && isMethodKind(kindOf(source.constant)))
          return Shortcut::BindKnown;
        if (!source.isInReceiver() || recipe_.excluded) return Shortcut::Load;
        return recipe_.receiver ? Shortcut::LoadOwnNoMethod : Shortcut::LoadOwn;
      case Action::Select:
        return source.isConstant() && recipe_.receiver && !site_.info.hasHome ? Shortcut::BindKnown
                                                                              : Shortcut::None;
      case Action::Store: return source.isInReceiver() ? Shortcut::StoreOwn : Shortcut::Store;
      case Action::AddField:
      case Action::AddMethod: return source.isInReceiver() ? Shortcut::AddOwn : Shortcut::None;
      // The interpreter's fast path takes nothing but a function, so it needs no test for nil.
      case Action::Call:
        return recipe_.excluded.value_or(Kind::Nil) == Kind::Nil ? Shortcut::CallFetched : Shortcut::None;
      case Action::Enter: return entry();
      default: return isCheck(site_.info.question) ? Shortcut::Nothing : Shortcut::None;
    }
  }

 private:
  [[nodiscard]] bool callsImplicitly() const { return site_.callsImplicitly() && !recipe_.creates(); }
  [[nodiscard]] bool reads() const {
    const Question question = site_.info.question;
    return question == Question::Read || question == Question::Inspect || question == Question::Fetch;
  }

  /// Where no call is written, the fast paths only enter a method whose code they know.
  [[nodiscard]] bool mayCall() const {
    return !recipe_.calls() || !callsImplicitly() || (recipe_.entry != nullptr && recipe_.receiver);
  }

  Shortcut entry() {
    const Insn* first = recipe_.entry;
    if (first == nullptr) {
      return recipe_.source.isConstant() && kindOf(recipe_.source.constant) == Kind::Native ? Shortcut::Native
                                                                                            : Shortcut::None;
    }
    const bool mayLoseFrame = recipe_.cost == 0 && (reads() || !callsImplicitly());
    if (mayLoseFrame && first->op() == Op::ReturnK) {
      recipe_.result = first->constant;
      if (!reads()) return Shortcut::FixedResult;
      recipe_ = {.action = Action::Load,
                 .excluded = {},
                 .source = {first->constant},
                 .result = {},
                 .receiver = {},
                 .copies = {}};
      return Shortcut::Load;
    }
    const bool getsField = first->op() == Op::GetField && first->c == kFirstParameter &&
                           first[1].op() == Op::Return && first[1].a == first->a && recipe_.receiver;
    if (mayLoseFrame && getsField && site_.info.question != Question::Call) {
      const std::optional<Recipe> read =
          askAbout(caches_, *first, window_[kReceiverSlot], {}, assumptions_).recipe;
      if (read && read->action == Action::Load && read->source.isInReceiver() && !read->receiver &&
          !read->excluded) {
        if (reads()) recipe_ = *read;
        recipe_.word = read->source.address.word;
        return reads() ? Shortcut::LoadOwn : Shortcut::Getter;
      }
    }
    return recipe_.source.isConstant() ? Shortcut::EnterKnown : Shortcut::EnterFetched;
  }

  Shortcut construction() {
    const Shape& shape = static_cast<Shape&>(caches_.context().state.heap.shape(recipe_.shape));
    if (shape.kind != Kind::Object) return Shortcut::None;
    if (recipe_.action == Action::None)
      return shape.count <= shape.capacity ? Shortcut::ConstructFlat : Shortcut::None;
    const bool entersInitializer =
        recipe_.entry != nullptr && recipe_.receiver && recipe_.source.isConstant() &&
        (recipe_.givesResult || codeOf(recipe_.source.constant.as()).function->isInitializer);
    if (!entersInitializer || shape.count > shape.capacity) return Shortcut::None;
    if (recipe_.copies.empty() && !recipe_.givesResult)
      flattenConstruction(caches_, window_, recipe_, assumptions_);
    return recipe_.action == Action::None ? Shortcut::ConstructFlat : Shortcut::Construct;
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
