#pragma once

#include "paralox/objmodel/variant.hpp"

namespace paralox {

ModelInfo multimethodsModel();

}  // namespace paralox
