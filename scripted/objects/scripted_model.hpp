#pragma once

#include <memory>

#include "paralox/scripted/script/hooks.hpp"

namespace paralox::scripted {

/// Has the semantics ask these hooks about objects before it asks its own model. False if that model can't be
/// a base.
bool addObjectHooks(Semantics& semantics, std::shared_ptr<Hooks> hooks);

}  // namespace paralox::scripted
