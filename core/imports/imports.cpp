#include "paralox/core/imports/imports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox {
namespace {

constexpr std::size_t kDeepestImport = 200;
constexpr std::size_t kMostImports = 100'000;

struct ImportStatement {
  Span keyword;
  Span literal;
  std::string_view path;
};

std::vector<ImportStatement> importsIn(const Parsed& parsed) {
  std::vector<ImportStatement> found;
  if (!parsed.diagnostics.empty()) return found;
  const ast::Tree& tree = parsed.tree;
  for (const ast::Stmt& statement : tree.script().body->statements) {
    if (const auto* node = statement.as<ast::Import>())
      found.push_back({tree.span(*node), tree.span(*node->path), tree.string(*node->path)});
  }
  return found;
}

class Joiner {
 public:
  Joiner(const ImportAccess& access, Budget& budget, Imports& imports)
      : access_(access), budget_(budget), imports_(imports) {}

  void joinMain(std::string_view text, const FileName& file, const std::vector<ImportStatement>& statements) {
    bytes_ = text.size();
    open_.push_back({access_.importer != nullptr ? access_.importer->main() : "", "the main program"});
    join(text, file, statements);
  }

  std::string whole;
  std::vector<SourceMap::Piece> pieces;
  std::vector<Diagnostic> diagnostics;

 private:
  void join(std::string_view text, const FileName& file, const std::vector<ImportStatement>& statements) {
    Extent rest{.line = 1};
    const auto addUpTo = [&](std::size_t end) {
      pieces.push_back({static_cast<Position>(whole.size()), rest.in(file)});
      whole += text.substr(rest.offset, end - rest.offset);
      // That line is a comment only at the very start of a text.
      if (rest.offset == 0 && end > 0 && text.starts_with("#!")) whole.replace(pieces.back().start, 2, "//");
    };
    for (const ImportStatement& statement : statements) {
      if (isOverLimit_ || diagnostics.size() >= kMaxDiagnostics) return;
      addUpTo(statement.keyword.offset);
      rest = {statement.keyword.line, statement.keyword.offset};
      try {
        follow(statement);
      } catch (const ImportError& error) {
        diagnostics.push_back(
            {statement.literal, "", fmt::format("Can't import '{}': {}", statement.path, error.what())});
      }
    }
    addUpTo(text.size());
  }

  void follow(const ImportStatement& statement) {
    if (access_.importer == nullptr)
      throw ImportError("This program may read no files. Put the file's text here instead.");
    if (++count_ > kMostImports)
      exceed(fmt::format("A program can't have more than {} imports.", kMostImports));
    Importer::File file = access_.importer->find(open_.back().identity, statement.path);
    refuseCircle(file);
    if (access_.done != nullptr && access_.done->contains(file.identity)) return;
    if (!met_.insert(file.identity).second) return;
    if (open_.size() > kDeepestImport)
      exceed(fmt::format("Imports can't go more than {} deep.", kDeepestImport));

    std::string text = normalizeSource(access_.importer->read(file));
    if ((bytes_ += text.size() + 1) > kMaxSourceBytes)
      exceed("With it, the program is longer than the limit of 64 MiB.");
    budget_.take(price::kUnit + file.name.size() + text.size());
    const FileName name(file.name, std::move(text), statement.keyword.mainLine());
    const std::vector<ImportStatement> inner = check(name);
    open_.push_back(std::move(file));
    join(name.source(), name, inner);
    whole += '\n';  // It may end in a comment.
    imports_.files.push_back({std::move(open_.back().identity), name, static_cast<Position>(whole.size())});
    open_.pop_back();
  }

  /// Notes the file's own errors, and gives its imports.
  std::vector<ImportStatement> check(const FileName& file) {
    Budget forThisTree = budget_;
    const Parsed parsed = parse(file.source(), SourceKind::Program, forThisTree, file);
    diagnostics.insert(diagnostics.end(), parsed.diagnostics.begin(), parsed.diagnostics.end());
    return importsIn(parsed);
  }

  void refuseCircle(const Importer::File& file) const {
    auto each = std::find_if(open_.begin(), open_.end(),
                             [&](const Importer::File& open) { return open.identity == file.identity; });
    if (each == open_.end()) return;
    std::string circle = file.name + " imports ";
    while (++each != open_.end()) circle += each->name + ", which imports ";
    throw ImportError("The imports are circular: " + circle + file.name + ".");
  }

  [[noreturn]] void exceed(const std::string& message) {
    isOverLimit_ = true;
    throw ImportError(message);
  }

  const ImportAccess& access_;
  Budget& budget_;
  Imports& imports_;
  std::vector<Importer::File> open_;  ///< Each is importing the next.
  std::set<std::string> met_;
  std::size_t count_ = 0;
  std::size_t bytes_ = 0;
  bool isOverLimit_ = false;
};

}  // namespace

Parsed parseWithImports(std::string_view text, SourceKind kind, Budget& budget, const FileName& file,
                        const ImportAccess& access, Imports& imports) {
  const Budget before = budget;
  Parsed parsed = parse(text, kind, budget, file);
  const std::vector<ImportStatement> statements = importsIn(parsed);
  if (statements.empty()) return parsed;

  parsed = {};
  budget = before;
  Joiner joiner(access, budget, imports);
  joiner.joinMain(text, file, statements);
  parsed.diagnostics = std::move(joiner.diagnostics);
  if (!parsed.diagnostics.empty()) return parsed;

  imports.wholeText = std::make_unique<std::string>(std::move(joiner.whole));
  parsed = parse(*imports.wholeText, kind, budget, file);
  auto map = std::make_shared<SourceMap>(*parsed.tree.map);
  map->setPieces(std::move(joiner.pieces));
  parsed.tree.map = std::move(map);
  return parsed;
}

std::vector<std::string> importedPaths(std::string_view bytes) {
  if (bytes.find("import") == std::string_view::npos) return {};
  const std::string text = normalizeSource(bytes);
  std::vector<std::string> paths;
  for (const ImportStatement& statement : importsIn(parse(text, SourceKind::Program)))
    paths.emplace_back(statement.path);
  return paths;
}

}  // namespace paralox
