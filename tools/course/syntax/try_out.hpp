#pragma once

#include <vector>

#include "paralox/tools/course/syntax/namespaces.hpp"

namespace paralox::course {

/// The top-level statements of an answer that could be a student's own try-out, in order: all but the
/// definitions of the `wanted` names, and of whatever those definitions use.
std::vector<const Node*> looseStatementsOf(const Outline& answer, const Names& wanted);

}  // namespace paralox::course
