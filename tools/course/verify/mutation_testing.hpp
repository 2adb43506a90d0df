#pragma once

#include <cstddef>
#include <vector>

#include "paralox/tools/course/pack/pack.hpp"

// Tests can only show that an answer is wrong. To find out what they miss, this makes many slightly wrong
// copies of the solution, its mutants, and hands each one in. One that still passes is either a wrong answer
// that would get full marks, or just another way to write the solution, which is called equivalent.
namespace paralox::course {

struct MutationReport {
  std::size_t made = 0;
  std::size_t tried = 0;       ///< Of a long solution's mutants, an even sample.
  std::size_t equivalent = 0;  ///< Those that pass, and that the pack lists as equivalent.
  std::vector<Mistake> survivors = {};
  /// Entries of that list which describe no mutant that passes, though all were tried.
  std::vector<Mistake> staleEntries = {};
};

/// The exercise must have passed verification. Only those with tests have mutants.
MutationReport testMutants(const Exercise& exercise);

}  // namespace paralox::course
