#pragma once

#include <vector>

#include "paralox/core/syntax/tree.hpp"
#include "paralox/tools/course/syntax/outline.hpp"

namespace paralox::course {

/// The nodes of an outline, from a tree without errors and the tokens that it was parsed from.
std::vector<Node> readTree(const ast::Tree& tree, const std::vector<Token>& tokens);

}  // namespace paralox::course
