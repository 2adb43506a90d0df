#include <cerrno>
#include <csignal>
#include <cstring>
#include <new>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/cli/arguments/arguments.hpp"
#include "paralox/tools/cli/models/plugins.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/console.hpp"
#include "paralox/tools/cli/system/interrupts.hpp"
#include "paralox/tools/cli/system/thread.hpp"

namespace paralox::cli {
namespace {

std::unique_ptr<Command> commandFor(const std::vector<std::string>& words, Console& console) {
  try {
    return parseArguments(words, console);
  } catch (const PluginHostNeeded&) {
    becomePluginHost(words);
  }
}

int obey(const std::vector<std::string>& words, Console& console) {
  try {
    const std::unique_ptr<Command> command = commandFor(words, console);
    return command ? command->run(console) : 0;
  } catch (const CommandError& error) {
    console.complain(error.what());
    return error.status;
  } catch (const VariantError& error) {
    console.complain(error.what());
    return kBadUsage;
  } catch (const std::bad_alloc&) {
    console.complain("The system has no more memory.");
  } catch (const std::exception& error) {
    console.complain(std::string("Internal error: ") + error.what());
  }
  return kInternalError;
}

int finish(int status, Console& console) {
  console.flush();
  if (console.outputError() == 0) return status;
  if (console.outputError() == EPIPE) endBySignal(SIGPIPE);
  console.complain(std::string("Can't write the output: ") + std::strerror(console.outputError()) + ".");
  return kUnwritable;
}

}  // namespace
}  // namespace paralox::cli

int main(int argc, char** argv) {
  return paralox::cli::withEnoughStack([&] {
    paralox::cli::Console console;
    return paralox::cli::finish(paralox::cli::obey({argv + 1, argv + argc}, console), console);
  });
}
