#pragma once

#include "paralox/core/syntax/tree.hpp"
#include "paralox/tools/lab/translate/program/program.hpp"

namespace paralox::lab::translation {

/// The passes recurse on a program, and so do the real languages' parsers, some of which give up here.
inline constexpr int kMaxDepth = 200;

/// Inference relates each class to the others of its family.
inline constexpr std::size_t kMaxClasses = 300;

/// Fills an empty program from a tree without errors. Throws `Refusal` for what no language has.
void lower(const ast::Tree& tree, Program& program);

}  // namespace paralox::lab::translation
