// Asks the model a site's question, and turns its plan into a recipe. A plan speaks of holders and slots,
// which last only as long as the query. A recipe has offsets and constants, and serves for any operands of
// the same shapes.

#include "paralox/core/dispatch/recipe.hpp"

#include <algorithm>

#include "paralox/core/code/closures.hpp"
#include "paralox/core/dispatch/sequence.hpp"
#include "paralox/core/runtime/objects.hpp"
#include "paralox/core/state/generics.hpp"

namespace paralox {
namespace {

using Action = Plan::Action;

constexpr const char* kWrongParameters =
    "The object model chose a function with the wrong number of parameters.";
constexpr const char* kOnce = "it makes or extends a class or a parent, which has a shape of its own";

}  // namespace

class RecipeWriter {
 public:
  RecipeWriter(const QueryContext& context, const QuerySite& site, Value* window, Assumptions& assumptions)
      : context_(context), state_(context.state), site_(site), window_(window), assumptions_(assumptions) {}

  Recipe write() {
    Query query(context_, site_, window_, assumptions_);
    if (site_.info.wantsType) return declaredType(query);
    Plan plan = ask(query);
    if (site_.info.onlyFinds) return anyValue(query);
    if (query.excluded_) exclude(plan, query.excluded_->first, query.excluded_->second);
    recipe_.action = plan.action;
    recipe_.bindsAnyFunction = plan.bindsAnyFunction;
    recipe_.argumentCount = site_.info.argumentCount;
    if (plan.created) creation(plan);
    recipe_.isReversed = plan.isReversed && site_.info.argumentCount == 1;
    // A model's function that stands for an `init` gives what it likes, and a sequence gives the object.
    const bool dropsResult =
        plan.created && !plan.givesResult && plan.action == Action::Enter && isHidden(*plan.slot);
    const bool isSequence = plan.callsResult || !plan.before.empty() || !plan.after.empty() || dropsResult ||
                            (plan.action == Action::None && site_.info.question == Question::Send);
    // A sequence holds its functions, so it must know which is in the slot.
    if (isSequence && plan.action == Action::Call) plan.slot = query.constant(query.pin(*plan.slot)).itself();
    if (plan.action == Action::Call && !plan.callsResult) settleCall(plan);
    if (isSequence) sequence(plan, query);
    if (plan.slot) recipe_.source = locate(*plan.slot);
    if (plan.receiver) recipe_.receiver = locate({*plan.receiver, plan.receiverSlot.value_or(Slot::kItself)});
    recipe_.ownsSource =
        plan.slot && recipe_.source.isConstant() && (isHidden(*plan.slot) || isText(recipe_.source.constant));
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
      state_.program.noteLooseMethod();
    }
    return std::move(recipe_);
  }

 private:
  Plan ask(Query& query) const {
    const Model& model = context_.model;
    const Question question = site_.info.question;
    if (question == Question::NewClass || question == Question::NewLiteral) return model.create(query);
    // The fast paths always check this much.
    if (question == Question::Call) {
      query.callee();
    } else {
      query.receiver();
    }
    // A check's fast path compares two shapes. An operator's must never take two numbers for a case that it
    // knows.
    if (isCheck(question) || (question == Question::Operator && !isObject(query.receiver().kind())))
      query.argument(0);
    if (isCheck(question)) return model.check(query);
    switch (question) {
      case Question::Fetch: return fetch(query);
      case Question::Inspect: return ownField(query);
      case Question::Read: return model.read(query);
      case Question::Write: return model.write(query);
      case Question::Send: return model.send(query);
      case Question::Call: return model.call(query);
      case Question::Operator: return model.operate(query);
      case Question::DeclareVariable:
      case Question::EvaluateVariable: return model.declare(query);
      default: return model.define(query);
    }
  }

  /// The plan that runs this code has checked the shape, unless another model's code calls it on other
  /// values.
  Plan fetch(Query& query) const {
    const Holder object = query.receiver();
    if (!isObject(object.kind()) || site_.info.memberCount >= object.shape().count ||
        Slot{object, site_.info.memberCount}.name().text != query.name().text)
      throw RuntimeError("The object model's function got another kind of object than it was made for.");
    return Plan::load({object, site_.info.memberCount});
  }

