#include "paralox/tools/api/trace.hpp"

#include "paralox/tools/lab/trace/trace_json.hpp"
#include "paralox/tools/lab/trace/trace_text.hpp"

namespace paralox::api {

Outcome trace(const TraceRequest& request, Host& host) {
  const auto traceAs = [&](lab::TraceFormat&& format) {
    return lab::trace(request.variant, request.source, request.filter, format, request.limits, host);
  };
  return request.screen ? traceAs(lab::TextTrace(request.variant, request.source, *request.screen))
                        : traceAs(lab::JsonTrace(request.variant, request.source));
}

}  // namespace paralox::api
