#pragma once

#include <memory>
#include <unordered_map>

#include "paralox/core/heap/cells.hpp"
#include "paralox/core/observe/value_info.hpp"

namespace paralox {

struct Machine;

/// Copies what an observer may know of a value out of the heap, and keeps the identities of one run.
///
/// An address can't be an identity, as the collector moves cells. Nor does a cell have room for a number,
/// which would make every run pay for the few that are observed. So the numbers are in a weak table here.
class Describer {
 public:
  explicit Describer(Machine& machine) : machine_(machine) {}

  /// Gives an identity to a value that the program has just made. A generic function gets one when it is
  /// first extended or searched, so for those this may be called again.
  void identify(Value value);
  /// The result has a bounded size, however large the value is.
  ValueInfo describe(Value value);
  std::shared_ptr<const FunctionInfo> describe(const Code& code);
  std::shared_ptr<const FunctionInfo> describe(const Builtin& builtin);

  /// After a major collection: forgets the values that have died.
  void sweep();

 private:
  struct Tag;

  [[nodiscard]] const Tag* tagOf(Value value) const;
  ValueInfo describeAlone(Value value);
  ValueInfo describeFunction(Value value);
  ValueInfo describeObject(Value value);

  Machine& machine_;
  std::unordered_multimap<std::uint32_t, Tag*> tags_;  ///< By identity hash.
  /// By `Code` or `Builtin`, both of which last as long as the machine.
  std::unordered_map<const void*, std::shared_ptr<const FunctionInfo>> functions_;
  ValueInfo::Id lastId_ = 0;
  std::uint32_t objectCount_ = 0;
};

}  // namespace paralox
