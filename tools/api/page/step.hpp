#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "paralox/tools/api/page/results.hpp"

// One step of the stepper, in every column.
namespace paralox::api::page {

struct StepRequest {
  Setup setup;
  /// The step's index, or two columns, for the step at which they part.
  std::variant<std::uint64_t, Pair> at;
};
PARALOX_SCHEMA(StepRequest, setup, at)

enum class DeedKind : std::uint8_t { Statement, Print, Waiting, Operation, End };
inline lab::EnumSchema<DeedKind> schemaOf(const DeedKind* /*tag*/) {
  using enum DeedKind;
  return {{Statement, "statement"},
          {Print, "print"},
          {Waiting, "waiting"},
          {Operation, "operation"},
          {End, "end"}};
}

/// What a column did at this step.
struct Deed {
  DeedKind kind = DeedKind::Waiting;
  // These three are of an operation.
  std::string operation = {};
  std::string outcome = {};
  bool failed = false;
  Cell ending = {};  ///< Of the end.
};
PARALOX_SCHEMA(Deed, kind, operation, outcome, failed, ending)

/// One place in which a look-up searched.
struct Search {
  std::string holder;
  std::string sought;
  bool found = false;
  std::optional<std::size_t> box;  ///< The number of the holder's box in the diagram.
};
PARALOX_SCHEMA(Search, holder, sought, found, box)

struct Candidate {
  std::string method;
  bool chosen = false;
  std::string verdict;
};
PARALOX_SCHEMA(Candidate, method, chosen, verdict)

/// Where the diagram lists the method that a dispatch chose.
struct Winner {
  std::size_t box = 0;
  std::size_t row = 0;  ///< From 0, below the heading.
};
PARALOX_SCHEMA(Winner, box, row)

struct Reason {
  std::string rule;
  std::string text;
};
PARALOX_SCHEMA(Reason, rule, text)

struct Reasoning {
  std::vector<Search> searches;
  std::vector<Candidate> candidates;
  std::optional<Winner> winner;
  std::vector<Reason> reasons;
};
PARALOX_SCHEMA(Reasoning, searches, candidates, winner, reasons)

struct Variable {
  std::string name;
  std::string value;
};
PARALOX_SCHEMA(Variable, name, value)

/// A call in progress.
struct Frame {
  std::string title;
  std::uint32_t line = 0;
  std::vector<Variable> variables;
};
PARALOX_SCHEMA(Frame, title, line, variables)

/// The state of one column just after the step.
struct View {
  Deed deed;
  std::uint32_t line = 0;
  Range range;
  Reasoning reasoning;
  std::vector<Frame> frames;
  std::string dot;  ///< The diagram, in Graphviz's language.
  bool isDiagramCut = false;
  std::size_t printsSkipped = 0;
  std::vector<Cell> prints;  ///< The last few.
};
PARALOX_SCHEMA(View, deed, line, range, reasoning, frames, dot, isDiagramCut, printsSkipped, prints)

struct Step {
  std::size_t index = 0;
  std::size_t count = 0;
  bool differs = false;
  std::optional<std::size_t> parting;  ///< The step that "Where they part" goes to.
  bool isCut = false;                  ///< A run is longer than what the stepper follows.
  ByColumn<View> views;
};
PARALOX_SCHEMA(Step, index, count, differs, parting, isCut, views)

}  // namespace paralox::api::page
