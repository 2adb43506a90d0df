// Reads, writes, dotted calls and plain calls: the things that may be put to the model. What an answer can
// depend on is laid out in a window at the top of the frame, with the declared types after the arguments.

#include <utility>

#include "paralox/core/compiler/function_compiler.hpp"

namespace paralox {

/// Opens a window at the top of the frame, and evaluates the arguments into it.
Register FunctionCompiler::arguments(const ast::NodeList<ast::Expr>& values) {
  const Register window = reserve(kFirstArgument);
  for (const ast::Expr& value : values) into(value, {reserve()});
  return window;
}

/// The same, with the declared types of those that have one, if the model wants them.
Register FunctionCompiler::typedArguments(const ast::NodeList<ast::Expr>& values, SiteInfo& site) {
  std::uint8_t index = 0;
  for (auto each = values.begin(); context_.rules.passDeclaredTypes && each != values.end();
       ++each, ++index) {
    if (context_.resolution.mayHaveType(*each)) site.declared.push_back(index);
  }
  if (site.declared.empty()) return arguments(values);
  const Register window = reserve(site.windowSize());
  Register reg = window + kFirstArgument;
  Register type = reg + site.argumentCount;
  for (const ast::Expr& value : values)
    into(value, {reg++, true, context_.resolution.mayHaveType(value) ? type++ : Register{0}});
  return window;
}

/// Adds a declared type, if there is one, to the window at the top of the frame.
void FunctionCompiler::passType(SiteInfo& site, std::uint8_t argument, Register type) {
  if (type == 0) return;
  site.declared.push_back(argument);
  move(reserve(), type);
}

void FunctionCompiler::lookUp(const ast::Step& node, Typed subject, Target to, const ast::Super* super) {
  const Temporaries temporaries(*this);
  const bool isCall = node.kind == ast::Kind::Call;
  const Variable* generic = isCall ? nullptr : useOf(*node.name()).variable();
  SiteInfo site{isCall ? Question::Call : Question::Send,
                unit_.name(isCall ? ast::kNoName : node.name()->symbol),
                static_cast<std::uint16_t>(node.operands.size()),
                generic != nullptr,
                super != nullptr,
                subject.isThis && !isCall};
  Instruction code{.op = isCall ? Op::Call : Op::Send, .a = to.reg, .c = subject.reg};
  if (node.kind == ast::Kind::Get) {
    site.question = Question::Read;
    code.op = site.hasScope || site.hasHome || subject.type != 0 ? Op::GetMember : Op::GetField;
  }
  const Register window = code.op != Op::GetField || to.type != 0 ? typedArguments(node.operands, site) : 0;
  if (code.op != Op::GetField) code.b = window;
  passType(site, SiteInfo::kReceiver, subject.type);
  at_ = node.at;
  if (generic != nullptr) load(*generic, window + kCalleeSlot);
  if (super != nullptr) loadUse(useOf(*super->keyword), {static_cast<Register>(window + kHomeSlot)});
  if (to.type != 0) {
    // It comes first, since a call spoils its window.
    SiteInfo forType = site;
    forType.wantsType = true;
    emit({Op::TypeOf, to.type, window, subject.reg, unit_.site(std::move(forType))});
  }
  code.k = unit_.site(std::move(site));
  emit(code);
}

void FunctionCompiler::write(const ast::Step& place, Typed object, Register value) {
  SiteInfo site{.question = Question::Write,
                .name = unit_.name(place.name()->symbol),
                .argumentCount = 1,
                .isOnThis = object.isThis};
  if (function_.isMethod && object.reg == kFirstParameter) function_.ownFields.push_back(site.name);
  Instruction code{.op = Op::SetField, .a = value, .c = object.reg};
  if (object.type != 0) {
    code.op = Op::SetMember;
    code.b = reserve(kFirstArgument);
    move(reserve(), value);
    passType(site, SiteInfo::kReceiver, object.type);
  }
  code.k = unit_.site(std::move(site));
  emit(code);
}

}  // namespace paralox
