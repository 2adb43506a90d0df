// Turns a unit's instructions into the form that the interpreter runs.
//
// That form is larger than anything else that compiling makes, so it sets the peak memory. To keep the two
// forms from being held whole at once, each function is linked from its end, and what has been linked is cut
// off the unit's copy on the way.

#include "paralox/core/vm/linker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/interpreter/handlers.hpp"

namespace paralox {
namespace {

struct ConstantValue {
  Strings& strings;

  Value operator()(Nil /*nil*/) const { return Value::nil(); }
  Value operator()(Unset /*unset*/) const { return Value::unset(); }
  Value operator()(bool truth) const { return Value::boolean(truth); }
  Value operator()(double number) const { return Value(number); }
  Value operator()(const std::string& text) const { return strings.constant(text); }
};

bool callsOrLoops(const Function& function) {
  return std::any_of(function.code.begin(), function.code.end(), [&](const Instruction& each) {
    const bool loops = infoOf(each.op).jumps() && &function.code[each.target] <= &each;
    return loops || each.op == Op::Call || each.op == Op::Send || each.op == Op::CallLifted;
  });
}

/// An accessor or an operator can recurse with no call written. One that only reads a field of its own
/// receiver stays free, so that a site can skip its frame: it can't branch, so it soon ends or overflows the
/// stack.
bool mayRecurseImplicitly(const Function& function) {
  const auto asks = [](const Instruction& each) {
    return infoOf(each.op).k == Operand::Site || operatorOf(each.op);
  };
  const auto* first = std::find_if(function.code.begin(), function.code.end(), asks);
  if (first == function.code.end()) return false;
  return first->op != Op::GetField || first->c != kFirstParameter ||
         std::any_of(first + 1, function.code.end(), asks);
}

std::vector<bool> jumpTargets(const Function& function) {
  std::vector<bool> isTarget(function.code.size());
  isTarget[function.rescue.value_or(0)] = true;
  for (const std::uint32_t start : function.statementStarts) isTarget[start] = true;
  for (const Instruction& each : function.code) isTarget[each.target] = true;
  return isTarget;
}

void noteUse(Global& global, Op op) {
  if (op != Op::SetGlobal && op != Op::BindDynamic) return;
  if (!std::exchange(op == Op::SetGlobal ? global.isAssigned : global.isBound, true)) global.announceChange();
}

Forwarded forwardedOperand(const Instruction& previous, const Instruction& next) {
  if (infoOf(previous.op).a != Operand::Out) return Forwarded::None;
  const OpInfo& info = infoOf(next.op);
  if (info.c == Operand::In && next.c == previous.a) return Forwarded::C;
  if (info.b == Operand::In && next.b == previous.a) return Forwarded::B;
  return info.a == Operand::In && next.a == previous.a ? Forwarded::A : Forwarded::None;
}

class Linker {
 public:
  Linker(Machine& machine, LoadedUnit& loaded, Origin origin, LoadedLibrary* library)
      : machine_(machine), loaded_(loaded), unit_(loaded.unit), origin_(origin), library_(library) {}

  std::vector<Code*> link(std::deque<Code>& all) && {
    lookUpTables();
    layOut(all);
    for (std::size_t i = 0; i < codes_.size(); ++i) {
      declare(*codes_[i], unit_.functions[i]);
      fill(*codes_[i], unit_.functions[i]);
    }
    return std::move(codes_);
  }

