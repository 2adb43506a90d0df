#pragma once

#include "paralox/tools/lab/distinguish/oracle.hpp"
#include "paralox/tools/lab/generate/tree.hpp"

// Test-case reduction. A random program that shows a difference is mostly noise, so this tries one small
// edit after another, and keeps each that leaves the difference and makes the program simpler.
namespace paralox::lab::synthesis {

/// A program that shows a difference.
struct Counterexample {
  Node program;
  Grade grade = Grade::Nothing;
  int complexity = 0;  ///< Of the program and its output together.

  Counterexample(Node shown, const RunPair& pair);

  [[nodiscard]] bool isBetterThan(const Counterexample& other) const {
    return grade != other.grade ? grade > other.grade : complexity < other.complexity;
  }
};

/// Deletes and rewrites for as long as that gives a better counterexample.
Counterexample shrink(Counterexample counterexample, const Oracle& oracle);

}  // namespace paralox::lab::synthesis
