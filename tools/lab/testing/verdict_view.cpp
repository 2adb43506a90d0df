#include "paralox/tools/lab/testing/verdict_view.hpp"

#include <algorithm>
#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

// A long list keeps its end too, because that says how the run ended.
constexpr std::size_t kFirstShown = 12;
constexpr std::size_t kLastShown = 4;
constexpr std::size_t kLongestText = 1000;

std::string placeOf(const Mismatch& mismatch) {
  return mismatch.line == 0 ? "" : "line " + std::to_string(mismatch.line) + " ";
}

/// Whether two texts differ but would look the same, as a tab and `\t` do.
bool hasLookAlikes(const std::vector<const Mismatch*>& mismatches) {
  return ranges::any_of(mismatches, [&](const Mismatch* one) {
    return ranges::any_of(mismatches, [&](const Mismatch* other) {
      return one->text != other->text && visibleToTheEnd(one->text) == visibleToTheEnd(other->text);
    });
  });
}

}  // namespace

std::string renderVerdict(std::string_view path, const Verdict& verdict, const Screen& screen) {
  const std::string title = " " + visible(path) + " as " + visible(verdict.variant) + "\n";
  if (verdict.passed()) return screen.paint(Tone::Good, "pass") + title;

  const std::vector<Mismatch>& all = verdict.mismatches;
  const std::size_t omitted =
      all.size() > kFirstShown + kLastShown + 1 ? all.size() - kFirstShown - kLastShown : 0;
  std::vector<const Mismatch*> shown;
  std::size_t placeWidth = 0;
  std::size_t labelWidth = 0;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (index == kFirstShown) index += omitted;
    shown.push_back(&all[index]);
    placeWidth = std::max(placeWidth, placeOf(all[index]).size());
    labelWidth = std::max(labelWidth, all[index].label.size());
  }

  const bool spellsOut = hasLookAlikes(shown);
  std::string text = screen.paint(Tone::Bad, "FAIL") + title;
  for (const Mismatch* mismatch : shown) {
    const bool expected = mismatch->side == Mismatch::Side::Expected;
    const std::string term =
        (expected ? "- " : "+ ") + padded(placeOf(*mismatch), placeWidth) + mismatch->label;
    text += renderItem(
        {"  ", 2 + placeWidth + labelWidth, {term}, expected ? Tone::Good : Tone::Bad},
        {shortened(visibleToTheEnd(spellsOut ? spelledOut(mismatch->text) : mismatch->text), kLongestText)},
        Tone::Plain, screen);
    if (omitted > 0 && mismatch == shown[kFirstShown - 1]) {
      text += renderParagraph("⋮ " + counted(omitted, "more line"), screen, Tone::Faint, 2);
    }
  }
  return text + "\n";
}

}  // namespace paralox::lab
