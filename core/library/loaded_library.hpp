#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "paralox/core/library/closure_table.hpp"
#include "paralox/core/library/library.hpp"
#include "paralox/core/library/specialization.hpp"
#include "paralox/core/state/program_state.hpp"

// A model in Lox can answer with a function, which must then run on the program's own values. So the model's
// script is loaded in the program's machine too, as its "library".
namespace paralox {

/// A library in one machine. The program can't see its globals, nor it the program's.
struct LoadedLibrary {
  const Library& library;
  std::vector<Code*> codes = {};  ///< By function of the library's unit.
  std::map<const Name*, Global> globals = {};
  /// The code that specializing its functions has made, by a key that tells one from another.
  std::map<std::string, const Code*> specialized = {};
};

/// The libraries of a machine's model. One that stacks on another comes after it.
class Libraries {
 public:
  explicit Libraries(ProgramState& state) : state_(state) {}

  /// Set by the engine, as the specializer is a layer above the machine.
  std::function<std::optional<Specialized>(const Specialization&)> specialize;

  /// Adds what only libraries can see. `name` must outlive the machine.
  void addBuiltIn(std::string_view name, Value value) { builtIns_[name] = value; }
  /// `link` loads the library's unit. Then its globals get their values, and the program its exports.
  void add(const Library& library, const std::function<std::vector<Code*>(LoadedLibrary&)>& link);
  [[nodiscard]] std::size_t size() const { return started_; }
  LoadedLibrary& loaded(const Library& library);
  Global& global(LoadedLibrary& library, Name& name);
  /// One of the program's built-ins, or of those that only libraries see; else unset.
  Value builtIn(std::string_view name);
  ClosureTable& closures() { return closures_; }
  /// A note on where in a library the machine is, if it is in one.
  [[nodiscard]] std::optional<std::string> placeOfError() const;
  void trace(Tracer& tracer);

 private:
  ProgramState& state_;
  std::deque<LoadedLibrary> all_;
  std::size_t started_ = 0;
  std::map<std::string_view, Value> builtIns_;
  std::map<const Name*, Value> exported_;
  ClosureTable closures_{state_.heap, state_.strings};
};

}  // namespace paralox
