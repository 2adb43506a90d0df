#include "paralox/tools/lab/run/watcher.hpp"

#include "paralox/core/host/errors.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {

void Watcher::observe(const Event& event) {
  const std::uint64_t count = event.isDetail() ? ++details_ / kDetailsForEachStep : ++events_;
  if (options_.maxSteps != 0 && count > options_.maxSteps)
    throw Halt(HaltCause::Steps, "Out of steps: the limit is " + std::to_string(options_.maxSteps) + ".");
  see(event);
}

}  // namespace paralox::lab
