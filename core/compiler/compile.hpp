#pragma once

#include <vector>

#include "paralox/core/binding/resolution.hpp"
#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/imports/imports.hpp"
#include "paralox/core/syntax/parse.hpp"

namespace paralox {

/// A source text at each stage, as far as it got.
struct Compilation {
  Parsed parsed;
  Resolution resolution;
  Unit unit;
  std::vector<Diagnostic> diagnostics;
  Imports imports = {};
};

/// `text` comes from `normalizeSource`, and must outlive the tree and the resolution.
/// The script returns the value of an entry's last expression, and otherwise `Unset`. Throws `OverBudget`.
Compilation compile(std::string_view text, SourceKind kind, const BindingRules& rules,
                    const Surroundings& surroundings, Budget budget = Budget(), const FileName& file = {},
                    const ImportAccess& access = {});

}  // namespace paralox
