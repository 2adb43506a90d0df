#pragma once

#include <deque>
#include <string>
#include <vector>

#include "paralox/core/vm/machine.hpp"

// The code that the specializer writes. The values that it uses are the captures of its closure, so one piece
// of code serves all the answers that have one form.
namespace paralox::specializer {

/// Thrown to leave a function as it is.
struct GiveUp {};

class Residual;

/// One function of the residual code. Each value gets a register of its own, which is never used again.
class ResidualFunction {
 public:
  /// Stands for the window, which comes after all the registers, until their number is known.
  static constexpr Register kWindow = 1000;

  ResidualFunction(Residual& whole, const Function& source, std::size_t parameterCount,
                   ResidualFunction* outer);

  [[nodiscard]] std::uint32_t index() const { return index_; }
  [[nodiscard]] std::size_t parameterCount() const { return function_.parameters.size(); }
  Function& function() { return function_; }
  Register newRegister();
  /// The register at this place in the window.
  Register window(std::size_t place);
  Register captureOf(Value constant);
  Register captureFrom(CaptureSource source);

  /// Gives the instruction's index.
  std::uint32_t emit(const Instruction& instruction, Position at, bool isSwapped = false);
  [[nodiscard]] std::uint32_t here() const { return function_.code.size(); }
  void aim(std::uint32_t jump, std::uint32_t target) { function_.code[jump].target = target; }
  /// Goes on from a jump whose target was left open.
  void land(std::uint32_t jump);
  void finish();

 private:
  Residual& whole_;
  ResidualFunction* outer_;
  std::uint32_t index_;
  Function& function_;
  std::size_t registers_;
  std::size_t windowSize_ = 0;
};

/// A function with those that it makes closures of. Its tables go on from those of the library's unit, so a
/// copied instruction keeps its operand `k`.
class Residual {
 public:
  Residual(Machine& machine, LoadedLibrary& library) : machine_(machine), library_(library) {}

  std::uint32_t site(SiteInfo info, std::string_view name = {});
  std::uint32_t name(std::string_view text);
  /// The index of nil, true, false or unset among the constants.
  [[nodiscard]] std::optional<std::uint32_t> literalFor(Value value) const;
  /// Loads the code, unless the same has been loaded before, and makes its closure.
  Specialized close();

 private:
  friend class ResidualFunction;

  [[nodiscard]] const Unit& source() const { return library_.library.unit; }
  [[nodiscard]] std::string key() const;
  [[nodiscard]] Unit unit() const;
  [[nodiscard]] std::optional<Value> soleCallee() const;

  Machine& machine_;
  LoadedLibrary& library_;
  std::deque<Function> functions_;
  std::vector<Value> constants_;  ///< The captures of the first function.
  std::vector<SiteInfo> sites_;
  std::vector<std::string_view> names_;
};

}  // namespace paralox::specializer
