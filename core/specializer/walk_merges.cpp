// Where paths meet, and loops. The code is written in the order of its source, so its loops nest as those of
// the source do, which the compiler to machine code relies on.

#include <algorithm>

#include "paralox/core/specializer/walk.hpp"

namespace paralox::specializer {
namespace {

constexpr std::size_t kMostTurns = 64;

}  // namespace

Walk::Path Walk::setAside() {
  path_.jump = emit({Op::Jump});
  isAlive_ = false;
  return std::exchange(path_, {});
}

void Walk::forgetDead(Path& path, const Registers& live) const {
  for (std::size_t reg = kFirstParameter; reg < frame_->source.frameSize; ++reg) {
    if (!live[reg]) path.registers[frame_->base + reg] = {};
  }
}

void Walk::mergeAt(std::uint32_t pc) {
  Paths paths = std::exchange(frame_->waiting[pc], {});
  if (isAlive_) paths.push_back(setAside());
  for (Path& path : paths) forgetDead(path, frame_->outline.live[pc]);
  merge(std::move(paths));
}

/// What is known where the paths have these values. If they differ, each path is to move its own to one
/// place.
Known Walk::unite(const Paths& paths, const Knowns& values, Path& into, std::vector<Moves>& moves) {
  const Known& first = values.front();
  if (std::any_of(values.begin(), values.end(),
                  [](const Known& each) { return each.sort == Known::Sort::Nothing; }))
    return {};
  if (!std::all_of(values.begin(), values.end(), [&](const Known& each) { return each.is(first); })) {
    const Register reg = out_.newRegister();
    for (std::size_t i = 0; i < paths.size(); ++i) moves[i].emplace_back(reg, values[i]);
    return Known::inRegister(reg);
  }
  if (!first.isVirtual() || into.parts.contains(first.index)) return first;
  Knowns& parts = into.parts[first.index] = paths.front().parts.at(first.index);
  for (const Path& path : paths) {
    if (path.parts.at(first.index).size() != parts.size()) attempt_.fail(attempt_.cells[first.index].hope);
  }
  for (std::size_t part = 0; part < parts.size(); ++part) {
    Knowns each;
    for (const Path& path : paths) each.push_back(path.parts.at(first.index)[part]);
    parts[part] = unite(paths, each, into, moves);
  }
  return first;
}

void Walk::merge(Paths paths) {
  isAlive_ = !paths.empty();
  if (paths.size() == 1) {
    path_ = std::move(paths.front());
    out_.land(path_.jump);
  }
  if (paths.size() <= 1) return;
  Path united;
  std::vector<Moves> moves(paths.size());
  for (std::size_t reg = 0; reg < paths.front().registers.size(); ++reg) {
    Knowns values;
    for (const Path& path : paths) values.push_back(path.registers[reg]);
    united.registers.push_back(unite(paths, values, united, moves));
  }
  // The path that was set aside last can mostly go on where it stopped.
  std::vector<std::uint32_t> jumps;
  for (std::size_t i = paths.size(); i-- > 0;) {
    if (!moves[i].empty()) {
      out_.land(paths[i].jump);
      for (const auto& [to, value] : moves[i]) put(to, value);
    }
    jumps.push_back(moves[i].empty() ? paths[i].jump : emit({Op::Jump}));
  }
  std::sort(jumps.begin(), jumps.end());
  out_.land(jumps.back());
  for (const std::uint32_t jump : std::span(jumps).first(jumps.size() - 1)) out_.aim(jump, out_.here());
  path_ = std::move(united);
}

void Walk::loop(std::uint32_t start, const Loop& extent) {
  Paths& waiting = frame_->waiting[start];
  if (isAlive_) waiting.push_back(setAside());
  // A loop is entered at its test, which comes last.
  Paths atStart = std::exchange(waiting, {});
  walk(start, extent.end, true);
  std::move(atStart.begin(), atStart.end(), std::back_inserter(waiting));
  if (attempt_.hasFailed(&extent)) return repeat(start, extent);
  attempt_.open.push_back(&extent);
  for (std::size_t turn = 0; !waiting.empty(); ++turn) {
    if (turn == kMostTurns) attempt_.fail(&extent);
    walk(start, extent.end, true);
  }
  attempt_.open.pop_back();
}

/// Writes the loop once. What it assigns is not known, and is kept in registers that each turn fills again.
void Walk::repeat(std::uint32_t start, const Loop& extent) {
  mergeAt(start);
  if (!isAlive_) return;
  std::vector<bool> varies(path_.registers.size());
  for (Register reg = kFirstParameter; reg < frame_->source.frameSize; ++reg) {
    if (!extent.assigned[reg] || at(reg).sort == Known::Sort::Nothing) continue;
    const Register own = out_.newRegister();
    put(own, at(reg));
    at(reg) = Known::inRegister(own);
    varies[frame_->base + reg] = true;
  }
  const Knowns assumed = path_.registers;
  const std::uint32_t header = out_.here();
  const std::size_t outerFirst = std::exchange(firstInLoop_, attempt_.cells.size());
  walk(start, extent.end, true);
  firstInLoop_ = outerFirst;
  for (const Path& again : std::exchange(frame_->waiting[start], {})) {
    Moves moves;
    for (std::size_t reg = 0; reg < assumed.size(); ++reg) {
      if (assumed[reg].sort == Known::Sort::Nothing || assumed[reg].is(again.registers[reg])) continue;
      // A lifted function may have assigned a variable of its declarer's.
      if (!varies[reg]) attempt_.failInnermost();
      moves.emplace_back(assumed[reg].index, again.registers[reg]);
    }
    if (!moves.empty()) out_.land(again.jump);
    const bool hasMoves = !moves.empty();
    moveAtOnce(std::move(moves));
    out_.aim(hasMoves ? emit({Op::Jump}) : again.jump, header);
  }
}

void Walk::moveAtOnce(Moves moves) {
  for (auto& move : moves) {
    const auto overwrites = [&](const auto& other) { return move.second.is(Known::inRegister(other.first)); };
    if (std::none_of(moves.begin(), moves.end(), overwrites)) continue;
    const Register saved = out_.newRegister();
    put(saved, move.second);
    move.second = Known::inRegister(saved);
  }
  for (const auto& [to, value] : moves) put(to, value);
}

}  // namespace paralox::specializer
