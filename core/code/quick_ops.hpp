#pragma once

#include <cstdint>

#include "paralox/core/bytecode/instruction.hpp"

// The forms that an instruction takes once it has seen its operands, each with the instruction that it stands
// for.
// clang-format off
#define PARALOX_QUICK_OPS(X) \
  X(GetMapItem,     GetIndex)  \
  X(GetCharacter,   GetIndex)  /* of an ASCII string */ \
  X(SetMapItem,     SetIndex)  /* of a key that the map has */ \
  X(GetOwn,         GetField)  /* one shape, whose field is in the cell */ \
  X(GetOwnNoMethod, GetField)  /* the same, unless the value needs binding */ \
  X(GetShared,      GetField)  /* several shapes, with the field in one place */ \
  X(GetAnyOwn,      GetField)  /* several shapes */ \
  X(GetElsewhere,   GetField)  /* one shape, whose field is outside its cell or inherited */ \
  X(GetByCall,      GetField)  /* one shape, which has a getter */ \
  X(GetSwitched,    GetField)  /* the plans depend on the model's switches too */ \
  X(SetSwitched,    SetField)  \
  X(SetOwn,         SetField)  \
  X(AddOwn,         SetField)  \
  X(SetShared,      SetField)  \
  X(SetAnyOwn,      SetField)  \
  X(SetByCall,      SetField)  /* one shape, which has a setter */ \
  X(SetGuarded,     SetField)  /* the plans depend on the value too */ \
  X(CheckAny,       Check)     \
  X(CreateBare,     Create)    /* a literal without parents */ \
  X(CreateChild,    Create)    \
  X(CallClosure,    Call)      /* closures of one function */ \
  X(CallFunction,   Call)      /* any closure or bound method */ \
  X(CallKnown,      Call)      /* a generic whose choice does not depend on the arguments */ \
  X(CallGuarded,    Call)      /* the plans depend on the callee and one argument */ \
  X(CallGuarded2,   Call)      \
  X(Construct,      Call)      \
  X(ConstructFlat,  Call)      /* `init` only fills fields, so it needs no frame */ \
  X(CallBuiltIn,    Call)      \
  X(CallListLen,    Call)      \
  X(CallTextLen,    Call)      \
  X(CallPush,       Call)      \
  X(CallPop,        Call)      \
  X(CallOrd,        Call)      \
  X(CallSqrt,       Call)      \
  X(CallFloor,      Call)      \
  X(CallAbs,        Call)      \
  X(CallMin,        Call)      \
  X(CallMax,        Call)      \
  X(CallSlice,      Call)      /* of a list */ \
  X(CallCompare,    Call)      /* of numbers */ \
  X(CallCompareText, Call)     \
  X(CallTakeOrder,  Call)      /* one step of `sort` */ \
  X(SendKnown,      Send)      \
  X(SendGetter,     Send)      \
  X(SendConstant,   Send)      \
  X(SendSuper,      Send)      \
  X(SendOwn,        Send)      /* the function is in the receiver's own slot */ \
  X(SendShared,     Send)      /* several shapes of receiver, with one method */ \
  X(SendAny,        Send)      /* several shapes of receiver */ \
  X(SendSuperShared, Send)     \
  X(SendGuarded,    Send)      /* the plans depend on the receiver and the first argument */ \
  X(SendSwitched,   Send)      \
  X(SendListLen,    Send)      \
  X(SendPush,       Send)      \
  X(ReturnToAny,    Return)    /* the caller may be a write or a jump: see `ResultUse` */ \
  X(ReturnKToAny,   ReturnK)   \
  X(Finish,         Return)    /* where the script returns to */
// clang-format on

namespace paralox {

enum class Quick : std::uint8_t {
#define PARALOX_ENUMERATOR(name, ...) name,
  PARALOX_OPCODES(PARALOX_ENUMERATOR) PARALOX_QUICK_OPS(PARALOX_ENUMERATOR)
#undef PARALOX_ENUMERATOR
};

inline constexpr std::array kOriginalOp{
#define PARALOX_ITSELF(name, ...) Op::name,
#define PARALOX_ORIGINAL(name, original) Op::original,
    PARALOX_OPCODES(PARALOX_ITSELF) PARALOX_QUICK_OPS(PARALOX_ORIGINAL)
#undef PARALOX_ITSELF
#undef PARALOX_ORIGINAL
};

constexpr Quick unquickened(Op op) { return static_cast<Quick>(op); }
constexpr Op originalOf(Quick quick) { return kOriginalOp[static_cast<std::size_t>(quick)]; }

/// What an instruction does with the result of a function that it has called. A call stores it in its
/// register `a`. A write drops its setter's, and the `<` in an `if` jumps by its method's.
enum class ResultUse : std::uint8_t { Store, Drop, JumpIfFalse, JumpIfTrue };

constexpr ResultUse resultUseOf(Op op) {
  if (infoOf(op).a == Operand::Out) return ResultUse::Store;
  if (!infoOf(op).jumps()) return ResultUse::Drop;
  return isPositive(op) ? ResultUse::JumpIfTrue : ResultUse::JumpIfFalse;
}

/// The same for each form, in one load.
inline constexpr auto kResultUses = [] {
  std::array<ResultUse, kOriginalOp.size()> uses{};
  for (std::size_t form = 0; form < uses.size(); ++form) uses[form] = resultUseOf(kOriginalOp[form]);
  return uses;
}();

constexpr ResultUse resultUseOf(Quick quick) { return kResultUses[static_cast<std::size_t>(quick)]; }
/// Whether an instruction that jumps by a result does so for this one.
constexpr bool jumpsBy(ResultUse use, bool isTruthy) { return isTruthy == (use == ResultUse::JumpIfTrue); }

}  // namespace paralox
