#pragma once

#include <boost/container/small_vector.hpp>

#include "paralox/core/library/loaded_library.hpp"
#include "paralox/core/model/model.hpp"
#include "paralox/core/state/program_state.hpp"

// The engine's side of a `Query`: what goes into one, and what the caches learn from it. No model sees this.
namespace paralox {

/// The parts of a machine that a question for its model can involve.
struct QueryContext {
  ProgramState& state;
  const Model& model;
  LoadedLibrary& library;
  Reporter* reporter;  ///< Null unless the run is observed.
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

}  // namespace paralox
