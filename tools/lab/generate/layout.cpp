#include "paralox/tools/lab/generate/layout.hpp"

#include <range/v3/algorithm/all_of.hpp>
#include <string_view>

namespace paralox::lab::synthesis {
namespace {

bool isSimple(const Node& statement) {
  return countNodes(statement, [](const Node& node) { return node.form == Form::Body; }) == 0;
}

bool fitsOnOneLine(const Node& owner) {
  const Nodes& body = owner.parts.back().parts;
  if (owner.form == Form::Literal) return ranges::all_of(body, isSimple);
  return (owner.isFunction() || owner.form == Form::If) && body.size() == 1 && isSimple(body.front());
}

std::string annotationOf(const Node& node) { return node.type.empty() ? "" : ": " + node.type; }

class Printer {
 public:
  Listing list(const Node& program) {
    for (const Node& statement : program.parts) line(statement, true);
    return std::move(listing_);
  }

 private:
  template <class... Pieces>
  void write(const Pieces&... pieces) {
    (put(pieces), ...);
  }

  void put(std::string_view text) { listing_.source += text; }

  void put(const Node& node) {
    const Nodes& parts = node.parts;
    for (const std::string& modifier : node.modifiers) write(modifier, " ");
    switch (node.form) {
      case Form::Body:
      case Form::Items:
        for (const Node& item : parts) write(&item == &parts.front() ? "" : ", ", item);
        return;
      case Form::Var:
      case Form::Variable:
        write("var ", node.text, annotationOf(node));
        return parts.empty() ? write(";") : write(" = ", parts[0], ";");
      case Form::Fun:
      case Form::Lambda: write("fun "); [[fallthrough]];
      case Form::Method: write(node.text, "(", parts[0], ")", annotationOf(node), " "); break;
      case Form::Nonlocal: return write("nonlocal ", parts[0], ";");
      case Form::Class: write("class ", node.text, parts[0].parts.empty() ? "" : " < ", parts[0], " "); break;
      case Form::Field: return write(node.text, ": ", parts[0]);
      case Form::Print: return write("print ", parts[0], ";");
      case Form::Return: return write("return ", parts[0], ";");
      case Form::Evaluate: return write(parts[0], ";");
      case Form::Assign: return write(parts[0], " ", node.text, "= ", parts[1], ";");
      case Form::Block: break;
      case Form::For:
        write("for (var ", node.text, " = 0; ", node.text, " < ", parts[0], "; ");
        write(node.text, " = ", node.text, " + 1) ");
        break;
      case Form::ForIn: write("for (var ", node.text, " in ", parts[0], ") "); break;
      case Form::If:
        write("if (", parts[0], ") ");
        if (fitsOnOneLine(node)) return write(parts[1]);
        break;
      case Form::Name:
      case Form::Number: return write(node.text);
      case Form::String: return write("\"", node.text, "\"");
      case Form::Word: return write("#", node.text);
      case Form::Get: return write(parts[0], ".", node.text);
      case Form::Call: return write(parts[0], "(", parts[1], ")");
      case Form::Binary: return write(parts[0], " ", node.text, " ", parts[1]);
      case Form::Index: return write(parts[0], "[", parts[1], "]");
      case Form::Conditional: return write(parts[0], " ? ", parts[1], " : ", parts[2]);
      case Form::Group: return write("(", parts[0], ")");
      case Form::List: return write("[", parts[0], "]");
      case Form::Literal: parts[0].parts.empty() ? write("object ") : write("object(", parts[0], ") "); break;
      case Form::Parameter: return parts.empty() ? write(node.text) : write(node.text, ": ", parts[0]);
    }
    bodyOf(node);
  }

  void bodyOf(const Node& owner) {
    const Node& body = owner.parts.back();
    if (body.parts.empty()) return write("{}");
    if (fitsOnOneLine(owner)) return write("{ ", body, " }");
    const Node* enclosing = listing_.statements.back();
    write("{\n");
    ++depth_;
    for (const Node& item : body.parts)
      line(item, owner.form != Form::Literal || &item == &body.parts.back());
    --depth_;
    startLine(enclosing);
    write("}");
  }

  void line(const Node& statement, bool standsAlone) {
    startLine(&statement);
    write(statement, standsAlone ? "\n" : ",\n");
  }

  void startLine(const Node* statement) {
    listing_.statements.push_back(statement);
    listing_.source.append(2 * depth_, ' ');
  }

  Listing listing_;
  std::size_t depth_ = 0;
};

}  // namespace

Listing layOut(const Node& program) { return Printer().list(program); }

}  // namespace paralox::lab::synthesis
