// Writes messages straight into a string. A JSON tree would cost more than all the rest of a move.

#include <charconv>
#include <concepts>
#include <cstring>

#include <fmt/format.h>

#include "protocol/client_message.hpp"
#include "protocol/documents.hpp"
#include "protocol/roster.hpp"
#include "protocol/server_message.hpp"

namespace othello::protocol {
namespace {

class Writer {
 public:
  std::string take() {
    out_.resize(size_);
    return std::move(out_);
  }

  template <class T>
  void object(const T& members, const Omittable<RequestId>& id = {}) {
    raw("{");
    if constexpr (requires { T::type; }) field("type", T::type);
    for_each_field(members, [this](std::string_view name, const auto& member) { this->field(name, member); });
    field("id", id);
    close('}');
  }

 private:
  void raw(std::string_view text) {
    if (out_.size() - size_ < text.size()) grow(text.size());
    std::memcpy(&out_[size_], text.data(), text.size());
    size_ += text.size();
  }

  [[gnu::noinline]] void grow(std::size_t more) { out_.resize(2 * (size_ + more)); }

  /// Every member is written with a comma after it, and the last one's gives way to the bracket.
  void close(char bracket) {
    if (out_[size_ - 1] == ',') --size_;
    raw({&bracket, 1});
  }

  /// For text that cannot need escapes.
  void quoted(std::string_view text) {
    raw("\"");
    raw(text);
    raw("\"");
  }

  void field(std::string_view name, const auto& member) {
    quoted(name);
    raw(":");
    value(member);
    raw(",");
  }

  template <class T>
  void field(std::string_view name, const Omittable<T>& member) {
    if (member) field(name, *member);
  }

  void array(const auto& items) {
    raw("[");
    for (const auto& item : items) {
      value(item);
      raw(",");
    }
    close(']');
  }

  /// `text` must be UTF-8.
  void escaped(std::string_view text) {
    constexpr std::string_view hex = "0123456789abcdef";
    raw("\"");
    std::size_t plain = 0;
    for (std::size_t index = 0; index < text.size(); ++index) {
      const auto byte = static_cast<unsigned char>(text[index]);
      if (byte >= ' ' && byte != '"' && byte != '\\') continue;
      raw(text.substr(plain, index - plain));
      raw(byte < ' ' ? std::string{'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]}
                     : std::string{'\\', text[index]});
      plain = index + 1;
    }
    raw(text.substr(plain));
    raw("\"");
  }

  void number(std::int64_t number) {
    std::array<char, 24> digits{};
    raw({digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr});
  }

  template <class T>
  void value(const std::optional<T>& item) {
    if (item) {
      value(*item);
    } else {
      raw("null");
    }
  }

  template <class T>
  void value(const std::vector<T>& items) {
    array(items);
  }

  void value(const Arguments& arguments) {
    raw("{");
    for (const auto& item : arguments.items)
      std::visit([&](const auto& given) { this->field(item.first, given); }, item.second);
    close('}');
  }
  void value(Squares squares) { array(squares); }
  void value(bool flag) { raw(flag ? "true" : "false"); }
  void value(double real) { raw(fmt::format("{}", real)); }
  void value(Millis duration) { number(duration.count()); }
  void value(const RequestId& id) { raw(id.json.empty() ? std::string_view(R"("")") : id.json); }
  void value(const std::string& text) { escaped(text); }
  void value(std::string_view type) { quoted(type); }

  template <class T>
  void value(const T& item) {
    if constexpr (std::integral<T>) {
      number(item);
    } else if constexpr (std::is_enum_v<T>) {
      quoted(word(item));
    } else if constexpr (requires { item.text(); }) {
      quoted(item.text());
    } else {
      object(item);
    }
  }

  /// Room for any `state`.
  std::string out_ = std::string(704, '\0');
  std::size_t size_ = 0;
};

std::string written(const auto& members, const Omittable<RequestId>& id = {}) {
  Writer writer;
  writer.object(members, id);
  return writer.take();
}

/// Each move writes one. Inlined whole, its keys are copied as constants.
[[gnu::flatten]] std::string written(const State& state) {
  Writer writer;
  writer.object(state);
  return writer.take();
}

}  // namespace

std::string write(const ClientMessage& message) {
  return std::visit([&](const auto& request) { return written(request, message.id); }, message.request);
}

std::string write(const ServerMessage& message) {
  return std::visit([](const auto& body) { return written(body); }, message);
}

std::string write(const Notification& notification) {
  return written(notification);
}

std::string write(const Roster& roster) {
  return written(roster);
}

std::string write(const LoadedList& list) {
  return written(list);
}

std::string write(const ImportedTournament& imported) {
  return written(imported);
}

std::string write(const GameDocument& document) {
  return written(document);
}

std::string write(const OpeningsDocument& document) {
  return written(document);
}

std::string write(const StudySummary& summary) {
  return written(summary);
}

std::string write(const StudiesDocument& document) {
  return written(document);
}

std::string write(const SiteDocument& document) {
  return written(document);
}

std::string write(const SitePageDocument& document) {
  return written(document);
}

std::string write(const HistoryDocument& document) {
  return written(document);
}

}  // namespace othello::protocol
