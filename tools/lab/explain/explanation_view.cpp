#include "paralox/tools/lab/explain/explanation_view.hpp"

#include <algorithm>
#include <map>
#include <range/v3/algorithm/find.hpp>
#include <set>
#include <span>
#include <utility>

#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/sorting.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/render/value_text.hpp"

namespace paralox::lab {
namespace {

using MeaningKind = Explanation::Meaning::Kind;
using FreeAccess = Explanation::FreeVariable::Access;

constexpr std::size_t kWidestExplainedCode = 48;
constexpr std::size_t kWidestTerm = 28;
constexpr std::size_t kMostLinesListed = 4;

std::string titleOf(const Explanation::Function& function) {
  if (function.isVariable) return "the initializer of " + function.name;
  return describeModifiers(function.modifiers) + (function.name.empty() ? "fun" : function.name) + "()";
}

std::string wordFor(FreeAccess access) {
  switch (access) {
    case FreeAccess::Copied: return "copied";
    case FreeAccess::Boxed: return "boxed";
    case FreeAccess::InFrame: break;
  }
  return "left in its frame";
}

std::string summaryOf(const Explanation::Function& function) {
  const std::string variables = counted(function.freeVariables.size(), "free variable");
  if (function.freeVariables.empty()) return "no free variables, so no environment";
  return function.lifted ? variables + "; lifted, so it needs no closure" : "a closure with " + variables;
}

struct Remark {
  Span span;
  std::string term;
  std::string text;
  bool isAboutName = false;
};

class BindingsPage {
 public:
  BindingsPage(const Explanation& explanation, const SourceText& source, const Background& background)
      : source_(source), background_(background) {
    for (const Explanation::Name& name : explanation.names) {
      if (name.declares) addDeclaration(name);
    }
    for (const Explanation::Function& function : std::span(explanation.functions).subspan(1))
      addFunction(function);
    for (const Explanation::Name& name : explanation.names) addName(name);
  }

  std::string render(const FileName& file, const Screen& screen) {
    const SourceText& source = source_.of(file);
    const std::size_t numberWidth = std::to_string(source.lineCount()).size() + 1;
    const std::size_t room = screen.widthAfter(numberWidth + Screen::kRuleWidth);
    std::string text;
    for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
      const std::string code = source.shownLine(line);
      const std::string indent(std::min({code.find_first_not_of(' '), code.size(), room / 4}) + 2, ' ');
      text += renderBoxes({{"", numberWidth, {paddedLeft(std::to_string(line), numberWidth)}, Tone::Faint},
                           {screen.rule(), room, {code}}},
                          screen);
      if (const auto found = remarks_.find(Span{.line = line, .file = file}.place());
          found != remarks_.end()) {
        text += renderRemarks(distinct(found->second), padded("", numberWidth) + screen.rule() + indent,
                              {room - std::min(room, indent.size()), screen.colour});
      }
    }
    return text;
  }

 private:
  void addDeclaration(const Explanation::Name& name) {
    ++declarationsOnLine_[{name.span.place(), name.text}];
    if (name.meanings.front().declaration.line == 0)
      globalLines_[name.text].emplace(name.span.file.text(), name.span.line);
  }

  void addFunction(const Explanation::Function& function) {
    if (!declarationsOnLine_.contains({function.span.place(), function.name})) methods_.insert(function.name);
    std::vector<Remark>& remarks = remarks_[function.span.place()];
    remarks.push_back({function.span, "ƒ " + titleOf(function), summaryOf(function)});
    for (const Explanation::FreeVariable& variable : function.freeVariables) {
      const std::string origin =
          variable.declaration.line == 0 ? "" : "from " + placeOf(variable.name, variable.declaration) + ", ";
      remarks.push_back({function.span, "    " + variable.name,
                         origin + wordFor(variable.access) + ": " + variable.reason});
    }
  }

