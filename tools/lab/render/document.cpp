#include "paralox/tools/lab/render/document.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "paralox/tools/lab/render/text.hpp"

namespace paralox::lab {
namespace {

using Table = Document::Table;

/// The first `keys` items, and then those from `begin` to `end`.
template <typename Item>
std::vector<Item> partOf(std::span<const Item> items, std::size_t keys, std::size_t begin, std::size_t end) {
  std::vector<Item> part;
  part.reserve(keys + end - begin);
  for (const std::span<const Item> run : {items.first(keys), items.subspan(begin, end - begin)})
    part.insert(part.end(), run.begin(), run.end());
  return part;
}

}  // namespace

std::vector<std::size_t> Table::widths(std::size_t widest) const {
  std::vector<std::size_t> found(columns.size());
  const auto measure = [&](std::size_t column, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) found[column] = std::clamp(widthOf(line), found[column], widest);
  };
  for (std::size_t column = 0; column < found.size(); ++column) {
    measure(column, columns[column].title);
    for (const Row& row : rows) measure(column, row.entries[column].lines);
  }
  return found;
}

std::vector<Table> Table::fittedTo(std::size_t room, std::size_t widest) const {
  const std::vector<std::size_t> all = widths(widest);
  const auto fits = [&](std::size_t begin, std::size_t end) {
    const std::vector<std::size_t> part = partOf<std::size_t>(all, keyColumns, begin, end);
    return std::accumulate(part.begin(), part.end(), kGap * (part.size() - 1)) <= room;
  };
  // Where each table ends, if none takes more than `most` columns.
  const auto endsWith = [&](std::size_t most) {
    std::vector<std::size_t> ends;
    for (std::size_t begin = keyColumns; begin < all.size(); begin = ends.back()) {
      std::size_t end = begin + 1;
      while (end < all.size() && end - begin < most && fits(begin, end + 1)) ++end;
      ends.push_back(end);
    }
    return ends;
  };
  const std::size_t count = endsWith(all.size()).size();
  if (count <= 1) return {*this};

  // Four columns and four read better than seven and one.
  std::vector<Table> tables;
  std::size_t begin = keyColumns;
  for (const std::size_t end : endsWith((all.size() - keyColumns + count - 1) / count)) {
    Table part{partOf<Column>(columns, keyColumns, begin, end), {}, keyColumns};
    for (const Row& row : rows)
      part.rows.push_back({partOf<Entry>(row.entries, keyColumns, begin, end), row.isMarked});
    tables.push_back(std::move(part));
    begin = end;
  }
  return tables;
}

}  // namespace paralox::lab
