#include "paralox/tools/lab/distinguish/labels.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find.hpp>
#include <span>
#include <utility>

namespace paralox::lab::synthesis {
namespace {

/// A node and those around it, outermost first.
using Path = std::span<const Node* const>;

Path outside(Path path) { return path.first(path.size() - 1); }

class Labeller {
 public:
  explicit Labeller(Node& program) : program_(program) {}

  void label(Node& node) {
    if (node.form == Form::String) {
      node.text = describe(path_);
      if (const int uses = ++uses_[node.text]; uses > 1) node.text += " " + std::to_string(uses);
      if (path_.back()->form == Form::Binary) node.text += ", ";
    }
    path_.push_back(&node);
    for (Node& part : node.parts) label(part);
    path_.pop_back();
  }

 private:
  /// A label for a string inside the last node of the path.
  [[nodiscard]] std::string describe(Path path) const {
    if (path.empty()) return "value";
    const Node& node = *path.back();
    switch (node.form) {
      case Form::Print:
        return ranges::any_of(path, [](const Node* each) { return each->isMember(); })
                   ? describe(outside(path))
                   : "hello";
      case Form::Call:
      case Form::List: return "argument";
      case Form::Var: return distinguished(node, node.parts[0].form == Form::Lambda ? "from " : "original ");
      case Form::Fun: return isOverloaded(node) ? signatureOf(node) : distinguished(node, "from ");
      case Form::Method:
        return "from " + ownerOf(path) + (hasAnnotations(node) ? "." + signatureOf(node) : roleOf(node));
      case Form::Variable:
      case Form::Field: return ownerOf(path) + "'s " + node.text;
      case Form::Assign: {
        const Node& target = node.parts[0];
        if (target.form == Form::Name) return "new " + target.text;
        if (node.parts[1].form == Form::Lambda) return "from the field";
        return target.parts[0].isName("this") ? "set in " + ownerOf(path) : "new " + target.text;
      }
      default: return describe(outside(path));
    }
  }

  /// A declaration's name, and what sets it apart from others of that name.
  [[nodiscard]] std::string distinguished(const Node& declaration, const std::string& ifAlone) const {
    std::vector<const Node*> rivals;
    forEachNode(std::as_const(program_), [&](const Node& node) {
      if (node.declares() && node.text == declaration.text) rivals.push_back(&node);
    });
    if (rivals.size() == 1) return ifAlone + declaration.text;
    if (rivals.size() == 2 && isGlobal(rivals[0]) != isGlobal(rivals[1]))
      return (isGlobal(&declaration) ? "global " : "local ") + declaration.text;
    static constexpr std::array<const char*, 4> kOrdinals = {"first ", "second ", "third ", "another "};
    const auto place = static_cast<std::size_t>(ranges::find(rivals, &declaration) - rivals.begin());
    return kOrdinals[std::min(place, kOrdinals.size() - 1)] + declaration.text;
  }

  [[nodiscard]] bool isGlobal(const Node* declaration) const {
    return ranges::any_of(program_.parts, [&](const Node& each) { return &each == declaration; });
  }

  [[nodiscard]] bool isOverloaded(const Node& function) const {
    const auto isOverload = [&](const Node& node) {
      return node.form == Form::Fun && node.text == function.text && hasAnnotations(node);
    };
    return countNodes(program_, isOverload) > 0;
  }

  static std::string roleOf(const Node& method) {
    if (method.has("get")) return "'s getter";
    if (method.has("set")) return "'s setter";
    if (method.has("right")) return ", on the right";
    return method.text == "init" ? "'s init" : "";
  }

  static bool hasAnnotations(const Node& function) {
    return ranges::any_of(function.parts[0].parts, [](const Node& each) { return !each.parts.empty(); });
  }

  static std::string signatureOf(const Node& function) {
    std::string types;
    for (const Node& parameter : function.parts[0].parts) {
      types += (types.empty() ? "" : ", ") + (parameter.parts.empty() ? "Any" : parameter.parts[0].text);
    }
    return function.text + "(" + types + ")";
  }

  static std::string ownerOf(Path path) {
    if (path.empty()) return "the object";
    return path.back()->declares() ? path.back()->text : ownerOf(outside(path));
  }

  Node& program_;
  std::vector<const Node*> path_;
  std::map<std::string, int> uses_;
};

}  // namespace

void labelStrings(Node& program) { Labeller(program).label(program); }

}  // namespace paralox::lab::synthesis