  void addName(const Explanation::Name& name) {
    if (name.declares) {
      if (name.overwrites)
        remarks_[name.span.place()].push_back(
            {name.span, "→ " + name.text, "declared again: still the same variable", true});
      return;
    }
    std::string text;
    for (const Explanation::Meaning& meaning : name.meanings) {
      text += (text.empty() ? "" : " if it is set by then, else ") + describe(name.text, meaning);
    }
    if (!name.reason.empty()) text += ", because " + name.reason;
    const MeaningKind first = name.meanings.front().kind;
    const bool isSought =
        name.meanings.size() > 1 || first == MeaningKind::GlobalByName || first == MeaningKind::CallersByName;

    remarks_[name.span.place()].push_back(
        {name.span, "→ " + name.text, isSought ? "sought at run time: " + text : text, true});
  }

  [[nodiscard]] std::string columnOf(const Span& span) const {
    return "column " + std::to_string(source_.columnOf(span));
  }

  [[nodiscard]] std::string placeOf(const std::string& name, const Span& declaration) const {
    const auto found = declarationsOnLine_.find({declaration.place(), name});
    const bool isOneOfSeveral = found != declarationsOnLine_.end() && found->second > 1;
    return declaration.place() + (isOneOfSeveral ? ", " + columnOf(declaration) : "");
  }

  [[nodiscard]] std::string describeUndeclared(const std::string& name) const {
    if (background_.methodsAreGeneric && methods_.contains(name))
      return "the generic function of the methods of that name";
    const bool isBuiltIn = ranges::find(background_.builtIns, name) != background_.builtIns.end();
    return isBuiltIn ? "the built-in" : "a global, which no line declares";
  }

  [[nodiscard]] std::string describeGlobal(const std::string& name) const {
    const auto found = globalLines_.find(name);
    if (found == globalLines_.end()) return describeUndeclared(name);
    if (found->second.size() > kMostLinesListed)
      return "the global, which " + counted(found->second.size(), "line") + " declare";
    std::vector<std::string> lines;
    for (const auto& [file, line] : found->second)
      lines.push_back((file.empty() ? file : file + ":") + std::to_string(line));
    const bool startsInMain = found->second.begin()->first.empty();
    return (startsInMain ? "the global from line " : "the global from ") + listed(lines, "or");
  }

  [[nodiscard]] std::string describe(const std::string& name, const Explanation::Meaning& meaning) const {
    const std::string from =
        meaning.declaration.line == 0 ? "" : " from " + placeOf(name, meaning.declaration);
    switch (meaning.kind) {
      case MeaningKind::Local: return "the local" + from;
      case MeaningKind::Enclosing: return "the outer variable" + from;
      case MeaningKind::TopLevel: return "the top-level declaration" + from;
      case MeaningKind::BuiltIn: return describeUndeclared(name);
      case MeaningKind::GlobalByName: return describeGlobal(name);
      case MeaningKind::CallersByName: return "the nearest caller's variable, else " + describeGlobal(name);
      case MeaningKind::PreviousValue: return "its previous value";
      case MeaningKind::FunctionItself: break;
    }
    return "the function itself";
  }

  /// In source order, with a name once if it means one thing on this line, and by column if not.
  [[nodiscard]] std::vector<Remark> distinct(std::vector<Remark> remarks) const {
    stableSortBy(remarks, [](const Remark& remark) { return remark.span.offset; });
    std::map<std::string, std::set<std::string>> textsByTerm;
    for (const Remark& remark : remarks) textsByTerm[remark.term].insert(remark.text);

    std::set<std::string> shown;
    std::vector<Remark> kept;
    for (Remark& remark : remarks) {
      if (remark.isAboutName && textsByTerm[remark.term].size() > 1)
        remark.term += " at " + columnOf(remark.span);
      if (!remark.isAboutName || shown.insert(remark.term).second) kept.push_back(std::move(remark));
    }
    return kept;
  }

