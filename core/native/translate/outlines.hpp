#pragma once

#include <map>
#include <set>

#include "paralox/core/vm/outline.hpp"

namespace paralox::native {

class Outlines {
 public:
  explicit Outlines(const Machine& machine) : machine_(machine) {}
  const Outline& of(const Code& code) { return outlines_.try_emplace(&code, machine_, code).first->second; }

  /// Only compiling finds this out. True if it is news.
  bool noteRecursive(const Code& code) { return recursive_.insert(&code).second; }
  [[nodiscard]] bool isRecursive(const Code& code) const { return recursive_.contains(&code); }

 private:
  const Machine& machine_;
  std::set<const Code*> recursive_;
  std::map<const Code*, Outline> outlines_;
};

/// Machine code overwrites fewer registers than the interpreter, and what it leaves must keep nothing alive.
void wipeDeadRegisters(Machine& machine, Outlines& outlines);

}  // namespace paralox::native
