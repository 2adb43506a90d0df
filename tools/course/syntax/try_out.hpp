#pragma once

#include <vector>

#include "paralox/tools/course/syntax/namespaces.hpp"

namespace paralox::course {

/// The name that a top-level statement declares, or to which it adds code, as `Stack.size = fun (this)
/// {...};` does. Empty if there is none.
std::string_view nameDefinedBy(const Outline& answer, const Node& statement);

/// The top-level statements of an answer that could be a student's own try-out, in order: all but the
/// definitions of the `wanted` names, and of whatever those definitions use.
std::vector<const Node*> looseStatementsOf(const Outline& answer, const Names& wanted);

/// Those statements, and each that defines a name which an earlier one has defined, in order.
std::vector<const Node*> withRedefinitions(const Outline& answer, std::span<const Node* const> statements);

}  // namespace paralox::course
