#include "paralox/tools/lab/survey/rule_table_view.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/find_if.hpp>

#include "paralox/tools/lab/render/csv.hpp"
#include "paralox/tools/lab/render/json.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

std::string pathOf(const RuleTable::Row& row, const std::string& folder) {
  if (row.program.empty()) return "";
  return folder + (folder.empty() || folder.ends_with('/') ? "" : "/") + row.program;
}

std::string markedValue(const RuleTable::Cell& cell) {
  if (!cell.hasBearing) return "(" + cell.value + ")";
  return cell.value + (cell.alike.empty() ? "" : "*");
}

std::string sentenceOf(const RuleTable::Note& note) {
  return visible(fmt::format("The values {} are alike under {}. {}", listed(note.values), listed(note.specs),
                             note.reason));
}

Document::Table valuesOf(const RuleTable& table, const std::string& folder) {
  Document::Table values{{{{"rule"}}}};
  for (const std::string& spec : table.specs) values.columns.push_back({{visible(spec)}});
  for (const RuleTable::Row& row : table.rows) {
    auto& entries = values.rows.emplace_back().entries;
    entries.push_back({{visible(row.rule.name)}, Tone::Name});
    for (const RuleTable::Cell& cell : row.cells) {
      if (cell.value.empty()) {
        entries.push_back({{"·"}, Tone::Faint});
      } else {
        entries.push_back(
            {{visible(markedValue(cell))}, cell.hasBearing ? Tone::Plain : Tone::Faint, pathOf(row, folder)});
      }
    }
  }
  return values;
}

/// Explains the marks that the table has, if any.
void addLegend(Document& document, const RuleTable& table) {
  bool hasDot = false;
  bool hasParentheses = false;
  bool hasStar = false;
  for (const RuleTable::Row& row : table.rows) {
    for (const RuleTable::Cell& cell : row.cells) {
      hasDot |= cell.value.empty();
      hasParentheses |= !cell.hasBearing;
      hasStar |= cell.hasBearing && !cell.alike.empty();
    }
  }
  std::string text;
  if (hasDot) text += " · means that the model lacks the rule.";
  if (hasParentheses) {
    text +=
        " A value in parentheses has no bearing: given the column's other settings, no other value in its "
        "row would change anything.";
  }
  if (hasStar) {
    text += hasParentheses ? " With *, that holds for some of them."
                           : " * means that, given the column's other settings, some other values in its row "
                             "would change nothing.";
  }
  if (!text.empty()) document.blocks.emplace_back(Document::Paragraph{text.substr(1)});
}

/// Says how to run one of the programs, if there is any.
void addInvitation(Document& document, const RuleTable& table, const std::string& text,
                   const std::string& folder) {
  for (const RuleTable::Row& row : table.rows) {
    const auto cell =
        ranges::find_if(row.cells, [](const RuleTable::Cell& each) { return !each.value.empty(); });
    if (row.program.empty() || cell == row.cells.end()) continue;
    const std::string& spec = table.specs[static_cast<std::size_t>(cell - row.cells.begin())];
    document.blocks.emplace_back(Document::Paragraph{visible(text)});
    document.blocks.emplace_back(Document::Code{
        {visible(fmt::format("paralox compare {} --as {} --vary {}", shellWord(pathOf(row, folder)),
                             shellWord(spec), row.rule.name))}});
    return;
  }
}

void addMeanings(Document& document, const RuleTable& table, const RuleTable::Row& row) {
  Document::Definitions meanings;
  for (const Choice& choice : row.rule.choices) {
    std::vector<std::string> specs;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (row.cells[column].value == choice.name) specs.push_back(table.specs[column]);
    }
    if (!specs.empty())
      meanings.items.emplace_back(visible(choice.name), visible(choice.meaning + " (" + listed(specs) + ")"));
  }
  document.blocks.emplace_back(Document::Heading{2, visible(row.rule.name)});
  document.blocks.emplace_back(Document::Paragraph{visible(row.rule.question)});
  if (!meanings.items.empty()) document.blocks.emplace_back(std::move(meanings));
  for (const RuleTable::Note& note : row.notes)
    document.blocks.emplace_back(Document::Paragraph{sentenceOf(note)});
}

}  // namespace

std::string renderRuleTable(const RuleTable& table, const std::string& folder, const Screen& screen) {
  Document document;
  for (Document::Table& part : valuesOf(table, folder).fittedTo(screen.width, screen.width))
    document.blocks.emplace_back(std::move(part));
  addLegend(document, table);
  Document::Definitions notes;
  for (const RuleTable::Row& row : table.rows) {
    for (const RuleTable::Note& note : row.notes)
      notes.items.emplace_back(visible(row.rule.name), sentenceOf(note));
  }
  document.blocks.emplace_back(std::move(notes));
  addInvitation(
      document, table,
      "'paralox variants RULE' says what the values mean. Each rule has a short program that shows them:",
      folder);
  return renderText(document, screen);
}

Document ruleTableDocument(const RuleTable& table, const std::string& folder) {
  Document document{"Languages and their rules", {}};
  addInvitation(
      document, table,
      "Each column is a preset, and gives its value for each rule. A short program, named after the rule, "
      "shows what the value does. To see the other values too, run it from its folder:",
      "");
  document.blocks.emplace_back(valuesOf(table, folder));
  addLegend(document, table);
  for (const RuleTable::Row& row : table.rows) addMeanings(document, table, row);
  return document;
}

std::string renderRuleTableCsv(const RuleTable& table, const std::string& folder) {
  std::vector<std::string> titles = {"rule"};
  titles.insert(titles.end(), table.specs.begin(), table.specs.end());
  titles.insert(titles.end(), {"question", "program"});
  std::string csv = csvRecord(titles);
  for (const RuleTable::Row& row : table.rows) {
    std::vector<std::string> fields = {row.rule.name};
    for (const RuleTable::Cell& cell : row.cells) fields.push_back(markedValue(cell));
    fields.insert(fields.end(), {row.rule.question, pathOf(row, folder)});
    csv += csvRecord(fields);
  }
  return markedAsUtf8(std::move(csv));
}

std::string renderRuleTableJson(const RuleTable& table, const std::string& folder) {
  Json rules = Json::array();
  for (const RuleTable::Row& row : table.rows) {
    Json rule = {{"rule", row.rule.name}, {"question", row.rule.question}};
    if (!row.program.empty()) rule["program"] = pathOf(row, folder);
    for (const Choice& choice : row.rule.choices) rule["values"][choice.name] = choice.meaning;
    for (const RuleTable::Cell& cell : row.cells) {
      rule["cells"].push_back(cell.value.empty() ? Json()
                                                 : Json{{"value", cell.value}, {"alike", cell.alike}});
    }
    rules.push_back(std::move(rule));
  }
  return jsonText({{"variants", table.specs}, {"rules", rules}}, 2);
}

}  // namespace paralox::lab
