#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/library/library.hpp"
#include "paralox/core/session.hpp"

namespace paralox {

/// A machine of its own for a script that gives advice on another machine's program. The script's
/// functions are called one at a time, and no call can leave anything behind for the next, so what a call
/// gives depends only on its arguments and on what it learns from the host.
class Sandbox {
 public:
  struct Reply {
    std::optional<Failure> failure;
    Marshalled value;
    std::uint64_t steps = 0;
  };

  /// The limits are for each call.
  Sandbox(Semantics semantics, Host& host, const RunOptions& limits);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  void define(const std::string& name, std::size_t arity, HostFunction function);
  /// Two globals that the prelude must declare: a list, and the function that an entry is to call.
  static constexpr std::string_view kExports = "_exports";
  static constexpr std::string_view kHook = "_hook";

  /// Runs the host's own Lox code, which is left out of traces and may keep state.
  void prepare(std::string_view prelude);
  /// How `print` shows an object that stands for something of the host's (`Marshalled::kHandleField`).
  void describeHandles(std::function<std::string(std::uint32_t)> describe);
  /// Runs the script's top level. Call it once. The prelude's list `_exports` then has names and values for
  /// the library to export, in turn.
  Outcome load(const FileName& file, std::string_view script);
  /// The script as it was then, for the program's machine.
  [[nodiscard]] const Library& library() const;
  /// The script's top-level function of this name, if it has one.
  [[nodiscard]] const Function* function(std::string_view name) const;

  /// Calls a function of the prelude that takes no arguments. It finds the script's function in `_hook`.
  Reply call(std::string_view entry, std::string_view hook);
  /// Counts work of the host's against the limit of the call in progress.
  void spend(std::size_t steps);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace paralox
