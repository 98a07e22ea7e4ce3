#pragma once

#include <string>
#include <string_view>

/// Text that users wrote. Lengths count Unicode code points.
namespace othello::protocol {

/// Trimmed and in NFC. Throws `Refusal` unless that is 1-32 characters, something visible among them, with no
/// control or direction characters.
std::string clean_name(std::string_view name);

/// The same for a line of chat, of up to 300 characters.
std::string clean_chat(std::string_view text);

}  // namespace othello::protocol
