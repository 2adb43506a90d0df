#pragma once

#include <optional>
#include <string_view>

#include "paralox/tools/lab/render/screen.hpp"
#include "paralox/tools/lab/trace/trace.hpp"

// `paralox trace`: one run, with each look-up explained.
namespace paralox::api {

struct TraceRequest {
  Variant variant;
  std::string_view source;
  lab::TraceFilter filter = {};
  std::optional<lab::Screen> screen = {};  ///< What the text is laid out for. Without one, the trace is JSON.
  lab::Limits limits = lab::kWatchedLimits;
};

/// A trace can be endless, so it is not returned. The host prints it as it is made, and gives the input.
Outcome trace(const TraceRequest& request, Host& host);

}  // namespace paralox::api
