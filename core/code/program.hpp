#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "paralox/core/code/code.hpp"
#include "paralox/core/support/budget.hpp"

namespace paralox {

/// Whose code it is.
enum class Origin : std::uint8_t { Program, Runtime };

/// A unit in a machine.
struct LoadedUnit {
  Unit unit;  ///< What loading has left of it.
  Buffer<Name*> names = {};
  Pages instructions = {};
  Buffer<const Insn*> headers = {};  ///< The instruction before each function's entry, in order.
};

/// All the code that a machine has loaded.
class Program {
 public:
  /// Makes a unit's functions runnable, as new items of the deque, and gives them by index.
  using Link = std::function<std::vector<Code*>(LoadedUnit&, std::deque<Code>&)>;

  Program(Heap& heap, std::size_t maxMemory) : heap_(heap), maxMemory_(maxMemory) {}

  /// Verifies a unit, has it linked, and keeps it. Throws `OverBudget` if it has no room.
  std::vector<Code*> add(Unit unit, const Link& link);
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

  /// A loose method is one that is bound to no receiver. Most programs never get hold of one, and then no
  /// read of a field need check whether it must bind what it found. Null once a field could hold one.
  Validity* noLooseMethods() { return looseMethods_ ? nullptr : &noLooseMethods_; }
  void noteLooseMethod() {
    looseMethods_ = true;
    noLooseMethods_.kill();
  }

  /// Whether any class body or literal has a `var`.
  [[nodiscard]] bool hasVariables() const { return hasVariables_; }
  void noteVariable() { hasVariables_ = true; }

  void trace(Tracer& tracer) const;
  void sweep() { noLooseMethods_.prune(); }

 private:
  Heap& heap_;
  std::size_t maxMemory_;
  std::deque<LoadedUnit> units_;
  std::deque<Code> codes_;
  std::map<const Insn*, const LoadedUnit*> byAddress_;
  std::uint64_t bytes_ = 0;
  Validity noLooseMethods_;
  bool looseMethods_ = false;
  bool hasVariables_ = false;
};

}  // namespace paralox
