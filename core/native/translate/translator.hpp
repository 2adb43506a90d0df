#pragma once

#include <functional>
#include <map>
#include <set>

#include "paralox/core/native/runtime/helpers.hpp"
#include "paralox/core/native/translate/stubs.hpp"
#include "paralox/core/native/translate/translate.hpp"

namespace paralox::native {

/// What an earlier try found out about a loop. Each try assumes the best, and adds here what proved false.
struct LoopSummary {
  bool hasCalls = false;
  bool changesCells = false;  ///< It changes a virtual cell from before the loop, or lets one escape.
  bool isTooLargeToPeel = false;
  Aliases changes = 0;                     ///< The memory that it writes.
  std::map<std::uint32_t, Sorts> widened;  ///< By register: sorts that only a later turn brings.
  std::set<std::uint32_t> numbers;         ///< The loop only ever puts numbers in these.
};
using LoopSummaries = std::map<std::uint64_t, LoopSummary>;

/// Walks bytecode in order, along every path at once. It knows no object model: a site's plans say it all.
class Translator : Builder {
 public:
  Translator(Machine& running, Outlines& outlines, const Job& job, LoopSummaries& summaries,
             Translation& result)
      : Builder(running, result.graph, result.dependencies),
        outlines_(outlines),
        job_(job),
        summaries_(summaries),
        result_(result) {}

  /// False if it has added to a summary, and must start again.
  bool run();

 private:
  /// The function that is being compiled, or a call that is inlined into it.
  struct Activation {
    const Code& code;
    const Outline& outline;
    std::uint32_t base;
    Activation* caller;
    std::uint32_t callPc;
    std::uint64_t key;  ///< The same on every try.
    std::uint32_t depth;
    std::uint32_t from;
    std::vector<std::vector<Path>> waiting;  ///< By instruction, from `from` on.

    [[nodiscard]] bool covers(std::uint32_t pc) const { return pc >= from && pc - from < waiting.size(); }
    std::vector<Path>& waitingAt(std::uint32_t pc) { return waiting[pc - from]; }
  };

  // translate.cpp
  void moveTo(Activation& activation, std::uint32_t pc);
  void walk(std::uint32_t from, std::uint32_t to, bool isLoopBody);
  void visit(std::uint32_t pc);
  void instruction();
  void plainInstruction();
  void flowTo(std::uint32_t pc);
  bool isWorthRepeating(std::uint32_t pc);
  void keepOnly(const Registers& live, std::uint32_t end);
  void next() { flowTo(pc_ + 1); }
  /// Ends the instruction with this result.
  void give(Node* result);
  void jump();
  void branch(const Condition& condition);
  void spend();
  /// Has the interpreter run this one instruction, after which the code goes on.
  void interpret();
  void unreached();
  void afterCall();

  [[nodiscard]] Insn& insn() const { return *position; }
  Node* get(std::uint32_t reg) { return read(frameBase + reg); }
  Node* a() { return get(insn().a); }
  Node* b() { return get(insn().b); }
  Node* c() { return get(insn().c); }
  /// Where the instruction's callee gets its frame. One that is no call has that past the end of its own.
  [[nodiscard]] std::uint32_t window() const {
    return infoOf(insn().op()).b == Operand::Window ? insn().b : frame_->code.function->frameSize;
  }

  /// Runs `guess`. Where that is wrong the code leaves, or if `hasFallback` it goes on with `fallback`.
  template <class Guess, class Fallback>
  void speculate(bool hasFallback, Guess guess, Fallback fallback) {
    std::vector<Path> missed;
    std::vector<Path>* outer = std::exchange(misses, hasFallback ? &missed : nullptr);
    guess();
    misses = outer;
    merge(std::move(missed));
    if (isAlive()) fallback();
  }
  /// Runs `arm` where the condition holds, and then goes on where it does not.
  template <class Arm>
  void when(const Condition& condition, Arm arm) {
    if (condition.known == false || !isAlive()) return;
    Path other = fork(condition);
    arm();
    resume(std::move(other));
  }

  // translate_loops.cpp
  void guessFromFrame();
  void loop(std::uint32_t start, const Loop& extent);
  void repeat(std::uint32_t start, const Loop& extent, LoopSummary& summary);
  std::vector<std::uint32_t> slotsAssignedIn(std::uint32_t start, const Loop& extent);
  void checkAssumptions(const Path& header, LoopSummary& summary);
  void widen(const Node& phi, std::uint32_t slot, bool mayGuess, LoopSummary& summary);
  void learnThat(bool& fact);
  template <class Visit>
  void eachSharedSlot(Visit visitSlot) {
    auto end = static_cast<std::uint32_t>(at.slots.size());
    for (const Activation* each = frame_; each != nullptr; end = each->base, each = each->caller) {
      for (std::uint32_t reg = kFirstParameter;
           each->outline.shared.any() && each->base + reg < end && reg < kMostRegisters; ++reg) {
        if (each->outline.shared[reg]) visitSlot(each->base + reg);
      }
    }
  }

  // translate_variables.cpp
  static Alias aliasOf(const Global& global);
  void variable();
  void getGlobal();
  void setGlobal();
  Node* capture(Node* closure, std::uint32_t index, bool isFixed);
  void makeClosure();
  Node* declarer(unsigned hops);
  void outerVariable();

  // translate_switches.cpp
  Node* switches();
  void turn();
  void bindSwitches(Node* setting);
  void turnBack();

