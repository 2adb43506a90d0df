#pragma once

#include "paralox/core/model/query.hpp"

namespace paralox {

/// Whether, while an ancestor builds its part of the query's receiver, code of a class outside that
/// ancestor's line might get the object. If not, no program can tell how far its construction has come, and
/// nothing need record it.
bool isSeenHalfMade(Query& query);

}  // namespace paralox
