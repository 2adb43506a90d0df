#pragma once

#include <string_view>
#include <vector>

#include "paralox/core/support/budget.hpp"
#include "paralox/core/syntax/tree.hpp"

namespace paralox {

/// An entry is a piece of a dialogue: it may end in an expression without a semicolon.
enum class SourceKind { Program, Entry };

struct Parsed {
  ast::Tree tree;
  std::vector<Diagnostic> diagnostics;  ///< If there are any, the tree has gaps.
  bool unfinished = false;              ///< The first error is that the text ran out.
};

/// `text` comes from `normalizeSource`, and must outlive the tree.
Parsed parse(std::string_view text, SourceKind kind);
/// The same, or throws `OverBudget`.
Parsed parse(std::string_view text, SourceKind kind, Budget& budget, const FileName& file = {});

}  // namespace paralox
