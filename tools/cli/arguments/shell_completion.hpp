#pragma once

#include <string>
#include <vector>

namespace paralox::cli {

/// What the scripts in shell/ ask. `words` follow the program's name, and the last is being typed. The first
/// line of the answer is "files" if the shell should offer those too, and else "words". Each other line is a
/// whole word, a tab and a description. No model's file is loaded.
std::string completionsOf(std::vector<std::string> words);

}  // namespace paralox::cli
