#pragma once

#include "paralox/core/observe/event.hpp"

namespace paralox {

/// Is told what a run does. An observed run gives the same results as any other, but slowly: it asks the
/// model at every look-up, and optimises no closure.
class Observer {
 public:
  virtual ~Observer() = default;
  /// May call `Session::snapshot`, and may throw `Halt` to end the run.
  virtual void observe(const Event& event) = 0;
};

}  // namespace paralox
