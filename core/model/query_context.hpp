#pragma once

#include <algorithm>
#include <array>
#include <boost/container/small_vector.hpp>
#include <functional>
#include <tuple>

#include "paralox/core/library/loaded_library.hpp"
#include "paralox/core/model/model.hpp"
#include "paralox/core/state/program_state.hpp"

// The engine's side of a `Query`: what goes into one, and what the caches learn from it. No model sees this.
namespace paralox {

/// The form of a plan that makes several calls. See dispatch/sequence.hpp.
struct Sequence {
  enum class Does : std::uint8_t {
    Enter,       ///< A method, on the receiver and some of the arguments.
    Call,        ///< Any value, on the arguments.
    CallResult,  ///< A getter, and then what it gives on the arguments.
    Become,      ///< The receiver becomes an instance of a class.
    Label,       ///< Its shape gets one of the `labels`, whose index the step has.
  };
  using Step = std::pair<Does, std::uint32_t>;  ///< With the `StepParameters` of an `Enter`.

  std::vector<Step> steps = {};
  std::vector<std::string> labels = {};
  std::uint32_t main = 0;  ///< The step whose result it gives, unless it gives the receiver.
  std::uint16_t argumentCount = 0;
  bool givesReceiver = false;

  bool operator<(const Sequence& other) const {
    return std::tie(steps, labels, main, argumentCount, givesReceiver) <
           std::tie(other.steps, other.labels, other.main, other.argumentCount, other.givesReceiver);
  }
};

struct QuerySite;

/// The parts of a machine that a question for its model can involve.
struct QueryContext {
  ProgramState& state;
  const Model& model;
  Libraries& libraries;
  Reporter* reporter;  ///< Null unless the run is observed.
  /// A method that runs its captures as the steps of such a sequence.
  std::function<const Code&(const Sequence&)> routineFor;
  /// A function that puts the site's question again. See vm/forwarders.hpp.
  std::function<const Code&(const QuerySite&)> forwarderFor;
};

/// What is asked, and where.
struct QuerySite {
  SiteInfo info;
  Name* name;
  const Code* code = nullptr;  ///< In which it is written, if anywhere.
  Position at = kNowhere;
  const Library* library = nullptr;  ///< On whose behalf it asks; null for the program's.
  bool hasReceiver = info.question != Question::Call;

  /// For a class declaration: its modifiers.
  [[nodiscard]] std::span<const std::string_view> classModifiers() const;
  /// Whether a call that answers it is one that the program has not written.
  [[nodiscard]] bool callsImplicitly() const {
    return info.question != Question::Call && info.question != Question::Send;
  }
};

/// What an answer rests on.
struct Assumptions {
  boost::container::small_vector<std::uint16_t, 4>
      operands;  ///< The places in the window whose shapes matter.
  boost::container::small_vector<Validity*, 4> validities;
  /// The objects that got a new shape as the model looked. If one is an operand, the model saw its old one.
  std::vector<Value> reshaped;
  const char* whyNotKept = nullptr;  ///< A clause, if the answer is for this once only.

  /// The first reason counts.
  void refuseToKeep(const char* why) { whyNotKept = whyNotKept != nullptr ? whyNotKept : why; }
  [[nodiscard]] bool isKept() const { return whyNotKept == nullptr; }
  void guard(std::size_t position) {
    if (std::find(operands.begin(), operands.end(), position) == operands.end())
      operands.push_back(static_cast<std::uint16_t>(position));
  }
};

/// Asks the model which of an object's own slots reflection may see. That is quicker than a cache would be.
class Reflection {
 public:
  Reflection(const QueryContext& context, Question question, Value object)
      : context_(context), site_{{question}, nullptr} {
    window_[kReceiverSlot] = object;
  }

  bool sees(std::uint32_t slot) {
    Assumptions ignored;
    ignored.refuseToKeep("reflection is asked at each call");
    Query query(context_, site_, window_.data(), ignored);
    const Holder object = query.receiver();
    site_.name = object.shape().slot(slot).name;
    return context_.model.reflects(query, {object, slot});
  }

 private:
  const QueryContext& context_;
  QuerySite site_;
  std::array<Value, kFirstArgument> window_;
};

}  // namespace paralox
