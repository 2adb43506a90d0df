#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "paralox/core/host/importer.hpp"
#include "paralox/core/syntax/parse.hpp"

// `import` means "as if the file's text stood here", and that is how it is done. Each file is parsed alone,
// for its errors and its own imports. Then the texts are joined, each just before the first statement that
// imports it, and the whole is parsed again. So the resolver and the compiler see one tree, and no rule of
// scope needs to know about files. The tree's `SourceMap` leads each position back to its file and line.
namespace paralox {

/// What a source may import.
struct ImportAccess {
  const Importer* importer = nullptr;           ///< With none, every import is refused.
  const std::set<std::string>* done = nullptr;  ///< The identities of the files that have run already.
};

/// What a source has imported.
struct Imports {
  struct File {
    std::string identity;
    FileName name;
    Position end;  ///< Of its text in the whole.
  };

  std::vector<File> files;                 ///< In the order in which they finish running.
  std::unique_ptr<std::string> wholeText;  ///< The tree refers to it.
};

/// As `parse`, with the files that the text imports.
Parsed parseWithImports(std::string_view text, SourceKind kind, Budget& budget, const FileName& file,
                        const ImportAccess& access, Imports& imports);

/// The paths that the bytes of a file name in their imports.
std::vector<std::string> importedPaths(std::string_view bytes);

}  // namespace paralox