  /// What `getField` gives.
  Plan ownField(Query& query) const {
    const Holder object = query.receiver();
    if (!isObject(object.kind()))
      throw RuntimeError("'getField' expects an object as argument 1 but got " + query.typeName(object) +
                         ".");
    const std::optional<Slot> field = object.field(query.name());
    if (!field || !context_.model.reflects(query, *field))
      throw RuntimeError::undefined(RuntimeError::Unknown::Member, query.name().text);
    return Plan::load(*field);
  }

  static bool isHidden(const Slot& slot) {
    return slot.signature() != nullptr && slot.signature()->code != nullptr &&
           slot.signature()->code->isHidden;
  }

  void exclude(const Plan& plan, const Slot& field, Kind kind) {
    const bool fetches = plan.action == Action::Load || plan.action == Action::Call;
    if (fetches && plan.slot->index == field.index && plan.slot->holder.isSameAs(field.holder)) {
      recipe_.excluded = kind;
    } else {
      assumptions_.refuseToKeep("it rests on what kind of value a field holds");
    }
  }

  /// The annotation of the field or the result that the model's plan would give. If the model refuses there
  /// is none, and the look-up itself will fail in a moment.
  Recipe declaredType(Query& query) {
    const Type* type = nullptr;
    const Shape* callee = site_.info.question == Question::Call ? &query.callee().shape() : nullptr;
    if (callee != nullptr && callee->kind != Kind::Generic) {
      type = callee->result;
    } else {
      try {
        Plan plan = ask(query);
        if (plan.action == Action::Call) assumeConstant(*plan.slot);
        const bool calls = (plan.action == Action::Call || plan.action == Action::Enter) && !plan.callsResult;
        type = calls && plan.slot->signature() != nullptr ? plan.slot->signature()->result : plan.annotation;
      } catch (const RuntimeError&) {
        assumptions_.refuseToKeep("the model refuses the look-up");
      }
    }
    recipe_.shortcut = Recipe::Shortcut::FixedResult;
    recipe_.result = type != nullptr ? type->object : Value::nil();
    return std::move(recipe_);
  }

  /// For a read whose value is not used. Every object has a first word, and a load of that is the quickest
  /// form.
  Recipe anyValue(Query& query) {
    recipe_.action = Action::Load;
    if (isObject(query.receiver().kind()) && query.receiver().shape().count > 0 &&
        query.receiver().shape().count <= query.receiver().shape().capacity)
      recipe_.source = {{}, kReceiverSlot, true, {}};
    return std::move(recipe_);
  }

  /// Turns a plan of several calls into one that enters a method which makes them.
  void sequence(Plan& plan, Query& query) {
    using Does = Sequence::Does;
    Sequence form{.argumentCount = site_.info.argumentCount,
                  .givesReceiver = plan.action == Action::None || (plan.created && !plan.givesResult)};
    std::vector<Value> steps;
    const Holder self = plan.created ? *plan.created : plan.callsResult ? *plan.receiver : query.receiver();
    const auto add = [&](Does does, Value value, std::uint32_t parameters = 0) {
      form.steps.emplace_back(does, parameters);
      steps.push_back(value);
    };
    const auto enter = [&](const Slot& method, bool getsArguments, bool fits) {
      const std::uint32_t given = getsArguments ? 1U + form.argumentCount : 1;
      const auto all =
          static_cast<std::uint32_t>(method.function() != nullptr ? method.function()->parameters.size() : 0);
      if (all == 0 || (all != given && !fits)) throw RuntimeError(kWrongParameters);
      add(Does::Enter, query.pin(method),
          StepParameters{std::min(given, all), std::min(given, all), all}.packed());
    };
    const auto around = [&](const Plan::Step& step) {
      if (step.does == Plan::Step::Does::Become) return add(Does::Become, query.pin(step.slot));
      if (step.does == Plan::Step::Does::Label) {
        add(Does::Label, Value::nil(), static_cast<std::uint32_t>(form.labels.size()));
        return form.labels.push_back(step.label->text);
      }
      enter(step.slot, step.does == Plan::Step::Does::RunWithArguments, true);
    };
    std::for_each(plan.before.begin(), plan.before.end(), around);
    form.main = static_cast<std::uint32_t>(
        plan.action != Action::None ? steps.size() : plan.before.size() + plan.after.size());
    if (plan.callsResult) {
      enter(*plan.slot, false, false);
      form.steps.back().first = Does::CallResult;
    } else if (plan.action == Action::Enter && plan.receiver && plan.receiver->isSameAs(self) &&
               !plan.receiverSlot) {
      enter(*plan.slot, true, plan.fitsArguments);
    } else if (plan.action != Action::None) {
      add(Does::Call, anyCallee(plan, query));
    }
    std::for_each(plan.after.begin(), plan.after.end(), around);
    plan.fitsArguments = false;

    plan.slot = query.constant(methodFor(context_, form, steps)).itself();
    plan.receiverSlot.reset();
    plan.receiver = self;
    recipe_.action = plan.action = Action::Enter;
  }

