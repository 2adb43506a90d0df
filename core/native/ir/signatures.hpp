#pragma once

#include <string_view>

#include "paralox/core/native/ir/ir.hpp"

namespace paralox::native {

std::string_view nameOf(Ir op);

/// What is wrong with a node taken by itself: its operands, its result or its exit. Empty if nothing is.
std::string_view faultInSignature(const Node& node);

}  // namespace paralox::native
