#pragma once

#include "paralox/core/observe/snapshot.hpp"

namespace paralox::lab {

/// Drops what would crowd a picture and teach nothing, and then cuts the rest to the limits.
///
/// - A plain function, or a captured variable, that only one slot points at stands in that slot, with no
/// node.
/// - A global that only repeats the title of its class, named object or generic function goes.
/// - The links to a parent with many children are kept as values, with no arrow.
Snapshot trimSnapshot(Snapshot snapshot, const Snapshot::Limits& limits);

/// How much to ask of a session, so that enough is left after trimming to fill the limits.
Snapshot::Limits limitsBeforeTrimming(const Snapshot::Limits& limits);

}  // namespace paralox::lab
