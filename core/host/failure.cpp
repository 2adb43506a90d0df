#include "paralox/core/host/failure.hpp"

#include <fmt/format.h>

namespace paralox {
std::string Failure::traceAndNotes() const {
  std::string out;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    if (omitted > 0 && i == gapAt) out += fmt::format("... {} more calls ...\n", omitted);
    out += fmt::format("[{}] in {}\n", trace[i].span.place(), trace[i].function);
  }
  for (const std::string& note : notes) out += "note: " + note + '\n';
  return out;
}

}  // namespace paralox
