#pragma once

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
    Run,         ///< A model's function, on a list of the receiver and the arguments.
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

/// The parts of a machine that a question for its model can involve.
struct QueryContext {
  ProgramState& state;
  const Model& model;
  LoadedLibrary& library;
  Reporter* reporter;  ///< Null unless the run is observed.
  /// A method that runs its captures as the steps of such a sequence.
  std::function<const Code&(const Sequence&)> routineFor;
};

/// What is asked, and where.
struct QuerySite {
  SiteInfo info;
  Name* name;
  const Code* code = nullptr;  ///< In which it is written, if anywhere.
  bool hasReceiver = info.question != Question::Call;
};

/// What an answer rests on.
struct Assumptions {
  boost::container::small_vector<std::uint16_t, 4>
      operands;  ///< The places in the window whose shapes matter.
  boost::container::small_vector<Validity*, 4> validities;
  bool cacheable = true;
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
