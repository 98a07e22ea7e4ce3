#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "clients/cli/terminal/arguments.hpp"

namespace othello::cli {

/// Where and as whom this user last played, for commands that do not say. Losing it does no harm, so nothing
/// here fails.
class Habits {
 public:
  explicit Habits(std::filesystem::path state_folder) : folder_(std::move(state_folder)) {}

  /// A link can lead anywhere. So its server counts only with `also_linked`, which is not for commands that
  /// send a password or start something new.
  std::optional<Address> server(bool also_linked) const;
  std::string name_at(const Address& server) const;
  void note_server(const Address& server, bool is_linked) const;
  void note_name(const Address& server, const std::string& name) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace othello::cli