 private:
  void lookUpTables() {
    for (const Constant& constant : std::exchange(unit_.constants, {}))
      constants_.push_back(std::visit(ConstantValue{machine_.strings}, constant));
    machine_.names.expect(unit_.names.size());
    for (const std::string_view name : unit_.names) loaded_.names.push_back(&machine_.names.pin(name));
    for (const GlobalName& global : std::exchange(unit_.globals, {})) {
      Name& name = machine_.names.pin(global.name);
      Global& whole = library_ != nullptr ? machine_.libraries.global(*library_, name)
                                          : machine_.globals.get(name, global.version);
      globals_.push_back(&machine_.globals.partOf(whole, global.part));
    }
    for (const SiteInfo& site : unit_.sites) {
      const bool reads = site.question == Question::Read && !site.isForCall && !site.isOnThis;
      if ((!reads && site.question != Question::Write) || origin_ != Origin::Program) continue;
      const MemberUse use = reads ? kReadOutside : site.isOnThis ? kSetOnThis : kSetOutside;
      Name& name = *loaded_.names[site.name];
      if ((name.uses & use) == 0) name.validity.kill();
      name.uses |= use;
    }
    for (const std::uint32_t name : unit_.typedNames)
      loaded_.names[name]->isTyped |= origin_ == Origin::Program;
  }

  /// The functions lie end to end, each after its header, and one more header ends the last.
  void layOut(std::deque<Code>& all) {
    std::uint64_t count = 1;
    for (const Function& function : unit_.functions) count += function.code.size() + 1;
    if (count > SIZE_MAX / sizeof(Insn)) throw std::bad_alloc();
    loaded_.instructions = rawPages(static_cast<std::size_t>(count) * sizeof(Insn));
    auto* header = new (loaded_.instructions.get()) Insn;
    codes_.reserve(unit_.functions.size());
    for (const Function& function : unit_.functions) {
      Code& code = all.emplace_back();
      code.entry = header + 1;
      code.size = function.code.size();
      header->code = &code;
      codes_.push_back(&code);
      loaded_.headers.push_back(header);
      header = new (code.entry + code.size) Insn;
    }
  }

  void declare(Code& code, const Function& function) {
    const bool isScript = &function == unit_.functions.data();
    code.function = &function;
    code.source = unit_.source.get();
    code.isHidden = origin_ != Origin::Program;
    code.isInlinable = !code.isHidden || library_ != nullptr;
    code.library = library_ != nullptr ? &library_->library : nullptr;
    code.outer = isScript ? nullptr : codes_[function.parent];
    code.method = function.isMethod ? &function : isScript ? nullptr : code.outer->method;
    code.captures = function.captures;
    // A read can run a library function, so a recursion may go through no other call.
    const bool mayRecurse = mayRecurseImplicitly(function);
    code.cost = callsOrLoops(function) || (mayRecurse && function.isImplicit) || library_ != nullptr ? 1 : 0;
    code.paysIfImplicit = code.cost == 0 && mayRecurse && !function.isVariable;
    const bool annotated =
        std::any_of(function.parameters.begin(), function.parameters.end(),
                    [](const ParameterInfo& parameter) { return !parameter.annotation.empty(); });
    code.directCount =
        annotated || function.isMarkedByModel() ? ~std::uint64_t{0} : function.parameters.size();
    for (const std::uint32_t name : function.ownFields) code.ownFields.push_back(loaded_.names[name]);
    code.entry[-1].argumentCount = code.directCount;
    code.entry[-1].c = static_cast<Register>(code.cost);

    code.closureKind = function.isMethod ? Kind::Method : Kind::Closure;
    Shape& shape = copyShape(machine_.heap, machine_.hierarchy.base(code.closureKind));
    shape.name = &machine_.names.pin(function.name);
    shape.code = &code;
    shape.function = &function;
    code.closureShape = shape.id;
    machine_.stack.expectFrame(function.frameSize, !isScript || library_ != nullptr);
    if (function.isLooseMethod) machine_.program.noteLooseMethod();
    const bool isPlain = !function.isVariable && function.modifierNames.empty();
    if (!isPlain && std::exchange(shape.name->isPlain, false)) shape.name->validity.kill();
    if (!function.isVariable) return;
    machine_.program.noteVariable();
    code.uniqueName = &machine_.names.makeUnique(fmt::format("{}.{}", function.className, function.name));
  }

