#pragma once

#include <array>

#include "paralox/core/code/code.hpp"

// Superinstructions. For a cheap instruction, the jump to the next one's handler is much of its cost. So each
// common pair, a leader and then a follower, gets one handler that runs both.
namespace paralox::fast {

struct Form {
  Quick quick;
  Forwarded forwarded = Forwarded::None;
};

// clang-format off
inline constexpr std::array kLeaders{
    Form{Quick::Move}, Form{Quick::LoadConstant}, Form{Quick::GetGlobal}, Form{Quick::GetCapture},
    Form{Quick::GetOwn}, Form{Quick::AddK}, Form{Quick::SubtractK}, Form{Quick::SetOwn, Forwarded::A},
    Form{Quick::AddOwn}, Form{Quick::GetIndex},
};

inline constexpr std::array kFollowers{
    Form{Quick::Move}, Form{Quick::LoadConstant}, Form{Quick::GetGlobal}, Form{Quick::GetCapture},
    Form{Quick::GetOwn}, Form{Quick::AddK}, Form{Quick::SubtractK}, Form{Quick::AddOwn}, Form{Quick::Return},
    Form{Quick::ReturnK}, Form{Quick::GetBox, Forwarded::B}, Form{Quick::GetOwn, Forwarded::C},
    Form{Quick::SetOwn, Forwarded::A}, Form{Quick::AddOwn, Forwarded::A}, Form{Quick::SetGlobal, Forwarded::A},
    Form{Quick::GetIndex}, Form{Quick::GetIndex, Forwarded::B}, Form{Quick::GetIndex, Forwarded::C},
    Form{Quick::Add, Forwarded::B}, Form{Quick::Add, Forwarded::C}, Form{Quick::Subtract, Forwarded::C},
    Form{Quick::Multiply, Forwarded::B}, Form{Quick::Multiply, Forwarded::C}, Form{Quick::AddK, Forwarded::B},
    Form{Quick::SubtractK, Forwarded::B}, Form{Quick::Equal, Forwarded::C},
    Form{Quick::IfFalse, Forwarded::A}, Form{Quick::IfSame, Forwarded::A}, Form{Quick::IfNotSame, Forwarded::A},
    Form{Quick::IfNotEqualK, Forwarded::A}, Form{Quick::IfNotEqual, Forwarded::B}, Form{Quick::IfLess},
    Form{Quick::IfLessK}, Form{Quick::IfMore, Forwarded::A},
    Form{Quick::IfNotLess, Forwarded::B}, Form{Quick::Return, Forwarded::A},
    Form{Quick::CallClosure}, Form{Quick::CallKnown}, Form{Quick::Construct}, Form{Quick::ConstructFlat},
    Form{Quick::CallListLen}, Form{Quick::CallPush}, Form{Quick::SendKnown}, Form{Quick::SendKnown, Forwarded::C},
    Form{Quick::SendGetter, Forwarded::C}, Form{Quick::SendAny, Forwarded::C},
    Form{Quick::ReturnToAny}, Form{Quick::ReturnToAny, Forwarded::A}, Form{Quick::ReturnKToAny},
};
// clang-format on

}  // namespace paralox::fast
