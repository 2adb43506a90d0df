#include "paralox/core/dispatch/sequence.hpp"

#include "paralox/core/code/closures.hpp"

namespace paralox {

Value methodFor(const QueryContext& context, const Sequence& sequence, std::span<const Value> steps) {
  Heap& heap = context.state.heap;
  Closure* closure = newClosure(heap, context.routineFor(sequence));
  for (std::size_t i = 0; i < steps.size(); ++i) heap.store(closure, closure->captures()[i], steps[i]);
  return context.libraries.closures().intern(Value(closure));
}

}  // namespace paralox
