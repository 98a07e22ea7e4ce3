#pragma once

#include <span>
#include <vector>

#include "server/ports/library_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlLibrary final : public ports::LibraryTable {
 public:
  explicit SqlLibrary(Sql& sql) : sql_(sql) {}

  int size(Source source) const override;
  int segments(Source source) const override;
  std::vector<Game> games(Source source, int first, int limit) const override;
  std::vector<library::Fingerprint> fingerprints(Source source, int first, int limit) const override;
  std::vector<library::Hit> hits(Source source, library::Key key, int segments) const override;
  void append(Source source, std::span<const Addition> additions) override;
  void add_index(Source source, int segment, std::span<const library::Posting> postings) override;
  int delete_last(Source source) override;

 private:
  Sql& sql_;
};

}  // namespace othello::store
