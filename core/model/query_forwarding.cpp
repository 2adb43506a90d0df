// The part of a query that lets a model's own code go on with the question.

#include "paralox/core/code/closures.hpp"
#include "paralox/core/model/query_context.hpp"

namespace paralox {

Holder Query::forwarder(const Library& library) {
  QuerySite again = site_;
  again.name = &state_.names.pin(name().text);
  again.library = &library;
  again.info.wantsType = again.info.onlyFinds = false;
  // What is no parameter is captured, so the plan must be for just these values.
  std::vector<Value> captures;
  if (question() == Question::Call) {
    again.info = {.question = Question::Call,
                  .argumentCount = site_.info.argumentCount,
                  .declared = site_.info.declared};
    again.hasReceiver = !isFunction(callee().kind());
    if (!again.hasReceiver) captures.push_back(pin(callee().itself()));
  }
  if (again.info.hasScope) captures.push_back(pin(nearestGeneric().itself()));
  if (again.info.hasHome) captures.push_back(pin(home().itself()));
  for (std::size_t i = 0; i < again.info.declared.size(); ++i) {
    const Type* type = operand(kFirstArgument + site_.info.argumentCount + i).type();
    captures.push_back(type != nullptr ? type->object : Value::nil());
  }
  Closure* closure = newClosure(state_.heap, context_.forwarderFor(again));
  for (std::size_t i = 0; i < captures.size(); ++i)
    state_.heap.store(closure, closure->captures()[i], captures[i]);
  return constant(context_.libraries.closures().intern(Value(closure)));
}

}  // namespace paralox
