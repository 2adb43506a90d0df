#pragma once

#include <array>

#include "paralox/core/vm/quick_ops.hpp"

namespace paralox::fast {

inline constexpr std::array kLeaders{Quick::Move};
inline constexpr std::array kFollowers{Quick::Move};

}  // namespace paralox::fast
