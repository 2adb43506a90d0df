#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/render/screen.hpp"

// Columns for a terminal. Widths are in terminal cells and not bytes, so accents and wide characters line
// up.
namespace paralox::lab {

/// Lines of text that have been through `visible`, and the place that they get on the screen.
struct Box {
  std::string gap;  ///< What stands to the left of it, on each of its lines.
  std::size_t width = 0;
  std::vector<std::string> lines;
  Tone tone = Tone::Plain;
  bool yields = false;  ///< Its one line is cut off rather than make the row higher.
};

/// Boxes next to each other, as high as the highest once its lines are wrapped.
std::string renderBoxes(const std::vector<Box>& boxes, const Screen& screen);

/// A term and its description, which wraps under itself. Where the screen leaves the description too
/// little room, it goes below the term.
std::string renderItem(const Box& term, const std::vector<std::string>& description, Tone tone,
                       const Screen& screen);

/// One line, wrapped to the screen.
std::string renderParagraph(std::string_view text, const Screen& screen, Tone tone = Tone::Plain,
                            std::size_t indent = 0);

/// The greatest width at which to cut all columns off so that together they fit the room.
std::size_t fairWidth(std::vector<std::size_t> wanted, std::size_t room);

}  // namespace paralox::lab
