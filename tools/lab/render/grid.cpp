#include "paralox/tools/lab/render/grid.hpp"

#include <algorithm>
#include <range/v3/algorithm/sort.hpp>
#include <range/v3/algorithm/transform.hpp>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

constexpr std::size_t kNarrowestDescription = 20;

std::vector<std::string_view> wrappedLines(const Box& box) {
  std::vector<std::string_view> lines;
  for (const std::string& line : box.lines) {
    const std::vector<std::string_view> pieces = wrapped(line, box.width);
    lines.insert(lines.end(), pieces.begin(), pieces.end());
  }
  return lines;
}

}  // namespace

std::string renderBoxes(const std::vector<Box>& boxes, const Screen& screen) {
  std::vector<std::vector<std::string_view>> contents(boxes.size());
  ranges::transform(boxes, contents.begin(), wrappedLines);
  std::size_t height = 1;
  for (std::size_t index = 0; index < boxes.size(); ++index) {
    if (!boxes[index].yields) height = std::max(height, contents[index].size());
  }

  std::string text;
  for (std::size_t level = 0; level < height; ++level) {
    for (std::size_t index = 0; index < boxes.size(); ++index) {
      const Box& box = boxes[index];
      std::string piece(level < contents[index].size() ? contents[index][level] : "");
      if (level + 1 == height && contents[index].size() > height) {
        const std::string& whole = box.lines.front();
        piece = shortened(
            whole.substr(static_cast<std::size_t>(contents[index][level].data() - whole.data())), box.width);
      }
      text += box.gap + screen.paint(box.tone, piece);
      if (index + 1 < boxes.size()) text.append(box.width - std::min(box.width, widthOf(piece)), ' ');
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string renderItem(const Box& term, const std::vector<std::string>& description, Tone tone,
                       const Screen& screen) {
  const std::size_t room = screen.widthAfter(term.gap.size() + term.width + 2);
  if (room >= kNarrowestDescription) return renderBoxes({term, {"  ", room, description, tone}}, screen);
  const std::string indent = term.gap + "  ";
  return renderBoxes({{term.gap, screen.widthAfter(term.gap.size()), term.lines, term.tone}}, screen) +
         renderBoxes({{indent, screen.widthAfter(indent.size()), description, tone}}, screen);
}

std::string renderParagraph(std::string_view text, const Screen& screen, Tone tone, std::size_t indent) {
  return renderBoxes({{padded("", indent), screen.widthAfter(indent), {visible(text)}, tone}}, screen);
}

std::size_t fairWidth(std::vector<std::size_t> wanted, std::size_t room) {
  ranges::sort(wanted);
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const std::size_t share = room / (wanted.size() - index);
    if (wanted[index] > share) return share;
    room -= wanted[index];
  }
  return Screen::kUnbounded;
}

}  // namespace paralox::lab
