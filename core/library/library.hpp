#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/library/marshal.hpp"
#include "paralox/core/vm/globals.hpp"

namespace paralox {

struct Site;

/// Lox code that a model brings to a program's machine. Its top level has run elsewhere, in a `Sandbox`.
struct Library {
  std::string name;
  Unit unit;
  Marshalled globals;  ///< A value for each of the unit's, or unset.
};

/// A model's library in one machine. The program can't see its globals, nor it the program's.
class LoadedLibrary {
 public:
  explicit LoadedLibrary(Machine& machine) : machine_(machine) {}

  void load(const Library& library);
  [[nodiscard]] std::span<Code* const> codes() const { return codes_; }
  Global& global(Name& name);
  /// The program's built-ins, `apply` and `enter`; else unset.
  Value builtIn(std::string_view name);
  /// For the calls that `apply` makes.
  Site& siteForCall(std::size_t argumentCount);
  /// A note on where in the library the machine is, if it is there.
  [[nodiscard]] std::optional<std::string> placeOfError() const;
  void trace(Tracer& tracer);

 private:
  Machine& machine_;
  std::string name_;
  std::vector<Code*> codes_;
  std::map<const Name*, Global> globals_;
  std::map<std::string_view, Value> ownBuiltIns_;
  std::map<std::size_t, Site*> callSites_;
};

}  // namespace paralox
