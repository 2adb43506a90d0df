#pragma once

#include <functional>
#include <unordered_map>

#include "paralox/core/native/ir/builder.hpp"
#include "paralox/core/native/runtime/piece.hpp"

namespace paralox::native {

/// Which code took which facts for granted. Code never checks these as it runs: a change to one calls
/// `Tier::forget`, and the tier finds the code here.
class DependentCode {
 public:
  DependentCode(Machine& machine, Tier& tier) : machine_(machine), tier_(tier) {}

  /// For the piece's latest compilation.
  void add(Dependencies& dependencies, Piece& piece, Compiled& compiled);
  void remove(const Compiled& compiled) { users_.erase(compiled.watch); }
  /// Forgets the fact, and visits each piece whose present code relies on it.
  void takeUsersOf(const void* fact, const std::function<void(Piece&)>& visit);

 private:
  Machine& machine_;
  Tier& tier_;
  /// By fact: the pieces that rely on it, each with the number of that compilation.
  std::unordered_map<const void*, std::vector<std::pair<Piece*, std::uint32_t>>> users_;
};

}  // namespace paralox::native
