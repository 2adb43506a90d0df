#pragma once

#include <array>
#include <exception>

#include "paralox/core/native/ir/ir.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox::native {

/// What machine code and the C++ around it share. One serves every frame, since no value outlives a call.
struct Context {
  Machine* machine = nullptr;
  const Value* stackLimit = nullptr;
  std::array<Value, kMostHelperArguments> arguments{};
  void* entryStack = nullptr;   ///< Leaving just sets the processor's stack back to this.
  void* helperStack = nullptr;  ///< The processor's stack, before it was aligned for C++.
  std::array<std::uint64_t, kMostSpills> spills{};
  // The processor's registers, as saved at an exit or around a helper.
  std::array<std::uint64_t, kMostMachineRegisters> general{};
  std::array<std::uint64_t, kMostMachineRegisters> vector{};

  std::size_t deepestFrame = 0;  ///< Past this register the processor's stack would grow too deep.
  bool mustLeave = false;        ///< Some machine code has been dropped, and it may be running.
  std::exception_ptr error;      ///< It can't pass through machine code, so it waits here.

  void updateStackLimit() {
    const Stack& stack = machine->stack;
    stackLimit = stack.base() + std::min(stack.offsetOf(stack.limit()), deepestFrame);
  }
};

}  // namespace paralox::native