  /// The main step of a sequence, where that is no method of the receiver.
  Value anyCallee(const Plan& plan, Query& query) {
    const Value callee = query.pin(*plan.slot);
    if (!plan.receiver || !isMethodKind(kindOf(callee))) return callee;
    if (plan.receiver->value_.isUnset())
      throw RuntimeError("Only a function that takes 'this' can be an 'init'.");
    query.askEachTime("one of its calls is on another object");
    return newBound(state_.heap, query.pin({*plan.receiver, plan.receiverSlot.value_or(Slot::kItself)}),
                    callee);
  }

  [[nodiscard]] Location locate(const Slot& slot) const {
    const Holder& holder = slot.holder;
    if (slot.index == Slot::kItself)
      return {holder.operand_ == Holder::kConstant ? holder.value_ : Value(), holder.operand_};
    const SlotAddress address = holder.shape().addressOf(slot.index);
    if (slot.signature() != nullptr && holder.isFixed()) return {address.in(holder.value_.as())};
    return {holder.operand_ == Holder::kConstant ? holder.value_ : Value(), holder.operand_, true, address};
  }

  /// Takes a prototype's field for a constant, if it holds a closure and has never been assigned.
  void assumeConstant(Slot& slot) {
    Type* type = slot.holder.shape().type;
    if (slot.signature() != nullptr || type == nullptr) return;
    const Value value = slotValue(state_.heap, type->object.as(), slot.index);
    const Shape& shape = shapeOf(state_.heap, value);
    if (shape.code != nullptr && Query(context_, site_, window_, assumptions_).watch(slot))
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
    if (!entersDirectly(*signature, site_.info.argumentCount, passesReceiver)) {
      if (plan.receiverSlot) return;  // Its shape is not known yet.
      Query query(context_, site_, window_, assumptions_);
      const Location known = locate(*plan.slot);
      query.callee_ = known.isConstant() ? query.constant(known.constant)
                                         : Holder(*signature, Value::unset(), kCalleeSlot);
      query.receiver_ = plan.receiver;
      query.hasReceiver_ = passesReceiver;
      query.isReversed_ = recipe_.isReversed;
      // A model may want more of a function that it has marked than its shape.
      if (!known.isConstant() && signature->function->isMarkedByModel()) return;
      const Plan answer = context_.model.call(query);
      if (answer.action != Action::Enter || answer.created || answer.receiverSlot) return;
      if (answer.slot->index != Slot::kItself || answer.slot->signature() != signature) {
        if (!known.isConstant() || recipe_.isReversed) return;
        plan.slot = answer.slot;
      }
      plan.receiver = answer.receiver;
      plan.fitsArguments = answer.fitsArguments;
    }
    recipe_.action = plan.action = Action::Enter;
  }

  void entry(const Plan& plan) {
    const Shape* signature = plan.slot->signature();
    recipe_.frameOffset = plan.receiver ? 0 : 1;
    if (signature == nullptr || signature->code == nullptr) return;
    if (signature->function->parameters.size() != site_.info.argumentCount + (plan.receiver ? 1U : 0U)) {
      if (!plan.fitsArguments) throw RuntimeError(kWrongParameters);
      recipe_.fitsArguments = true;
      return;  // Without an entry, no fast path takes it.
    }
    recipe_.entry = signature->code->entry;
    recipe_.paysForCallee = signature->code->paysIfImplicit && site_.callsImplicitly() && !plan.created;
    recipe_.cost = recipe_.paysForCallee ? 1 : static_cast<std::int32_t>(signature->code->cost);
  }

