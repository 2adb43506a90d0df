#pragma once

#include <string>
#include <vector>

namespace paralox::cli {

/// Each path that is a file, and the `.lox` files below each that is a folder, sorted, and each once. Leaves
/// out those whose path below the folder holds one of `excluded`, and the models among them: those that
/// `specs` or the `// variants:` line of a file in the same search name. It also leaves out the files that
/// others import, unless they have expectations. Throws `CommandError`, also if it finds none.
std::vector<std::string> findPrograms(const std::vector<std::string>& paths,
                                      const std::vector<std::string>& excluded,
                                      const std::vector<std::string>& specs = {});

}  // namespace paralox::cli
