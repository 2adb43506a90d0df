// The backend for x86-64 with AVX, on the Xbyak assembler.

#include "paralox/core/native/backend/backend.hpp"

#include "paralox/core/native/x64/emitter.hpp"

// After the assembler, which sets its options.
#include <xbyak/xbyak_util.h>

namespace paralox::native {
namespace {

class X64Backend final : public Backend {
 public:
  explicit X64Backend(CodeSpace& space) : space_(space), glue_(space) {
    registers = {kGeneralRegisters, kVectorRegisters};
    enter = glue_.enter;
    uncompiled = glue_.uncompiled;
  }

  std::size_t write(std::span<std::uint8_t> room, const Graph& graph, const std::vector<Block*>& layout,
                    Piece& piece, Compiled& compiled) override {
    try {
      return Emitter(space_, room, glue_, graph, piece, compiled).write(layout);
    } catch (const Xbyak::Error& error) {
      if (error != Xbyak::ERR_CODE_IS_TOO_BIG) throw InternalError(error.what());
      return 0;
    }
  }

 private:
  CodeSpace& space_;
  Glue glue_;
};

}  // namespace

std::unique_ptr<Backend> makeBackend(CodeSpace& space) {
  static const bool hasAvx = Xbyak::util::Cpu().has(Xbyak::util::Cpu::tAVX);
  return hasAvx ? std::make_unique<X64Backend>(space) : nullptr;
}

}  // namespace paralox::native
