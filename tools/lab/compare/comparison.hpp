#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/run/transcript.hpp"

// The table of `paralox compare`, as data. Outputs are matched by the source line that printed them, and not
// by their position as in a diff, so one extra line in one column does not shift all the rest.
namespace paralox::lab {

/// What one run did at one row.
struct Cell {
  enum class Kind {
    Nothing,
    Output,
    ErrorOutput,
    SurvivedError,
    // Each kind below is a way in which a run ends.
    Value,
    Exit,
    CompileError,
    RuntimeError,
    Stopped,
  };

  Kind kind = Kind::Nothing;
  std::uint32_t line = 0;  ///< Differs from the row's when an error arose inside a call.
  std::string text;
  std::string_view advice = {};  ///< What the command line says after the text of a limit.
  /// For a real language's error, its preset's. Their wording is no difference.
  std::shared_ptr<const Cell> standsFor = {};

  [[nodiscard]] bool endsRun() const { return kind >= Kind::Value; }
  /// Whether it adds nothing to the run's result.
  [[nodiscard]] bool isSilent() const { return kind == Kind::Nothing || (kind == Kind::Exit && text == "0"); }
  [[nodiscard]] bool agreesWith(const Cell& other) const {
    if (standsFor) return other.agreesWith(*standsFor);
    return other.standsFor ? agreesWith(*other.standsFor) : kind == other.kind && text == other.text;
  }
};

struct Row {
  std::uint32_t line = 0;   ///< 0 if it has none, as for `exit`.
  std::vector<Cell> cells;  ///< One for each column.

  /// For each cell, the first column that holds the same.
  [[nodiscard]] std::vector<std::size_t> agreement() const;
  [[nodiscard]] bool differs() const;
};

struct Column {
  std::string variant;
  Outcome outcome;
  Costs costs = {};
};

/// Runs of one program, side by side. A row holds what they did at one visit to one source line.
struct Comparison {
  std::vector<Column> columns;
  std::vector<Row> rows;

  /// The columns, grouped by the result that they gave, from whichever lines.
  [[nodiscard]] std::vector<std::vector<std::size_t>> groups() const;
  /// Whether all gave the same compile errors: a plain mistake, with nothing to compare.
  [[nodiscard]] bool refusedByAll() const;
};

Cell cellOf(const Printed& printed);
/// The cell that says how a run ended. Its kind is `Nothing` if the run just came to its end.
Cell endingOf(const Outcome& outcome);

Comparison sideBySide(std::vector<Transcript> transcripts);

}  // namespace paralox::lab
