#include "paralox/tools/lab/graph/snapshot_text.hpp"

#include "paralox/tools/lab/render/value_text.hpp"

namespace paralox::lab {
namespace {

using NodeKind = Snapshot::Node::Kind;
using Role = Snapshot::Slot::Role;

/// The function that stands in the slot because trimming found it not worth a box, if there is one.
const FunctionInfo* functionFoldedInto(const Snapshot::Slot& slot) {
  const FunctionInfo* function = slot.value.function.get();
  const bool isFolded =
      function != nullptr && function->kind != FunctionInfo::Kind::BuiltIn && !slot.node && !slot.isCut;
  return isFolded ? function : nullptr;
}

}  // namespace

std::string describeTitle(const Snapshot::Node& node) {
  const ValueInfo& value = node.value;
  switch (node.kind) {
    case NodeKind::Globals: return "globals";
    case NodeKind::Frame:
      return !value.function ? "script" : (value.text.empty() ? "fun" : value.text) + "()";
    case NodeKind::List: return "list";
    case NodeKind::Map: return "map";
    case NodeKind::Generic: return value.text;
    case NodeKind::SharedVariable: return node.name;
    case NodeKind::Function:
      return value.function ? describeSignature(*value.function) : describeValue(value);
    case NodeKind::Object:
    case NodeKind::Class:
    case NodeKind::BoundMethod: break;
  }
  return describeValue(value);
}

std::string describeLabel(const Snapshot::Node& node, const Snapshot::Slot& slot) {
  switch (slot.role) {
    case Role::Parent: return slot.key ? "parent " + describeValue(*slot.key) : "parent";
    case Role::Item: return "[" + describeValue(*slot.key) + "]";
    case Role::Receiver: return "this";
    case Role::Target: return "method";
    case Role::Callee: return "calls";
    case Role::Outer: return "outer";
    case Role::Method:
      if (node.kind == NodeKind::Generic) return describeSignature(*slot.value.function, slot.name);
      if (const FunctionInfo* function = functionFoldedInto(slot)) return describeSignature(*function);
      // Its own box has the signature, but a getter and a setter would both go by one name here.
      if (const auto& function = slot.value.function; function && function->name == slot.name)
        return describeModifiers(function->modifiers) + (function->isVariable ? "var " : "") + slot.name;
      break;
    case Role::Variable:
    case Role::Field:
    case Role::Content:
    case Role::Capture: break;
  }
  return slot.name.empty() ? "value" : slot.name;
}

std::string describeContent(const Snapshot::Slot& slot) {
  if (const FunctionInfo* function = functionFoldedInto(slot)) {
    std::string line = function->declaration.shortPlace();
    if (slot.role == Role::Method) return line;
    if (slot.name == function->name) return "<fn at " + line + ">";
  }
  return describeValue(slot.value);
}

}  // namespace paralox::lab
