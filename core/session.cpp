#include "paralox/core/session.hpp"

#include <set>

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/compiler/explanation.hpp"
#include "paralox/core/engine.hpp"
#include "paralox/core/inspect/reports.hpp"
#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/native/attach.hpp"
#include "paralox/core/support/stopwatch.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox {
namespace {

constexpr int kCompileErrorStatus = 65;
constexpr int kFailureStatus = 70;

}  // namespace

int Outcome::exitStatus() const {
  if (!diagnostics.empty()) return kCompileErrorStatus;
  return failure ? kFailureStatus : exitRequest.value_or(0);
}

struct Session::State : Engine {
  State(Semantics meaning, Host& host, const RunOptions& options)
      : Engine(std::move(meaning), host, options) {
    native::attachTier(machine);
  }

  Outcome run(std::string_view source, SourceKind kind, const FileName& file = {}) {
    Outcome outcome;
    try {
      std::optional<Unit> unit = unitOf(source, kind, file, outcome);
      if (!unit) return outcome;
      const Stopwatch stopwatch(runSeconds);
      outcome.failure = runUnit(machine, std::move(*unit));
      noteImports(outcome.failure.has_value());
      if (!outcome.failure && !machine.result().isUnset())
        outcome.value = machine.display.text(machine.result(), true);
    } catch (const ExitRequest& request) {
      outcome.exitRequest = request.status;
      noteImports(/*endedEarly=*/true);
    } catch (const OverBudget&) {
      outcome.failure = machine.tooMuchCode();
    } catch (const std::bad_alloc&) {
      outcome.failure = Failure{.message = kMemoryRefused, .halt = HaltCause::Host};
    } catch (const Halt& halt) {
      outcome.failure = Failure{.message = halt.what(), .halt = halt.cause};
    } catch (const std::exception& error) {
      outcome.failure = Failure{.message = error.what()};
    }
    return outcome;
  }

  double runSeconds = 0;
};

Session::Session(Semantics semantics, Host& host, const RunOptions& options)
    : state_(std::make_unique<State>(std::move(semantics), host, options)) {}

Session::~Session() = default;

void Session::define(const std::string& name, std::size_t arity, HostFunction function) {
  state_->hostFunctions.define(name, arity, std::move(function));
}

void Session::alias(const std::string& name, const std::string& builtIn) {
  Machine& machine = state_->machine;
  const Value value = machine.globals.byName(machine.names.pin(builtIn)).builtIn;
  if (value.isUnset()) throw std::invalid_argument("There is no built-in named '" + builtIn + "'.");
  installBuiltIn(machine, machine.names.pin(name), value);
}

Outcome Session::run(std::string_view source, const FileName& file) {
  return state_->run(source, SourceKind::Program, file);
}
Outcome Session::evaluate(std::string_view entry) {
  state_->machine.setInterrupted(false);  // One that came between entries was for the last.
  return state_->run(entry, SourceKind::Entry);
}
void Session::interrupt() { state_->machine.setInterrupted(true); }

Explanation Session::explain(std::string_view source) const {
  const std::string text = normalizeSource(source);
  try {
    loadLibraries(state_->machine);
    return explanationOf(state_->compileText(text, SourceKind::Program, {}, /*explained=*/true),
                         state_->semantics.binding);
  } catch (const OverBudget&) {
    Explanation refusal;
    refusal.diagnostics.push_back({Extent{.line = 1}.in({}), "", state_->machine.tooMuchCode().message});
    return refusal;
  } catch (const Halt& halt) {  // From a model that the compiler asked.
    Explanation refusal;
    refusal.diagnostics.push_back({Extent{.line = 1}.in({}), "", halt.what()});
    return refusal;
  }
}

Snapshot Session::snapshot(const Snapshot::Limits& limits) const {
  return takeSnapshot(state_->machine, state_->reporter ? &state_->reporter->describer() : nullptr, limits);
}

Costs Session::costs() const {
  Costs costs = costsOf(state_->machine);
  costs.compileSeconds = state_->compileSeconds;
  costs.runSeconds = state_->runSeconds;
  return costs;
}

std::vector<std::string> Session::globalNames() const {
  std::set<std::string> names;
  for (const Global& global : state_->machine.globals.all()) {
    if (!global.value.isUnset()) names.insert(global.name->text);
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> Session::memberNames() const {
  const std::set<std::string> names = state_->machine.program.memberNames();
  return {names.begin(), names.end()};
}

}  // namespace paralox
