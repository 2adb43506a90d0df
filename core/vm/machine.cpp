#include "paralox/core/vm/machine.hpp"

#include "paralox/core/vm/forwarders.hpp"
#include "paralox/core/vm/sequences.hpp"

namespace paralox {

Machine::Machine(const Model& objectModel, WordBinding wordBinding, Host& world, const RunOptions& runOptions,
                 Reporter* listener)
    : ProgramState(world, runOptions,
                   [this](std::span<const Types> orders) { return model.linearizeWithin(orders, options); }),
      model(objectModel),
      words(wordBinding),
      reporter(listener),
      caches({*this, model, libraries, reporter,
              [this](const Sequence& sequence) -> const Code& { return routineFor(*this, sequence); },
              [this](const QuerySite& site) -> const Code& { return forwarderFor(*this, site); }},
             reporter ? CacheMode::Off : options.cache),
      routines(loadRoutines(*this)) {}

void Machine::collect(bool major) {
  const std::size_t frameSize = program.codeAt(pc).function->frameSize;
  const auto traceStrong = [&](Tracer& tracer) {
    if (tier) tier->trace(tracer);  // First, as it may clear registers.
    stack.trace(tracer, fp, frameSize);
    globals.trace(tracer);
    hierarchy.trace(tracer);
    program.trace(tracer);
    libraries.trace(tracer);
    switches.trace(tracer);
    loxBuiltIns.trace(tracer);
  };
  const auto sweepWeak = [&] {
    names.sweep();
    hierarchy.sweep();
    caches.sweep();
    program.sweep();
    switches.sweep();
    libraries.closures().sweep();
    if (tier) tier->sweep();
    if (reporter) reporter->sweep();
  };
  const auto sweepYoung = [&] { libraries.closures().sweepYoung(); };
  const auto traceDependent = [&](Tracer& tracer) {
    switches.traceUsable(tracer);  // First, as plans live by the shapes of settings.
    caches.traceOwned(tracer);
  };
  heap.collect(
      {traceStrong, traceDependent, sweepWeak, sweepYoung, stack.offsetOf(fp) + globals.all().size()}, major);
}

}  // namespace paralox
