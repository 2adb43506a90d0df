#include "paralox/core/specializer/residual.hpp"

#include <algorithm>
#include <array>

#include "paralox/core/code/closures.hpp"
#include "paralox/core/vm/linker.hpp"

namespace paralox::specializer {
namespace {

/// The stack has room for a frame of this size past any other, so one can be loaded in the middle of a call.
constexpr std::size_t kLargestFrame = 600;

std::array<Value, 4> literals() {
  return {Value::nil(), Value::boolean(true), Value::boolean(false), Value::unset()};
}

}  // namespace

ResidualFunction::ResidualFunction(Residual& whole, const Function& source, std::size_t parameterCount,
                                   ResidualFunction* outer)
    : whole_(whole),
      outer_(outer),
      index_(static_cast<std::uint32_t>(whole.functions_.size())),
      function_(whole.functions_.emplace_back(source)),
      registers_(kFirstParameter + parameterCount) {
  function_.parameters.resize(parameterCount);
  function_.parent = outer != nullptr ? outer->index_ : 0;
  function_.code = {};
  function_.positions = {};
  function_.swapped = {};
  function_.captures = {};
  function_.captureNames = {};
  function_.locals = {};
}

Register ResidualFunction::newRegister() {
  if (registers_ == kLargestFrame) throw GiveUp();
  return static_cast<Register>(registers_++);
}

Register ResidualFunction::window(std::size_t place) {
  if (place >= kLargestFrame) throw GiveUp();
  windowSize_ = std::max(windowSize_, place + 1);
  return static_cast<Register>(kWindow + place);
}

Register ResidualFunction::captureOf(Value constant) {
  if (outer_ != nullptr) return captureFrom({true, outer_->captureOf(constant)});
  std::vector<Value>& all = whole_.constants_;
  const auto found = std::find_if(all.begin(), all.end(), [&](Value each) { return each.is(constant); });
  const auto index = static_cast<Register>(found - all.begin());
  if (found == all.end()) {
    all.push_back(constant);
    function_.captures.push_back({true, index});
  }
  return index;
}

Register ResidualFunction::captureFrom(CaptureSource source) {
  Buffer<CaptureSource>& all = function_.captures;
  const auto index = static_cast<Register>(std::find_if(all.begin(), all.end(),
                                                        [&](CaptureSource each) {
                                                          return each.isCapture == source.isCapture &&
                                                                 each.index == source.index;
                                                        }) -
                                           all.begin());
  if (index == all.size()) all.push_back(source);
  return index;
}

std::uint32_t ResidualFunction::emit(const Instruction& instruction, Position at, bool isSwapped) {
  if (isSwapped) function_.swapped.push_back(here());
  function_.code.push_back(instruction);
  function_.positions.push_back(at);
  return here() - 1;
}

void ResidualFunction::land(std::uint32_t jump) {
  if (jump + 1 != here() || function_.code[jump].op != Op::Jump) return aim(jump, here());
  function_.code.pop_back();
  function_.positions.pop_back();
}

void ResidualFunction::finish() {
  if (registers_ + windowSize_ > kLargestFrame) throw GiveUp();
  function_.frameSize = static_cast<std::uint32_t>(registers_ + windowSize_);
  const auto settle = [&](Register& reg, Operand kind) {
    const bool isRegister = kind == Operand::In || kind == Operand::Out || kind == Operand::Window;
    if (isRegister && reg >= kWindow) reg = static_cast<Register>(reg - kWindow + registers_);
  };
  for (Instruction& each : function_.code) {
    const OpInfo& info = infoOf(each.op);
    settle(each.a, info.a);
    settle(each.b, info.b);
    settle(each.c, info.c);
  }
}

std::uint32_t Residual::name(std::string_view text) {
  names_.emplace_back(machine_.names.pin(text).text);
  return static_cast<std::uint32_t>(source().names.size() + names_.size() - 1);
}

std::uint32_t Residual::site(SiteInfo info, std::string_view name) {
  info.name = this->name(name);
  sites_.push_back(std::move(info));
  return static_cast<std::uint32_t>(source().sites.size() + sites_.size() - 1);
}

std::optional<std::uint32_t> Residual::literalFor(Value value) const {
  const auto all = literals();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].is(value)) return static_cast<std::uint32_t>(source().constants.size() + i);
  }
  return std::nullopt;
}

