// Each node of a snapshot becomes a box, written as one of Graphviz's HTML-like tables, and each slot a row
// or an arrow. Graphviz does the layout. The unseen points and arrows below only steer it.

#include "paralox/tools/lab/graph/diagram.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "paralox/tools/lab/graph/snapshot_text.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/render/value_text.hpp"

namespace paralox::lab {
namespace {

using Node = Snapshot::Node;
using Slot = Snapshot::Slot;

constexpr std::size_t kWidestSlot = 36;
constexpr std::size_t kTallestStack = 4;
constexpr std::size_t kWidestCaption = 60;
constexpr std::size_t kMostCaptionLines = 3;
constexpr std::string_view kSpacing = R"(cellborder="0" cellspacing="0" cellpadding="4")";
constexpr std::string_view kPanelStyle =
    R"(style="rounded,filled" color="#d0d5dd" fillcolor="#fafbfc" margin=16 labelloc=t)";
constexpr std::string_view kFaint = "#5f6b7a";
constexpr std::string_view kAlarm = "#b3261e";

/// Text for an HTML-like label, which must be legal XML and in which Graphviz still expands `\N` and `\G`.
/// It is never blank, since an element with no content is a syntax error.
std::string labelEscaped(std::string_view shown) {
  std::string text = markupEscaped(shown);
  boost::algorithm::replace_all(text, "]", "&#93;");
  boost::algorithm::replace_all(text, "\\", "\\\\");
  return trimmed(text).empty() ? "&#160;" : text;
}

/// Characters of no width would let any amount of text into a label, so bytes are limited too.
std::string clipped(std::string_view text, std::size_t width) {
  constexpr std::size_t kMostBytesInCell = 8;
  return shortened(visible(text.substr(0, width * kMostBytesInCell)), width);
}

std::string cell(std::string_view text, std::size_t width = kWidestSlot) {
  return labelEscaped(clipped(text, width));
}

std::string tinted(std::string_view colour, std::string_view markup, int size = 12) {
  return fmt::format(R"(<font color="{}" point-size="{}">{}</font>)", colour, size, markup);
}

struct Look {
  std::string_view noun;  ///< Says in words what the colour says.
  std::string_view fill;
  std::string_view border;
};

Look lookOf(const Node& node) {
  switch (node.kind) {
    case Node::Kind::Globals: return {"", "#e4e7ec", "#667085"};
    case Node::Kind::Frame: return {"call", "#e4e7ec", "#667085"};
    case Node::Kind::Object: return {"object", "#d6e8fb", "#2f6fb3"};
    case Node::Kind::Class: return {"class", "#fdecc0", "#b07d12"};
    case Node::Kind::List:
    case Node::Kind::Map: return {"", "#d5f0f0", "#2a8585"};
    case Node::Kind::Function: return {node.slots.empty() ? "function" : "closure", "#dcf2d9", "#3f8a3a"};
    case Node::Kind::Generic: return {"generic function", "#e9defa", "#7450b5"};
    case Node::Kind::BoundMethod: return {"bound method", "#fbdfe6", "#b8456a"};
    case Node::Kind::SharedVariable: break;
  }
  return {"shared variable", "#ffe3cf", "#c0601a"};
}

std::string headerOf(const Node& node, const Look& look) {
  std::string subtitle(look.noun);
  if (node.span.line != 0)
    subtitle += fmt::format("{} {}", node.kind == Node::Kind::Frame ? ", at" : ",", node.span.shortPlace());
  const std::string above = subtitle.empty() ? "" : tinted(kFaint, labelEscaped(subtitle), 10) + "<br/>";
  return fmt::format(R"(<tr><td colspan="2" bgcolor="{}">{}<b>{}</b></td></tr>)", look.fill, above,
                     cell(describeTitle(node)));
}

std::string rowOf(const Node& node, const Slot& slot) {
  // A parent link must not pass for a field.
  std::string label = cell(describeLabel(node, slot));
  if (slot.role == Slot::Role::Parent) label = tinted(kFaint, "<i>" + label + "</i>");
  std::string value = cell(describeContent(slot));
  if (slot.role == Slot::Role::Method) value = tinted(kFaint, value, 10);
  return fmt::format(R"(<tr><td align="left">{}</td><td align="right">{}</td></tr>)", label, value);
}

/// The slots that point at other boxes line the bottom edge, from where an arrow has a clear way down.
std::string pointerRowOf(const Node& node, const Look& look) {
  std::string cells;
  for (std::size_t place = 0; place < node.slots.size(); ++place) {
    const Slot& slot = node.slots[place];
    if (!slot.node || slot.role == Slot::Role::Parent) continue;
    cells += fmt::format(R"(<td port="s{}" border="1" sides="{}">{}</td>)", place, cells.empty() ? "t" : "lt",
                         cell(describeLabel(node, slot)));
  }
  if (cells.empty()) return "";
  return fmt::format(R"(<tr><td colspan="2" cellpadding="0"><table border="0" color="{}" {}>)", look.border,
                     kSpacing) +
         "<tr>" + cells + "</tr></table></td></tr>";
}

bool isInstanceOf(const Node& child, const Node& parent) {
  return child.kind != Node::Kind::Class && parent.kind == Node::Kind::Class;
}

/// Explains the hollow arrows that occur. Labels on the arrows themselves would make Graphviz bend them.
std::string legendOf(const std::vector<Scene>& scenes) {
  std::set<std::string_view> entries;
  for (const Scene& scene : scenes) {
    for (const Node& node : scene.snapshot.nodes) {
      for (const Slot& slot : node.slots) {
        if (slot.role != Slot::Role::Parent || !slot.node) continue;
        entries.insert(isInstanceOf(node, scene.snapshot.nodes[*slot.node]) ? "- - ▷ instance of"
                                                                            : "——▷ parent");
      }
    }
  }
  return fmt::format("{}", fmt::join(entries, "        "));
}

class Panel {
 public:
  Panel(const Scene& scene, std::size_t number) : scene_(scene), number_(number) {}

