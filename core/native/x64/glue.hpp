#pragma once

#include "paralox/core/native/runtime/code_space.hpp"

namespace paralox::native {

/// The machine code that all compiled code shares: the ways in and out, and the calls that keep every
/// register.
struct Glue {
  explicit Glue(CodeSpace& space);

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
