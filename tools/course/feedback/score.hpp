#pragma once

#include <algorithm>
#include <cmath>

namespace paralox::course {

/// A score as it is shown: to the nearest hundredth, but never up to all the points, which only right answers
/// get. Totals are summed from exact scores and rounded once, so that a third and two thirds make one.
inline double roundedScore(double exact, double points) {
  // Far more than the error in a sum of doubles, and far less than any share of a point.
  constexpr double kNoise = 1e-7;
  const double all = std::round(points * 100);
  if (exact * 100 >= all - kNoise) return all / 100;
  return std::min(std::round(exact * 100 + kNoise), all - 1) / 100;
}

}  // namespace paralox::course
