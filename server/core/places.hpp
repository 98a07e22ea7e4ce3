#pragma once

#include <memory>
#include <unordered_map>

namespace othello::core {

/// A share of something limited. It is given back when the last copy goes, which must be on the event loop.
using Place = std::shared_ptr<void>;

/// Counts what each holder has of something. Take the place in the same step as checking the count, and keep
/// it with the work that it is for. Then neither requests that come at once nor a new connection get past the
/// limit.
template <class Holder>
class Places {
 public:
  std::size_t held_by(const Holder& holder) const {
    const auto found = books_->by_holder.find(holder);
    return found == books_->by_holder.end() ? 0 : found->second;
  }
  std::size_t total() const { return books_->total; }

  [[nodiscard]] Place take(const Holder& holder, std::size_t amount = 1) {
    books_->by_holder[holder] += amount;
    books_->total += amount;
    return {books_.get(), [books = books_, holder, amount](void* /*books*/) {
              books->total -= amount;
              books->by_holder[holder] -= amount;
              if (books->by_holder[holder] == 0) books->by_holder.erase(holder);
            }};
  }

 private:
  struct Books {
    std::unordered_map<Holder, std::size_t> by_holder;
    std::size_t total = 0;
  };

  /// Places may outlive this.
  std::shared_ptr<Books> books_ = std::make_shared<Books>();
};

}  // namespace othello::core
