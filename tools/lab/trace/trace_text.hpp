#pragma once

#include <optional>
#include <utility>

#include "paralox/tools/lab/render/screen.hpp"
#include "paralox/tools/lab/render/source_text.hpp"
#include "paralox/tools/lab/trace/trace.hpp"

namespace paralox::lab {

/// A trace for a person: events under their source lines, indented by the depth of calls.
class TextTrace final : public TraceFormat {
 public:
  TextTrace(Variant variant, std::string_view source, const Screen& screen);

  void beginStatement(const Span& span) override;
  std::string event(const Event& event) override;
  std::string printed(const Printed& printed) override;
  std::string end(const Outcome& outcome) override;

 private:
  [[nodiscard]] std::string margin(std::string_view number, std::size_t depth) const;
  [[nodiscard]] std::string heading(const Event& event) const;
  [[nodiscard]] std::string reasoning(const Event& event) const;
  /// A lead, and text that wraps under itself.
  [[nodiscard]] std::string item(std::size_t depth, const std::string& lead, std::string_view text,
                                 Tone tone) const;

  Variant variant_;
  SourceText source_;
  Screen screen_;
  std::size_t numberWidth_;
  /// The line and depth of the last heading, while it still applies.
  std::optional<std::pair<std::string, std::size_t>> shownPlace_;
  std::uint32_t lastStatement_ = 0;  ///< Its offset.
  bool hasEvents_ = false;
};

}  // namespace paralox::lab
