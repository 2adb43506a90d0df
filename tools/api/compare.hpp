#pragma once

#include "paralox/tools/api/page/results.hpp"
#include "paralox/tools/lab/compare/comparison.hpp"

// The page's form of `paralox compare`. It comes in two answers, because the table takes one run for each
// column and follows the typing, while its explanation takes many more.
namespace paralox::api {

/// The table of results, and the errors to mark in the editor.
page::Comparison tabulate(const page::Setup& request);

/// Why the results differ.
std::vector<page::Blame> explainDifferences(const page::Setup& request);

/// With a text that is fit to show. In a row that differs, spaces at the end of a line are made visible.
page::Cell shownCell(const lab::Cell& cell, bool differs = false);

}  // namespace paralox::api
