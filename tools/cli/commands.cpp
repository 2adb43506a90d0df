#include "commands.hpp"

#include <unistd.h>

#include <csignal>

#include "files.hpp"
#include "interrupts.hpp"
#include "paralox/tools/lab/catalog.hpp"
#include "paralox/tools/lab/comparison_view.hpp"
#include "paralox/tools/lab/explanation_view.hpp"
#include "paralox/tools/lab/variants_view.hpp"

namespace paralox::cli {

int runCommand(const Request& request, Console& console) {
  const Variant variant = lab::parseVariants(lab::standardCatalog(), request.specs).front();
  const std::string source = readProgram(request.operands.front());
  // The process is about to end, and taking a large heap apart piece by piece would only delay that.
  static Session* lasting = nullptr;
  Session& session = *(lasting = new Session(variant.semantics(), console, request.limits(kLiveLimits).run));
  Interrupts interrupts({SIGINT, SIGTERM, SIGHUP}, [&] { session.interrupt(); });

  const Outcome outcome = session.run(source);
  console.report(outcome, source);
  if (const int signal = interrupts.take()) endBySignal(signal);
  return outcome.exitStatus();
}

int compareCommand(const Request& request, Console& console) {
  const Catalog catalog = lab::standardCatalog();
  const auto variants =
      lab::parseVariants(catalog, request.specs.empty() ? lab::modelNames(catalog) : request.specs);
  const std::string source = readProgram(request.operands.front());
  lab::SharedInput input([&] { return console.readLine(); });
  const lab::Comparison comparison = lab::compare(variants, source, request.limits(kRecordedLimits), input);

  if (comparison.refusedByAll()) {
    const Outcome& first = comparison.columns.front().outcome;
    console.report(first, source);
    return first.exitStatus();
  }
  const lab::SourceText lines(source);
  const lab::Screen screen = screenOf(STDOUT_FILENO);
  const std::string table = lab::renderTable(comparison, {screen, &lines, request.full});
  console.write(table + (table.empty() ? "" : "\n") + lab::renderSummary(comparison, screen));
  return 0;
}

int explainCommand(const Request& request, Console& console) {
  const Variant variant = lab::parseVariants(lab::standardCatalog(), request.specs).front();
  const std::string source = readProgram(request.operands.front());
  const Semantics semantics = variant.semantics();
  const Session session(semantics, console);
  const Explanation explanation = session.explain(source);
  if (!explanation.diagnostics.empty()) {
    Outcome refusal;
    refusal.diagnostics = explanation.diagnostics;
    console.report(refusal, source);
    return refusal.exitStatus();
  }
  const lab::SourceText lines(source);
  const lab::Screen screen = screenOf(STDOUT_FILENO);
  const lab::Background background{session.globalNames(), semantics.binding.genericFunctions};
  console.write(request.bytecode ? lab::renderBytecode(explanation, lines, screen)
                                 : lab::renderBindings(explanation, lines, background, screen));
  return 0;
}

int variantsCommand(const Request& request, Console& console) {
  const Catalog catalog = lab::standardCatalog();
  const lab::Screen screen = screenOf(STDOUT_FILENO);
  std::string text = request.operands.empty() ? lab::renderCatalog(catalog, screen) : "";
  for (const std::string& topic : request.operands) {
    text += (text.empty() ? "" : "\n") + lab::renderTopic(catalog, topic, screen);
  }
  console.write(text);
  return 0;
}

}  // namespace paralox::cli
