#include "paralox/core/native/report.hpp"

#include <algorithm>
#include <tuple>

namespace paralox::native {
namespace {

const char* textOf(Reason reason) {
  switch (reason) {
    case Reason::Type: return "another type of value";
    case Reason::Shape: return "another shape or callee";
    case Reason::Range: return "a number out of range";
    case Reason::Overflow: return "a number beyond 32 bits";
    case Reason::Unreached: return "code that had not run";
    case Reason::Helper:
    case Reason::Poll: return "a collection or a limit";
    case Reason::LoopEnd: return "the end of its loop";
    case Reason::Stack: return "deep recursion";
    case Reason::Uncompiled: return "a callee with no code";
    case Reason::Changed: return "a change to what it assumed";
  }
  return "";
}

}  // namespace

void Report::noteCompiled(const Piece& piece, std::size_t bytes, std::size_t inlinedCalls) {
  const Function& function = *piece.code->function;
  if (piece.code->isHidden) return;
  const Span span = piece.isLoop() ? piece.code->spanOf(piece.pc) : function.span;
  const bool isScript = function.parent == 0 && !function.statementStarts.empty();
  pieces_[piece.pc] = {span,           Frame{piece.code, piece.pc, nullptr, isScript}.title(),
                       piece.isLoop(), piece.compilations,
                       bytes,          inlinedCalls};
}

Costs::Native Report::costs(const Machine& machine) const {
  Costs::Native costs{seconds, {}, {}};
  for (const auto& entry : pieces_) costs.pieces.push_back(entry.second);
  std::sort(costs.pieces.begin(), costs.pieces.end(), [](const auto& one, const auto& other) {
    return std::pair(one.span.offset, one.isLoop) < std::pair(other.span.offset, other.isLoop);
  });
  std::map<std::tuple<std::string, std::uint32_t, std::string>, Costs::Native::Exit> byLine;
  for (const auto& [where, count] : exits_) {
    const Span span =
        machine.program.codeAt(where.first).isHidden ? Span{} : machine.program.spanOf(where.first);
    const std::string reason = textOf(static_cast<Reason>(where.second));
    byLine.try_emplace({std::string(span.file.text()), span.line, reason}, Costs::Native::Exit{span, reason})
        .first->second.count += count;
  }
  for (const auto& entry : byLine) costs.exits.push_back(entry.second);
  return costs;
}

}  // namespace paralox::native
