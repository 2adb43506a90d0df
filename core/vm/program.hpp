#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>

#include "paralox/core/support/budget.hpp"
#include "paralox/core/vm/code.hpp"

namespace paralox {

/// Whose code it is. A model's library has globals of its own.
enum class Origin : std::uint8_t { Program, Runtime, Library };

/// A unit in a machine.
struct LoadedUnit {
  Unit unit;  ///< What loading has left of it.
  Buffer<Name*> names = {};
  Pages instructions = {};
  Buffer<const Insn*> headers = {};  ///< The instruction before each function's entry, in order.
};

/// Makes a unit's functions runnable, as new items of `codes`, and gives them by index.
std::vector<Code*> link(Machine& machine, LoadedUnit& loaded, Origin origin, std::deque<Code>& codes);

/// All the code that a machine has loaded.
class Program {
 public:
  explicit Program(Machine& machine) : machine_(machine) {}

  /// Verifies and links a unit, and returns its functions by index. Throws `OverBudget` if it has no room.
  std::vector<Code*> load(Unit unit, Origin origin = Origin::Program);
  /// The memory that is left for compiling and loading more. Live data takes none of it, as that would make
  /// a refusal depend on when the collector last ran.
  [[nodiscard]] Budget room() const;

  [[nodiscard]] const Code& codeAt(const Insn* insn) const {
    const Buffer<const Insn*>& headers = std::prev(byAddress_.upper_bound(insn))->second->headers;
    return *std::upper_bound(headers.begin(), headers.end(), insn)[-1]->code;
  }
  /// Its line is 0 inside a built-in.
  [[nodiscard]] Span spanOf(const Insn* insn) const { return codeAt(insn).spanOf(insn); }
  [[nodiscard]] const std::deque<Code>& codes() const { return codes_; }
  /// The fields and methods that the code assigns or defines.
  [[nodiscard]] std::set<std::string> memberNames() const;
  void trace(Tracer& tracer) const;

 private:
  Machine& machine_;
  std::deque<LoadedUnit> units_;
  std::deque<Code> codes_;
  std::map<const Insn*, const LoadedUnit*> byAddress_;
  std::uint64_t bytes_ = 0;
};

}  // namespace paralox
