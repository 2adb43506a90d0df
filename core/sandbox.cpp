#include "paralox/core/sandbox.hpp"

#include <algorithm>

#include "paralox/core/code/closures.hpp"
#include "paralox/core/engine.hpp"
#include "paralox/core/interpreter/interpreter.hpp"
#include "paralox/core/library/marshal.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox {

struct Sandbox::State : Engine {
  using Engine::Engine;

  Global& global(std::string_view name) { return machine.globals.byName(machine.names.pin(name)); }

  static Value valueOf(const Global& global) { return global.declared ? global.value : Value::unset(); }
  Marshalled packed(Value value) { return marshal(machine, {&value, 1}, codes); }

  std::optional<Failure> packLibrary() {
    std::vector<Value> values;
    for (const GlobalName& each : library.unit.globals) values.push_back(valueOf(global(each.name)));
    const std::span<Value> exports = global(kExports).value.as<List>()->view();
    for (std::size_t i = 0; i < exports.size(); i += 2) {
      const std::string& name = library.exports.emplace_back(machine.strings.view(exports[i]));
      for (const Marshalled::Node& node : packed(values.emplace_back(exports[i + 1])).nodes) {
        if (node.sort != Marshalled::Sort::Other) continue;
        return Failure{.message = "Can't export '" + name + "', as " + node.text +
                                  " exists only in the model. Export a function that makes what you need."};
      }
    }
    library.values = marshal(machine, values, codes);
    return std::nullopt;
  }

  /// A variable that a function assigns belongs to the program's machine, and is withheld here.
  void withholdVariables() {
    for (const Function& function : std::span(library.unit.functions).subspan(1)) {
      for (const Instruction& each : function.code) {
        if (each.op != Op::SetGlobal) continue;
        Global& variable = global(library.unit.globals[each.k].name);
        if (variable.declared) withheld.push_back(variable.name->text);
        variable.undeclare();
      }
    }
  }

  void findContainers() {
    for (const GlobalName& name : library.unit.globals) {
      Global* each = &global(name.name);
      Marshalled first = packed(valueOf(*each));
      const Marshalled::Node& node = first.nodes.front();
      if (!node.parts.empty() || node.sort == Marshalled::Sort::List || node.sort == Marshalled::Sort::Map ||
          kindOf(each->value) == Kind::Object)
        containers.emplace_back(each, std::move(first));
    }
  }

  std::optional<Failure> checkContainers() {
    for (const auto& [container, first] : containers) {
      if (packed(valueOf(*container)) == first) continue;
      return Failure{.message = "A hook changed '" + container->name->text + "'.", .notes = {kWhyNoState}};
    }
    return std::nullopt;
  }

  static constexpr const char* kWhyNoState =
      "A hook's answer is kept and reused, so a hook can't use or change lasting state.";

  Library library;
  std::vector<Code*> codes;
  std::vector<std::string> withheld;  ///< Their names.
  std::vector<std::pair<Global*, Marshalled>> containers;
};

Sandbox::Sandbox(Semantics semantics, Host& host, const RunOptions& limits)
    : state_(std::make_unique<State>(std::move(semantics), host, limits)) {}

Sandbox::~Sandbox() = default;

void Sandbox::define(const std::string& name, std::size_t arity, HostFunction function) {
  state_->hostFunctions.define(name, arity, std::move(function));
}

void Sandbox::describeHandles(std::function<std::string(std::uint32_t)> describe) {
  Machine& machine = state_->machine;
  machine.display.describeObject = [&machine, describe = std::move(describe)](Value object) {
    const std::optional<std::uint32_t> handle = handleIn(machine.heap, object);
    return handle ? std::optional(describe(*handle)) : std::nullopt;
  };
}

void Sandbox::spend(std::size_t steps) { state_->machine.spend(static_cast<std::int64_t>(steps)); }

void Sandbox::prepare(std::string_view prelude) {
  Outcome outcome;
  std::optional<Unit> unit = state_->unitOf(prelude, SourceKind::Program, {}, outcome);
  if (!unit) throw InternalError(outcome.diagnostics.front().message);
  if (const auto failure = runUnit(state_->machine, std::move(*unit), Origin::Runtime))
    throw Halt(HaltCause::Host, failure->message);
}

Outcome Sandbox::load(const FileName& file, std::string_view script) {
  State& state = *state_;
  Outcome outcome;
  try {
    std::optional<Unit> unit = state.unitOf(script, SourceKind::Program, file, outcome);
    if (!unit) return outcome;
    state.library = {*unit, {}};
    state.codes = paralox::load(state.machine, std::move(*unit));
  } catch (const OverBudget&) {
    outcome.failure = state.machine.tooMuchCode();
    return outcome;
  }
  outcome.failure = runFunction(state.machine, Value(newClosure(state.machine.heap, *state.codes.front())));
  if (outcome.failure) return outcome;
  outcome.failure = state.packLibrary();
  state.withholdVariables();
  state.findContainers();
  return outcome;
}

const Library& Sandbox::library() const { return state_->library; }

const Function* Sandbox::function(std::string_view name) const {
  const Code* code = shapeOf(state_->machine.heap, state_->global(name).value).code;
  return code != nullptr && !code->isHidden ? code->function : nullptr;
}

Sandbox::Reply Sandbox::call(std::string_view entry, std::string_view hook) {
  State& state = *state_;
  Machine& machine = state.machine;
  const std::uint64_t before = machine.stepsTaken();
  state.global(kHook).define(state.global(hook).value);
  Reply reply{runFunction(machine, state.global(entry).value), {}, machine.stepsTaken() - before};
  if (!reply.failure) reply.failure = state.checkContainers();
  if (!reply.failure) {
    reply.value = state.packed(machine.result());
  } else if (const std::string& variable = reply.failure->undefinedVariable;
             std::count(state.withheld.begin(), state.withheld.end(), variable) > 0) {
    reply.failure->message = "A hook can't use the changing variable '" + variable + "'.";
    reply.failure->notes = {State::kWhyNoState};
  }
  return reply;
}

}  // namespace paralox
