#include <unistd.h>

#include "paralox/tools/api/variants.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/commands/report_format.hpp"
#include "paralox/tools/cli/files/data_folder.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/survey/rule_table_view.hpp"

namespace paralox::cli {
namespace {

class VariantsCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    options.flag("--table", table_, "Set the languages against the rules");
    addFormatOption(options, format_);
    options.value(
        "--links", "PATH", [this](const std::string& path) { links_ = path; },
        "The folder or URL of the programs that cells link to");
  }
  int run(Console& console) override;

 private:
  [[nodiscard]] std::string renderTable() const;

  bool table_ = false;
  ReportFormat format_ = ReportFormat::Table;
  std::optional<std::string> links_;
};

std::string VariantsCommand::renderTable() const {
  const std::filesystem::path programs = dataFolder("examples") / "rules";
  const auto read = [&](const std::string& file) -> std::optional<std::string> {
    std::error_code missing;
    if (!std::filesystem::exists(programs / file, missing)) return std::nullopt;
    return readProgram(programs / file);
  };
  const lab::RuleTable table = lab::tabulateRules(request.catalog, request.operands, read);
  const std::string folder = links_.value_or(programs.string());
  if (format_ == ReportFormat::Table) return lab::renderRuleTable(table, folder, screenOf(STDOUT_FILENO));
  if (format_ == ReportFormat::Json) return lab::renderRuleTableJson(table, folder);
  if (format_ == ReportFormat::Csv) return lab::renderRuleTableCsv(table, folder);
  return renderPage(lab::ruleTableDocument(table, folder), format_);
}

int VariantsCommand::run(Console& console) {
  if (!table_ && (links_ || format_ != ReportFormat::Table))
    refuse(std::string(links_ ? "--links" : "--format") + " needs --table.");
  console.write(table_ ? renderTable()
                       : api::describeVariants(request.catalog, request.operands, screenOf(STDOUT_FILENO)));
  return 0;
}

}  // namespace

const CommandInfo kVariantsCommand = {
    .name = "variants",
    .usage = "[SPEC | RULE]...",
    .summary = "List the models, rules and presets",
    .details =
        "With a SPEC, it shows that variant's settings. With a RULE, that rule's choices.\n"
        "With --table, each SPEC is a column and each RULE a row.",
    .fewestOperands = 0,
    .mostOperands = kAny,
    .mostSpecs = 0,
    .make = makeCommand<VariantsCommand>,
    .operandsAreSpecs = true,
};

}  // namespace paralox::cli
