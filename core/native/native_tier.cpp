// The tiering policy: when to compile, when to run what was compiled, and when to throw it away. Every choice
// goes by counts of steps and never by the clock, so a program is compiled the same way on every run.

#include <algorithm>
#include <unordered_map>

#include "paralox/core/interpreter/handlers.hpp"
#include "paralox/core/native/attach.hpp"
#include "paralox/core/native/backend/generate.hpp"
#include "paralox/core/native/dependent_code.hpp"
#include "paralox/core/native/report.hpp"
#include "paralox/core/native/translate/translate.hpp"
#include "paralox/core/support/stopwatch.hpp"
#include "paralox/core/vm/calls.hpp"

namespace paralox::native {
namespace {

/// A shorter program is over before compiling could pay.
constexpr std::uint64_t kWarmUpSteps = 400'000;
/// Each node that the compiler makes puts the next compilation off by so many steps.
constexpr std::uint64_t kStepsPerNode = 40;
/// The heat at which a piece is compiled. A sample adds two to its own piece, and one to the piece around
/// that.
constexpr std::uint32_t kHot = 32;
constexpr std::uint64_t kExitsTolerated = 24;
/// After so many, a piece is compiled whole, with fallbacks in place of exits.
constexpr std::uint32_t kMostPartialCompilations = 10;
constexpr std::uint32_t kMostCompilations = 24;
constexpr std::uint32_t kInvalidationsTolerated = 3;
constexpr std::uint32_t kMostSetbacks = 16;
constexpr std::uint8_t kMostDeopts = 3;

// What going in and out of machine code costs, reckoned in steps.
constexpr std::int64_t kCostOfEntering = 3;
constexpr std::int64_t kCostOfLeaving = 12;
constexpr std::int64_t kMostProfitOrLoss = 4000;

/// How many registers deep machine code may go, at no fewer than three a frame, within its share of the
/// processor's stack.
constexpr std::size_t kStackShare = 128'000;
constexpr std::size_t kDeepestRun = 3 * kStackShare / Backend::kStackBytesPerCall;

#ifdef NDEBUG
constexpr bool kHasAssertions = false;
#else
constexpr bool kHasAssertions = true;
#endif

class NativeTier final : public Tier {
 public:
  explicit NativeTier(Machine& machine)
      : machine_(machine), outlines_(machine), isEager_(machine.options.native == NativeMode::Eager) {}

  void sample() override {
    if (isOff_ || isEager_ || machine_.stepsTaken() < kWarmUpSteps / 2) return;
    Insn* pc = machine_.pc;
    const Code& code = machine_.program.codeAt(pc);
    warm(pieceAt(pc, code), 2);
    if (pc != code.entry) return warm(pieceAround(pc - 1, code), 1);
    if (machine_.fp == machine_.stack.base()) return;
    Insn* call = callInstructionOf(machine_.fp);
    warm(pieceAround(call, machine_.program.codeAt(call)), 1);
  }

  bool run() override {
    Piece& piece = pieceAt(machine_.pc);
    if (piece.isProvisional && piece.compiled) drop(piece);
    dropped_.clear();
    if (!piece.compiled && !compile(piece)) return mark(piece, false), true;

    Context& context = space_->context();
    context.mustLeave = false;
    context.deepestFrame = machine_.stack.offsetOf(machine_.fp) + kDeepestRun;
    context.updateStackLimit();
    const std::uint64_t stepsBefore = machine_.stepsTaken();
    if (!piece.isLoop()) machine_.fuel += piece.code->cost;  // Its code takes that again.
    const std::uint64_t outcome = backend_->enter(piece.compiled->entry);
    account(piece, static_cast<std::int64_t>(machine_.stepsTaken() - stepsBefore) -
                       (outcome == Backend::kReturned ? kCostOfEntering : kCostOfLeaving));
    return takeOver(outcome, context);
  }

  void forget(const void* fact) override {
    dependents_.takeUsersOf(fact, [this](Piece& piece) { invalidate(piece); });
  }

  void noteNewCode() override {
    const std::deque<Code>& codes = machine_.program.codes();
    for (; isEager_ && markedCodes_ < codes.size(); ++markedCodes_) {
      const Code& code = codes[markedCodes_];
      const Outline& outline = outlines_.of(code);
      if (outline.isSupported && code.entry->op() != Op::Await) mark(pieceAt(code.entry, code), true);
      for (const auto& loop : outline.loops) mark(pieceAt(code.entry + loop.first, code), true);
    }
    for (; backend_ && linkedCodes_ < codes.size(); ++linkedCodes_)
      codes[linkedCodes_].entry[-1].machineCode = backend_->uncompiled;
  }

