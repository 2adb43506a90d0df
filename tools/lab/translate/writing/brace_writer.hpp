#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

/// The statements of the languages that took theirs from C.
class BraceWriter : public Writer {
 public:
  using Writer::Writer;

 protected:
  /// `head {`, the text, and `}`.
  [[nodiscard]] std::string braced(const std::string& head, const std::string& text) const;
  /// The same, but on one line if it is short.
  [[nodiscard]] std::string compact(const std::string& head, const std::string& text) const;

  std::string evaluate(const Expr& expr) override { return value(expr).text + ";"; }
  std::string block(const Stmt& stmt) override { return braced("", statements(stmt.body)); }
  std::string branch(const Stmt& stmt) override;
  std::string loop(const Stmt& stmt) override;
  std::string jump(const Stmt& stmt) override { return stmt.kind == S::Break ? "break;" : "continue;"; }
};

}  // namespace paralox::lab::translation