  // translate_operators.cpp
  void arithmetic();
  void calculate(Op op, Node* left, Node* right);
  void calculateWith(Ir op, Node* left, Node* right);
  void remainder(Node* left, Node* right);
  Condition order(Test test, Node* left, Node* right);
  std::optional<Condition> plainEquality(Node* left, Node* right);
  template <class Then>
  void equality(Node* left, Node* right, Then then);
  void comparison();
  void conditionalJump();

  // translate_collections.cpp
  void newList();
  void items();
  void ifMore();
  Node* sizeOfList(Node* list);
  Place itemOf(Node* list, Node* index);
  Node* storageOf(Node* list);
  Node* bytesOf(Node* text);
  Node* offset(Node* size, std::int64_t by);
  Node* indexBelow(Node* index, Node* size);
  void getIndex();
  void getCharacter();
  void setIndex();
  void length(Node* subject);
  void push(Node* list, Node* item);
  void pop(Node* list);
  void ord(Node* text);

  // translate_builtins.cpp
  void callBuiltIn(const Builtin& builtin, const std::vector<Node*>& arguments);
  bool inlineBuiltIn(Intrinsic intrinsic, std::span<Node* const> arguments);
  void round(Ir direction, Node* value);
  void extreme(Ir which, Node* first, Node* second);
  void combineBits(Ir which, Node* first, Node* second);
  void enterLoxBuiltIn(const Builtin& builtin, const std::vector<Node*>& arguments, bool hasReceiver);
  std::optional<Condition> isInstance(Node* value, const paralox::Type& type);

  // translate_plans.cpp
  /// A question for a site. Whatever else its plans look at is in the instruction's window.
  struct Request {
    Site& site;
    Node* callee = nullptr;
    Node* receiver = nullptr;
    Node* written = nullptr;  ///< The value of a write, or the right operand.
    Node* item = nullptr;     ///< For `[]=`.
  };

  void lookUp();
  Node* operand(const Request& request, std::size_t place);

  void follow(const Request& request, const Recipe& recipe);
  Node* fetch(const Request& request, const Location& location);
  Node* create(const Request& request, const Recipe& recipe);
  void requireNoMethod(Node* value);
  Node* fetchSource(const Request& request, const Recipe& recipe);
  void rely(Watched& fact) { dependencies.watched.push_back(&fact); }

  // translate_dispatch.cpp, translate_tables.cpp and translate_probe.cpp
  /// The stubs that may apply, and which of their keys are not yet known to match.
  struct Choice {
    const Request& request;
    Stubs stubs;
    std::vector<std::size_t> keys;
  };
  /// A number for each combination of shapes.
  struct Index {
    Node* node = nullptr;
    std::size_t size = 1;
    std::vector<std::size_t> byStub;
  };

  void dispatch(const Request& request);
  bool choose(const Choice& choice);
  Node* keyOperand(const Choice& choice, std::size_t key);
  std::vector<Stubs> armsOf(const Choice& choice);
  void chooseInTurn(const Choice& choice);
  Index indexFor(const Choice& choice);
  Node* lookUpIn(const Table& table, Node* index, std::uint8_t width = 1);
  void chooseValue(const Choice& choice);
  void chooseByTable(const Choice& choice, const std::vector<Stubs>& arms);
  void probe(const Request& request);

  // translate_implicit_calls.cpp
  Condition isAnObject(Node* value);
  void objectOperator(Site& site);
  void ifPlain();
  /// Puts a request's operands in a window, behind a relay if need be, and has `call` make the call.
  void callImplicitly(const Request& request, bool isReversed, const std::function<void()>& call);
  void enterStep();
  void decide();

  // translate_calls.cpp
  void plainCall();
  void callValue(Site& site, Node* callee, Node* offeredReceiver);
  void callUnknown(Site& site, Node* callee, Node* offeredReceiver);
  void callBound(Site& site, Node* bound);
  void callIfDirect(const Site& site, Node* callee, Node* receiver);
  void callByPlan(Site& site, Node* callee, Node* receiver);
  void callNative(const Builtin& builtin, std::size_t argumentCount, Node* receiver);
  void callLifted();
  void perform();
  [[nodiscard]] bool mayInline(const Code& code) const;
  void watchForRecursion(const Code& callee);
  /// With `paysForCallee` it is always inlined.
  void enter(const Code& code, Node* closure, Node* receiver, bool startsAtWindow,
             bool paysForCallee = false);
  /// Walks a callee's code as a part of this code. `start` runs first, at the callee's entry.
  void inlineCall(const Code& code, std::uint32_t base, const std::function<void()>& start);
  /// Drops the inlined frame, and has `then` finish the instruction that called it.
  void backInCaller(const std::function<void()>& then);
  void callOut(Node* entry, Node* closure, Node* receiver, bool startsAtWindow);
  std::uint32_t openFrame(Node* closure, Node* receiver, bool startsAtWindow);
  void returnWith(Node* result);

  Outlines& outlines_;
  const Job& job_;
  LoopSummaries& summaries_;
  Translation& result_;
  Activation* frame_ = nullptr;
  std::uint32_t pc_ = 0;
  std::uint32_t repeats_ = 0;
  std::uint32_t planDepth_ = 0;
  std::size_t peeledNodes_ = 0;
  std::size_t loopCount_ = 0;
  bool mustRetry_ = false;
};

}  // namespace paralox::native
