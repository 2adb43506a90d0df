#include "paralox/core/engine.hpp"

#include "paralox/core/support/stopwatch.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox {

Unit compileBuiltIn(std::string_view source) {
  Surroundings surroundings;
  surroundings.visibleVersion = [](std::string_view /*name*/) { return std::optional<std::uint32_t>(0); };
  Compilation compilation = compile(source, SourceKind::Program, {}, surroundings);
  if (!compilation.diagnostics.empty()) throw InternalError(compilation.diagnostics.front().text());
  return std::move(compilation.unit);
}

Compilation Engine::compileText(std::string_view text, SourceKind kind, const FileName& file,
                                bool explained) {
  const auto visibleVersion = [this](std::string_view name) {
    const Name* known = machine.names.find(name);
    return known != nullptr ? machine.globals.visibleVersion(*known) : std::nullopt;
  };
  const auto isTyped = [this](std::string_view name) {
    const Name* known = machine.names.find(name);
    return known != nullptr && known->isTyped;
  };
  Surroundings surroundings{visibleVersion,
                            machine.globals.nextVersion(),
                            kind == SourceKind::Entry,
                            machine.options.optimizeClosures && !machine.reporter,
                            machine.reporter != nullptr,
                            machine.options.keepGoing,
                            explained,
                            isTyped};
  if (semantics.binding.model) serveScopeModel(surroundings);
  return compile(text, kind, semantics.binding, surroundings, machine.program.room(), file,
                 {machine.options.importer, &imported});
}

void Engine::serveScopeModel(Surroundings& surroundings) {
  const auto globalNamed = [this](std::string_view name) {
    const Name* known = machine.names.find(name);
    return known != nullptr ? machine.globals.find(*known) : nullptr;
  };
  surroundings.isBuiltIn = [=](std::string_view name) {
    const Global* global = globalNamed(name);
    return global != nullptr && !global->builtIn.isUnset();
  };
  surroundings.isEarlierGlobal = [=, versionOf = surroundings.visibleVersion](std::string_view name) {
    const std::optional<std::uint32_t> version = versionOf(name);
    return version && (*version > 0 || !globalNamed(name)->value.is(globalNamed(name)->builtIn));
  };
  surroundings.spend = [this](std::uint64_t steps) { machine.spend(static_cast<std::int64_t>(steps)); };
  surroundings.log = [this](std::string_view text, std::uint32_t line) {
    machine.host.printError(text, line);
  };
  surroundings.maxMemory = machine.options.maxMemory;
}

void Engine::noteImports(bool endedEarly) {
  if (importing.empty()) return;
  Position reached = kNowhere;
  if (endedEarly) {
    const std::vector<Frame> frames = machine.heap.isBroken() ? std::vector<Frame>() : visibleFrames(machine);
    if (frames.empty()) return;
    const Frame& script = frames.back();
    reached = script.code->function->positions[script.code->indexOf(script.pc)];
  }
  for (Imports::File& file : importing) {
    if (file.end <= reached) imported.insert(std::move(file.identity));
  }
}

std::optional<Unit> Engine::unitOf(std::string_view source, SourceKind kind, const FileName& file,
                                   Outcome& outcome) {
  const Stopwatch stopwatch(compileSeconds);
  loadLibraries(machine);  // The program may use their exports.
  std::string storage;
  Compilation compilation = compileText(normalizeSource(source, storage), kind, file);
  importing = std::move(compilation.imports.files);
  outcome.diagnostics = std::move(compilation.diagnostics);
  return outcome.diagnostics.empty() ? std::optional(std::move(compilation.unit)) : std::nullopt;
}

}  // namespace paralox
