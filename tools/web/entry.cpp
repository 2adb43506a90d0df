// All that the page's worker calls. WebAssembly passes only numbers, so the worker writes its message into
// our memory, and reads the reply from there.

#include "paralox/tools/api/server.hpp"

namespace {

std::string& mailbox() {
  static std::string text;
  return text;
}

}  // namespace

/// Where to write a message of so many bytes.
extern "C" char* paraloxInbox(std::size_t bytes) {
  mailbox().resize(bytes);
  return mailbox().data();
}

/// The reply to that message. It lasts until the next call.
extern "C" const char* paraloxAnswer() {
  static paralox::api::Server server;
  mailbox() = server.reply(mailbox());
  return mailbox().c_str();
}
