// Calls one hook, and makes sense of what it returns.

#include <algorithm>

#include "paralox/scripted/objects/inquiry.hpp"

namespace paralox::scripted {

using Sort = Marshalled::Sort;

bool Inquiry::has(const Hook& hook) const {
  return std::any_of(layers_.begin(), layers_.end(), [&](const auto& layer) { return layer->has(hook); });
}

Ask Inquiry::asking(const char* kind, const Name& name) const {
  return {kind, &name, query_.hasReceiver() ? std::optional(query_.receiver()) : std::nullopt,
          query_.argumentCount()};
}

Inquiry::Answer Inquiry::consult(const Hook& hook, const Ask& ask) {
  for (std::size_t layer = 0; layer < layers_.size(); ++layer) {
    if (Answer answer = consult(layer, hook, ask)) return answer;
  }
  return {};
}

Inquiry::Answer Inquiry::consult(std::size_t layer, const Hook& hook, const Ask& ask) {
  const Hooks* hooks = layers_[layer].get();
  if (!hooks->has(hook)) return {};
  for (std::size_t i = 0; remembered_ && i < remembered_->size(); ++i) {
    const Remembered& known = (*remembered_)[i];
    if (known.layer == hooks && known.hook == &hook && known.ask.isSameAs(ask)) return known.answer;
  }
  Answer answer = run(layer, hook, ask);
  if (isForHook_) remembered_->push_back({hooks, &hook, ask, answer});
  return answer;
}

Inquiry::Answer Inquiry::run(std::size_t layer, const Hook& hook, const Ask& ask) {
  Hooks& hooks = *layers_[layer];
  const bool wasKept = query_.whyNotKept() == nullptr;
  const auto isCode = [this](const Plan& plan) {
    return std::any_of(remembered_->begin(), remembered_->end(), [&](const Remembered& known) {
      return known.answer.plan && isSame(known.answer.plan->slot, plan.slot);
    });
  };
  Mirrors mirrors(
      query_, base_, ask,
      {[&] { return planBelow(layer, hook, ask); }, [&] { return proceeding(layer, hook, ask); }, isCode});
  const Marshalled returned = hooks.ask(hook, mirrors);
  Answer answer;
  // Code has no annotation, so what it wraps keeps the declared type that it had.
  const bool hasNoType = query_.site().wantsType && returned.nodes.front().sort == Sort::Function;
  if (!isJust(returned.nodes.front(), Value::nil()) && !hasNoType) {
    answer = {&hook, &hooks, isJust(returned.nodes.front(), Value::boolean(false))};
    if (query_.explains() && &hook != &kBind) query_.because("", hook.title() + " gave the answer");
    try {
      interpret(returned, mirrors, ask, answer);
    } catch (const RuntimeError& error) {
      hooks.blame(hook, "returned what can't be used. " + error.message);
    }
  }
  if (query_.explains() && wasKept && query_.whyNotKept() != nullptr)
    query_.because("", hook.title() + " is asked each time, as " + query_.whyNotKept());
  return answer;
}

void Inquiry::interpret(const Marshalled& returned, const Mirrors& mirrors, const Ask& ask, Answer& answer) {
  const Marshalled::Node& node = returned.nodes.front();
  if (node.sort == Sort::Text) answer.text = node.text;
  if (node.sort == Sort::Function && answer.hook != &kReflect && answer.hook != &kDeclare &&
      answer.hook != &kInherit) {
    answer.plan = query_.run(
        answer.layer->library(), returned, ask.receiver,
        [&](std::uint32_t handle) { return mirrors.capturedAt(handle); }, isForHook_);
  }
  if (node.sort == Sort::List) {
    answer.list.emplace();
    for (const std::uint32_t part : node.parts) {
      const Marshalled::Node& item = returned.nodes[part];
      const Holder* value =
          item.sort == Sort::Handle ? std::get_if<Holder>(&mirrors.at(item.number)) : nullptr;
      if (value == nullptr) return answer.list.reset();
      answer.list->push_back(*value);
    }
  }
  if (node.sort != Sort::Handle) return;
  const Mirrors::Entry& entry = mirrors.at(node.number);
  if (const auto* value = std::get_if<Holder>(&entry)) answer.value = *value;
  if (const auto* call = std::get_if<Mirrors::Calling>(&entry)) answer.plan = planFor(*call);
  if (const auto* member = std::get_if<Mirrors::Member>(&entry)) {
    answer.plan = mirrors.planBelow(node.number);
    if (!answer.plan) answer.slot = member->slot;
  }
}

Plan Inquiry::planFor(const Mirrors::Calling& calling) {
  Plan plan = Plan::call(calling.method, calling.receiver.holder);
  if (calling.receiver.index != Slot::kItself) plan.receiverSlot = calling.receiver.index;
  return plan;
}

Inquiry Inquiry::under(std::size_t layer) {
  if (!remembered_) remembered_ = std::make_shared<std::vector<Remembered>>();
  Inquiry below(query_, base_, layers_.subspan(layer + 1));
  below.isForHook_ = true;
  below.remembered_ = remembered_;
  return below;
}

std::optional<Plan> Inquiry::planBelow(std::size_t layer, const Hook& hook, const Ask& ask) {
  Inquiry below = under(layer);
  if (&hook == &kCall && ask.member) {
    // Their function is to be called by another, which has no callee to pass on.
    Ask settled = ask;
    if (below.has(kCall)) settled.member = query_.valueIn(*ask.member).itself();
    return below.wrapping(settled).value_or(Plan::enter(*ask.member, ask.receiver));
  }
  if (std::string_view(ask.kind) == "construct") {
    Answer found = &hook == &kConstruct ? picked(below.consult(kConstruct, ask)) : Answer();
    if (!found) found = below.find(ask, true, true);
    if (found) return found.isFalse ? std::nullopt : std::optional(below.calling(found));
    const auto inits = model_.candidates(query_, *ask.name, 0);
    return inits.empty() ? std::nullopt : std::optional(model_.calling(query_, inits.front().slot));
  }
  if (&hook != &kLookup && &hook != &kNext && &hook != &kChoose && &hook != &kWrite)
    throw Misuse(
        "'ask.base' is only for lookup, next, choose, write, construct, and the call of a marked function.");
  try {
    switch (query_.question()) {
      case Question::Read: return below.read();
      case Question::Write: return below.write();
      case Question::Send: return below.send();
      case Question::Operator: return below.operate();
      default: return below.call();
    }
  } catch (const RuntimeError& error) {
    if (!error.isNoAnswer) throw;
    return std::nullopt;
  }
}

Plan Inquiry::proceeding(std::size_t layer, const Hook& hook, const Ask& ask) {
  const std::string_view kind = ask.kind;
  if (kind != "read" && kind != "write" && kind != "call" && kind != "field")
    throw Misuse("'ask.proceed' is only for a read, a write, a call or the definition of a field.");
  const bool isOfFunction =
      &hook == &kCall ? ask.member.has_value() : query_.question() == Question::Call && query_.hasReceiver();
  if (!isOfFunction) return Plan::enter(query_.forwarder(layers_[layer]->library()).itself(), ask.receiver);
  // No instruction calls a given function on a receiver, so here the models below are asked at once.
  Plan plan = &hook == &kCall ? *planBelow(layer, hook, ask) : under(layer).call();
  if (plan.receiverSlot || (plan.receiver && !(ask.receiver && plan.receiver->isSameAs(*ask.receiver))))
    throw Misuse("'ask.proceed' can't go on to a function that a model below calls on another receiver.");
  return plan;
}

Inquiry::Answer Inquiry::picked(Answer answer) {
  if (answer && !answer.slot && !answer.plan && !answer.isFalse) answer.refuse("a slot, false, a function");
  return answer;
}

}  // namespace paralox::scripted