  static std::string renderRemarks(const std::vector<Remark>& remarks, const std::string& margin,
                                   const Screen& screen) {
    std::size_t width = 0;
    for (const Remark& remark : remarks) width = std::clamp(widthOf(remark.term), width, kWidestTerm);
    std::string text;
    for (const Remark& remark : remarks) {
      const Tone tone = remark.isAboutName ? Tone::Name : Tone::Notable;
      std::string item = renderItem({"", width, {remark.term}, tone}, {remark.text}, tone, screen);
      item.pop_back();
      for (const std::string_view line : splitLines(item)) text.append(margin).append(line).append("\n");
    }
    return text;
  }

  const SourceText& source_;
  const Background& background_;
  std::set<std::string> methods_;
  std::map<std::pair<std::string, std::string>, int> declarationsOnLine_;  ///< By place and name.
  std::map<std::string, std::set<std::pair<std::string, std::uint32_t>>> globalLines_;
  std::map<std::string, std::vector<Remark>> remarks_;  ///< By place.
};

std::string renderCode(const Explanation::Function& function, const SourceText& source, std::size_t codeWidth,
                       const Screen& screen) {
  std::uint32_t lastLine = source.lineCount();
  for (const Explanation::Instruction& each : function.code) lastLine = std::max(lastLine, each.line);
  const std::size_t numberWidth = std::to_string(lastLine).size() + 2;
  const std::size_t indexWidth = std::to_string(function.code.size()).size();
  const std::size_t room =
      screen.widthAfter(numberWidth + 2 + codeWidth + Screen::kRuleWidth + indexWidth + 2);
  std::string text;
  FileName shownFile;
  for (std::size_t index = 0; index < function.code.size(); ++index) {
    const auto& [line, instruction, file] = function.code[index];
    const bool startsFile = line != 0 && std::exchange(shownFile, file) != file;
    if (startsFile)
      text += renderParagraph("in " + visible(file.isMain() ? "the main program" : file.text()), screen,
                              Tone::Faint);
    const bool startsLine = line != 0 && (index == 0 || startsFile || line != function.code[index - 1].line);
    text += renderBoxes(
        {{"", numberWidth, {paddedLeft(startsLine ? std::to_string(line) : "", numberWidth)}, Tone::Faint},
         {"  ", codeWidth, {startsLine ? shortened(source.of(file).shownCode(line), codeWidth) : ""}},
         {screen.rule(), indexWidth, {paddedLeft(std::to_string(index), indexWidth)}, Tone::Faint},
         {"  ", room, {visible(instruction)}, Tone::Name}},
        screen);
  }
  return text;
}

}  // namespace

std::string renderBindings(const Explanation& explanation, const SourceText& source,
                           const Background& background, const Screen& screen) {
  BindingsPage page(explanation, source, background);
  std::string text = page.render({}, screen);
  for (const FileName& file : explanation.imports)
    text += "\n" + renderParagraph(visible(file.text()), screen, Tone::Strong) + page.render(file, screen);
  return text;
}

std::string renderBytecode(const Explanation& explanation, const SourceText& source, const Screen& screen) {
  std::size_t codeWidth = 0;
  const auto measure = [&](const SourceText& file) {
    for (std::uint32_t line = 1; line <= file.lineCount(); ++line)
      codeWidth = std::max(codeWidth, widthOf(file.shownCode(line)));
  };
  measure(source);
  for (const FileName& file : explanation.imports) measure(source.of(file));
  codeWidth = std::min({codeWidth, kWidestExplainedCode, screen.width * 2 / 5});

  std::string text;
  for (const Explanation::Function& function : explanation.functions) {
    const bool isScript = text.empty();
    const std::string title = isScript ? "script" : titleOf(function) + ": " + summaryOf(function);
    text += (isScript ? "" : "\n") + renderParagraph(title, screen, Tone::Strong) +
            renderCode(function, source, codeWidth, screen);
  }
  return text;
}

}  // namespace paralox::lab
