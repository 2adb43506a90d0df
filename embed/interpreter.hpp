#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "paralox/embed/catalog.hpp"
#include "paralox/embed/file_importer.hpp"

namespace paralox {

/// What one run may cost. By default, a script that loops, prints or allocates for ever is soon cut off.
struct ScriptLimits {
  std::uint64_t maxSteps = 100'000'000;             ///< Turns of loops, and calls; 0 is no limit.
  std::size_t maxMemory = std::size_t{512} << 20U;  ///< Bytes of live data and code; also for compiling.
  std::size_t maxOutput = std::size_t{1} << 20U;    ///< Bytes on both streams together; 0 is no limit.
  std::shared_ptr<const Importer> importer = {};    ///< What `import` may read; with none, nothing.
};

struct ScriptResult {
  std::string output;       ///< From `print`.
  std::string errorOutput;  ///< From `print_error`.
  std::string error;        ///< The compile errors, or the run-time error and its trace. Empty if none.
  Outcome outcome;          ///< The same in parts, and the value of a last expression.

  [[nodiscard]] bool ok() const { return outcome.exitStatus() == 0; }
};

/// Runs Lox inside a C++ program. A script reaches nothing outside but the clock, what is defined here, and
/// what an importer allows. Interpreters share nothing, so each may have a thread of its own.
class Interpreter {
 public:
  /// `spec` is as for `--as`, but can't name a file. Throws `VariantError`.
  explicit Interpreter(std::string_view spec = "classes", const ScriptLimits& limits = {});
  /// For a variant from a catalog of your own.
  explicit Interpreter(const Variant& variant, const ScriptLimits& limits = {});
  Interpreter(Interpreter&& other) noexcept;
  Interpreter& operator=(Interpreter&& other) noexcept;
  ~Interpreter();

  /// Gives scripts a built-in function. If that throws a `std::exception`, its message becomes a Lox error.
  /// Throws `std::invalid_argument` if there is a built-in of this name.
  void define(const std::string& name, std::size_t arity, HostFunction function);

  /// The same for a function whose parameters are `double`, `bool`, `std::string`, `HostValue::List` or
  /// `HostValue`. An argument of another type is a Lox error.
  template <class Function>
  void define(const std::string& name, Function function) {
    defineTyped(name, std::function(std::move(function)));
  }

  /// Globals last from one run to the next, also after an error. `input` is what `readLine` and `getc` read.
  /// Throws `std::logic_error` if this interpreter is already running.
  ScriptResult run(std::string_view source, std::string_view input = {});

  /// Stops the run in progress, if any. Safe from another thread.
  void interrupt();

 private:
  struct State;

  [[noreturn]] static void refuseArgument(const std::string& name, std::size_t index, const HostValue& wanted,
                                          const HostValue& given);

  template <class Type>
  static const Type& argument(const std::string& name, std::span<const HostValue> all, std::size_t index) {
    if constexpr (std::is_same_v<Type, HostValue>) {
      return all[index];
    } else {
      if (all[index].as<Type>() == nullptr) refuseArgument(name, index, Type(), all[index]);
      return *all[index].as<Type>();
    }
  }

  template <class Result, class... Parameters, std::size_t... Index>
  static HostValue callTyped([[maybe_unused]] const std::string& name,
                             const std::function<Result(Parameters...)>& function,
                             [[maybe_unused]] std::span<const HostValue> all,
                             std::index_sequence<Index...> /*indexes*/) {
    // Braces fix the order, so that the first wrong argument is the one reported.
    const std::tuple<const std::decay_t<Parameters>&...> arguments{
        argument<std::decay_t<Parameters>>(name, all, Index)...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(function, arguments);
      return {};
    } else if constexpr (std::is_arithmetic_v<Result> && !std::is_same_v<Result, bool>) {
      return static_cast<double>(std::apply(function, arguments));
    } else {
      return std::apply(function, arguments);
    }
  }

  template <class Result, class... Parameters>
  void defineTyped(const std::string& name, const std::function<Result(Parameters...)>& function) {
    define(name, sizeof...(Parameters), [name, function](std::span<const HostValue> all) {
      return callTyped(name, function, all, std::index_sequence_for<Parameters...>());
    });
  }

  std::unique_ptr<State> state_;
};

}  // namespace paralox
