#pragma once

#include "paralox/core/native/backend/code_space.hpp"

namespace paralox::native {

/// The machine code that all compiled code shares: the ways in and out, and the calls that keep every
/// register.
struct Glue {
  // How `enter` ends, if not with the address of an `ExitRecord`.
  static constexpr std::uint64_t kReturned = 0;    ///< The machine's frame gave `Context::arguments[0]`.
  static constexpr std::uint64_t kUncompiled = 1;  ///< The machine is at the start of a function.
  static constexpr std::uint64_t kLeft = 2;        ///< The machine is wherever a helper left it.

  static bool processorIsSupported();
  explicit Glue(CodeSpace& space);

  /// Runs code in the machine's frame.
  std::uint64_t (*enter)(const void* code) = nullptr;

  // These take an argument, and give a result, in rax.
  const void* exit = nullptr;
  const void* uncompiled = nullptr;
  const void* allocate = nullptr;
  const void* remember = nullptr;
  const void* refuel = nullptr;
  const void* growStack = nullptr;
  const void* interpret = nullptr;  ///< This one keeps no register.
};

}  // namespace paralox::native
