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

SiteInfo FunctionCompiler::siteFor(Question question, const ast::Step& node, Typed subject,
                                   const ast::Super* super) {
  const std::size_t count = question == Question::Write  ? 1
                            : question == Question::Read ? 0
                                                         : node.operands.size();
  SiteInfo site{question, unit_.name(ast::kNoName), static_cast<std::uint16_t>(count)};
  const ast::Name* name = node.name();
  if (name == nullptr || question == Question::Call) return site;
  site.name = unit_.name(name->symbol);
  site.hasScope = question != Question::Write && useOf(*name).variable() != nullptr;
  site.hasHome = super != nullptr;
  site.isOnThis = subject.isThis;
  const auto declared = context_.privateNames.find(name->symbol);
  site.namesPrivate = declared != context_.privateNames.end() && declared->second > 0;
  site.precedesSuperInit = subject.isThis && facts_.superInitAt != kNowhere && node.at < facts_.superInitAt;
  return site;
}

void FunctionCompiler::lookUp(const ast::Step& node, Typed subject, Target to, const ast::Super* super,
                              bool isCalled) {
  const Temporaries temporaries(*this);
  const Resolution& resolution = context_.resolution;
  if (node.kind == ast::Kind::Call)
    return ask(siteFor(Question::Call, node, subject, super), node, subject, to, super);
  const bool findsFirst = node.kind == ast::Kind::Send && context_.rules.findsMethodFirst &&
                          !resolution.areInert(node.operands) &&
                          (super == nullptr || node.name()->symbol != ast::kInit);
  if (node.kind == ast::Kind::Get || findsFirst) {
    SiteInfo read = siteFor(Question::Read, node, subject, super);
    read.isForCall = findsFirst || (isCalled && context_.rules.groupingKeepsReceiver);
    if (!findsFirst) return ask(std::move(read), node, subject, to, super);
    // Most methods are never replaced. The arguments can't change those, so it is enough to see that one is
    // there.
    read.onlyFinds = !resolution.mayReplaceAnyMember && !resolution.names[node.name()->symbol].isReplaceable;
    const Typed method{reserve()};
    ask(read, node, subject, {method.reg}, super);
    if (!read.onlyFinds)
      return ask(siteFor(Question::Call, node, method, nullptr), node, method, to, nullptr);
  }
  ask(siteFor(Question::Send, node, subject, super), node, subject, to, super);
}

void FunctionCompiler::ask(SiteInfo site, const ast::Step& node, Typed subject, Target to,
                           const ast::Super* super) {
  const Temporaries temporaries(*this);
  const Variable* generic = site.hasScope ? useOf(*node.name()).variable() : nullptr;
  Instruction code{
      .op = site.question == Question::Call ? Op::Call : Op::Send, .a = to.reg, .c = subject.reg};
  Register window = 0;
  if (site.question == Question::Read) {
    code.op = site.hasScope || site.hasHome || subject.type != 0 ? Op::GetMember : Op::GetField;
    if (code.op == Op::GetMember || to.type != 0) window = reserve(kFirstArgument);
  } else {
    window = typedArguments(node.operands, site);
  }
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
  SiteInfo site = siteFor(Question::Write, place, object, nullptr);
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
