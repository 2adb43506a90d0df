#pragma once

#include <array>

#include "paralox/tools/cli/arguments/command.hpp"

namespace paralox::cli {

extern const CommandInfo kRunCommand;
extern const CommandInfo kCompareCommand;
extern const CommandInfo kDistinguishCommand;
extern const CommandInfo kTraceCommand;
extern const CommandInfo kGraphCommand;
extern const CommandInfo kExplainCommand;
extern const CommandInfo kTranslateCommand;
extern const CommandInfo kReplCommand;
extern const CommandInfo kTestCommand;
extern const CommandInfo kConformCommand;
extern const CommandInfo kExerciseCommand;
extern const CommandInfo kPackCommand;
extern const CommandInfo kGradeCommand;
extern const CommandInfo kVariantsCommand;

/// In the order of `paralox --help`.
// clang-format off
inline constexpr std::array kCommands = {
    &kRunCommand,
    &kCompareCommand,
    &kDistinguishCommand,
    &kTraceCommand,
    &kGraphCommand,
    &kExplainCommand,
    &kTranslateCommand,
    &kReplCommand,
    &kTestCommand,
    &kConformCommand,
    &kExerciseCommand,
    &kPackCommand,
    &kGradeCommand,
    &kVariantsCommand,
};
// clang-format on

}  // namespace paralox::cli
