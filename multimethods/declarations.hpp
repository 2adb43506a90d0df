#pragma once

#include "paralox/core/model/query.hpp"
#include "paralox/multimethods/dispatch_rules.hpp"

namespace paralox {

/// The rule `declarations=checked`. Throws if a compiler would refuse the member that the query offers to a
/// class, given the members above it and those of its ancestors.
void checkDeclaration(Query& query, const DispatchRules& rules);
/// The same for the parents that a new class lists.
void checkParentList(Query& query, const DispatchRules& rules);

}  // namespace paralox
