#pragma once

#include <list>
#include <string>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/host/host.hpp"

namespace paralox {

/// The built-ins that the host has added to one machine.
class HostFunctions {
 public:
  explicit HostFunctions(Machine& machine) : machine_(machine) {}

  void define(const std::string& name, std::size_t arity, HostFunction function);

 private:
  struct Entry : Builtin {
    HostFunction body;
  };

  static void call(Machine& machine, const Builtin& builtin, Arguments arguments);

  Machine& machine_;
  std::list<Entry> entries_;
};

}  // namespace paralox
