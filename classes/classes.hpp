#pragma once

#include "paralox/objmodel/variant.hpp"

namespace paralox {

ModelInfo classesModel();

}  // namespace paralox
