#pragma once

#include "paralox/tools/lab/distinguish/tree.hpp"
#include "paralox/tools/lab/distinguish/trial.hpp"

namespace paralox::lab::synthesis {

/// A program that shows a difference.
struct Witness {
  Node program;
  Grade grade = Grade::Nothing;
  int burden = 0;  ///< Of the program and its output together.

  Witness(Node shown, const Trial& trial);

  [[nodiscard]] bool isBetterThan(const Witness& other) const {
    return grade != other.grade ? grade > other.grade : burden < other.burden;
  }
};

/// Deletes and rewrites for as long as that gives a better witness.
Witness shrink(Witness witness, const Judge& judge);

}  // namespace paralox::lab::synthesis
