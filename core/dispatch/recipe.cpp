#include "paralox/core/dispatch/recipe.hpp"

#include "paralox/core/dispatch/generics.hpp"
#include "paralox/core/dispatch/shortcuts.hpp"
#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

using Action = Plan::Action;

}  // namespace

class RecipeWriter {
 public:
  RecipeWriter(Machine& machine, const Site& site, Value* window, Assumptions& assumptions)
      : machine_(machine), site_(site), window_(window), assumptions_(assumptions) {}

  Recipe write() {
    Query query(machine_, site_, window_, assumptions_);
    Plan plan = ask(query);
    recipe_.action = plan.action;
    recipe_.argumentCount = site_.info.argumentCount;
    if (plan.created) creation(plan);
    if (plan.action == Action::Call) settleCall(plan);
    if (plan.action == Action::Run) running(plan, query);
    if (plan.slot) recipe_.source = locate(*plan.slot);
    if (plan.receiver) recipe_.receiver = locate(plan.receiver->itself());
    switch (plan.action) {
      case Action::Load: load(plan); break;
      case Action::Select: selection(plan); break;
      case Action::Store: store(*plan.slot); break;
      case Action::AddField:
      case Action::AddMethod: addition(plan, query); break;
      case Action::Enter: entry(plan); break;
      default: break;
    }
    if (site_.info.question == Question::DefineMethod && plan.action != Action::AddMethod) {
      machine_.caches.noteLooseMethod();
    }
    return std::move(recipe_);
  }

 private:
  Plan ask(Query& query) const {
    const Model& model = machine_.model;
    const Question question = site_.info.question;
    if (question == Question::NewClass || question == Question::NewLiteral) return model.create(query);
    // The fast paths always check this much.
    if (question == Question::Call) {
      query.callee();
    } else {
      query.receiver();
    }
    switch (question) {
      case Question::Read: return model.read(query);
      case Question::Write: return model.write(query);
      case Question::Send: return model.send(query);
      case Question::Call: return model.call(query);
      default: return model.define(query);
    }
  }

  static bool isFixed(const Holder& holder) {
    return holder.operand_ == Holder::kConstant || holder.shape().isSingleton;
  }

  [[nodiscard]] Location locate(const Slot& slot) const {
    const Holder& holder = slot.holder;
    if (slot.index == Slot::kItself)
      return {holder.operand_ == Holder::kConstant ? holder.value_ : Value(), holder.operand_};
    const SlotAddress address = holder.shape().addressOf(slot.index);
    if (slot.signature() != nullptr && isFixed(holder)) return {address.in(holder.value_.as())};
    return {holder.operand_ == Holder::kConstant ? holder.value_ : Value(), holder.operand_, true, address};
  }

  /// Takes a prototype's field for a constant, if it holds a closure and has never been assigned.
  void assumeConstant(Slot& slot) {
    Type* type = slot.holder.shape().type;
    if (slot.signature() != nullptr || type == nullptr) return;
    const Value value = slotValue(machine_.heap, type->object.as(), slot.index);
    const Shape& shape = shapeOf(machine_.heap, value);
    if (shape.code != nullptr && Query(machine_, site_, window_, assumptions_).watch(slot))
      slot = Holder(shape, value, Holder::kConstant).itself();
  }

  /// If the function to call is known, asks about that call now, so that one recipe does it all.
  void settleCall(Plan& plan) {
    assumeConstant(*plan.slot);
    const Shape* signature = plan.slot->signature();
    if (signature == nullptr || signature->code == nullptr) return;
    if (signature->kind != Kind::Method) plan.receiver.reset();
    const bool passesReceiver = plan.receiver.has_value();
    if (passesReceiver != (signature->kind == Kind::Method)) return;
    if (signature->code->directCount != site_.info.argumentCount + (passesReceiver ? 1U : 0U)) {
      Query query(machine_, site_, window_, assumptions_);
      query.callee_ = Holder(*signature, Value::nil(), kCalleeSlot);
      query.receiver_ = plan.receiver;
      query.hasReceiver_ = passesReceiver;
      const Plan answer = machine_.model.call(query);
      const bool entersIt = answer.action == Action::Enter && !answer.created &&
                            answer.slot->index == Slot::kItself && answer.slot->signature() == signature;
      if (!entersIt) return;
      plan.receiver = answer.receiver;
    }
    recipe_.action = plan.action = Action::Enter;
  }

