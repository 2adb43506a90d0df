#include "paralox/core/dispatch/sequence.hpp"

#include <algorithm>

#include "paralox/core/code/closures.hpp"

namespace paralox {
namespace {

struct KeptMethod final : Record {
  explicit KeptMethod(Value closure) : method(closure) {}
  void trace(Tracer& tracer) override { tracer.visit(method); }

  Value method;
};

}  // namespace

Value methodFor(const QueryContext& context, const Sequence& sequence, std::span<const Value> steps,
                Lineage* keeper) {
  const Code& code = context.routineFor(sequence);
  for (const Record* record : keeper != nullptr ? std::span(keeper->kept) : std::span<Record*>()) {
    const Value known = static_cast<const KeptMethod*>(record)->method;
    if (&codeOf(known.as()) == &code &&
        std::equal(steps.begin(), steps.end(), known.as<Closure>()->captures(),
                   [](Value one, Value other) { return one.is(other); }))
      return known;
  }
  Heap& heap = context.state.heap;
  Closure* closure = newClosure(heap, code);
  for (std::size_t i = 0; i < steps.size(); ++i) heap.store(closure, closure->captures()[i], steps[i]);
  if (keeper != nullptr) keeper->kept.push_back(&heap.make<KeptMethod>(Value(closure)));
  return Value(closure);
}

}  // namespace paralox