  void trace(Tracer& tracer) override {
    if (tracer.isMajor() && backend_) wipeDeadRegisters(machine_, outlines_);
    for (const Piece* piece : compiled_) {
      tracer.visit(piece->compiled->watch);
      if (tracer.isMajor()) continue;
      for (Value* cell : piece->compiled->cells) tracer.visit(*cell);
    }
  }

  void sweep() override {
    for (Piece* piece : std::vector(compiled_)) {
      const std::vector<Value*>& cells = piece->compiled->cells;
      const std::vector<ShapeId>& shapes = piece->compiled->calleeShapes;
      if (!std::all_of(cells.begin(), cells.end(), [](Value* cell) { return Tracer::survives(*cell); }) ||
          !std::all_of(shapes.begin(), shapes.end(),
                       [&](ShapeId id) { return machine_.heap.shape(id).marked; }))
        invalidate(*piece);
    }
  }

  [[nodiscard]] Costs::Native costs() const override { return report_.costs(machine_); }

 private:
  Piece& pieceAt(Insn* pc, const Code& code) {
    Piece& piece = pieces_[pc];
    piece.pc = pc;
    piece.code = &code;
    return piece;
  }
  Piece& pieceAt(Insn* pc) {
    const auto known = pieces_.find(pc);
    return known != pieces_.end() ? known->second : pieceAt(pc, machine_.program.codeAt(pc));
  }

  /// The innermost loop that holds the instruction, or else its function.
  Piece& pieceAround(const Insn* pc, const Code& code) {
    constexpr int kMostLoopsPassed = 16;
    const std::map<std::uint32_t, Loop>& loops = outlines_.of(code).loops;
    const auto index = static_cast<std::uint32_t>(code.indexOf(pc));
    auto loop = loops.upper_bound(index);
    for (int passed = 0; loop != loops.begin() && passed < kMostLoopsPassed; ++passed) {
      if ((--loop)->second.end > index) return pieceAt(code.entry + loop->first, code);
    }
    return pieceAt(code.entry, code);
  }

  /// The interpreter calls `run` when it comes to a marked instruction.
  static void mark(Piece& piece, bool entersTier) {
    piece.pc->entersTier = entersTier;
    fitHandler(*piece.pc);
  }

  void warm(Piece& piece, std::uint32_t heat) const {
    if (piece.isHopeless || piece.pc->entersTier || isOff_) return;
    piece.heat += heat;
    if (piece.heat >= kHot << piece.setbacks) mark(piece, true);
  }

  static void setBack(Piece& piece) {
    mark(piece, false);
    piece.heat = 0;
    piece.profit = 0;
    piece.setbacks = std::min(piece.setbacks + 1, kMostSetbacks);
  }

  /// The interpreter stops entering code that keeps handing straight back. Other code can still call it.
  void account(Piece& piece, std::int64_t profit) const {
    piece.profit = std::min(piece.profit + profit, kMostProfitOrLoss);
    if (piece.profit < -kMostProfitOrLoss && !isEager_) setBack(piece);
  }

  void returnWith(Value result) {
    Insn& call = *callInstructionOf(machine_.fp);
    const ResultUse use = resultUseOf(call.quick);
    const bool jumps = use > ResultUse::Drop && jumpsBy(use, result.isTruthy());
    machine_.fp = callerOf(machine_.fp);
    machine_.pc = jumps ? call.target : &call + 1;
    if (use == ResultUse::Store) machine_.fp[call.a] = result;
    if (jumps) machine_.spend(call.c);
  }

  /// Leaves the machine fit for the interpreter, however the code ended. Gives what `run` must.
  bool takeOver(std::uint64_t outcome, Context& context) {
    if (outcome == Backend::kReturned) {
      returnWith(context.arguments[0]);
      return false;
    }
    Reason reason = outcome == Backend::kUncompiled ? Reason::Uncompiled : Reason::Changed;
    if (outcome == Backend::kUncompiled) {
      machine_.fuel -= machine_.pc[-1].c;
      warm(pieceAt(machine_.pc), 1);
    } else if (outcome != Backend::kLeft) {
      ExitRecord& exit = *Value::fromBits(outcome).asRaw<ExitRecord>();
      exit.restore(context);
      reason = exit.reason;
      // A helper turns an object down, and the code is then better made again to call its operator.
      if (reason <= Reason::Unreached || (reason == Reason::Helper && operatorSiteOf(*exit.pc) != nullptr))
        learnFrom(exit);
    }
    if (context.error) std::rethrow_exception(std::exchange(context.error, nullptr));
    report_.noteExit(machine_.pc, reason);
    const bool repeatsInstruction = reason <= Reason::Helper;
    if (repeatsInstruction && machine_.pc->watched) --machine_.caches.site(*machine_.pc).lookUps.count;
    machine_.spend(0);
    return repeatsInstruction || reason == Reason::Stack;
  }

