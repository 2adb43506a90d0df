#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using Table = Document::Table;

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { max-width: 62rem; margin: 2rem auto; padding: 0 1.25rem; color: #1c2430; background: #fff;
       font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; margin: 0 0 1rem; }
h2 { font-size: 1.25rem; margin: 2rem 0 .6rem; padding-top: .8rem; border-top: 2px solid #1c2430; }
h3 { font-size: 1.05rem; margin: 1.6rem 0 .3rem; padding-top: .7rem; border-top: 1px solid #d5dae1; }
h2, h3 { break-after: avoid; }
p { margin: .45rem 0; }
code, .code, .listing { font: 13px/1.55 ui-monospace, "DejaVu Sans Mono", monospace; white-space: pre-wrap; }
code { padding: .1rem .3rem; border-radius: 3px; background: #f1f3f6; }
.scroll { overflow-x: auto; margin: 1rem 0; }
table { border-collapse: collapse; }
th, td { padding: .3rem .65rem; border-bottom: 1px solid #d5dae1; text-align: left; vertical-align: baseline; }
th { border-bottom: 2px solid #1c2430; vertical-align: bottom; overflow-wrap: normal; }
td { overflow-wrap: normal; }
td.code { min-width: 6em; overflow-wrap: anywhere; }
tr, dl { break-inside: avoid; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.marked { background: #fff5d6; print-color-adjust: exact; }
.strong, .notable { font-weight: 600; }
.faint { color: #667080; }
.bad { color: #b3261e; }
.good { color: #17663a; }
.name, dt { color: #14538c; font-weight: 600; }
dl { display: grid; grid-template-columns: fit-content(35%) 1fr; gap: .2rem 1rem; margin: .3rem 0 .6rem 1.25rem; }
dd { margin: 0; }
.listing { margin: 1rem 0; padding: .6rem 0 .6rem 3.6rem; border: 1px solid #d5dae1; border-radius: 6px; }
.listing li { min-height: 1.55em; padding: 0 .6rem; }
.listing li::marker { content: counter(list-item) " "; color: #667080; }
@media print { body { max-width: none; margin: 0; font-size: 10.5pt; } .scroll { overflow: visible; } }
</style>
)";

std::string nameOf(Tone tone) {
  switch (tone) {
    case Tone::Plain: break;
    case Tone::Strong: return "strong";
    case Tone::Faint: return "faint";
    case Tone::Bad: return "bad";
    case Tone::Good: return "good";
    case Tone::Notable: return "notable";
    case Tone::Name: return "name";
  }
  return "";
}

std::string nameOf(Table::Style style) {
  if (style == Table::Style::Text) return "";
  return style == Table::Style::Code ? "code" : "figure";
}

std::string element(const std::string& tag, const std::string& markup, const std::string& classes = "") {
  const std::string_view names = trimmed(classes);
  return "<" + tag + (names.empty() ? "" : " class=\"" + std::string(names) + "\"") + ">" + markup + "</" +
         tag + ">";
}

std::string markupOf(const std::vector<std::string>& lines) {
  std::string markup;
  for (const std::string& line : lines)
    markup += (&line == &lines.front() ? "" : "<br>") + markupEscaped(line);
  return markup;
}

std::string markupOf(const Document::Entry& entry) {
  if (entry.link.empty()) return markupOf(entry.lines);
  return "<a href=\"" + percentEncoded(entry.link) + "\">" + markupOf(entry.lines) + "</a>";
}

std::string htmlOf(const Document::Heading& heading) {
  return element("h" + std::to_string(heading.level), markupEscaped(heading.text));
}

std::string htmlOf(const Document::Paragraph& paragraph) {
  const std::string code = paragraph.code.empty() ? "" : " " + element("code", markupEscaped(paragraph.code));
  return element("p", markupEscaped(paragraph.text) + code, nameOf(paragraph.tone));
}

std::string htmlOf(const Document::Definitions& definitions) {
  std::string markup = "\n";
  for (const auto& [term, sentence] : definitions.items) {
    markup += element("dt", markupEscaped(term)) + element("dd", markupEscaped(sentence)) + "\n";
  }
  return element("dl", markup);
}

std::string htmlOf(const Table& table) {
  std::string titles;
  for (const Table::Column& column : table.columns) {
    titles += element("th", markupOf(column.title),
                      column.style == Table::Style::Figure ? nameOf(column.style) : "");
  }
  std::string rows = "\n";
  for (const Table::Row& row : table.rows) {
    std::string cells;
    for (std::size_t column = 0; column < row.entries.size(); ++column) {
      const Document::Entry& entry = row.entries[column];
      cells += element("td", markupOf(entry), nameOf(table.columns[column].style) + " " + nameOf(entry.tone));
    }
    rows += element("tr", cells, row.isMarked ? "marked" : "") + "\n";
  }
  return element("div", element("table", element("thead", element("tr", titles)) + element("tbody", rows)),
                 "scroll");
}

std::string htmlOf(const Document::Listing& listing) {
  std::string markup;
  std::uint32_t number = 0;
  for (const std::string& line : listing.lines) {
    markup += element("li", markupEscaped(line), listing.marked.contains(++number) ? "marked" : "");
  }
  return element("ol", markup, "listing");
}

std::string htmlOf(const Document::Code& code) {
  std::string markup;
  for (const std::string& line : code.lines) markup += markupEscaped(line) + "\n";
  return element("pre", markup);
}

}  // namespace

std::string renderHtml(const Document& document) {
  std::string page = std::string(kHead) + element("title", markupEscaped(document.title)) +
                     "\n</head>\n<body>\n" + htmlOf(Document::Heading{1, document.title}) + "\n";
  for (const auto& block : document.blocks) {
    page += std::visit([](const auto& each) { return htmlOf(each); }, block) + "\n";
  }
  return page + "</body>\n</html>\n";
}

}  // namespace paralox::lab
