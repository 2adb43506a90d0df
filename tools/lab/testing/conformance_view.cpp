#include "paralox/tools/lab/testing/conformance_view.hpp"

#include "paralox/tools/lab/compare/comparison_view.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

constexpr std::size_t kDifferingRowsShown = 3;

std::string renderDifferences(const std::string& title, const std::vector<Comparison>& runs,
                              const SourceText& source, const Screen& screen, bool full) {
  std::string text;
  for (Comparison run : runs) {
    std::erase_if(run.rows, [](const Row& row) { return !row.differs(); });
    std::vector<std::string> omitted;
    if (!full && run.rows.size() > kDifferingRowsShown) {
      omitted.push_back(counted(run.rows.size() - kDifferingRowsShown, "more row"));
      run.rows.resize(kDifferingRowsShown);
    }
    if (!full && runs.size() > 1) omitted.push_back(counted(runs.size() - 1, "more run"));
    text += title + renderTable(run, {screen, &source, full});
    if (!omitted.empty()) text += renderParagraph("⋮ " + listed(omitted), screen, Tone::Faint, 2);
    text += "\n";
    if (!full) break;
  }
  return text;
}

}  // namespace

std::string renderConformance(std::string_view path, const Conformance& found, const Screen& screen,
                              bool full) {
  const std::string name = " " + visible(path) + "\n";
  return renderDifferences(screen.paint(Tone::Notable, "departs") + name, found.departures, found.source,
                           screen, full) +
         renderDifferences(screen.paint(Tone::Bad, "FAIL") + name, found.faults, found.source, screen, full);
}

std::string renderTotals(const ConformanceCheck& check, const ConformanceTotals& totals,
                         const Screen& screen) {
  const std::string all = counted(totals.programs, "program") + " (" + counted(totals.runs, "run") + ").";
  const std::string departures =
      check.subject().spec + (totals.departing == 0 ? " agrees with " : " departs from ") +
      check.base().spec + " in " + (totals.departing == 0 ? "" : grouped(totals.departing) + " of ") + all;
  const std::string faults = totals.unsteady == 0 ? "The caches and the collector change no result."
                                                  : "The caches or the collector change the result of " +
                                                        counted(totals.unsteady, "program") +
                                                        ". A model's answer must depend on its query alone.";
  return renderParagraph(departures, screen, totals.departing == 0 ? Tone::Good : Tone::Notable) +
         renderParagraph(faults, screen, totals.unsteady == 0 ? Tone::Good : Tone::Bad);
}

}  // namespace paralox::lab
