#include "paralox/core/vm/sequences.hpp"

#include <algorithm>

#include "paralox/core/vm/linker.hpp"

namespace paralox {
namespace {

using Does = Sequence::Does;

class SequenceWriter {
 public:
  explicit SequenceWriter(const Sequence& sequence)
      : count_(sequence.argumentCount),
        result_(static_cast<Register>(kFirstArgument + count_)),
        scratch_(result_ + 1),
        window_(result_ + 2) {
    if (sequence.steps.size() > kMaxFrameSize)
      throw RuntimeError("Can't have more than 65000 variables in a class.");
    for (const std::string& label : sequence.labels) unit.names.push_back(label);
    for (std::size_t i = 0; i < sequence.steps.size(); ++i)
      step(sequence.steps[i], static_cast<Register>(i), i == sequence.main ? result_ : scratch_);
    code_.push_back({Op::Return, sequence.givesReceiver ? kFirstParameter : result_});

    Function& function = unit.functions.emplace_back();
    function.parameters.resize(1U + count_);
    function.isMethod = true;
    function.isInitializer = sequence.givesReceiver;
    function.frameSize = window_ + kFirstArgument + std::max(count_ + 1U, widest_);
    function.captures.resize(sequence.steps.size(), {true, 0});
    function.positions.resize(code_.size(), kNowhere);
    function.code = std::move(code_);
  }

  Unit unit{.functions = {}, .constants = {}, .names = {""}, .globals = {}, .sites = {}};

 private:
  void step(const Sequence::Step& each, Register capture, Register to) {
    const Does kind = each.first;
    if (kind == Does::Enter) {
      widest_ = std::max(widest_, stepParameters(each.second).all);
      return code_.push_back({Op::Enter, to, window_, capture, each.second});
    }
    if (kind == Does::Label) {
      code_.push_back({.op = Op::NewWord, .a = scratch_, .k = 1 + each.second});
      return code_.push_back({Op::Become, kFirstParameter, scratch_});
    }
    code_.push_back(kind == Does::CallResult
                        ? Instruction{Op::Enter, scratch_, window_, capture, StepParameters{1, 1, 1}.packed()}
                        : Instruction{.op = Op::GetCapture, .a = scratch_, .c = capture});
    if (kind == Does::Become) return code_.push_back({Op::Become, kFirstParameter, scratch_});
    const auto argument = [&](int index) { return static_cast<Register>(window_ + kFirstArgument + index); };
    for (int i = 0; i < count_; ++i)
      code_.push_back({Op::Move, argument(i), static_cast<Register>(kFirstArgument + i)});
    unit.sites.push_back({.question = Question::Call, .argumentCount = count_});
    code_.push_back({Op::Call, to, window_, scratch_, static_cast<std::uint32_t>(unit.sites.size() - 1)});
  }

  std::uint16_t count_;
  Register result_;
  Register scratch_;
  Register window_;
  std::uint32_t widest_ = 0;
  Buffer<Instruction> code_;
};

}  // namespace

const Code& routineFor(Machine& machine, const Sequence& sequence) {
  const Code*& known = machine.sequences[sequence];
  if (known != nullptr) return *known;
  Code& code = *load(machine, SequenceWriter(sequence).unit, Origin::Runtime).front();
  code.mainStep = sequence.main;
  code.isInlinable = true;
  return *(known = &code);
}

}  // namespace paralox
