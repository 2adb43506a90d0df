#pragma once

#include <map>
#include <memory>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/dispatch/caches.hpp"
#include "paralox/core/state/program_state.hpp"
#include "paralox/core/state/reporter.hpp"
#include "paralox/core/vm/lox_builtins.hpp"
#include "paralox/core/vm/routines.hpp"

namespace paralox {

/// A program's state, with what it takes to run it: the model, and the caches of its answers. Nothing in the
/// core lives outside a machine. Code that needs neither takes a `ProgramState`.
struct Machine : ProgramState {
  Machine(const Model& objectModel, WordBinding wordBinding, Host& world, const RunOptions& runOptions,
          Reporter* listener = nullptr);

  /// Call only between instructions, when every value is in a frame or a global.
  void collect(bool major = false);

  /// What the interpreter's loop calls next, when a chain of handlers has returned.
  Handler resume = nullptr;
  const Model& model;
  const WordBinding words;
  bool comparesBoundMethods = false;
  // The compiler has applied these two rules. Only the notes on errors ask about them.
  bool assigningDeclares = false;
  bool hasDynamicScope = false;
  Reporter* const reporter;    ///< Null unless the run is observed.
  std::unique_ptr<Tier> tier;  ///< Null unless hot code is compiled.
  Libraries libraries{*this};
  Caches caches;
  const Routines routines;
  LoxBuiltIns loxBuiltIns;
  std::map<Sequence, const Code*> sequences;
  struct Forwarder {
    QuerySite original = {{}, nullptr};
    const Code* code = nullptr;
  };
  std::map<std::tuple<const Code*, Position, const Library*, const Name*, Question, std::uint16_t, bool>,
           Forwarder>
      forwarders;
};

}  // namespace paralox
