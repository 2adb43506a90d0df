#pragma once

#include <set>

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/builtins/host_functions.hpp"
#include "paralox/core/compiler/compile.hpp"
#include "paralox/core/inspect/event_reporter.hpp"
#include "paralox/core/session.hpp"
#include "paralox/core/specializer/specialize.hpp"

namespace paralox {

/// Compiles a built-in that is written in Lox. It means the same whatever the rules of the program are.
Unit compileBuiltIn(std::string_view source);

/// A machine with its built-ins, under one semantics: what a `Session` and a `Sandbox` have in common.
struct Engine {
  Engine(Semantics meaning, Host& host, const RunOptions& options)
      : semantics(std::move(meaning)),
        reporter(options.observer != nullptr ? std::make_unique<EventReporter>(machine, *options.observer)
                                             : nullptr),
        machine(*semantics.model, semantics.words, host, options, reporter.get()) {
    machine.comparesBoundMethods = semantics.comparesBoundMethods;
    machine.assigningDeclares = semantics.binding.scope == ScopeRule::Assigned;
    machine.hasDynamicScope = semantics.binding.scope == ScopeRule::Dynamic;
    installBuiltIns(machine);
    machine.loxBuiltIns.compile = compileBuiltIn;
    machine.libraries.specialize = [this](const Specialization& request) {
      return specialize(machine, request);
    };
  }

  /// Compiles a normalised text, to run after all that this machine has loaded.
  [[nodiscard]] Compilation compileText(std::string_view text, SourceKind kind, const FileName& file,
                                        bool explained = false);
  /// Adds what a `ScopeModel` can ask of the machine.
  void serveScopeModel(Surroundings& surroundings);
  /// Compiles the bytes of a file, or else puts the errors in `outcome`. The unit is all that outlives this,
  /// which matters for a large source.
  std::optional<Unit> unitOf(std::string_view source, SourceKind kind, const FileName& file,
                             Outcome& outcome);
  /// For after that unit has run. A file that did not get to its end can be mended, and imported again.
  void noteImports(bool endedEarly);

  Semantics semantics;
  /// It comes first, as the machine needs it to load any code. It reads the machine only once that runs.
  std::unique_ptr<EventReporter> reporter;
  Machine machine;
  HostFunctions hostFunctions{machine};
  std::vector<Imports::File> importing;  ///< The files in the last unit.
  std::set<std::string> imported;        ///< The identities of those that have run.
  double compileSeconds = 0;
};

}  // namespace paralox