  void creation(const Plan& plan) {
    Heap& heap = state_.heap;
    const Shape& empty = plan.created->shape();
    const auto copied = static_cast<std::uint32_t>(plan.copies.size());
    Shape* shape = &emptyShape(heap, state_.hierarchy, empty.kind, *empty.lineage, empty.capacity + copied);
    for (const Slot& field : plan.copies) {
      shape = &withSlot(heap, *shape, field.holder.shape().slot(field.index));
      recipe_.copies.push_back(locate(field));
    }
    recipe_.givesResult = plan.givesResult;
    recipe_.shape = shape->id;
    recipe_.cellWords = 1 + shape->capacity;
    recipe_.namesType = site_.info.question == Question::NewClass;
    // Each run of a class declaration gives its own shapes, so there would be nothing to reuse.
    if (recipe_.namesType) assumptions_.refuseToKeep(kOnce);
  }

  void load(Plan& plan) {
    if (!plan.receiver) {
      if (plan.slot->signature() != nullptr) state_.program.noteLooseMethod();
      return;
    }
    if (plan.bindsAnyFunction) return;
    assumeConstant(*plan.slot);
    recipe_.source = locate(*plan.slot);
    // In most programs no field can hold a method that is not bound, and then no read need look.
    Validity* noLooseMethods = state_.program.noLooseMethods();
    if (plan.slot->signature() != nullptr || noLooseMethods == nullptr) return;
    assumptions_.validities.push_back(noLooseMethods);
    recipe_.receiver.reset();
  }

  void selection(const Plan& plan) {
    if (!plan.receiver) state_.program.noteLooseMethod();
  }

  static void store(const Slot& field) {
    if (field.signature() != nullptr) throw RuntimeError("The object model assigned to a method.");
  }

  void addition(const Plan& plan, Query& query) {
    Heap& heap = state_.heap;
    Shape& from = shapeOf(heap, window_[kReceiverSlot]);
    if ((from.kind != Kind::Object && from.kind != Kind::Class) ||
        (from.type != nullptr && from.type->isBuiltIn))
      throw RuntimeError("Only instances have fields.");
    Shape* method = nullptr;
    if (plan.action == Action::AddMethod) {
      method = &shapeOf(heap, window_[kFirstArgument]);
      // A method's site always makes the same code, but annotations can differ from run to run.
      const Question question = site_.info.question;
      const bool isFixed = question == Question::DefineMethod || question == Question::DeclareVariable;
      if (!isFixed || !method->annotations.empty() || method->result != nullptr) query.argument(0);
    }
    if (plan.publishes) publish(state_, *site_.name);
    if (from.isSingleton) assumptions_.refuseToKeep(kOnce);
    Name* name = plan.name != nullptr ? const_cast<Name*>(plan.name) : site_.name;  // NOLINT(*-const-cast)
    const Shape& next = withSlot(heap, from, {name, method});
    recipe_.shape = next.id;
    recipe_.source = {{}, kReceiverSlot, true, next.addressOf(from.count)};
  }

  const QueryContext& context_;
  ProgramState& state_;
  const QuerySite& site_;
  Value* window_;
  Assumptions& assumptions_;
  Recipe recipe_;
};

Recipe writeRecipe(const QueryContext& context, const QuerySite& site, Value* window,
                   Assumptions& assumptions) {
  // To look at an object can give it a new shape. If it is an operand, the model has seen it under both, and
  // is asked again. That happens once to an object.
  const auto hasReshapedOperand = [&] {
    return std::any_of(assumptions.operands.begin(), assumptions.operands.end(), [&](std::uint16_t position) {
      return std::any_of(assumptions.reshaped.begin(), assumptions.reshaped.end(), [&](Value object) {
        return position != kSwitchesSlot && window[position].is(object);
      });
    });
  };
  for (const Assumptions before = assumptions;; assumptions = before) {
    try {
      Recipe recipe = RecipeWriter(context, site, window, assumptions).write();
      if (!hasReshapedOperand()) return recipe;
    } catch (const RuntimeError&) {
      if (!hasReshapedOperand()) throw;
    }
  }
}

}  // namespace paralox
