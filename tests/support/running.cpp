#include "support/running.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include <boost/algorithm/string/replace.hpp>

#include "paralox/embed/catalog.hpp"

namespace paralox::testing {

const Catalog& catalog() {
  static const Catalog standard = standardCatalog();
  return standard;
}

std::string exampleOf(const Rule& rule) {
  std::ostringstream text;
  text << std::ifstream(std::filesystem::path(PARALOX_RULE_EXAMPLES) / (rule.name + ".lox")).rdbuf();
  return text.str();
}

Semantics semanticsOf(std::string_view spec) { return catalog().parse(spec).semantics(); }

std::string Result::text() const {
  std::string all = output;
  for (const Diagnostic& each : outcome.diagnostics) all += "Error" + each.where + ": " + each.message + '\n';
  return outcome.failure ? all + outcome.failure->text() : all;
}

Result run(Semantics semantics, std::string_view source, const RunOptions& options) {
  Printer printer;
  Outcome outcome = Session(std::move(semantics), printer, options).run(source);
  return {std::move(printer.output), std::move(outcome)};
}

Result run(std::string_view spec, std::string_view source, const RunOptions& options) {
  return run(semanticsOf(spec), source, options);
}

Explanation explain(std::string_view spec, std::string_view source, const RunOptions& options) {
  Printer printer;
  return Session(semanticsOf(spec), printer, options).explain(source);
}

std::string repeated(std::string_view pattern, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) {
    std::string copy(pattern);
    boost::algorithm::replace_all(copy, "@", std::to_string(i));
    all += copy;
  }
  return all;
}

}  // namespace paralox::testing
