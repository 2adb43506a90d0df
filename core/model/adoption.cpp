// Brings a function that a model has made into the program's machine, as a plan.
//
// What the function has captured of the program is a constant if the plan can vouch for it, and is otherwise
// fetched from the operands at each call. The specializer then writes code for just this number of
// arguments, and the plan enters that.

#include <algorithm>

#include "paralox/core/library/marshal.hpp"
#include "paralox/core/model/query_context.hpp"
#include "paralox/core/runtime/objects.hpp"

namespace paralox {

class Adoption {
 public:
  using SlotFor = std::function<Slot(std::uint32_t)>;

  Adoption(Query& query, const Library& library, const Marshalled& function,
           const std::optional<Holder>& receiver, const SlotFor& slotFor)
      : query_(query),
        libraries_(query.context_.libraries),
        receiver_(receiver),
        slotFor_(slotFor),
        request_{.library = libraries_.loaded(library),
                 .function = function,
                 .values = {},
                 .itemCount = static_cast<std::uint16_t>(query.argumentCount() + (receiver ? 1 : 0)),
                 .hasReceiver = receiver.has_value()} {}

  Plan plan(bool mustCall) {
    std::optional<Specialized> made;
    // Specializing pays only if the plan is used again. But only then can a function capture the object that
    // a construction is yet to make.
    const auto isWanted = [&] {
      return query_.whyNotKept() == nullptr || (receiver_ && receiver_->value_.isUnset());
    };
    if (isWanted()) {
      unpack([this](std::uint32_t node) { return follow(node); });
      if (isWanted()) made = specialize();
    }
    if (!made) made = asItIs();
    if (made->result && !mustCall && query_.question() == Question::Read) {
      return Plan::load(query_.constant(*made->result).itself());
    }
    return Plan::enter(query_.constant(made->closure).itself(),
                       request_.takesCallee ? std::optional(query_.callee()) : receiver_);
  }

 private:
  using Source = Specialization::Source;

  [[nodiscard]] Slot slotAt(std::uint32_t node) const {
    return slotFor_(static_cast<std::uint32_t>(request_.function.nodes[node].number));
  }

  void unpack(const std::function<Value(std::uint32_t)>& valueFor) {
    const auto& nodes = request_.function.nodes;
    values_ = unmarshal(query_.state_, libraries_, request_.function, request_.library.codes, valueFor);
    request_.values = values_;
    if (values_.front().isUnset()) {
      const auto other = std::find_if(nodes.begin(), nodes.end(), [&](const Marshalled::Node& node) {
        return node.sort == Marshalled::Sort::Other ||
               (node.sort == Marshalled::Sort::BuiltIn && libraries_.builtIn(node.text).isUnset());
      });
      throw RuntimeError("The object model's function uses " + other->text +
                         ", which exists only while a hook runs.");
    }
    const Shape& shape = shapeOf(query_.state_.heap, values_.front());
    if (shape.kind != Kind::Closure || shape.function->parameters.size() != 1)
      throw RuntimeError("A function must take one parameter, the list of arguments.");
  }

  /// Notes how a call can get at what the slot holds. Gives that if it is constant, and else the holder.
  Value follow(std::uint32_t node) {
    const Slot slot = slotAt(node);
    const Holder& holder = slot.holder;
    if (slot.signature() != nullptr ? holder.isFixed() : query_.watch(slot)) return query_.pin(slot);
    Source source = slot.index != Slot::kItself ? Source{{}, slot.index, slot.name().text} : Source{};
    if (!holder.isFixed()) {
      const int first = receiver_ ? kReceiverSlot : kFirstArgument;
      if (receiver_ && holder.isSameAs(*receiver_)) {
        source.parameter = 0;
      } else if (holder.operand_ >= kFirstArgument && holder.operand_ - first < request_.itemCount) {
        source.parameter = holder.operand_ - first;
      } else if (holder.operand_ == kCalleeSlot && !receiver_ && query_.question() == Question::Call) {
        calleeNodes_.push_back(node);
      } else {
        return query_.pin(slot);
      }
    }
    request_.sources[node] = source;
    return holder.isFixed() ? holder.value_ : Value::nil();
  }

  std::optional<Specialized> specialize() {
    request_.takesCallee = !calleeNodes_.empty();
    for (auto& [node, source] : request_.sources) {
      if (source.parameter && request_.takesCallee) ++*source.parameter;
    }
    for (const std::uint32_t node : calleeNodes_) request_.sources[node].parameter = 0;
    return libraries_.specialize(request_);
  }

  Specialized asItIs() {
    const auto& nodes = request_.function.nodes;
    // A kept plan would share one copy among its calls, and what one did to it the next would see.
    if (!request_.sources.empty() ||
        std::any_of(nodes.begin(), nodes.end(), [](const auto& node) { return node.canChange(); })) {
      query_.askEachTime(
          "its function passes on a function that has captured what differs between calls, or is too large");
    }
    request_.sources.clear();
    request_.takesCallee = false;
    request_.isPlain = true;
    unpack([this](std::uint32_t node) { return query_.pin(slotAt(node)); });
    return *libraries_.specialize(request_);
  }

  Query& query_;
  Libraries& libraries_;
  const std::optional<Holder>& receiver_;
  const SlotFor& slotFor_;
  Specialization request_;
  std::vector<Value> values_;
  std::vector<std::uint32_t> calleeNodes_;
};

Plan Query::run(const Library& library, const Marshalled& function, const std::optional<Holder>& receiver,
                const std::function<Slot(std::uint32_t)>& slotFor, bool mustCall) {
  return Adoption(*this, library, function, receiver, slotFor).plan(mustCall);
}

}  // namespace paralox
