#pragma once

#include <optional>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// What the parcel is to say as things stand now, but for the count of waiting games. There is nothing to say
/// if its notice is no longer true, or no longer wanted.
std::optional<protocol::Notification> compose(const Tables& tables, const notification::Parcel& parcel,
                                              SiteTime now);

}  // namespace othello::services
