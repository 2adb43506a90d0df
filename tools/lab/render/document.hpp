#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include "paralox/tools/lab/render/screen.hpp"

// A report is built once, as a list of headings, paragraphs and tables. Each output format is then one
// function over that list, which alone knows how to escape text for the format.
namespace paralox::lab {

/// A page that can be shown on a terminal, or as Markdown, HTML or LaTeX. Its text has been through
/// `visible`.
struct Document {
  struct Heading {
    int level;
    std::string text;
  };
  struct Paragraph {
    std::string text;
    Tone tone = Tone::Plain;
    std::string code = {};  ///< Follows the text.
  };
  struct Entry {
    std::vector<std::string> lines;
    Tone tone = Tone::Plain;
    std::string link = {};  ///< A path or address, for Markdown and HTML.
  };
  struct Table {
    enum class Style { Text, Code, Figure };
    struct Column {
      std::vector<std::string> title;
      Style style = Style::Text;
    };
    struct Row {
      std::vector<Entry> entries;
      bool isMarked = false;  ///< It only adds colour to what the entries say.
    };
    std::vector<Column> columns;
    std::vector<Row> rows = {};
    std::size_t keyColumns = 1;  ///< How many, from the left, say which row it is.

    /// Of each column's longest line, but at most `widest`.
    [[nodiscard]] std::vector<std::size_t> widths(std::size_t widest) const;
    /// The table, or if it is too wide for the room, several that share out its columns. Each repeats the
    /// keys.
    [[nodiscard]] std::vector<Table> fittedTo(std::size_t room, std::size_t widest) const;

    static constexpr std::size_t kGap = 2;  ///< Between columns.
  };
  /// Terms, each with a sentence.
  struct Definitions {
    std::vector<std::pair<std::string, std::string>> items;
  };
  /// A program's lines. A terminal leaves it out.
  struct Listing {
    std::vector<std::string> lines;
    std::set<std::uint32_t> marked;
  };

  /// Lines that can be copied as they are: with no numbers, and never wrapped.
  struct Code {
    std::vector<std::string> lines;
  };

  std::string title;
  std::vector<std::variant<Heading, Paragraph, Table, Definitions, Listing, Code>> blocks;
};

std::string renderText(const Document& document, const Screen& screen);
std::string renderMarkdown(const Document& document);
/// One page that needs no other file and runs no script.
std::string renderHtml(const Document& document);
/// A file that LaTeX can compile alone, and that another document can `\input`.
std::string renderLatex(const Document& document);

}  // namespace paralox::lab
