#pragma once

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/builtins/host_functions.hpp"
#include "paralox/core/session.hpp"

namespace paralox {

/// A machine with its built-ins, under one semantics: what a `Session` and a `Sandbox` have in common.
struct Engine {
  Engine(Semantics meaning, Host& host, const RunOptions& options)
      : semantics(std::move(meaning)), machine(*semantics.model, semantics.words, host, options) {
    installBuiltIns(machine);
  }

  Semantics semantics;
  Machine machine;
  HostFunctions hostFunctions{machine};
};

}  // namespace paralox
