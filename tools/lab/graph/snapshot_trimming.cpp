#include "paralox/tools/lab/graph/snapshot_trimming.hpp"

#include <algorithm>
#include <map>
#include <range/v3/algorithm/contains.hpp>

#include "paralox/tools/lab/render/value_text.hpp"

namespace paralox::lab {
namespace {

using Node = Snapshot::Node;
using Slot = Snapshot::Slot;

constexpr std::size_t kMostLinksToParent = 6;
constexpr std::size_t kSpareSlots = 60;
constexpr std::size_t kSpareNodes = 1000;

std::vector<std::size_t> countReferences(const Snapshot& snapshot) {
  std::vector<std::size_t> counts(snapshot.nodes.size());
  for (const Node& node : snapshot.nodes) {
    for (const Slot& slot : node.slots) {
      if (slot.node) ++counts[*slot.node];
    }
  }
  return counts;
}

void foldUnshared(Snapshot& snapshot) {
  const std::vector<std::size_t> references = countReferences(snapshot);
  const auto soleTarget = [&](const Slot& slot, Node::Kind kind) -> const Node* {
    const bool matches = slot.node && references[*slot.node] == 1 && snapshot.nodes[*slot.node].kind == kind;
    return matches ? &snapshot.nodes[*slot.node] : nullptr;
  };
  for (Node& node : snapshot.nodes) {
    for (Slot& slot : node.slots) {
      if (const Node* variable = soleTarget(slot, Node::Kind::SharedVariable);
          variable && variable->slots.size() == 1) {
        slot.node = variable->slots.front().node;
        slot.isCut = variable->slots.front().isCut;
      }
      if (const Node* function = soleTarget(slot, Node::Kind::Function); function && function->slots.empty())
        slot.node.reset();
    }
  }
}

/// A `var` whose value stands in the same box, as a static one's does, takes one row and not two.
void foldDeclarations(Node& node) {
  std::vector<Slot> kept;
  for (auto slot = node.slots.begin(); slot != node.slots.end(); ++slot) {
    const FunctionInfo* function = slot->value.function.get();
    if (slot->role != Slot::Role::Method || function == nullptr || !function->isVariable) {
      kept.push_back(*slot);
      continue;
    }
    // The field of a private variable has the name of its class in front.
    const auto holdsIt = [&](const Slot& other) {
      const bool isPrivate = ranges::contains(function->modifiers, "private");
      return other.role == Slot::Role::Field &&
             (isPrivate ? other.name.ends_with("." + slot->name) : other.name == slot->name);
    };
    const auto field = std::find_if(slot, node.slots.end(), holdsIt);
    if (field != node.slots.end()) {
      field->name = describeSignature(*function);
    } else {
      kept.push_back(*slot);
    }
  }
  node.slots = std::move(kept);
}

void foldCrowdedParentLinks(Snapshot& snapshot) {
  std::map<std::size_t, std::vector<Slot*>> linksByParent;
  for (Node& node : snapshot.nodes) {
    for (Slot& slot : node.slots) {
      if (slot.role == Slot::Role::Parent && slot.node) linksByParent[*slot.node].push_back(&slot);
    }
  }
  for (const auto& [parent, links] : linksByParent) {
    if (links.size() <= kMostLinksToParent) continue;
    for (Slot* link : links) link->node.reset();
  }
}

/// Whether a variable of this name would only repeat the heading of the box that it points at.
bool goesBy(const Node& node, const std::string& name) {
  switch (node.kind) {
    case Node::Kind::List: return name == "list";
    case Node::Kind::Map: return name == "map";
    case Node::Kind::Class:
    case Node::Kind::Object: return node.value.kind == ValueInfo::Kind::Named && name == node.value.text;
    case Node::Kind::Generic: return name == node.value.text;
    default: return false;
  }
}

/// Removes the globals that are named as what they hold, and gives those nodes.
std::vector<std::size_t> takeNamesakes(Snapshot& snapshot) {
  std::vector<std::size_t> namesakes;
  for (Node& node : snapshot.nodes) {
    if (node.kind != Node::Kind::Globals) continue;
    const auto isNamesake = [&](const Slot& slot) {
      return slot.node && goesBy(snapshot.nodes[*slot.node], slot.name);
    };
    for (const Slot& slot : node.slots) {
      if (isNamesake(slot)) namesakes.push_back(*slot.node);
    }
    std::erase_if(node.slots, isNamesake);
  }
  return namesakes;
}

/// A parent link is drawn as an arrow alone, so it takes no room in the node.
void cutSlots(Node& node, std::size_t most) {
  std::vector<Slot> kept;
  std::size_t rows = 0;
  for (Slot& slot : node.slots) {
    if (slot.role == Slot::Role::Parent || ++rows <= most) kept.push_back(std::move(slot));
  }
  node.omittedSlots += node.slots.size() - kept.size();
  node.slots = std::move(kept);
}

/// The nodes that the roots reach, nearest first, with their new indexes.
Snapshot keepNearest(Snapshot whole, const std::vector<std::size_t>& roots, const Snapshot::Limits& limits) {
  Snapshot kept;
  std::vector<std::optional<std::size_t>> newIndexes(whole.nodes.size());
  const auto admit = [&](std::size_t index) {
    if (!newIndexes[index] && kept.nodes.size() < limits.nodes) {
      newIndexes[index] = kept.nodes.size();
      cutSlots(kept.nodes.emplace_back(std::move(whole.nodes[index])), limits.slots);
    }
    if (!newIndexes[index]) kept.isCut = true;
    return newIndexes[index];
  };
  kept.isCut = whole.isCut;
  for (const std::size_t root : roots) admit(root);
  for (std::size_t at = 0; at < kept.nodes.size(); ++at) {
    for (std::size_t place = 0; place < kept.nodes[at].slots.size(); ++place) {
      const std::optional<std::size_t> target = kept.nodes[at].slots[place].node;
      if (!target) continue;
      // Admitting a node may move the others, so the slot is found again afterwards.
      const std::optional<std::size_t> admitted = admit(*target);
      kept.nodes[at].slots[place].node = admitted;
      kept.nodes[at].slots[place].isCut = !admitted;
    }
  }
  return kept;
}

}  // namespace

Snapshot trimSnapshot(Snapshot snapshot, const Snapshot::Limits& limits) {
  foldUnshared(snapshot);
  for (Node& node : snapshot.nodes) foldDeclarations(node);
  const std::vector<std::size_t> namesakes = takeNamesakes(snapshot);
  std::vector<std::size_t> roots;
  for (std::size_t index = 0; index < snapshot.nodes.size(); ++index) {
    const Node& node = snapshot.nodes[index];
    if (node.kind == Node::Kind::Frame || (node.kind == Node::Kind::Globals && !node.slots.empty()))
      roots.push_back(index);
  }
  roots.insert(roots.end(), namesakes.begin(), namesakes.end());
  Snapshot kept = keepNearest(std::move(snapshot), roots, limits);
  foldCrowdedParentLinks(kept);
  return kept;
}

Snapshot::Limits limitsBeforeTrimming(const Snapshot::Limits& limits) {
  // The maximum guards against overflow.
  return {std::max(limits.nodes, limits.nodes + kSpareNodes),
          std::max(limits.slots, limits.slots + kSpareSlots)};
}

}  // namespace paralox::lab
