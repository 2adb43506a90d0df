#pragma once

#include <utility>

#include "paralox/tools/lab/render/source_text.hpp"
#include "paralox/tools/lab/trace/trace.hpp"

namespace paralox::lab {

/// A trace for another program: one JSON object a line.
class JsonTrace final : public TraceFormat {
 public:
  JsonTrace(Variant variant, std::string_view source) : variant_(std::move(variant)), source_(source) {}

  std::string event(const Event& event) override;
  std::string printed(const Printed& printed) override;
  std::string end(const Outcome& outcome) override;

 private:
  Variant variant_;
  SourceText source_;
};

}  // namespace paralox::lab