  [[nodiscard]] std::string text() const {
    const std::vector<Node>& nodes = scene_.snapshot.nodes;
    std::string dot =
        fmt::format("  subgraph cluster_{} {{\n    {}\n    label=<{}>\n", number_, kPanelStyle, caption());
    // An unseen point alone in the top row keeps the panels level, whatever the heights of their first boxes.
    dot += fmt::format("    {{ rank=source; p{}top [shape=point height=0 style=invis] }}\n", number_);
    if (nodes.empty())
      dot += fmt::format("    {} [label=<{}>]\n", idOf(0), tinted(kFaint, "nothing to show"));
    for (std::size_t index = 0; index < nodes.size(); ++index) dot += box(index);
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      for (std::size_t place = 0; place < nodes[index].slots.size(); ++place) dot += arrow(index, place);
    }
    return dot + stacksOfLoners() + "  }\n";
  }

 private:
  [[nodiscard]] std::string idOf(std::size_t index) const { return fmt::format("p{}n{}", number_, index); }

  [[nodiscard]] std::string caption() const {
    std::string rows;
    const auto add = [&](const std::string& markup) { rows += "\n      <tr><td>" + markup + "</td></tr>"; };
    add(tinted("black", "<b>" + cell(scene_.run.variant, kWidestCaption) + "</b>", 18));
    add(tinted(kFaint, cell(scene_.moment)));
    if (scene_.problem) {
      const std::string problem = clipped(*scene_.problem, kMostCaptionLines * kWidestCaption);
      for (const std::string_view line : wrapped(problem, kWidestCaption))
        add(tinted(kAlarm, labelEscaped(line)));
    }
    if (scene_.snapshot.isCut) add(tinted(kAlarm, "Cut to fit; see --max-nodes."));
    if (!scene_.run.printed.empty())
      add(tinted(kFaint, "last printed: ") + cell(scene_.run.printed.back().text));
    return R"(<table border="0" cellspacing="0" cellpadding="1">)" + rows + "</table>";
  }

  [[nodiscard]] std::string box(std::size_t index) const {
    const Node& node = scene_.snapshot.nodes[index];
    const Look look = lookOf(node);
    std::vector<std::string> rows{headerOf(node, look)};
    for (const Slot& slot : node.slots) {
      if (!slot.node) rows.push_back(rowOf(node, slot));
    }
    if (node.omittedSlots != 0) {
      const std::string note = tinted(kFaint, "… " + grouped(node.omittedSlots) + " more", 10);
      rows.push_back(R"(<tr><td colspan="2">)" + note + "</td></tr>");
    }
    if (std::string pointers = pointerRowOf(node, look); !pointers.empty())
      rows.push_back(std::move(pointers));
    return fmt::format("    {} [label=<<table color=\"{}\" bgcolor=\"white\" {}>\n      {}</table>>]\n",
                       idOf(index), look.border, kSpacing, fmt::join(rows, "\n      "));
  }

  [[nodiscard]] std::string arrow(std::size_t index, std::size_t place) const {
    const Node& node = scene_.snapshot.nodes[index];
    const Slot& slot = node.slots[place];
    if (!slot.node) return "";
    const Node& target = scene_.snapshot.nodes[*slot.node];
    const std::string_view colour = lookOf(target).border;
    if (slot.role != Slot::Role::Parent)
      return fmt::format("    {}:s{}:s -> {} [color=\"{}\"]\n", idOf(index), place, idOf(*slot.node), colour);
    // Written from the parent to the child, which puts the parent above.
    const std::string number = slot.key ? fmt::format(R"( headlabel="{}")", describeValue(*slot.key)) : "";
    return fmt::format(
        "    {} -> {} [dir=back arrowtail=empty arrowsize=1.1 style={} weight=3 color=\"{}\"{}]\n",
        idOf(*slot.node), idOf(index), isInstanceOf(node, target) ? "dashed" : "solid", colour, number);
  }

  /// Boxes with no arrows would all stand in the top row. Unseen arrows stack them instead.
  [[nodiscard]] std::string stacksOfLoners() const {
    const std::vector<Node>& nodes = scene_.snapshot.nodes;
    std::vector<bool> linked(nodes.size());
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      for (const Slot& slot : nodes[index].slots) {
        if (slot.node) linked[index] = linked[*slot.node] = true;
      }
    }
    std::string dot;
    std::size_t count = 0;
    std::size_t above = 0;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
      if (linked[index]) continue;
      if (count++ % kTallestStack != 0)
        dot += fmt::format("    {} -> {} [style=invis]\n", idOf(above), idOf(index));
      above = index;
    }
    return dot;
  }

  const Scene& scene_;
  std::size_t number_;
};

}  // namespace

std::string renderDot(const std::vector<Scene>& scenes) {
  std::string dot = fmt::format(R"(digraph heap {{
  graph [pad=0.1 nodesep=0.3 ranksep=0.4 fontname=Helvetica fontsize=13 label="{}" labelloc=b]
  node [shape=plain fontname=Helvetica fontsize=13]
  edge [fontname=Helvetica fontsize=12 labeldistance=2 labelangle=-25 arrowsize=0.7 penwidth=1.2]
)",
                                legendOf(scenes));
  for (std::size_t number = 0; number < scenes.size(); ++number) dot += Panel(scenes[number], number).text();
  return dot + "}\n";
}

}  // namespace paralox::lab
