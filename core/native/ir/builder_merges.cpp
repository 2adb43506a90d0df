// How paths meet. Values that differ get a phi, and only the facts that every path knows are kept.

#include <algorithm>

#include "paralox/core/native/ir/builder.hpp"

namespace paralox::native {
namespace {

bool allSame(const std::vector<Node*>& values) {
  return std::all_of(values.begin(), values.end(),
                     [&](const Node* value) { return value == values.front(); });
}

bool isVirtual(const Node* value) { return value != nullptr && value->op == Ir::Virtual; }

const VirtualCell& cellIn(const Path& path, const Node* node) {
  return *std::find_if(path.cells.begin(), path.cells.end(),
                       [&](const VirtualCell& cell) { return cell.node == node; });
}

template <class Pick>
std::vector<Node*> fromEach(const std::vector<Path>& paths, Pick pick) {
  std::vector<Node*> values;
  values.reserve(paths.size());
  for (const Path& path : paths) values.push_back(pick(path));
  return values;
}

}  // namespace

std::vector<VirtualCell> Builder::reachableCells() {
  std::vector<VirtualCell> cells;
  const auto reach = [&](const Node* value) {
    if (isVirtual(value) &&
        std::none_of(cells.begin(), cells.end(), [&](const VirtualCell& cell) { return cell.node == value; }))
      cells.push_back(cellIn(at, value));
  };
  if (at.cells.empty()) return cells;
  for (const SlotState& slot : at.slots) reach(slot.value);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (std::size_t word = 0; word < cells[i].words.size(); ++word) reach(cells[i].words[word]);
  }
  return cells;
}

Node* Builder::newPhi(Block* block, Sorts sorts) {
  const Rep rep = sorts == kInt ? Rep::Int : isWithin(sorts, kNumber) ? Rep::Double : Rep::Tagged;
  Node* phi = &graph_.nodes.emplace_back(Node{.op = Ir::Phi, .rep = rep, .sorts = sorts});
  block->nodes.insert(block->nodes.begin(), phi);
  return phi;
}

Node* Builder::convert(Node* value, Rep rep) {
  return rep == Rep::Int ? toInt(value) : rep == Rep::Double ? toDouble(value) : tagged(value);
}

/// A cell stays virtual only if every path has it in the same places. True if it allocated any.
bool Builder::allocateWhereTheyDiffer(std::vector<Path>& paths) {
  const auto settle = [&](const std::vector<Node*>& values, bool evenIfSame) {
    if (std::none_of(values.begin(), values.end(), isVirtual) || (allSame(values) && !evenIfSame))
      return false;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (values[i] != nullptr) within(paths[i], [&] { return escape(values[i]); });
    }
    return true;
  };
  for (Path& path : paths) {
    if (!path.cells.empty()) path.cells = within(path, [&] { return reachableCells(); });
  }
  if (std::all_of(paths.begin(), paths.end(), [](const Path& path) { return path.cells.empty(); }))
    return false;
  for (std::size_t slot = 0; slot < paths.front().slots.size(); ++slot) {
    if (settle(fromEach(paths, [&](const Path& path) { return path.slots[slot].value; }), false)) return true;
  }
  // Each cell comes after one that holds it, so by its turn all paths are known to have it.
  for (const VirtualCell& cell : paths.front().cells) {
    const auto hasOtherShape = [&](const Path& path) { return cellIn(path, cell.node).shape != cell.shape; };
    if (std::any_of(paths.begin(), paths.end(), hasOtherShape))
      return settle(std::vector(paths.size(), cell.node), true);
    for (std::size_t word = 0; word < cell.words.size(); ++word) {
      if (settle(fromEach(paths, [&](const Path& path) { return cellIn(path, cell.node).words[word]; }),
                 false))
        return true;
    }
  }
  return false;
}

