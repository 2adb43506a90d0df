#pragma once

#include "paralox/tools/api/setup.hpp"
#include "paralox/tools/lab/compare/comparison.hpp"

namespace paralox::api {

/// `{kind, text, line}`, with a text that is fit to show.
Json shownCell(const lab::Cell& cell, bool differs = false);

/// The table of results, and the errors to mark in the editor.
Json comparisonJson(const Json& request);

/// Why the results differ. That takes many more runs, so the table does not wait for it.
Json explanationJson(const Json& request);

/// What `paralox compare --format json` writes, under that command's limits. The tests compare the two.
Json nativeReportJson(const Json& request);

}  // namespace paralox::api
