#include "paralox/tools/lab/explain/cost_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "paralox/tools/lab/render/sorting.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

constexpr std::size_t kWidestOperation = 32;
constexpr std::size_t kWidestSiteCode = 60;

CostRow timeRow(std::string label, double seconds) {
  std::string figure =
      seconds < 1 ? fmt::format("{:.2f} ms", seconds * 1000) : fmt::format("{:.2f} s", seconds);
  return {std::move(label), std::move(figure), seconds};
}

CostRow countRow(std::string label, std::uint64_t count) {
  return {std::move(label), grouped(count), static_cast<double>(count)};
}

CostRow sizeRow(std::string label, std::uint64_t bytes) {
  CostRow row{std::move(label), counted(bytes, "byte"), static_cast<double>(bytes)};
  double scaled = row.amount;
  for (const char* unit : {"KiB", "MiB", "GiB"}) {
    scaled /= 1024;
    if (scaled >= 1) row.figure = fmt::format("{:.1f} {}", scaled, unit);
  }
  return row;
}

/// A label and then figures, about one line of the source.
struct LineRow {
  std::vector<std::string> cells;
  Span span = {};
};

/// The first row is the heading.
std::string renderLineRows(std::vector<LineRow> rows, const SourceText& source, const Screen& screen) {
  if (rows.size() == 1) return "";
  for (LineRow& row : rows) {
    row.cells.front() = shortened(visible(row.cells.front()), kWidestOperation);
    row.cells.push_back(&row == rows.data() ? "line" : lineLabel(row.span));
  }
  std::vector<std::string> lines(rows.size());
  for (std::size_t column = 0; column < rows.front().cells.size(); ++column) {
    std::size_t width = 0;
    for (const LineRow& row : rows) width = std::max(width, widthOf(row.cells[column]));
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const std::string& cell = rows[at].cells[column];
      lines[at] += column == 0 ? padded(cell, width) : paddedLeft(cell, width + 2);
    }
  }

  const std::size_t room = std::min(kWidestSiteCode, screen.widthAfter(widthOf(lines.front()) + 2));
  std::string text = screen.paint(Tone::Strong, lines.front()) + "\n";
  for (std::size_t at = 1; at < rows.size(); ++at) {
    const std::string code = shortened(source.shownCode(rows[at].span), room);
    text += lines[at] + (code.empty() ? "" : "  " + screen.paint(Tone::Faint, code)) + "\n";
  }
  return text;
}

std::string renderPieces(const Costs::Native& native, const SourceText& source, const Screen& screen) {
  std::vector<LineRow> rows{{{"machine code for", "compilations", "bytes", "inlined calls"}}};
  for (const Costs::Native::Piece& piece : native.pieces) {
    rows.push_back({{(piece.isLoop ? "a loop in " : "") + piece.function, grouped(piece.compilations),
                     grouped(piece.bytes), grouped(piece.inlined)},
                    piece.span});
  }
  return renderLineRows(std::move(rows), source, screen);
}

std::string renderExits(const Costs::Native& native, const SourceText& source, const Screen& screen) {
  std::vector<LineRow> rows{{{"exits from machine code", "times"}}};
  for (const Costs::Native::Exit& exit : native.exits)
    rows.push_back({{exit.reason, grouped(exit.count)}, exit.span});
  return renderLineRows(std::move(rows), source, screen);
}

}  // namespace

std::vector<CostRow> costRows(const Costs& costs) {
  return {timeRow("compile time", costs.compileSeconds),
          timeRow("run time", costs.runSeconds),
          timeRow("collection time", costs.collectSeconds),
          timeRow("native compile time", costs.native.compileSeconds),
          countRow("steps", costs.steps),
          sizeRow("allocated", costs.allocatedBytes),
          countRow("minor collections", costs.minorCollections),
          countRow("major collections", costs.majorCollections),
          countRow("look-ups", costs.lookUps.count),
          countRow("cache hits", costs.lookUps.hits()),
          countRow("cache misses", costs.lookUps.misses),
          countRow("invalidations", costs.lookUps.invalidations)};
}

std::vector<Costs::Site> costliestSites(const Costs& costs, std::size_t most) {
  std::vector<Costs::Site> sites = costs.sites;
  const auto cost = [](const Costs::Site& site) {
    return std::pair(site.lookUps.misses, site.lookUps.count);
  };
  stableSortBy(sites, cost, std::greater{});
  sites.resize(std::min(sites.size(), most));
  return sites;
}

std::string renderSites(const std::vector<Costs::Site>& sites, const SourceText& source,
                        const Screen& screen) {
  std::vector<LineRow> rows{{{"costliest sites", "look-ups", "misses", "invalidations", "plans"}}};
  for (const Costs::Site& site : sites) {
    const Costs::LookUps& counts = site.lookUps;
    rows.push_back({{site.operation, grouped(counts.count), grouped(counts.misses),
                     grouped(counts.invalidations), grouped(site.plans)},
                    site.span});
  }
  std::string text = renderLineRows(std::move(rows), source, screen);
  for (const Costs::Site& site : sites) {
    if (site.whyNotKept.empty() || site.lookUps.misses < 2) continue;
    text += fmt::format("The answer to '{}' at {} is not kept, as {}.\n", site.operation, site.span.place(),
                        site.whyNotKept);
  }
  return text;
}

std::string renderCosts(const Costs& costs, const SourceText& source, const Screen& screen) {
  const std::vector<CostRow> rows = costRows(costs);
  std::size_t labelWidth = 0;
  std::size_t figureWidth = 0;
  for (const CostRow& row : rows) {
    labelWidth = std::max(labelWidth, row.label.size());
    figureWidth = std::max(figureWidth, row.figure.size());
  }
  std::string text;
  for (const CostRow& row : rows)
    text += padded(row.label, labelWidth) + paddedLeft(row.figure, figureWidth + 2) + "\n";
  for (const std::string& table :
       {renderSites(costliestSites(costs), source, screen), renderPieces(costs.native, source, screen),
        renderExits(costs.native, source, screen)}) {
    if (!table.empty()) text += "\n" + table;
  }
  return text;
}

}  // namespace paralox::lab
