#include "paralox/core/vm/forwarders.hpp"

#include "paralox/core/code/closures.hpp"
#include "paralox/core/vm/calls.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox {
namespace {

class ForwarderWriter {
 public:
  explicit ForwarderWriter(const QuerySite& site)
      : info_(site.info),
        parameterCount_(info_.argumentCount + (site.hasReceiver ? 1U : 0U)),
        result_(static_cast<Register>(kFirstParameter + parameterCount_)),
        window_(result_ + 1) {
    // Its frame must be small enough to be loaded in the middle of a call.
    checkArgumentCount(info_.argumentCount + info_.declared.size());
    if (info_.question == Question::Operator) operateIfPlain(*operatorNamed(site.name->text));
    fillWindow(site.hasReceiver);
    ask(site.hasReceiver ? kFirstParameter : window_);

    Function& function = unit.functions.emplace_back();
    function.parameters.resize(parameterCount_);
    function.isMethod = site.hasReceiver;
    function.isImplicit = true;
    function.frameSize = window_ + info_.windowSize() + 1;
    function.captures.resize(captureCount_, {true, 0});
    function.positions.resize(code_.size(), kNowhere);
    function.code = std::move(code_);
    function.swapped = std::move(swapped_);
    unit.names = {site.name->text};
    unit.sites.push_back(info_);
    unit.sites.back().name = 0;
  }

  Unit unit{.functions = {}, .constants = {Nil{}}, .names = {}, .globals = {}, .sites = {}};

 private:
  /// No model is asked about numbers, strings and lists.
  void operateIfPlain(Operator op) {
    constexpr Register kLeft = kFirstParameter;
    constexpr Register kRight = kLeft + 1;
    constexpr std::array kOps{Op::Add,       Op::Subtract, Op::Multiply,  Op::Divide,
                              Op::Remainder, Op::Less,     Op::LessEqual, Op::Less,
                              Op::LessEqual, Op::GetIndex, Op::SetIndex};
    const bool swaps = op == Operator::Greater || op == Operator::GreaterEqual;
    const Register result = op == Operator::SetIndex ? kRight + 1 : result_;
    code_.push_back(
        {.op = Op::IfPlain, .a = kLeft, .b = op >= Operator::GetIndex ? kLeft : kRight, .target = 2});
    code_.push_back({.op = Op::Jump, .target = 4});
    if (swaps) swapped_.push_back(code_.size());
    code_.push_back(
        {kOps[static_cast<std::size_t>(op)], result, swaps ? kRight : kLeft, swaps ? kLeft : kRight});
    code_.push_back({Op::Return, result});
  }

  void fillWindow(bool hasReceiver) {
    const auto fromCapture = [&](std::size_t place) {
      code_.push_back(
          {.op = Op::GetCapture, .a = static_cast<Register>(window_ + place), .c = captureCount_++});
    };
    if (info_.hasScope || !hasReceiver) fromCapture(kCalleeSlot);
    if (info_.hasHome) fromCapture(kHomeSlot);
    for (std::size_t i = 0; i < info_.declared.size(); ++i)
      fromCapture(kFirstArgument + info_.argumentCount + i);
    for (int i = 0; i < info_.argumentCount && !stores(); ++i) {
      code_.push_back({Op::Move, static_cast<Register>(window_ + kFirstArgument + i),
                       static_cast<Register>(result_ - info_.argumentCount + i)});
    }
  }

  [[nodiscard]] bool stores() const {
    return info_.question == Question::Write || info_.question == Question::DefineField;
  }

  void ask(Register subject) {
    const bool isBare = captureCount_ == 0;
    const Register window = isBare ? 0 : window_;
    if (stores()) {
      code_.push_back({isBare ? Op::SetField : Op::SetMember, kFirstParameter + 1, window, subject});
      return code_.push_back({Op::ReturnK});
    }
    code_.push_back(
        info_.question == Question::Read
            ? Instruction{isBare ? Op::GetField : Op::GetMember, result_, window, subject}
            : Instruction{info_.question == Question::Call ? Op::Call : Op::Send, result_, window_, subject});
    code_.push_back({Op::Return, result_});
  }

  const SiteInfo& info_;
  std::size_t parameterCount_;
  Register result_;
  Register window_;
  Register captureCount_ = 0;
  Buffer<Instruction> code_;
  Buffer<std::uint32_t> swapped_;
};

}  // namespace

const Code& forwarderFor(Machine& machine, const QuerySite& site) {
  const SiteInfo& info = site.info;
  Machine::Forwarder& known = machine.forwarders[{site.code, site.at, site.library, site.name, info.question,
                                                  info.argumentCount, site.hasReceiver}];
  if (known.code != nullptr) return *known.code;
  Code& code = *load(machine, ForwarderWriter(site).unit, Origin::Runtime).front();
  known.original = site;
  code.forwards = &known.original;
  code.isInlinable = true;
  for (Insn& insn : std::span(code.entry, code.size)) {
    if (infoOf(insn.op()).k == Operand::Site) unwatch(insn);
  }
  return *(known.code = &code);
}

Value functionFor(Machine& machine, Operator op) {
  const SiteInfo info{.question = Question::Operator,
                      .argumentCount = static_cast<std::uint16_t>(op == Operator::SetIndex ? 2 : 1)};
  const Code& code = forwarderFor(machine, {info, &machine.names.pin(signOf(op))});
  return machine.libraries.closures().intern(Value(newClosure(machine.heap, code)));
}

}  // namespace paralox
