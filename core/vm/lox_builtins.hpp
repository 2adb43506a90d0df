#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <utility>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/code/code.hpp"
#include "paralox/core/code/globals.hpp"

// The built-ins that call a function for each item of a list, such as `map`, are written in Lox. They run as
// ordinary frames, so Lox never recurses on the C++ stack, and they become machine code like any other loop.
//
// Each place that calls one gets a copy of its own, when it first runs. The copy's caches then meet only that
// place's callback, which machine code can put in line, as it would in a loop written by hand.
namespace paralox {

/// The copies that one machine has loaded.
class LoxBuiltIns {
 public:
  /// Set by whoever has a compiler, as the machine has none.
  std::function<Unit(std::string_view source)> compile;

  /// Adds a built-in that only their code can see.
  void addHelper(Name& name, Value native) { globals_[&name] = {.value = native, .name = &name}; }
  /// The copy for the call at `call`, or null if that has not run yet.
  [[nodiscard]] const Code* find(const Builtin& builtin, const Insn* call) const;
  /// Enters the copy for the call that the machine is at. The arguments become its parameters.
  void enter(Machine& machine, const Builtin& builtin, Arguments arguments);
  void trace(Tracer& tracer);

 private:
  /// Places that come after so many share one copy.
  static constexpr std::size_t kMostCopies = 256;

  const Code& loadCopy(Machine& machine, const Builtin& builtin);

  std::map<std::pair<const Builtin*, const Insn*>, const Code*> copies_;
  /// Their own, so that a program can declare a `len` and not change them.
  std::map<const Name*, Global> globals_;
};

}  // namespace paralox