Node* Builder::join(std::vector<Path>& paths, Path& merged, const std::vector<Node*>& values) {
  if (allSame(values)) return values.front();
  Sorts sorts = 0;
  std::vector<std::optional<ShapeId>> shapes;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    sorts |= paths[i].sortsOf(values[i]);
    shapes.push_back(within(paths[i], [&] { return knownShape(values[i]); }));
  }
  Node* phi = newPhi(merged.block, sorts);
  for (std::size_t i = 0; i < paths.size(); ++i)
    phi->in.push_back(within(paths[i], [&] { return convert(values[i], phi->rep); }));
  const bool haveOneShape =
      shapes.front() && std::count(shapes.begin(), shapes.end(), shapes.front()) == std::ssize(shapes);
  if (haveOneShape && isWithin(sorts, kOtherCell | kMethod))
    merged.facts.push_back({Ir::Guard, kShapes, phi, nullptr, -1, integer(*shapes.front())});
  return phi;
}

SlotState Builder::joinSlot(std::vector<Path>& paths, Path& merged, std::uint32_t slot) {
  SlotState joined{paths.front().slots[slot].value, false, 0};
  bool isSameValue = true;
  for (Path& path : paths) {
    const SlotState& state = path.slots[slot];
    joined.isDirty |= state.isDirty;
    joined.sorts |= state.value == nullptr ? state.sorts : path.sortsOf(state.value);
    isSameValue &= state.value == joined.value;
  }
  if (isSameValue) return joined;
  if (!joined.isDirty) return {nullptr, false, joined.sorts};
  std::vector<Node*> values;
  values.reserve(paths.size());
  for (Path& path : paths) values.push_back(within(path, [&] { return read(slot); }));
  return {join(paths, merged, values), true};
}

void Builder::joinKnowledge(std::vector<Path>& paths, Path& merged) {
  const std::span<Path> others = std::span(paths).subspan(1);
  for (const Fact& fact : paths.front().facts) {
    // Most facts come from before the paths parted, and are still in the same place.
    const auto index = static_cast<std::size_t>(&fact - paths.front().facts.data());
    const auto knows = [&](const Path& path) {
      return (index < path.facts.size() && path.facts[index].isAbout(fact)
                  ? path.facts[index].result
                  : path.recall(fact)) == fact.result;
    };
    if (std::all_of(others.begin(), others.end(), knows)) merged.facts.push_back(fact);
  }
  for (auto [node, sorts] : paths.front().narrowed) {
    for (Path& path : others) sorts |= path.sortsOf(node);
    if (sorts != node->sorts) merged.narrowed.emplace_back(node, sorts);
  }
  merged.lastCall = paths.front().lastCall;
  if (std::any_of(others.begin(), others.end(),
                  [&](const Path& path) { return path.lastCall != merged.lastCall; }))
    merged.lastCall = ++callCount_;
}

void Builder::merge(std::vector<Path> paths) {
  std::erase_if(paths, [](const Path& path) { return path.block == nullptr; });
  if (paths.size() <= 1) return resume(paths.empty() ? Path() : std::move(paths.front()));
  for (Path& path : paths) {
    if (path.block->order == 0) path.block->order = ++blockCount_;
  }
  while (allocateWhereTheyDiffer(paths)) {
  }
  Path merged;
  merged.block = newBlock();
  merged.slots.reserve(paths.front().slots.size());
  merged.facts.reserve(paths.front().facts.size());
  merged.block->isCold =
      std::all_of(paths.begin(), paths.end(), [](const Path& path) { return path.block->isCold; });
  for (std::uint32_t slot = 0; slot < paths.front().slots.size(); ++slot)
    merged.slots.push_back(joinSlot(paths, merged, slot));
  merged.cells = paths.front().cells;
  for (VirtualCell& cell : merged.cells) {
    for (std::size_t word = 0; word < cell.words.size(); ++word)
      cell.words[word] =
          join(paths, merged,
               fromEach(paths, [&](const Path& path) { return cellIn(path, cell.node).words[word]; }));
  }
  joinKnowledge(paths, merged);
  for (Path& path : paths) within(path, [&] { return jumpTo(merged.block), 0; });
  resume(std::move(merged));
}

}  // namespace paralox::native
