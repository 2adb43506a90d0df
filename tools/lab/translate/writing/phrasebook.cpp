#include "paralox/tools/lab/translate/writing/phrasebook.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

namespace paralox::lab::translation {
namespace {

Kinds kindsAllowedBy(std::string_view condition) {
  static const std::map<std::string_view, Kinds> kNames{
      {"any", kAnything},       {"nil", kNil},
      {"bool", kBool},          {"number", kNumber},
      {"whole", kSigns},        {"natural", kZero | kPositive},
      {"positive", kPositive},  {"nonzero", kNegative | kPositive | kFraction},
      {"string", kString},      {"ascii", kAscii},
      {"list", kList},          {"map", kMap},
      {"object", kObject},      {"function", kFunction},
      {"class", kClass},        {"unsigned", kZero | kPositive | kFraction},
      {"untyped", kDeclaredAny}};
  if (condition.starts_with('!')) return ~kindsAllowedBy(condition.substr(1));
  if (condition.ends_with('?')) return kindsAllowedBy(condition.substr(0, condition.size() - 1)) | kNil;
  Kinds kinds = 0;
  for (const std::string_view name : splitAt(condition, '|')) kinds |= kNames.at(name);
  return kinds;
}

std::optional<Level> levelOf(std::string_view word) {
  const auto among = [&](std::string_view words) { return holds(splitAt(words, ' '), word); };
  if (among("= => -> lambda:")) return Level::Lowest;
  if (among("? : if else ??")) return Level::Conditional;
  if (among("or ||")) return Level::Or;
  if (among("and &&")) return Level::And;
  if (word == "not") return Level::Not;
  if (among("== != === !== ~= < <= > >= is in instanceof")) return Level::Comparison;
  if (among("+ - ..")) return Level::Sum;
  return among("* / %") ? std::optional(Level::Product) : std::nullopt;
}

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

bool endsInCast(std::string_view text) {
  return text.ends_with("(int) ") || text.ends_with("(long) ") || text.ends_with("(double) ");
}

/// Of the weakest operator that is in no bracket.
Level levelOfPattern(std::string_view pattern) {
  std::string outside;
  int depth = 0;
  for (const char c : pattern) {
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (depth == 0) outside += c;
    if (c == ')' || c == ']' || c == '}') --depth;
  }
  const bool isPrefixed = std::string_view("!-#*").find(pattern.front()) != std::string_view::npos ||
                          (pattern.front() == '(' && outside.starts_with(' '));
  Level level = isPrefixed ? Level::Unary : Level::Postfix;
  for (const std::string_view word : splitAt(outside, ' '))
    level = std::min(level, levelOf(word).value_or(level));
  return level;
}

Level levelNeeded(std::string_view before, std::string_view after) {
  const auto startsWithAny = [](std::string_view text, std::string_view some) {
    return !text.empty() && some.find(text.front()) != std::string_view::npos;
  };
  if (startsWithAny(after, ".[(") || after.starts_with("->") || (after.starts_with(':') && after[1] != ' '))
    return Level::Postfix;
  if ((!before.empty() && startsWithAny(before.substr(before.size() - 1), "-!#*")) || endsInCast(before))
    return Level::Unary;
  Level needed = Level::Lowest;
  const std::string_view left =
      before.ends_with(' ') ? splitAt(before.substr(0, before.size() - 1), ' ').back() : "";
  const std::string_view right = after.starts_with(' ') ? splitAt(after.substr(1), ' ').front() : "";
  if (left == "??" || right == "??") return Level::Comparison;
  if (const auto level = levelOf(left); level && level != Level::Lowest)
    needed = left == ":" || left == "else" ? *level : tighter(*level);
  // Operators group to the left, except that comparisons and conditionals don't.
  if (const auto level = levelOf(right))
    needed = std::max(needed,
                      level == Level::Comparison || level == Level::Conditional ? tighter(*level) : *level);
  return needed;
}

std::string chosenSide(std::string_view pattern, bool isNegated) {
  std::string text(pattern);
  for (std::size_t start = 0; (start = text.find("<<")) != std::string::npos;) {
    const std::size_t bar = text.find('|', start);
    const std::size_t end = text.find(">>", bar);
    text.replace(start, end + 2 - start,
                 isNegated ? text.substr(bar + 1, end - bar - 1) : text.substr(start + 2, bar - start - 2));
  }
  return text;
}

}  // namespace

Phrasebook::Phrasebook(std::string_view text) {
  for (const std::string_view line : splitAt(text, '\n')) {
    if (line.starts_with("== ") && line.find(" => ") == std::string_view::npos) {
      helpers_.push_back({line.substr(3), {}});
    } else if (!helpers_.empty()) {
      helpers_.back().lines.push_back(line);
    } else if (!line.empty()) {
      addRow(line);
    }
  }
}

void Phrasebook::addRow(std::string_view line) {
  const std::size_t arrow = line.find(" => ");
  const std::vector<std::string_view> head = splitAt(line.substr(0, arrow), ' ');
  Row row{{}, {}, line.substr(arrow + 4)};
  for (const std::string_view condition : std::span(head).subspan(1)) {
    if (condition.starts_with("if:")) row.fact = condition.substr(3);
    if (!condition.starts_with("if:")) row.allowed.push_back(kindsAllowedBy(condition));
  }
  for (const std::string_view name : splitAt(head.front(), ',')) rows_[name].push_back(row);
}

std::string_view Phrasebook::find(std::string_view name, std::span<const Kinds> operands,
                                  const Facts& facts) const {
  auto rows = rows_.find(std::string(name) + "/" + std::to_string(operands.size()));
  if (rows == rows_.end()) rows = rows_.find(name);
  if (rows == rows_.end()) return {};
  for (const Row& row : rows->second) {
    const bool fitsAll = row.allowed.size() <= operands.size() &&
                         std::equal(row.allowed.begin(), row.allowed.end(), operands.begin(),
                                    [](Kinds allowed, Kinds kinds) { return (kinds & ~allowed) == 0; });
    // The pattern `none` keeps the later rows from applying.
    if (fitsAll && (row.fact.empty() || facts.contains(row.fact)))
      return row.pattern == "none" ? "" : row.pattern;
  }
  return {};
}

const Phrasebook::Helper* Phrasebook::helper(std::string_view name) const {
  const auto found =
      std::find_if(helpers_.begin(), helpers_.end(), [&](const Helper& each) { return each.name == name; });
  return found != helpers_.end() ? &*found : nullptr;
}

std::string textOf(const Phrasebook::Helper& helper, const Facts& facts) {
  Texts kept;
  for (std::string_view line : helper.lines) {
    bool applies = true;
    while (line.starts_with('?')) {
      const std::size_t space = line.find(' ');
      const std::size_t start = line[1] == '!' ? 2 : 1;
      applies &= facts.contains(line.substr(start, space - start)) == (start == 1);
      line.remove_prefix(space + 1);
    }
    if (applies) kept.emplace_back(line);
  }
  return lines(kept);
}

std::string withHelperNames(std::string_view text,
                            const std::function<std::string(std::string_view)>& nameOf) {
  std::string named;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + 1;
    while (text[at] == '$' && end < text.size() && isWordCharacter(text[end])) ++end;
    named += end > at + 1 ? nameOf(text.substr(at + 1, end - at - 1)) : std::string(1, text[at]);
    at = end;
  }
  return named;
}

