#include "paralox/embed/interpreter.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace paralox {

struct Interpreter::State final : Host {
  State(const Variant& variant, const ScriptLimits& limits)
      : maxOutput(limits.maxOutput),
        importer(limits.importer),
        session(variant.semantics(), *this,
                {.maxSteps = limits.maxSteps, .maxMemory = limits.maxMemory, .importer = importer.get()}) {}

  void print(std::string_view text, std::uint32_t /*line*/) override { keep(text, result->output); }
  void printError(std::string_view text, std::uint32_t /*line*/) override { keep(text, result->errorOutput); }

  std::optional<std::string> readLine() override {
    if (input.empty()) return std::nullopt;
    std::string line(input.substr(0, std::min(input.find('\n'), input.size()) + 1));
    input.remove_prefix(line.size());
    return line;
  }

  void requireIdle() const {
    if (result != nullptr) throw std::logic_error("This interpreter is already running a script.");
  }

  void keep(std::string_view text, std::string& stream) const {
    if (maxOutput != 0 && result->output.size() + result->errorOutput.size() + text.size() >= maxOutput)
      throw Halt(HaltCause::Host, "Output limit of " + std::to_string(maxOutput) + " bytes reached.");
    stream.append(text).push_back('\n');
  }

  std::size_t maxOutput;
  std::shared_ptr<const Importer> importer;
  std::string_view input;
  ScriptResult* result = nullptr;  ///< Of the run in progress.
  Session session;
};

Interpreter::Interpreter(std::string_view spec, const ScriptLimits& limits)
    : Interpreter(standardCatalog().parse(spec), limits) {}

Interpreter::Interpreter(const Variant& variant, const ScriptLimits& limits)
    : state_(std::make_unique<State>(variant, limits)) {}

Interpreter::Interpreter(Interpreter&& other) noexcept = default;
Interpreter& Interpreter::operator=(Interpreter&& other) noexcept = default;
Interpreter::~Interpreter() = default;

void Interpreter::define(const std::string& name, std::size_t arity, HostFunction function) {
  state_->requireIdle();
  state_->session.define(name, arity, [function = std::move(function)](auto arguments) {
    try {
      return function(arguments);
    } catch (const RuntimeError&) {
      throw;
    } catch (const Halt&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      throw RuntimeError(error.what());
    } catch (...) {
      throw RuntimeError("A function of the host's threw something that is no std::exception.");
    }
  });
}

void Interpreter::refuseArgument(const std::string& name, std::size_t index, const HostValue& wanted,
                                 const HostValue& given) {
  constexpr std::array kTypeNames = {"Nil", "Bool", "Number", "String", "List"};
  throw RuntimeError("Argument " + std::to_string(index + 1) + " of '" + name + "' expects " +
                     kTypeNames.at(wanted.index()) + " but got " + kTypeNames.at(given.index()) + ".");
}

ScriptResult Interpreter::run(std::string_view source, std::string_view input) {
  state_->requireIdle();
  ScriptResult result;
  state_->result = &result;
  state_->input = input;
  const auto finish = [](State* state) { state->result = nullptr; };
  const std::unique_ptr<State, decltype(finish)> running(state_.get(), finish);

  result.outcome = state_->session.evaluate(source);
  for (const Diagnostic& diagnostic : result.outcome.diagnostics) result.error += diagnostic.textAndNote();
  if (result.outcome.failure) result.error += result.outcome.failure->text();
  return result;
}

void Interpreter::interrupt() { state_->session.interrupt(); }

}  // namespace paralox
