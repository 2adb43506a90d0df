#pragma once

#include <string>
#include <vector>

#include "paralox/core/observe/event.hpp"
#include "paralox/tools/lab/render/source_text.hpp"

// Events in plain words. These hold the program's own text, so a terminal gets them through `visible`.
namespace paralox::lab {

/// What was attempted, with values for operands: `call Bell#2.ring(3)`, `read Bell#2.pitch`, `assign n`.
std::string describeOperation(const Event& event);

/// What came of it, as a clause in the past tense: `ran ring (line 5) with this = Bell#2`, `gave 440`.
std::string describeOutcome(const Event& event);

/// The same, with enough to tell it from what other runs did at that step. Where they used different
/// functions of one name it gives the line, and where they used different declarations on one line it adds
/// the column.
std::string describeOutcome(const Event& event, const std::vector<const Event*>& others,
                            const SourceText& source);

/// Empty for an anonymous function of the program's.
std::string describeCallee(const FunctionInfo& callee);
/// Such as `hit(a: Ice, b: Rock), line 4`.
std::string describeMethod(const Event::Candidate& candidate);

/// The searches worth showing. Local scopes have no names, so the first of them stands for all.
std::vector<const Event::Search*> searchesShown(const Event& event);
/// A value, `the top level`, `a local scope` or `the new object`.
std::string describeHolder(const Event::Search& search);
/// `field` or `method`, with the name if it is not the event's own: `method init`.
std::string describeSought(const Event::Search& search, const Event& event);

}  // namespace paralox::lab
