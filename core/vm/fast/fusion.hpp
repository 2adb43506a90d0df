#pragma once

#include <array>

#include "paralox/core/vm/quick_ops.hpp"

// Each leader gets a handler for each follower, which runs both with no dispatch between them. The lists
// hold what ordinary programs run most; each addition costs a row or a column of handlers to compile.
namespace paralox::fast {

// clang-format off
inline constexpr std::array kLeaders{
    Quick::Move, Quick::LoadConstant, Quick::GetGlobal, Quick::SetGlobal, Quick::GetCapture, Quick::GetBox,
    Quick::GetOwn, Quick::SetOwn, Quick::AddOwn, Quick::GetAnyOwn, Quick::GetIndex, Quick::SetIndex,
    Quick::Add, Quick::Subtract, Quick::Multiply, Quick::Divide, Quick::AddK, Quick::SubtractK, Quick::MultiplyK,
    Quick::RemainderK, Quick::IfFalse, Quick::IfSame, Quick::IfNotSame, Quick::IfNotEqualK, Quick::IfNotLess,
    Quick::IfNotLessK, Quick::SendGetter,
};

inline constexpr std::array kFollowers{
    Quick::Move, Quick::LoadConstant, Quick::GetGlobal, Quick::SetGlobal, Quick::GetCapture, Quick::GetBox,
    Quick::GetOwn, Quick::SetOwn, Quick::AddOwn, Quick::GetAnyOwn, Quick::GetIndex, Quick::SetIndex,
    Quick::Add, Quick::Subtract, Quick::Multiply, Quick::Divide, Quick::AddK, Quick::SubtractK, Quick::MultiplyK,
    Quick::RemainderK, Quick::IfFalse, Quick::IfSame, Quick::IfNotSame, Quick::IfNotEqualK, Quick::IfNotLess,
    Quick::IfNotLessK, Quick::SendGetter, Quick::IfLess, Quick::IfLessK, Quick::Jump, Quick::Return,
    Quick::Call, Quick::CallKnown, Quick::SendKnown, Quick::SendAny, Quick::ConstructFlat, Quick::Construct,
};
// clang-format on

}  // namespace paralox::fast
