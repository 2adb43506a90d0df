#pragma once

#include <deque>
#include <map>

#include "paralox/core/vm/code.hpp"

namespace paralox {

/// All the code that a machine has loaded.
class Program {
 public:
  explicit Program(Machine& machine) : machine_(machine) {}

  /// Verifies and links a unit, and returns its functions by index.
  std::vector<Code*> load(Unit unit, bool hidden = false);
  [[nodiscard]] const Code& codeAt(const Insn* insn) const {
    return *std::prev(byAddress_.upper_bound(insn))->second;
  }
  /// Its line is 0 inside a built-in.
  [[nodiscard]] Span spanOf(const Insn* insn) const {
    const Code& code = codeAt(insn);
    return code.function->spans[code.indexOf(insn)];
  }
  void trace(Tracer& tracer) const;

 private:
  struct Tables;

  Code& declare(const Function& function, const Tables& tables, bool hidden);
  void link(Code& code, const Tables& tables);

  Machine& machine_;
  std::deque<Unit> units_;
  std::deque<Code> codes_;
  std::map<const Insn*, const Code*> byAddress_;
};

}  // namespace paralox
