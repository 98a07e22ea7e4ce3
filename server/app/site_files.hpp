#pragma once

#include "server/app/settings.hpp"

namespace othello::app {

/// Reads the operator's logo and pages. Throws `BadSetting`.
net::SiteFiles read_site_files(const Settings& settings);

}  // namespace othello::app
