#pragma once

#include <map>

#include "paralox/core/native/runtime/piece.hpp"

namespace paralox::native {

/// What was compiled, and where it left, for `Costs`.
class Report {
 public:
  void noteCompiled(const Piece& piece, std::size_t bytes, std::size_t inlinedCalls);
  void noteExit(const Insn* pc, Reason reason) { ++exits_[{pc, static_cast<int>(reason)}]; }
  [[nodiscard]] Costs::Native costs(const Machine& machine) const;

  double seconds = 0;

 private:
  std::map<const Insn*, Costs::Native::Piece> pieces_;
  HashMap<std::pair<const Insn*, int>, std::uint64_t> exits_;
};

}  // namespace paralox::native