  void entry(const Plan& plan) {
    const Shape* signature = plan.slot->signature();
    recipe_.frameOffset = plan.receiver ? 0 : 1;
    if (signature == nullptr || signature->code == nullptr) return;
    if (signature->function->parameters.size() != site_.info.argumentCount + (plan.receiver ? 1U : 0U)) {
      throw RuntimeError("The object model chose a function with the wrong number of parameters.");
    }
    recipe_.entry = signature->code->entry;
    recipe_.cost = static_cast<std::int32_t>(signature->code->cost);
  }

  void creation(const Plan& plan) {
    Heap& heap = machine_.heap;
    const Shape& empty = plan.created->shape();
    const auto copied = static_cast<std::uint32_t>(plan.copies.size());
    Shape* shape = &emptyShape(heap, machine_.hierarchy, empty.kind, *empty.lineage, empty.capacity + copied);
    for (const Slot& field : plan.copies) {
      shape = &withSlot(heap, *shape, field.holder.shape().slot(field.index));
      recipe_.copies.push_back(locate(field));
    }
    recipe_.givesResult = plan.givesResult;
    recipe_.shape = shape->id;
    recipe_.cellWords = 1 + shape->capacity;
    recipe_.namesType = site_.info.question == Question::NewClass;
    // Each run of a class declaration gives its own shapes, so there would be nothing to reuse.
    if (recipe_.namesType) assumptions_.cacheable = false;
  }

  void load(Plan& plan) {
    if (!plan.receiver) {
      if (plan.slot->signature() != nullptr) machine_.caches.noteLooseMethod();
      return;
    }
    assumeConstant(*plan.slot);
    recipe_.source = locate(*plan.slot);
    // In most programs no field can hold a method that is not bound, and then no read need look.
    Validity* noLooseMethods = machine_.caches.noLooseMethods();
    if (plan.slot->signature() != nullptr || noLooseMethods == nullptr) return;
    assumptions_.validities.push_back(noLooseMethods);
    recipe_.receiver.reset();
  }

  static void running(Plan& plan, Query& query) {
    const Shape* signature = plan.slot->signature();
    if (signature == nullptr || signature->kind != Kind::Closure ||
        signature->function->parameters.size() != 1)
      throw RuntimeError("The object model's function must take one parameter, the list of arguments.");
    if (query.hasReceiver()) plan.receiver = query.receiver();
  }

  void selection(const Plan& plan) {
    if (!plan.receiver) machine_.caches.noteLooseMethod();
  }

  static void store(const Slot& field) {
    if (field.signature() != nullptr) throw RuntimeError("The object model assigned to a method.");
  }

  void addition(const Plan& plan, Query& query) {
    Heap& heap = machine_.heap;
    Shape& from = shapeOf(heap, window_[kReceiverSlot]);
    if ((from.kind != Kind::Object && from.kind != Kind::Class) ||
        (from.type != nullptr && from.type->isBuiltIn))
      throw RuntimeError("Only instances have fields.");
    Shape* method = nullptr;
    if (plan.action == Action::AddMethod) {
      method = &shapeOf(heap, window_[kFirstArgument]);
      // A method's site always makes the same code, but annotations can differ from run to run.
      if (site_.info.question != Question::DefineMethod || !method->annotations.empty()) query.argument(0);
    }
    if (plan.publishes) publish(machine_, *site_.name);
    if (from.isSingleton) assumptions_.cacheable = false;
    const Shape& next = withSlot(heap, from, {site_.name, method});
    recipe_.shape = next.id;
    recipe_.source = {{}, kReceiverSlot, true, next.addressOf(from.count)};
  }

  Machine& machine_;
  const Site& site_;
  Value* window_;
  Assumptions& assumptions_;
  Recipe recipe_;
};

Recipe writeRecipe(Machine& machine, const Site& site, Value* window, Assumptions& assumptions, bool toKeep) {
  Recipe recipe = RecipeWriter(machine, site, window, assumptions).write();
  if (toKeep && assumptions.cacheable) findShortcut(machine, site, window, recipe, assumptions);
  return recipe;
}

}  // namespace paralox