Code expand(std::string_view pattern, bool isNegated, const HoleFiller& fill) {
  const bool isInt = pattern.starts_with("int ");
  std::string text = chosenSide(pattern.substr(isInt ? 4 : 0), isNegated);
  for (const char letter : {'o', 't', 's'}) {
    for (std::size_t at = 0; (at = text.find({'%', letter}, at)) != std::string::npos; ++at)
      text.replace(at, 2, fill(letter, -1).text);
  }
  Code code{"", levelOfPattern(text), isInt};
  const std::string_view whole = text;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    const std::size_t digit = at + (at + 1 < whole.size() && std::isalpha(whole[at + 1]) != 0 ? 2 : 1);
    if (whole[at] != '%' || digit >= whole.size() || std::isdigit(whole[digit]) == 0) {
      code.text += whole[at];
      continue;
    }
    const char letter = digit == at + 2 ? whole[at + 1] : ' ';
    Code part = fill(letter, whole[digit] - '0');
    if (at == 0 && digit + 1 == whole.size()) return part;
    Level needed = letter == 'u' ? Level::Unary : levelNeeded(whole.substr(0, at), whole.substr(digit + 1));
    // Two minus signs would be another operator, or a comment.
    if (code.text.ends_with('-') && part.text.starts_with('-')) needed = Level::Postfix;
    code.text += part.at(needed);
    at = digit;
  }
  return code;
}

}  // namespace paralox::lab::translation
