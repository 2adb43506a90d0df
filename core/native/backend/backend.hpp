#pragma once

#include <memory>

#include "paralox/core/native/backend/allocator.hpp"
#include "paralox/core/native/runtime/code_space.hpp"
#include "paralox/core/native/runtime/piece.hpp"

namespace paralox::native {

/// All that the compiler needs from a processor. One folder implements it, as x64/ does, and the build links
/// that one.
///
/// Compiled code keeps its values in registers, in the `Context` and in the interpreter's frames. A call of
/// it may take `kStackBytesPerCall` of the processor's stack for the way back, and no more.
class Backend {
 public:
  static constexpr std::size_t kStackBytesPerCall = 16;

  // How `enter` ends, if not with the address of an `ExitRecord`, for which it has saved the registers.
  static constexpr std::uint64_t kReturned = 0;    ///< The machine's frame gave `Context::arguments[0]`.
  static constexpr std::uint64_t kUncompiled = 1;  ///< The machine is at the start of a function.
  static constexpr std::uint64_t kLeft = 2;        ///< The machine is wherever a helper left it.

  virtual ~Backend() = default;

  /// Writes the code for a graph whose registers are allocated, and adds its exits and movable constants to
  /// `compiled`. Gives its size, or 0 if the room is too small. Throws `SpaceIsFull`.
  virtual std::size_t write(std::span<std::uint8_t> room, const Graph& graph,
                            const std::vector<Block*>& layout, Piece& piece, Compiled& compiled) = 0;

  RegisterFile registers;
  /// Runs code in the machine's frame.
  std::uint64_t (*enter)(const void* code) = nullptr;
  /// What compiled code calls in place of a function that has none. It ends `enter` with `kUncompiled`.
  const void* uncompiled = nullptr;
};

/// Puts the code that all pieces share into the space. Null if this very processor lacks something.
std::unique_ptr<Backend> makeBackend(CodeSpace& space);

}  // namespace paralox::native
