// Checks a unit before it is loaded. The interpreter trusts every operand, for speed, so a fault in the
// compiler would otherwise corrupt memory instead of giving an error.

#include "paralox/core/bytecode/verifier.hpp"

#include <fmt/format.h>

namespace paralox {
namespace {

bool asks(Op op, const SiteInfo& site) {
  const bool plain = !site.hasScope && !site.hasHome;
  const bool isBare = plain && site.declared.empty();
  if (site.wantsType) return op == Op::TypeOf;
  if (isCheck(site.question)) return op == Op::Check && isBare;
  switch (site.question) {
    case Question::Read: return op == (isBare ? Op::GetField : Op::GetMember);
    case Question::Write: return op == (isBare ? Op::SetField : Op::SetMember) && plain;
    case Question::Inspect:
    case Question::Fetch: return op == Op::GetField && isBare;
    case Question::Operator:
    case Question::Send: return op == Op::Send;
    case Question::Call: return op == Op::Call && plain;
    case Question::NewClass:
    case Question::NewLiteral: return op == Op::Create && !site.hasScope;
    default: return op == Op::SetField && isBare;
  }
}

class Verifier {
 public:
  Verifier(const Unit& unit, std::size_t index)
      : unit_(unit), function_(unit.functions[index]), index_(index) {}

  void run() {
    require(function_.frameSize >= kFirstParameter + function_.parameters.size(), "the frame is too small");
    require(function_.frameSize <= kMaxFrameSize, "the frame is too large");
    require(index_ == 0 || function_.parent < index_, "its parent does not come before it");
    require(!function_.code.empty() && function_.positions.size() == function_.code.size(),
            "positions and code differ");
    require(function_.rescue.value_or(0) < function_.code.size(), "the rescue point is outside the code");
    for (const std::uint32_t start : function_.statementStarts)
      require(start < function_.code.size(), "no such statement");
    for (const LocalInfo& local : function_.locals) registers(local.reg, 1);
    require(function_.captureNames.size() <= function_.captures.size(), "no such capture");
    for (const std::uint32_t name : function_.ownFields) require(name < unit_.names.size(), "no such name");
    for (; at_ < function_.code.size(); ++at_) instruction(function_.code[at_]);
    const Flow last = infoOf(function_.code.back().op).flow;
    require(last == Flow::Leave || last == Flow::Always, "control runs off the end");
  }

 private:
  void require(bool holds, const char* problem) const {
    if (holds) return;
    throw InternalError(fmt::format("malformed bytecode in function {} '{}' at instruction {}: {}.", index_,
                                    function_.name, at_, problem));
  }

  void instruction(const Instruction& code) {
    require(static_cast<std::size_t>(code.op) < kOpInfo.size(), "no such opcode");
    const OpInfo& info = infoOf(code.op);
    operand(info.k, code.k, code);
    operand(info.a, code.a, code);
    operand(info.b, code.b, code);
    operand(info.c, code.c, code);
    require(code.target < (info.jumps() ? function_.code.size() : 1), "the jump leaves the function");
    require(code.op != Op::Enter || stepParameters(code.k).copied <= function_.parameters.size(),
            "no such parameter");
    if (code.op == Op::CallLifted) {
      require(&declarer(code.c) == &unit_.functions[unit_.functions[code.k].parent], "the wrong declarer");
    }
  }

  void registers(std::uint32_t first, std::size_t count) const {
    require(first >= kFirstParameter && first + count <= function_.frameSize,
            "a register is outside the frame");
  }

  [[nodiscard]] const Function& declarer(std::uint32_t hops) const {
    const Function* function = &function_;
    for (; hops > 0; --hops) {
      require(function->isLifted, "only a lifted function can reach its declarer");
      function = &unit_.functions[function->parent];
    }
    return *function;
  }

  [[nodiscard]] std::size_t windowSize(const Instruction& code) const {
    if (infoOf(code.op).k == Operand::Site) return unit_.sites[code.k].windowSize();
    if (code.op == Op::Perform || code.op == Op::Await) return kFirstArgument;
    if (code.op == Op::Enter) return kFirstParameter + stepParameters(code.k).all;
    if (infoOf(code.op).k != Operand::Function) return code.c;
    const Function& callee = unit_.functions[code.k];
    return code.op == Op::CallLifted ? kFirstArgument + callee.parameters.size() : callee.annotationCount();
  }

  void callee(const Instruction& code) const {
    require(code.k > 0 && code.k < unit_.functions.size(), "no such function");
    const Function& callee = unit_.functions[code.k];
    require(callee.isLifted == (code.op == Op::CallLifted),
            "a lifted function is only called, and no other is");
    require(callee.parent < unit_.functions.size(), "no such parent");
    for (const CaptureSource source : callee.captures) {
      if (source.isCapture) {
        require(source.index < function_.captures.size(), "no such capture");
      } else {
        registers(source.index, 1);
      }
    }
  }

  void site(const Instruction& code) const {
    require(code.k < unit_.sites.size(), "no such site");
    const SiteInfo& site = unit_.sites[code.k];
    require(asks(code.op, site), "the site is of another kind");
    require(site.name < unit_.names.size(), "no such name");
    for (const std::uint8_t argument : site.declared)
      require(argument < site.argumentCount || argument == SiteInfo::kReceiver, "no such argument");
  }

  template <class Type>
  void constant(std::uint32_t index) const {
    require(index < unit_.constants.size() && std::holds_alternative<Type>(unit_.constants[index]),
            "no such constant of that type");
  }

  void operand(Operand kind, std::uint32_t value, const Instruction& code) const {
    switch (kind) {
      case Operand::None: return require(value == 0, "an unused operand is set");
      case Operand::Count: return;
      case Operand::In:
      case Operand::Out: return registers(value, 1);
      case Operand::Window: return registers(value, windowSize(code));
      case Operand::Capture: return require(value < function_.captures.size(), "no such capture");
      case Operand::Outer:
        return require(code.c > 0 && value < declarer(code.c).frameSize, "no such outer register");
      case Operand::Constant: return require(value < unit_.constants.size(), "no such constant");
      case Operand::Number: return constant<double>(value);
      case Operand::String: return constant<std::string>(value);
      case Operand::Global: return require(value < unit_.globals.size(), "no such global");
      case Operand::Name: return require(value < unit_.names.size(), "no such name");
      case Operand::Function: return callee(code);
      case Operand::Site: return site(code);
      case Operand::Note:
        require(value < unit_.notes.size(), "no such note");
        return require(!unit_.notes[value].global || *unit_.notes[value].global < unit_.globals.size(),
                       "no such global");
    }
  }

  const Unit& unit_;
  const Function& function_;
  std::size_t index_;
  std::size_t at_ = 0;
};

}  // namespace

void verify(const Unit& unit) {
  if (unit.functions.empty() || unit.functions.front().isLifted) {
    throw InternalError("malformed bytecode: there is no script.");
  }
  for (std::size_t i = 0; i < unit.functions.size(); ++i) Verifier(unit, i).run();
}

}  // namespace paralox
