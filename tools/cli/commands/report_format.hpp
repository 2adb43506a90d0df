#pragma once

#include <string>

#include "paralox/tools/cli/arguments/options.hpp"
#include "paralox/tools/lab/render/document.hpp"

// The `--format` of the commands that print a table.
namespace paralox::cli {

enum class ReportFormat { Table, Json, Markdown, Html, Latex, Csv };

inline void addFormatOption(Options& options, ReportFormat& target) {
  options.choice(
      "--format", "FORMAT", {"table", "json", "markdown", "html", "latex", "csv"},
      [&target](std::size_t index) { target = static_cast<ReportFormat>(index); },
      "table (default), json, markdown, html, latex or csv");
}

/// In one of the three formats that make a page.
inline std::string renderPage(const lab::Document& document, ReportFormat format) {
  if (format == ReportFormat::Html) return lab::renderHtml(document);
  return format == ReportFormat::Latex ? lab::renderLatex(document) : lab::renderMarkdown(document);
}

}  // namespace paralox::cli
