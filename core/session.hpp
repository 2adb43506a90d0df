#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/binding/rules.hpp"
#include "paralox/core/host/failure.hpp"
#include "paralox/core/host/host.hpp"
#include "paralox/core/host/options.hpp"
#include "paralox/core/observe/costs.hpp"
#include "paralox/core/observe/explanation.hpp"
#include "paralox/core/observe/observer.hpp"
#include "paralox/core/observe/snapshot.hpp"
#include "paralox/core/syntax/diagnostic.hpp"

// The engine as a whole, for one program or one dialogue: it compiles source, runs it, and reports on the
// run. Embedders and tools see the core through this, and none of the machine behind it.
namespace paralox {

class Model;

/// All that gives a program its meaning.
struct Semantics {
  std::shared_ptr<const Model> model;
  BindingRules binding;
  WordBinding words = WordBinding::Jit;
  /// Whether `==` holds between two reads of one method from one object.
  bool comparesBoundMethods = false;
};

struct Outcome {
  std::vector<Diagnostic> diagnostics;  ///< If there are any, nothing ran.
  std::optional<Failure> failure;
  std::optional<int> exitRequest;    ///< The program called `exit`.
  std::optional<std::string> value;  ///< Of an entry that ends in an expression; strings are quoted.

  /// 0, 65 after compile errors, 70 after a failure, or what the program gave to `exit`.
  [[nodiscard]] int exitStatus() const;
};

/// One machine with its globals. Sessions share nothing, so each may have a thread of its own.
class Session {
 public:
  Session(Semantics semantics, Host& host, const RunOptions& options = {});
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Adds a built-in function. Throws `std::invalid_argument` if there is one of that name already.
  void define(const std::string& name, std::size_t arity, HostFunction function);
  /// Gives a built-in a second name, which is a built-in too. Throws `std::invalid_argument` if there is
  /// none.
  void alias(const std::string& name, const std::string& builtIn);

  /// Compiles and runs a whole program, given as the bytes of its file. Several can run one after another, in
  /// the same globals. Positions in one that has a name carry that name.
  Outcome run(std::string_view source, const FileName& file = {});
  /// Runs one entry of a dialogue. Globals persist, and a last expression needs no semicolon.
  Outcome evaluate(std::string_view entry);
  /// Compiles a program without running it.
  [[nodiscard]] Explanation explain(std::string_view source) const;
  /// What the program can reach now: during an event, where a run failed, or after it ended. Only an
  /// observed session numbers its objects and knows all its local variables.
  [[nodiscard]] Snapshot snapshot(const Snapshot::Limits& limits = {}) const;
  [[nodiscard]] Costs costs() const;
  /// Stops the run in progress, if any. Safe in a signal handler and from another thread.
  void interrupt();
  /// The globals and built-ins that have a value, and the field and method names met so far.
  [[nodiscard]] std::vector<std::string> globalNames() const;
  [[nodiscard]] std::vector<std::string> memberNames() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace paralox
