#pragma once

#include "paralox/objmodel/variant.hpp"

namespace paralox {

ModelInfo prototypesModel();

}  // namespace paralox
