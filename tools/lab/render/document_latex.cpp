// LaTeX can neither break a word nor a table by itself, and it stops at a character that its fonts lack. So
// this wraps the cells and cuts long tables itself, and leaves each rare character to a macro that looks in
// the font. It needs no package, so any block can be copied into a paper or onto a slide.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

constexpr std::string_view kLatexOpening =
    R"(% Compile this file, or \input it. Or copy the two macros below, and any block that you want.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\paraloxend{}
\else
  \documentclass{article}
  \usepackage[margin=2cm]{geometry}
  \usepackage{graphicx}
  \ifdefined\Umathcode\else\IfFileExists{lmodern.sty}{\usepackage{lmodern}\usepackage[T1]{fontenc}}{}\fi
  \def\paraloxend{\end{document}}
  \begin{document}
\fi

% A table, which shrinks to the width of the line if graphicx is loaded.
\providecommand\paraloxfit[1]{{\sbox0{\small#1}\noindent
  \ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi\usebox0\par}}
% A character, or its code in a frame if the fonts lack it.
\providecommand\paraloxchar[2]{{\gdef\paraloxhas{1}\def\TextSymbolUnavailable##1{\gdef\paraloxhas{0}}%
  \ifdefined\Umathcode\iffontchar\font"#1 \else\gdef\paraloxhas{0}\fi
  \else\ifcsname u8:\detokenize{#2}\endcsname\else\gdef\paraloxhas{0}\fi\fi
  \def\0{OT1}\edef\1{\encodingdefault}\ifx\0\1\rmfamily\fi
  \if1\paraloxhas\sbox0{#2}\fi\if1\paraloxhas\usebox0\else\fboxsep=1pt\fbox{\tiny U+#1}\fi}}

\begingroup\raggedright\setlength{\parskip}{\medskipamount}
)";

// In characters: what a page holds, and what still reads well once it is shrunk to a page.
constexpr std::size_t kPageWidth = 100;
constexpr std::size_t kWidestTabular = 130;
constexpr std::size_t kNarrowestWrapped = 16;
constexpr std::size_t kTallestTabular = 48;
// Accents have no width, so a cell's line is also cut by its length. TeX can't measure a box of six metres.
constexpr std::size_t kMostBytesInLine = 160;
constexpr std::size_t kLongestWord = 32;

/// What stands for a character in any of LaTeX's usual font encodings.
std::string latexFor(std::int32_t code, std::string_view character) {
  static const std::map<std::string_view, std::string_view> kSpellings = {
      {"#", R"(\#)"},
      {"$", R"(\$)"},
      {"%", R"(\%)"},
      {"&", R"(\&)"},
      {"_", R"(\_)"},
      {"{", R"(\{)"},
      {"}", R"(\})"},
      {"\\", R"(\textbackslash{})"},
      {"^", R"(\textasciicircum{})"},
      {"~", R"(\textasciitilde{})"},
      {"<", R"(\textless{})"},
      {">", R"(\textgreater{})"},
      {"|", R"(\textbar{})"},
      {"'", R"(\textquotesingle{})"},
      {"`", R"(\textasciigrave{})"},
      {"\"", R"(\texttt{\symbol{34}})"},
      {"≠", R"(\ensuremath{\neq})"},
      {"·", R"(\ensuremath{\cdot})"},
      {"⋮", R"(\ensuremath{\vdots})"},
      {"…", R"(\ldots{})"},
      {"␣", R"(\textvisiblespace{})"},
      {"“", R"(\textrm{``})"},
      {"”", R"(\textrm{''})"},
  };
  constexpr std::string_view kInEveryFont = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ";
  if (const auto spelling = kSpellings.find(character); spelling != kSpellings.end())
    return std::string(spelling->second);
  if (code < 0x80 || kInEveryFont.find(character) != std::string_view::npos) return std::string(character);
  return fmt::format("\\paraloxchar{{{:04X}}}{{{}}}", code, character);
}

enum class Breaks { Never, InLongWords };

std::string latexEscaped(std::string_view raw, Breaks breaks = Breaks::InLongWords) {
  const std::string text = withoutNoncharacters(std::string(raw));
  // After `\\` or `\item`, LaTeX would drop a space, and take the others for options.
  std::string latex = text.find_first_of(" [*") == 0 ? "\\mbox{}" : "";
  std::string_view previous = " ";
  std::size_t wordLength = 0;
  std::size_t lineStart = 0;
  for (const auto& [code, character] : charactersOf(text)) {
    // A code in a frame is as wide as several letters.
    wordLength = character == " " && previous != " " ? 0 : wordLength + (code < 0x100 ? 1 : 4);
    if (breaks == Breaks::InLongWords && wordLength > kLongestWord) {
      latex += "\\allowbreak{}";
      wordLength = kLongestWord / 2;
    }
    // TeX reads a line of its input whole, into a buffer of fixed size.
    if (latex.size() - lineStart > 1000 && character != " ") lineStart = latex.append("%\n").size();
    // Fonts would join these into a dash or a low quotation mark.
    if (character == previous && (character == "-" || character == ",")) latex += "\\/";
    latex += character == " " && previous == " " ? "~" : latexFor(code, character);
    previous = character;
  }
  return latex;
}

std::string latexCommand(std::string_view name, const std::string& argument) {
  return argument.empty() ? "" : fmt::format("\\{}{{{}}}", name, argument);
}

std::string latexOf(const Document::Heading& heading) {
  const char* size = heading.level == 1 ? "\\Large " : heading.level == 2 ? "\\large " : "";
  return fmt::format("\\medbreak\\textbf{{{}{}}}\\par\\nopagebreak\n", size, latexEscaped(heading.text));
}

std::string latexOf(const Document::Paragraph& paragraph) {
  return latexEscaped(paragraph.text) + (paragraph.code.empty() ? "" : " ") +
         latexCommand("texttt", latexEscaped(paragraph.code)) + "\n";
}

std::string latexOf(const Document::Definitions& definitions) {
  std::string latex = "\\begin{itemize}\\setlength{\\parskip}{0pt}\n";
  for (const auto& [term, sentence] : definitions.items)
    latex += fmt::format("\\item \\textbf{{{}}}: {}\n", latexEscaped(term), latexEscaped(sentence));
  return latex + "\\end{itemize}\n";
}

std::string latexOf(const Document::Code& code) {
  std::string latex = "{\\small\\ttfamily\\frenchspacing\\setlength{\\parskip}{0pt}\\medskip\n";
  for (const std::string& line : code.lines) latex += (line.empty() ? "~" : latexEscaped(line)) + "\\par\n";
  return latex + "}\n";
}

std::string latexOf(const Document::Listing& listing) {
  const std::size_t width = std::to_string(listing.lines.size()).size();
  Document::Code code;
  for (const std::string& line : listing.lines)
    code.lines.push_back(paddedLeft(std::to_string(code.lines.size() + 1), width) + "  " + line);
  return latexOf(code);
}

/// The lines of a `tabular` for one row, whose cells are wrapped.
std::vector<std::string> tabularLines(const std::vector<Document::Entry>& entries,
                                      const std::vector<std::string_view>& fonts, std::size_t widest) {
  std::vector<std::vector<std::string>> grid;
  for (std::size_t column = 0; column < entries.size(); ++column) {
    std::size_t level = 0;
    const auto add = [&](std::string_view piece) {
      if (level == grid.size()) grid.emplace_back(entries.size());
      const std::string latex = latexEscaped(piece, Breaks::Never);
      grid[level++][column] = fonts[column].empty() ? latex : latexCommand(fonts[column], latex);
    };
    for (const std::string& line : entries[column].lines) {
      for (std::string_view rest : wrapped(line, widest)) {
        do {
          const std::string_view piece = startWithin(rest, kMostBytesInLine);
          add(piece);
          rest.remove_prefix(piece.size());
        } while (!rest.empty());
      }
    }
  }
  std::vector<std::string> lines;
  lines.reserve(grid.size());
  for (const auto& cells : grid) lines.push_back(fmt::format("{} \\\\", fmt::join(cells, " & ")));
  if (lines.size() > 1) lines.back() += "[2pt]";
  return lines;
}

std::string tabularsOf(const Document::Table& table, std::size_t widest) {
  using Style = Document::Table::Style;
  std::string alignments;
  std::vector<std::string_view> fonts;
  std::vector<Document::Entry> titles;
  for (const Document::Table::Column& column : table.columns) {
    alignments += column.style == Style::Figure ? 'r' : 'l';
    fonts.emplace_back(column.style == Style::Code ? "texttt" : "");
    titles.push_back({column.title});
  }
  const std::vector<std::string> head =
      tabularLines(titles, std::vector<std::string_view>(fonts.size(), "textbf"), widest);

  std::string latex;
  std::vector<std::string> body;
  const auto finishTabular = [&] {
    latex += fmt::format(
        "\\paraloxfit{{\\frenchspacing\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\hline\\noalign{{\\smallskip}}\n{}"
        "\n"
        "\\noalign{{\\smallskip}}\\hline\\noalign{{\\smallskip}}\n{}\n\\noalign{{\\smallskip}}\\hline\n"
        "\\end{{tabular}}}}\n",
        alignments, fmt::join(head, "\n"), fmt::join(body, "\n"));
    body.clear();
  };
  const std::size_t room = kTallestTabular - std::min(head.size(), kTallestTabular / 2);
  for (const Document::Table::Row& row : table.rows) {
    const std::vector<std::string> lines = tabularLines(row.entries, fonts, widest);
    if (lines.size() <= room && body.size() + lines.size() > room) finishTabular();
    for (const std::string& line : lines) {
      if (body.size() == room) finishTabular();
      body.push_back(line);
    }
  }
  finishTabular();
  return latex;
}

std::string latexOf(const Document::Table& table) {
  const std::size_t room = Screen{kPageWidth}.widthAfter(Document::Table::kGap * table.columns.size());
  const std::size_t widest =
      std::clamp(fairWidth(table.widths(kPageWidth), room), kNarrowestWrapped, kPageWidth);
  std::string latex;
  for (const Document::Table& part : table.fittedTo(kWidestTabular, widest))
    latex += tabularsOf(part, widest);
  return latex;
}

}  // namespace

std::string renderLatex(const Document& document) {
  std::string latex = std::string(kLatexOpening) + "\n" + latexOf(Document::Heading{1, document.title});
  for (const auto& block : document.blocks)
    latex += "\n" + std::visit([](const auto& each) { return latexOf(each); }, block);
  return latex + "\n\\endgroup\n\\paraloxend\n";
}

}  // namespace paralox::lab
