#include "paralox/tools/cli/arguments/man_page.hpp"

#include <boost/algorithm/string/join.hpp>

#include "paralox/tools/cli/arguments/arguments.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/lab/explain/variants_view.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

constexpr std::size_t kManWidth = 70;

/// Lines that roff shows as they are typed, and never obeys.
std::string roffText(std::string_view text) {
  std::string lines;
  for (const std::string_view line : lab::splitLines(text)) {
    lines += "\\&";
    for (const char c : line) {
      lines += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
    }
    lines += '\n';
  }
  return lines;
}

std::string roffBlock(std::string_view text) { return ".PP\n.nf\n" + roffText(text) + ".fi\n"; }

std::string roffItem(const std::string& term, std::string_view description) {
  return ".TP\n.B\n" + roffText(term) + roffText(description);
}

/// In help, a paragraph that is indented is a table.
std::string roffParagraphs(std::string_view text) {
  const std::size_t end = text.find("\n\n");
  const std::string_view first = text.substr(0, end);
  const bool isTable = first.starts_with(' ') || first.find("\n ") != std::string_view::npos;
  return (isTable ? roffBlock(first) : ".PP\n" + roffText(first)) +
         (end == std::string_view::npos ? "" : roffParagraphs(text.substr(end + 2)));
}

std::string manSectionOf(const CommandInfo& command) {
  std::string text = ".SS\n" + roffText("paralox " + usageOf(command)) +
                     roffText(std::string(command.summary) + ".") + roffParagraphs(command.details);
  for (const OptionInfo& option : optionsOf(command)) {
    if (option.names.back() == "--help") continue;
    text += roffItem(boost::algorithm::join(option.names, ", ") + " " + option.kind, option.help);
  }
  return text;
}

}  // namespace

std::string manPage() {
  std::string page = R"(.\" -*- coding: utf-8 -*-
.TH PARALOX 1 "" "Paralox )" PARALOX_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
paralox \- run one Lox program under classes, prototypes and multimethods
.SH SYNOPSIS
.B paralox
.RI [ COMMAND "] [" OPTIONS "] [" FILE ]...
.SH DESCRIPTION
Paralox runs a superset of Lox under several object models, and shows where and why they disagree.
A SPEC names a variant: a model, a preset or a model's file, and then any settings, as in
.BR prototypes,this=bound .
The file is a Lox script or a C++ plug-in. A plug-in is loaded only if the command line names it.
.SH COMMANDS
)";
  for (const CommandInfo* command : kCommands) page += manSectionOf(*command);
  return page + ".SH VARIANTS\n" + roffBlock(lab::renderCatalog(standardCatalog(), {.width = kManWidth})) +
         ".SH ENVIRONMENT\n" + roffItem("NO_COLOR", "If not empty, turns colour off.") +
         roffItem("COLUMNS", "The width to fit, instead of the terminal's.") + ".SH \"SEE ALSO\"\n" +
         roffText("The manual is in share/doc/paralox, and examples are in share/paralox/examples.");
}

}  // namespace paralox::cli
