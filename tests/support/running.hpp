#pragma once

#include <string>
#include <string_view>

#include "paralox/objmodel/variant.hpp"

namespace paralox::testing {

const Catalog& catalog();
/// Its program in examples/rules, or nothing if there is none.
std::string exampleOf(const Rule& rule);
Semantics semanticsOf(std::string_view spec);

/// Keeps what is printed on either stream, and has no input.
struct Printer final : Host {
  void print(std::string_view text, std::uint32_t /*line*/) override { output.append(text) += '\n'; }
  void printError(std::string_view text, std::uint32_t line) override { print(text, line); }
  std::optional<std::string> readLine() override { return std::nullopt; }

  std::string output;
};

struct Result {
  std::string output;
  Outcome outcome;

  /// The output, and then the compile errors or the failure with its trace.
  [[nodiscard]] std::string text() const;
};

Result run(Semantics semantics, std::string_view source, const RunOptions& options = {});
Result run(std::string_view spec, std::string_view source, const RunOptions& options = {});
Explanation explain(std::string_view spec, std::string_view source, const RunOptions& options = {});

/// `count` copies of the pattern, with each `@` replaced by the copy's number.
std::string repeated(std::string_view pattern, std::size_t count);

}  // namespace paralox::testing
