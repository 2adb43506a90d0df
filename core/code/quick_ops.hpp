#pragma once

#include <cstdint>

#include "paralox/core/bytecode/instruction.hpp"

// The forms that an instruction takes once it has seen its operands, each with the instruction that it stands
// for.
// clang-format off
#define PARALOX_QUICK_OPS(X) \
  X(AddByCall,      Add)       /* one shape on the left, which has a method for it */ \
  X(SubtractByCall, Subtract)  \
  X(MultiplyByCall, Multiply)  \
  X(DivideByCall,   Divide)    \
  X(AddKByCall,     AddK)      \
  X(SubtractKByCall, SubtractK) \
  X(MultiplyKByCall, MultiplyK) \
  X(DivideKByCall,  DivideK)   \
  X(GetItemByCall,  GetIndex)  \
  X(GetMapItem,     GetIndex)  \
  X(GetCharacter,   GetIndex)  /* of an ASCII string */ \
  X(SetMapItem,     SetIndex)  /* of a key that the map has */ \
  X(GetOwn,         GetField)  /* one shape, whose field is in the cell */ \
  X(GetOwnNoMethod, GetField)  /* the same, unless the value needs binding */ \
  X(GetShared,      GetField)  /* several shapes, with the field in one place */ \
  X(GetAnyOwn,      GetField)  /* several shapes */ \
  X(GetElsewhere,   GetField)  /* one shape, whose field is outside its cell or inherited */ \
  X(GetByCall,      GetField)  /* one shape, which has a getter */ \
  X(SetOwn,         SetField)  \
  X(AddOwn,         SetField)  \
  X(SetShared,      SetField)  \
  X(SetAnyOwn,      SetField)  \
  X(SetByCall,      SetField)  /* one shape, which has a setter */ \
  X(SetByPlainCall, SetField)  /* the same, and the setter gives its argument back */ \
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
  X(SendKnown,      Send)      \
  X(SendGetter,     Send)      \
  X(SendConstant,   Send)      \
  X(SendSuper,      Send)      \
  X(SendOwn,        Send)      /* the function is in the receiver's own slot */ \
  X(SendShared,     Send)      /* several shapes of receiver, with one method */ \
  X(SendAny,        Send)      /* several shapes of receiver */ \
  X(SendSuperShared, Send)     \
  X(SendGuarded,    Send)      /* the plans depend on the receiver and the first argument */ \
  X(SendListLen,    Send)      \
  X(SendPush,       Send)      \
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

/// Whether it is the form of an operator that calls one known method.
constexpr bool isOperatorByCall(Quick quick) {
  return quick >= Quick::AddByCall && quick <= Quick::GetItemByCall;
}

}  // namespace paralox
