#include "support/running.hpp"

#include <set>

#include <boost/algorithm/string/replace.hpp>

#include "paralox/embed/catalog.hpp"

namespace paralox::testing {

const Catalog& catalog() {
  static const Catalog standard = standardCatalog();
  return standard;
}

std::vector<Rivals> allRivals() {
  std::vector<Rivals> all;
  // These two differ only in cost.
  std::set<std::set<std::string>> seen = {{"words=jit", "words=late"}};
  for (const auto& model : catalog().models()) {
    for (const Rule& rule : model->rules) {
      for (auto one = rule.choices.begin(); one != rule.choices.end(); ++one) {
        for (auto other = one + 1; other != rule.choices.end(); ++other) {
          const std::string first = rule.name + "=" + one->name;
          const std::string second = rule.name + "=" + other->name;
          if (!seen.insert({first, second}).second) continue;
          std::string base = model->name + ",";
          for (const auto& choice : {one, other}) {
            if (!choice->needsOneOf.empty()) base += choice->needsOneOf.front() + ",";
          }
          all.push_back({rule.name, catalog().parse(base + first), catalog().parse(base + second)});
        }
      }
    }
  }
  return all;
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
