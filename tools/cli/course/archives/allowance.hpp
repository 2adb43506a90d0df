#pragma once

#include <cstddef>
#include <cstdint>

#include "paralox/tools/course/grade/file_tree.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {

/// How much may still be listed and unpacked. An archive shares one with all the archives inside it, which
/// is what stops a small file that unpacks to a huge one. Going over it throws `course::Unreadable`.
class Allowance {
 public:
  /// For one student's files, or a pack.
  static Allowance forHandIn() { return {10'000, std::size_t{128} << 20U}; }
  /// For a class's export, apart from what is in the students' own archives.
  static Allowance forClass() { return {1'000'000, std::size_t{1} << 30U}; }

  void takeFile() {
    if (++files_ > mostFiles_)
      throw course::Unreadable("It holds more than " + lab::counted(mostFiles_, "file") + ".");
  }

  void takeBytes(std::uint64_t count) {
    if (count > bytesLeft()) {
      bytes_ = mostBytes_;
      throw course::Unreadable("It unpacks to more than " + lab::sizeText(mostBytes_) + ".");
    }
    bytes_ += count;
  }

  [[nodiscard]] std::size_t bytesLeft() const { return mostBytes_ - bytes_; }

 private:
  Allowance(std::size_t mostFiles, std::size_t mostBytes) : mostFiles_(mostFiles), mostBytes_(mostBytes) {}

  std::size_t mostFiles_;
  std::size_t mostBytes_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace paralox::cli
