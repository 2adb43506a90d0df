#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/lab/limits.hpp"
#include "paralox/tools/lab/shared_input.hpp"

namespace paralox::lab {

enum class Stream { Output, Error };

struct Printed {
  std::string text;
  std::uint32_t line = 0;
  Stream stream = Stream::Output;
};

/// All that one run did.
struct Transcript {
  std::string variant;
  std::vector<Printed> printed;
  Outcome outcome;
};

/// A host that keeps what is printed, and ends the run when that grows past a limit.
class Recorder final : public Host {
 public:
  explicit Recorder(std::size_t maxOutput) : maxOutput_(maxOutput) {}

  /// Readies it for a run, which the input must outlive.
  void begin(SharedInput& input);
  /// Hands over what the run printed.
  std::vector<Printed> finish();

  void print(std::string_view text, std::uint32_t line) override;
  void printError(std::string_view text, std::uint32_t line) override;
  std::optional<std::string> readLine() override;

 private:
  void keep(std::string_view text, std::uint32_t line, Stream stream);

  std::size_t maxOutput_;
  std::size_t bytes_ = 0;
  std::vector<Printed> printed_;
  SharedInput* input_ = nullptr;
  std::size_t inputPosition_ = 0;
};

/// Runs a program on a machine of its own.
Transcript record(const Variant& variant, std::string_view source, const Limits& limits, SharedInput& input);

}  // namespace paralox::lab
