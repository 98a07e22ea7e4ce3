#pragma once

#include "protocol/documents.hpp"

namespace othello::net {

/// What the operator has given the site from files.
struct SiteFiles {
  struct Logo {
    std::string_view content_type;
    std::string bytes;
  };

  std::optional<Logo> logo;
  std::vector<protocol::SitePageDocument> pages;
};

}  // namespace othello::net