  /// Drops code whose exit is taken often, and notes in the instruction that it should be guessed at less.
  void learnFrom(ExitRecord& exit) {
    Piece& piece = exit.piece;
    Insn& insn = *exit.pc;
    if (++exit.count < (isEager_ ? 1 : kExitsTolerated) || piece.compilations >= kMostCompilations ||
        !piece.compiled)
      return;
    if (exit.reason != Reason::Unreached) {
      if (insn.deopts == kMostDeopts) return;
      // A site that has gained a plan since the last time was no wrong guess.
      const Site* site =
          infoOf(insn.op()).k == Operand::Site ? &machine_.caches.peek(insn) : operatorSiteOf(insn);
      const std::size_t plans = site != nullptr ? site->stubs.size() : 0;
      if (std::exchange(plansWhenLastWrong_[&insn], plans) >= plans) ++insn.deopts;
    }
    drop(piece);
  }

  void invalidate(Piece& piece) {
    drop(piece);
    ++piece.invalidations;
    if (!isEager_) setBack(piece);
  }

  void drop(Piece& piece) {
    if (!piece.isLoop()) piece.pc[-1].machineCode = backend_->uncompiled;
    dependents_.remove(*piece.compiled);
    // It may be running, and its exits will be needed.
    dropped_.push_back(std::move(piece.compiled));
    std::erase(compiled_, &piece);
    space_->context().mustLeave = true;
  }

  bool compile(Piece& piece) {
    piece.isHopeless |= piece.compilations >= 2 * kMostCompilations;
    if (isOff_ || piece.isHopeless || (!isEager_ && machine_.stepsTaken() < nextCompilation_)) return false;
    const Stopwatch stopwatch(report_.seconds);
    try {
      if (!backend_) setUp();
      piece.isHopeless = !compileNow(piece);
    } catch (const SpaceIsFull&) {
      while (!compiled_.empty()) drop(*compiled_.back());
      space_->clear();
    } catch (const NoExecutableMemory&) {
      while (!compiled_.empty()) drop(*compiled_.back());
      isOff_ = true;
    } catch (const InternalError&) {
      // The interpreter can still run it. Tests must hear of this.
      if (verifies_) throw;
      piece.isHopeless = true;
    } catch (const std::bad_alloc&) {
      piece.isHopeless = true;
    }
    return piece.compiled != nullptr;
  }

  void setUp() {
    machine_.strings.makeAllCharacters();
    backend_ = makeBackend(space_.emplace(machine_));
    if (!backend_) throw NoExecutableMemory();
    noteNewCode();
  }

  bool compileNow(Piece& piece) {
    piece.isProvisional = isEager_ && piece.compilations == 0 && !piece.isLoop();
    const Job job{*piece.code, static_cast<std::uint32_t>(piece.code->indexOf(piece.pc)), machine_.fp,
                  piece.compilations >= kMostPartialCompilations || piece.isProvisional,
                  piece.invalidations >= kInvalidationsTolerated};
    const std::unique_ptr<Translation> translation = translate(machine_, outlines_, job);
    std::unique_ptr<Compiled> compiled =
        translation ? generateCode(translation->graph, piece, *space_, *backend_, verifies_) : nullptr;
    if (!compiled) return false;
    ++piece.compilations;
    nextCompilation_ =
        std::max(nextCompilation_, machine_.stepsTaken() / 2) + kStepsPerNode * translation->effort;
    dependents_.add(translation->dependencies, piece, *compiled);
    report_.noteCompiled(piece, compiled->bytes, translation->inlinedCalls);
    compiled_.push_back(&piece);
    piece.compiled = std::move(compiled);
    if (!piece.isLoop() && !piece.isProvisional) piece.pc[-1].machineCode = piece.compiled->entry;
    return true;
  }

  Machine& machine_;
  Outlines outlines_;
  bool isEager_;
  bool verifies_ = kHasAssertions || isEager_ || machine_.options.verifyNative;
  bool isOff_ = false;
  std::uint64_t nextCompilation_ = kWarmUpSteps;
  std::optional<CodeSpace> space_;
  std::unique_ptr<Backend> backend_;
  std::size_t markedCodes_ = 0;
  std::size_t linkedCodes_ = 0;

  std::unordered_map<const Insn*, Piece> pieces_;
  std::vector<Piece*> compiled_;
  std::vector<std::unique_ptr<Compiled>> dropped_;
  DependentCode dependents_{machine_, *this};
  std::unordered_map<const Insn*, std::size_t> plansWhenLastWrong_;
  Report report_;
};

}  // namespace

void attachTier(Machine& machine) {
  const RunOptions& options = machine.options;
  if (options.native == NativeMode::Off || options.cache != CacheMode::Poly || options.observer != nullptr ||
      options.keepGoing)
    return;
  machine.tier = std::make_unique<NativeTier>(machine);
}

}  // namespace paralox::native
