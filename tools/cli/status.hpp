#pragma once

#include <stdexcept>
#include <string>

namespace paralox::cli {

// The tool's own exit statuses, after sysexits.h. `Outcome::exitStatus` gives a program's.
inline constexpr int kTestsFailed = 1;
inline constexpr int kVariantsDiffer = 1;
inline constexpr int kBadUsage = 64;
inline constexpr int kNoTranslation = 65;
inline constexpr int kUnreadable = 66;
inline constexpr int kInternalError = 70;
inline constexpr int kUnwritable = 74;

/// Ends a command, with a message for its user.
class CommandError : public std::runtime_error {
 public:
  CommandError(int exitStatus, const std::string& message)
      : std::runtime_error(message), status(exitStatus) {}

  int status;
};

[[noreturn]] inline void refuse(const std::string& message) { throw CommandError(kBadUsage, message); }

}  // namespace paralox::cli
