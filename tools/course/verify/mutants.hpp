#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "paralox/tools/course/syntax/outline.hpp"

namespace paralox::course {

/// A program with one small fault, of a sort that students make.
struct Mutant {
  const Node* node;
  Edit edit;
};

/// Visits each in turn, in the order of the text. `constants` are further literals for functions to return.
void forEachMutant(const Outline& program, const std::vector<std::string>& constants,
                   const std::function<void(const Mutant&)>& visit);

/// `PLACE: BEFORE => AFTER`. It has no line number, so that it stays the same when other lines change.
std::string describe(const Outline& program, const Mutant& mutant);

}  // namespace paralox::course
