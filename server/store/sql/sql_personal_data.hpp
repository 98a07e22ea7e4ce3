#pragma once

#include "server/ports/personal_data.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlPersonalData final : public ports::PersonalData {
 public:
  explicit SqlPersonalData(Sql& sql) : sql_(sql) {}

  std::vector<std::string_view> sections() const override;
  std::vector<std::string> items(protocol::PlayerId player, std::size_t section, int offset) const override;

 private:
  Sql& sql_;
};

}  // namespace othello::store