std::string Residual::key() const {
  std::vector<std::uint64_t> words;
  const auto add = [&](auto... each) { (words.push_back(static_cast<std::uint64_t>(each)), ...); };
  for (const Function& function : functions_) {
    add(function.at, function.isMethod, function.parameters.size(), function.captures.size(),
        function.code.size());
    for (const CaptureSource source : function.captures) add(source.isCapture, source.index);
    for (std::uint32_t pc = 0; pc < function.code.size(); ++pc) {
      const Instruction& each = function.code[pc];
      add(each.op, each.a, each.b, each.c, each.k, each.target, function.positions[pc]);
    }
  }
  for (const SiteInfo& site : sites_)
    add(site.question, site.argumentCount, site.passesThis, site.asksWholeModel, site.memberCount);
  // A pinned name has one address.
  for (const std::string_view name : names_) add(reinterpret_cast<std::uintptr_t>(name.data()));
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint64_t)};
}

/// It takes from the tables only what its code uses, as a library's may be large.
Unit Residual::unit() const {
  Unit made{.functions = {functions_.begin(), functions_.end()},
            .constants = {},
            .names = {},
            .globals = {},
            .sites = {},
            .source = source().source};
  const auto take = [](auto& table, const auto& first, const auto& more, std::uint32_t& index) {
    table.push_back(index < first.size() ? first[index] : more[index - first.size()]);
    index = static_cast<std::uint32_t>(table.size() - 1);
  };
  const std::array<Constant, 4> literal{Nil{}, true, false, Unset{}};
  for (Function& function : made.functions) {
    for (std::uint32_t& name : function.ownFields) take(made.names, source().names, names_, name);
    for (Instruction& each : function.code) {
      const Operand kind = infoOf(each.op).k;
      if (kind == Operand::Constant || kind == Operand::Number || kind == Operand::String)
        take(made.constants, source().constants, literal, each.k);
      if (kind == Operand::Global) take(made.globals, source().globals, source().globals, each.k);
      if (kind == Operand::Site) take(made.sites, source().sites, sites_, each.k);
      if (kind == Operand::Site || kind == Operand::Name)
        take(made.names, source().names, names_, kind == Operand::Site ? made.sites.back().name : each.k);
    }
  }
  return made;
}

/// If all that the code does is to pass its parameters to one function: that function.
std::optional<Value> Residual::soleCallee() const {
  const Function& root = functions_.front();
  if (root.code.size() != 2 || root.code[0].op != Op::Enter) return std::nullopt;
  const StepParameters passed = stepParameters(root.code[0].k);
  const bool isSo = passed.copied == passed.all && passed.all == root.parameters.size() &&
                    root.code[1].op == Op::Return && root.code[1].a == root.code[0].a;
  const Value callee = constants_[root.code[0].c];
  // A plan that enters a marked function would be taken for a new call of it.
  return isSo && !codeOf(callee.as()).function->isMarkedByModel() ? std::optional(callee) : std::nullopt;
}

Specialized Residual::close() {
  if (const std::optional<Value> callee = soleCallee()) return {*callee};
  const Code*& code = library_.specialized[key()];
  if (code == nullptr) code = load(machine_, unit(), library_).front();
  Closure* closure = newClosure(machine_.heap, *code);
  for (std::size_t i = 0; i < constants_.size(); ++i)
    machine_.heap.store(closure, closure->captures()[i], constants_[i]);
  Specialized made{machine_.libraries.closures().intern(Value(closure))};
  const Insn* first = code->entry;
  if (first->op() == Op::ReturnK) made.result = first->constant;
  if (code->size == 2 && first->op() == Op::GetCapture && first[1].op() == Op::Return &&
      first[1].a == first->a)
    made.result = constants_[first->c];
  return made;
}

}  // namespace paralox::specializer
