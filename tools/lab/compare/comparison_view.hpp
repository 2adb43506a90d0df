#pragma once

#include <string>

#include "paralox/tools/lab/compare/comparison.hpp"
#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/render/screen.hpp"
#include "paralox/tools/lab/render/source_text.hpp"

namespace paralox::lab {

struct TableOptions {
  Screen screen = {};
  const SourceText* source = nullptr;  ///< If given, each row starts with its line's number and code.
  bool full = false;                   ///< Abridges neither long loops nor long cells.
  bool merged = false;                 ///< Variants that agree share a column.
};

/// What a table says in a cell of the row, whole and not yet made `visible`.
std::string textOf(const Cell& cell, const Row& row);

/// The rows, with `≠` before each that differs, and then the notes of any errors. Variants stand in
/// columns, or under each other if the screen is too narrow for that. Empty if there are no rows.
std::string renderTable(const Comparison& comparison, const TableOptions& options);

/// How many rows differ, and which variants agree.
Document::Paragraph summaryOf(const Comparison& comparison);

/// The same table, notes and summary, for a page. It needs the source.
void addComparison(Document& document, const Comparison& comparison, const TableOptions& options);

}  // namespace paralox::lab
