#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/library/closure_table.hpp"
#include "paralox/core/library/library.hpp"
#include "paralox/core/state/program_state.hpp"

// A model in Lox can answer with a function, which must then run on the program's own values. So the model's
// script is loaded in the program's machine too, as its "library".
namespace paralox {

/// A model's library in one machine. The program can't see its globals, nor it the program's.
class LoadedLibrary {
 public:
  explicit LoadedLibrary(ProgramState& state) : state_(state) {}

  /// `name` must outlive the machine.
  void addBuiltIn(std::string_view name, Value value) { ownBuiltIns_[name] = value; }
  /// Gives the library's globals their values. `codes` are its functions, as loaded in this machine.
  void start(const Library& library, std::vector<Code*> codes);
  [[nodiscard]] std::span<Code* const> codes() const { return codes_; }
  Global& global(Name& name);
  /// The program's built-ins, `apply` and `enter`; else unset.
  Value builtIn(std::string_view name);
  ClosureTable& closures() { return closures_; }
  /// A note on where in the library the machine is, if it is there.
  [[nodiscard]] std::optional<std::string> placeOfError() const;
  void trace(Tracer& tracer);

 private:
  ProgramState& state_;
  std::vector<Code*> codes_;
  std::map<const Name*, Global> globals_;
  std::map<std::string_view, Value> ownBuiltIns_;
  ClosureTable closures_{state_.heap, state_.strings};
};

}  // namespace paralox
