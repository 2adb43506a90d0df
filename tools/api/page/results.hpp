#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/lab/render/schema.hpp"

// A program in its columns, and the table of their results. Like all in this folder, these types are what the
// page sends and gets, and its TypeScript declarations are made from them. Their texts are fit to show.
namespace paralox::api::page {

/// Has an entry for each column, which is empty if the column's variant is not valid.
template <class Item>
using ByColumn = std::vector<std::optional<Item>>;

/// Two columns, by their places.
using Pair = std::array<std::size_t, 2>;

struct Setup {
  std::string source;
  std::vector<std::string> variants;  ///< A spec for each column.
  std::string model = {};             ///< The script of `mine.lox`.
  std::string input = {};
  bool unlimited = false;  ///< Lifts the limit on steps.

  bool operator==(const Setup&) const = default;
};
PARALOX_SCHEMA(Setup, source, variants, model, input, unlimited)

/// A part of the source, in the UTF-16 units that the editor counts.
struct Range {
  std::size_t from = 0;
  std::size_t to = 0;
};
PARALOX_SCHEMA(Range, from, to)

/// An error to underline.
struct Mark {
  std::size_t from = 0;
  std::size_t to = 0;
  std::string message;
};
PARALOX_SCHEMA(Mark, from, to, message)

enum class CellKind : std::uint8_t { Nothing, Output, Stderr, Exit, CompileError, Error, Stopped };
inline lab::EnumSchema<CellKind> schemaOf(const CellKind* /*tag*/) {
  using enum CellKind;
  return {{Nothing, "nothing"},
          {Output, "output"},
          {Stderr, "stderr"},
          {Exit, "exit"},
          {CompileError, "compile-error"},
          {Error, "error"},
          {Stopped, "stopped"}};
}

struct Cell {
  CellKind kind = CellKind::Nothing;
  std::string text = {};
  std::uint32_t line = 0;
};
PARALOX_SCHEMA(Cell, kind, text, line)

struct Row {
  std::size_t omittedBefore = 0;  ///< How many rows are left out just above it.
  std::uint32_t line = 0;
  std::string code;
  bool differs = false;
  ByColumn<Cell> cells;
};
PARALOX_SCHEMA(Row, omittedBefore, line, code, differs, cells)

/// How the run of one column ended.
struct Ending {
  std::vector<Mark> marks;
  std::vector<std::string> trace;
  std::vector<std::string> notes;
  bool isOutOfSteps = false;
};
PARALOX_SCHEMA(Ending, marks, trace, notes, isOutOfSteps)

struct Comparison {
  std::vector<std::string> problems;  ///< For each column, why its variant is not valid, or else empty.
  std::optional<std::string> modelProblem;
  std::uint32_t modelProblemLine = 0;  ///< In the script; 0 if it is at no one line.
  ByColumn<Ending> endings = {};
  std::vector<Row> rows = {};
  std::size_t omittedAfter = 0;
  std::string summary = {};
};
PARALOX_SCHEMA(Comparison, problems, modelProblem, modelProblemLine, endings, rows, omittedAfter, summary)

/// A place where two runs part.
struct Finding {
  std::string text;
  std::string code;
  std::vector<std::string> deeds = {};  ///< What each of the two did there.
};
PARALOX_SCHEMA(Finding, text, code, deeds)

/// Why two columns differ.
struct Blame {
  Pair columns = {};
  std::vector<Finding> findings;
  std::string remedy;
  /// The variants of all columns after the change that the remedy names.
  std::optional<std::vector<std::string>> remedied;
};
PARALOX_SCHEMA(Blame, columns, findings, remedy, remedied)

/// The program in the language that a column's preset stands for.
struct Translation {
  std::string language;
  std::string code;
  std::string problem;  ///< Why there is no code.
};
PARALOX_SCHEMA(Translation, language, code, problem)

struct ReportRequest {
  Setup setup;
  std::string path;  ///< What the report calls the program.
};
PARALOX_SCHEMA(ReportRequest, setup, path)

}  // namespace paralox::api::page
