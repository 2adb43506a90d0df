#include "paralox/tools/lab/trace/trace.hpp"

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

bool isOfWantedKind(const Event& event, const TraceFilter& filter) {
  switch (event.kind) {
    case Event::Kind::Statement: return false;
    case Event::Kind::Declare:
    case Event::Kind::Variable:
    case Event::Kind::Assign: return filter.variables || event.error;
    case Event::Kind::Return: return filter.returns || event.returnsTo == Event::Kind::Read;
    case Event::Kind::Closure:
    case Event::Kind::Method: return filter.functions;
    default: return true;
  }
}

void printPiece(Host& host, std::string_view piece) {
  if (!piece.empty()) host.print(piece.substr(0, piece.size() - 1), 0);
}

/// Stands between a program and the real host.
class TraceWriter final : public Watcher, public Host {
 public:
  TraceWriter(const TraceFilter& filter, TraceFormat& format, const Limits& limits, Host& host)
      : Watcher(limits.run), filter_(filter), format_(format), maxOutput_(limits.maxOutput), host_(host) {}

  void print(std::string_view text, std::uint32_t line) override { relay(text, line, Stream::Output); }
  void printError(std::string_view text, std::uint32_t line) override { relay(text, line, Stream::Error); }
  std::optional<std::string> readLine() override { return host_.readLine(); }

 private:
  void see(const Event& event) override {
    if (event.kind == Event::Kind::Statement) format_.beginStatement(event.span);
    if (filter_.admits(event)) write(format_.event(event));
  }

  void relay(std::string_view text, std::uint32_t line, Stream stream) {
    // A huge text is refused before any work goes into laying it out.
    requireRoom(text.size());
    write(format_.printed({std::string(text), line, stream}));
  }

  void write(const std::string& piece) {
    requireRoom(piece.size());
    bytes_ += piece.size();
    printPiece(host_, piece);
  }

  void requireRoom(std::size_t bytes) const {
    if (maxOutput_ == 0 || bytes_ + bytes <= maxOutput_) return;
    throw Halt(HaltCause::Host, "The trace reached the output limit of " + sizeText(maxOutput_) +
                                    ". Raise it with --max-output, or show less with --line or --name.");
  }

  const TraceFilter& filter_;
  TraceFormat& format_;
  std::size_t maxOutput_;
  Host& host_;
  std::size_t bytes_ = 0;
};

}  // namespace

bool TraceFilter::admits(const Event& event) const {
  if (!isOfWantedKind(event, *this)) return false;
  const auto holdsLine = [&](const Lines& range) {
    return !event.span.file.isImported() && range.first <= event.span.line && event.span.line <= range.last;
  };
  const auto isItsName = [&](const std::string& name) {
    return name == event.name ||
           (event.callee && event.callee->kind != FunctionInfo::Kind::Model && name == event.callee->name);
  };
  return (lines.empty() || ranges::any_of(lines, holdsLine)) &&
         (names.empty() || ranges::any_of(names, isItsName));
}

Outcome trace(const Variant& variant, std::string_view source, const TraceFilter& filter, TraceFormat& format,
              const Limits& limits, Host& host) {
  TraceWriter writer(filter, format, limits, host);
  Outcome outcome = Session(variant.semantics(), writer, writer.runOptions()).run(source);
  try {
    printPiece(host, format.end(outcome));
  } catch (const Halt&) {
    // The host wants no more, and the run is over already.
  }
  return outcome;
}

}  // namespace paralox::lab
