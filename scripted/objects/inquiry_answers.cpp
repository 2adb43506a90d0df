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
  Hooks& hooks = *layers_[layer];
  if (!hooks.has(hook)) return {};
  const bool wasKept = query_.whyNotKept() == nullptr;
  Mirrors mirrors(query_, base_, ask, [&] { return planBelow(layer, hook, ask); });
  const Marshalled returned = hooks.ask(hook, mirrors);
  Answer answer;
  if (!isJust(returned.nodes.front(), Value::nil())) {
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
        [&](std::uint32_t handle) { return mirrors.slotAt(handle); }, isForHook_);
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

std::optional<Plan> Inquiry::planBelow(std::size_t layer, const Hook& hook, const Ask& ask) {
  Inquiry below(query_, base_, layers_.subspan(layer + 1));
  below.isForHook_ = true;
  if (std::string_view(ask.kind) == "construct") {
    const Answer found = below.find(ask, true, true);
    if (found) return found.isFalse ? std::nullopt : std::optional(below.calling(found));
    const auto inits = model_.candidates(query_, *ask.name, 0);
    return inits.empty() ? std::nullopt : std::optional(model_.calling(query_, inits.front().slot));
  }
  if (&hook != &kLookup && &hook != &kNext && &hook != &kChoose && &hook != &kWrite)
    throw Misuse("Only lookup, next, choose, write and construct can call 'ask.base'.");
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

Inquiry::Answer Inquiry::picked(Answer answer) {
  if (answer && !answer.slot && !answer.plan && !answer.isFalse) answer.refuse("a slot, false, a function");
  return answer;
}

}  // namespace paralox::scripted
