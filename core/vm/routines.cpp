#include "paralox/core/vm/routines.hpp"

#include "paralox/core/interpreter/handlers.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox {

Routines loadRoutines(Machine& machine) {
  Unit unit{.functions = {}, .constants = {Nil{}, 0.0}, .names = {""}, .globals = {}, .sites = {}};
  constexpr std::uint32_t kNil = 0;
  constexpr std::uint32_t kZero = 1;
  constexpr Register r3 = kFirstParameter;
  constexpr Register r4 = r3 + 1;
  constexpr Register r5 = r3 + 2;
  constexpr Register r6 = r3 + 3;
  constexpr Register kWindow = r3 + 4;

  const auto call = [&](Register callee, std::uint16_t argumentCount) {
    unit.sites.push_back({.question = Question::Call, .argumentCount = argumentCount});
    return Instruction{Op::Call, r3, kWindow, callee, static_cast<std::uint32_t>(unit.sites.size() - 1)};
  };
  const auto add = [&](std::size_t parameters, Buffer<Instruction> code,
                       std::optional<std::uint32_t> rescue = {}) {
    Function& function = unit.functions.emplace_back();
    function.parameters.resize(parameters);
    function.frameSize = kWindow + kFirstArgument + 1;
    function.positions.resize(code.size(), kNowhere);
    function.code = std::move(code);
    function.rescue = rescue;
  };
  const Instruction leave{Op::Return, r3};

  add(1, {call(r3, 0), leave});
  // A callee returns to the instruction after its call, and sets that call's register `a`.
  add(1, {{Op::Await, r4, kRelayWindow}, leave});
  add(2, {call(r3, 0), leave, {Op::Return, r4}}, 2);
  add(3, {call(r3, 0), leave, {Op::Move, kWindow + kFirstArgument, r5}, call(r4, 1), leave}, 2);
  add(2, {{.op = Op::LoadConstant, .a = kPositionRegister, .k = kZero},
          {.op = Op::LoadConstant, .a = r6, .k = kNil},
          {.op = Op::Perform, .a = r6, .b = kWindow, .target = 4},
          {.op = Op::Jump, .target = 2},
          {Op::Return, r6}});
  add(1, {{Op::Await, r4, kRelayWindow}, {Op::Decide, r4}});

  const std::vector<Code*> codes = load(machine, std::move(unit), Origin::Runtime);
  codes[0]->entry[0].watched = codes[0]->entry[1].watched = false;
  requicken(codes[0]->entry[0], Quick::Call);
  requicken(codes[0]->entry[1], Quick::Finish);
  return {codes[0], codes[1], codes[2], codes[3], codes[4], codes[5]};
}

}  // namespace paralox
