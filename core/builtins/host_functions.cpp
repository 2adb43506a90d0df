// Built-ins that an embedder defines. Values cross as plain copies, so the host never holds a cell that the
// collector might move.

#include "paralox/core/builtins/host_functions.hpp"

#include <stdexcept>

#include "paralox/core/builtins/builtins.hpp"
#include "paralox/core/runtime/lists.hpp"
#include "paralox/core/state/host_values.hpp"
#include "paralox/core/vm/calls.hpp"

namespace paralox {
namespace {

constexpr std::size_t kDeepestHostList = 200;

/// Copies the arguments of one call. A list may hold itself, or share its parts exponentially often.
class Exporter {
 public:
  Exporter(Machine& machine, std::string_view callee) : machine_(machine), callee_(callee) {}

  HostValue::List copy(std::span<const Value> values, std::size_t depth = 0) {
    if (depth > kDeepestHostList) refuseArgument(callee_, "lists at most 200 deep", "a deeper one");
    HostValue::List copies;
    for (const Value value : values) {
      machine_.heap.checkRoomFor(bytes_ += sizeof(HostValue) + (isText(value) ? value.as<Text>()->bytes : 0));
      if (kindOf(value) == Kind::List) {
        copies.emplace_back(copy(value.as<List>()->view(), depth + 1));
      } else if (auto plain = plainCopy(machine_, value)) {
        copies.push_back(std::move(*plain));
      } else {
        refuseArgument(callee_, "nil, a Boolean, a number, a string or a list",
                       machine_.display.typeName(value));
      }
    }
    return copies;
  }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  Machine& machine_;
  std::string_view callee_;
  std::size_t bytes_ = 0;
};

}  // namespace

void HostFunctions::define(const std::string& name, std::size_t arity, HostFunction function) {
  const Name& key = machine_.names.pin(name);
  if (!machine_.globals.byName(key).builtIn.isUnset())
    throw std::invalid_argument("There is a built-in named '" + name + "' already.");
  Entry& entry = entries_.emplace_back(Entry{takingOver(key.text, arity, {}, call), std::move(function)});
  std::fill_n(entry.parameters.begin(), std::min(arity, entry.parameters.size()), kAnything);
  installBuiltIn(machine_, key, newNative(machine_, entry));
}

void HostFunctions::call(Machine& machine, const Builtin& builtin, Arguments arguments) {
  Exporter exporter(machine, builtin.name);
  const HostValue::List copies = exporter.copy(arguments);
  machine.spendOn(exporter.bytes() / sizeof(HostValue));
  finish(machine, fromHost(machine, static_cast<const Entry&>(builtin).body(copies)));
}

}  // namespace paralox
