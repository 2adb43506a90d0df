#pragma once

#include "paralox/multimethods/lookup.hpp"
#include "paralox/objmodel/object_model.hpp"

namespace paralox {

/// The plans for `o.name` under `overload=two-step`. Each gives nothing if no class of the receiver has a
/// member of that name. Then the name may still mean a function, or a field that was added from outside.
class TwoStep {
 public:
  TwoStep(const ObjectModel& model, Query& query, const DispatchRules& rules)
      : model_(model),
        query_(query),
        rules_(rules),
        members_(query, rules.members),
        lookup_(query, rules, members_, query.name()) {}

  std::optional<Plan> read();
  std::optional<Plan> write();
  std::optional<Plan> send();
  /// Runs a method or an operator that has been chosen.
  Plan running(const Slot& method);

 private:
  /// Has a plan that runs a method or an accessor do so on the right copy of its class. See parts.hpp.
  [[nodiscard]] Plan onItsPart(Plan plan) const;
  [[nodiscard]] std::optional<Slot> locate(const Lookup::Found& field) const;
  [[nodiscard]] Slot valueOf(const Lookup::Found& field) const;
  [[nodiscard]] bool isAddedFromOutside() const;

  const ObjectModel& model_;
  Query& query_;
  const DispatchRules& rules_;
  Members members_;
  Lookup lookup_;
};

}  // namespace paralox