  void fill(const Code& code, Function& function) {
    constexpr std::uint32_t kLongFunction = 1024;
    constexpr std::uint32_t kCutEvery = 1U << 14U;
    const std::vector<bool> isTarget = jumpTargets(function);
    for (std::uint32_t i = code.size; i-- > 0; function.code.pop_back()) {
      if ((i + 1) % kCutEvery == 0) function.code.shrink_to_fit();
      const Instruction& from = function.code[i];
      Insn& insn = *new (code.entry + i) Insn;
      if (i > 0 && !isTarget[i]) insn.forwarded = forwardedOperand(function.code[i - 1], from);
      insn.quick = unquickened(from.op);
      insn.watched = (machine_.reporter && machine_.reporter->watches(from.op, code)) ||
                     ((machine_.reporter || machine_.options.countLookUps) &&
                      infoOf(from.op).k == Operand::Site && library_ == nullptr);
      insn.a = from.a;
      const bool hasSpareWindow = from.op == Op::GetField || from.op == Op::SetField;
      insn.b = hasSpareWindow ? static_cast<Register>(function.frameSize) : from.b;
      insn.c = from.c;
      if (infoOf(from.op).jumps()) {
        insn.target = code.entry + from.target;
        insn.c = from.target <= i ? 1 : 0;
      }
      insn.mayRunOnce = code.size > kLongFunction;
      if (from.op == Op::Print) {
        const Span span = code.source->spanAt(function.positions[i]);
        insn.line = span.file.isImported() ? 0 : span.line;  // Then it depends on the callers.
      }
      lookUpOperand(insn, from);
      fitHandler(insn);
    }
    function.code = {};
  }

  void lookUpOperand(Insn& insn, const Instruction& from) {
    switch (infoOf(from.op).k) {
      case Operand::Constant:
      case Operand::Number:
      case Operand::String: insn.constant = constants_[from.k]; break;
      case Operand::Global:
        insn.global = globals_[from.k];
        noteUse(*insn.global, from.op);
        break;
      case Operand::Count: insn.argumentCount = from.k; break;
      case Operand::Name: insn.name = loaded_.names[from.k]; break;
      case Operand::Function:
        insn.code = codes_[from.k];
        insn.entry = insn.code->entry;
        break;
      case Operand::Note:
        insn.note = &unit_.notes[from.k];
        insn.noted = insn.note->global ? globals_[*insn.note->global] : nullptr;
        break;
      case Operand::Site:
        insn.cache = {0, Caches::kNoSite};
        insn.siteInfo = &unit_.sites[from.k];
        insn.siteName = loaded_.names[insn.siteInfo->name];
        break;
      default: break;
    }
  }

  Machine& machine_;
  LoadedUnit& loaded_;
  Unit& unit_;
  Origin origin_;
  LoadedLibrary* library_;
  // The unit's tables, as this machine's own things.
  Buffer<Value> constants_;
  Buffer<Global*> globals_;
  std::vector<Code*> codes_;
};

std::vector<Code*> link(Machine& machine, Unit unit, Origin origin, LoadedLibrary* library) {
  std::vector<Code*> codes =
      machine.program.add(std::move(unit), [&](LoadedUnit& loaded, std::deque<Code>& all) {
        return Linker(machine, loaded, origin, library).link(all);
      });
  if (machine.tier) machine.tier->noteNewCode();
  return codes;
}

}  // namespace

std::vector<Code*> load(Machine& machine, Unit unit, Origin origin) {
  return link(machine, std::move(unit), origin, nullptr);
}

std::vector<Code*> load(Machine& machine, Unit unit, LoadedLibrary& library) {
  return link(machine, std::move(unit), Origin::Runtime, &library);
}

void unwatch(Insn& insn) {
  insn.watched = false;
  fitHandler(insn);
}

void loadLibraries(Machine& machine) {
  const std::vector<const Library*> all = machine.model.libraries();
  for (const Library* library : std::span(all).subspan(machine.libraries.size()))
    machine.libraries.add(*library,
                          [&](LoadedLibrary& loaded) { return load(machine, library->unit, loaded); });
}

}  // namespace paralox
