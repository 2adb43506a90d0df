#pragma once

#include <string>

#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/survey/rule_table.hpp"

// In each of these, `folder` is the path or address at which the reader finds the rules' programs.
namespace paralox::lab {

/// For a terminal: the table and its notes. If the screen is narrow, the columns go into several tables.
std::string renderRuleTable(const RuleTable& table, const std::string& folder, const Screen& screen);
/// For a page: the table with a link in each cell, and then what each rule and value means.
Document ruleTableDocument(const RuleTable& table, const std::string& folder);
std::string renderRuleTableCsv(const RuleTable& table, const std::string& folder);
std::string renderRuleTableJson(const RuleTable& table, const std::string& folder);

}  // namespace paralox::lab
