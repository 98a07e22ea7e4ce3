#pragma once

#include <string>
#include <string_view>

#include "protocol/names.hpp"

/// Text that users wrote. Lengths count Unicode code points.
namespace othello::protocol {

/// Trimmed and in NFC. Throws `Refusal` unless that is 1-32 characters, something visible among them, with no
/// control or direction characters.
std::string clean_name(std::string_view name);

/// The same for a tournament's or a study's name, of up to 60 characters.
std::string clean_title(std::string_view name);

/// The same for a part of a name, a club or the like, of up to 60 characters.
std::string clean_detail(std::string_view text, std::string_view field);

/// As much of `name` as leaves room in a name for `ending`, and then that.
std::string fitted_name(std::string_view name, std::string_view ending = {});

/// As `clean_name`, for words to search for, of up to 100 characters.
std::string clean_search(std::string_view text, std::string_view field);

/// The same for a line of chat, of up to 300 characters.
std::string clean_chat(std::string_view text);

/// The same for what is said of a report or a sanction.
std::string clean_remark(std::string_view text, std::string_view field);

/// The same for a club's or the site's notice, which may be empty and have several lines.
std::string clean_notice(std::string_view text);

/// In NFKC, so that it is the same on every keyboard. Throws `Refusal`, which names `field` and never shows
/// the password, if it has over 128 characters.
std::string clean_password(std::string_view password, std::string_view field);

/// The same for one that is being chosen, which needs 8 characters.
std::string new_password(std::string_view password, std::string_view field);

}  // namespace othello::protocol
