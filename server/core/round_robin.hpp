#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/core/client.hpp"

namespace othello::core {

template <class Item>
class Fifo {
 public:
  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size(); }
  void push(Item item) { items_.push_back(std::move(item)); }
  Item pop() {
    Item item = std::move(items_.front());
    items_.pop_front();
    return item;
  }

 private:
  std::list<Item> items_;
};

/// A queue for each key, of which `pop` takes from each in turn. `Line` is a `Fifo`, or another of these.
template <class Key, class Line>
class RoundRobin {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  /// How many keys have something waiting.
  std::size_t keys() const { return lines_.size(); }
  std::size_t count(const Key& key) const {
    const auto line = lines_.find(key);
    return line == lines_.end() ? 0 : line->second.size();
  }

  template <class... Rest>
  void push(const Key& key, Rest&&... rest) {
    Line& line = lines_[key];
    if (line.empty()) order_.push_back(key);
    line.push(std::forward<Rest>(rest)...);
    ++size_;
  }

  auto pop() {
    const auto line = lines_.find(order_.front());
    auto item = line->second.pop();
    --size_;
    if (line->second.empty()) {
      lines_.erase(line);
      order_.pop_front();
    } else {
      order_.splice(order_.end(), order_, order_.begin());
    }
    return item;
  }

 private:
  std::unordered_map<Key, Line> lines_;
  std::list<Key> order_;
  std::size_t size_ = 0;
};

/// Addresses take turns, and so do the clients of one address. So however much one client asks for, and on
/// however many connections, another waits for only one piece of it.
template <class Item>
class FairQueue {
 public:
  bool empty() const { return items_.empty(); }
  std::size_t size() const { return items_.size(); }
  std::size_t count_from(const std::string& address) const { return items_.count(address); }
  /// `client` is null for the server itself, which takes its turn like an address.
  void push(const Client* client, Item item) {
    items_.push(client != nullptr ? client->address : "", client != nullptr ? client->id : 0,
                std::move(item));
  }
  Item pop() { return items_.pop(); }

 private:
  RoundRobin<std::string, RoundRobin<std::uint64_t, Fifo<Item>>> items_;
};

}  // namespace othello::core
