#pragma once

#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/lab/render/schema.hpp"

// Feedback as JSON. `exercise check`, the grades' file and the playground all give it in this form.
namespace paralox::course {

inline lab::EnumSchema<Observation::Ending> schemaOf(const Observation::Ending* /*tag*/) {
  using Ending = Observation::Ending;
  return {{Ending::Finished, "finished"}, {Ending::Failed, "failed"}, {Ending::Stopped, "stopped"}};
}

PARALOX_SCHEMA(Remark, text, listing, line)
PARALOX_SCHEMA(Check, name, passed, hidden, remarks)
PARALOX_SCHEMA(Observation, label, output, ending, message)

/// Stored grades call the observations `sightings`.
constexpr auto schemaOf(const Probe* /*tag*/) {
  return lab::RecordSchema("Probe", lab::Member("line", &Probe::line),
                           lab::Member("sightings", &Probe::observations));
}

PARALOX_SCHEMA(Feedback, exercise, passed, score, points, summary, remarks, probes, checks)

}  // namespace paralox::course
