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

/// A page that can be shown on a terminal, as Markdown or as HTML. All its text has been through `visible`.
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

}  // namespace paralox::lab
