#pragma once

#include <cstdint>

#include "paralox/tools/lab/translate/program/program.hpp"

namespace paralox::lab::translation {

/// How the target finds what a call runs, as far as that bears on the type of its result.
enum class Dispatch : std::uint8_t {
  Dynamic,            ///< By the receiver, at run time. Annotations are dropped.
  Generic,            ///< The same, and `o.m(x)` is `m(o, x)`.
  AllOverloads,       ///< By declared types, among all inherited overloads.
  NearestApplicable,  ///< The same, in the nearest class that has one which fits.
  NearestNamed,       ///< The same, in the nearest class that has the name.
};

constexpr bool isTyped(Dispatch dispatch) { return dispatch >= Dispatch::AllOverloads; }

/// Where a dynamic target gives nil for what is not there, and does not fail.
struct Leniency {
  bool ofFields = false;
  bool ofArguments = false;
  bool ofVariables = false;
};

/// Gives each expression and slot of a resolved program its type.
void infer(Program& program, Dispatch dispatch, Leniency leniency);

/// Whether every value of the type, nil apart, passes for the annotation, which may be null.
bool fits(const Type& type, const Expr* annotation);
/// In Lox's sense, so that a typed target may go by the type that it sees.
bool hasDeclaredType(const Expr& expr);
/// It is marked so, or overrides one that is.
bool isVirtualInCpp(const Function& method);
/// What `super` means before this name: the first parent that has it. There must be a parent.
Class* parentWith(const Class& heir, const std::string& name);

}  // namespace paralox::lab::translation
