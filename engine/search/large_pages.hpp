#pragma once

#include <cstddef>
#include <new>
#include <vector>

#include <sys/mman.h>

namespace othello::search {

/// For tables that are read at random: with small pages, nearly every look-up would first miss the
/// processor's cache of addresses.
template <class Item>
struct LargePages {
  using value_type = Item;

  LargePages() = default;
  template <class Other>
  explicit LargePages(const LargePages<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    void* start = ::operator new(count * sizeof(Item), alignment(count));
#ifdef MADV_HUGEPAGE
    if (count * sizeof(Item) >= page) ::madvise(start, count * sizeof(Item), MADV_HUGEPAGE);
#endif
    return static_cast<Item*>(start);
  }
  void deallocate(Item* start, std::size_t count) { ::operator delete(start, alignment(count)); }
  bool operator==(const LargePages&) const = default;

 private:
  static constexpr std::size_t page = std::size_t{2} << 20;

  static std::align_val_t alignment(std::size_t count) {
    return std::align_val_t{count * sizeof(Item) >= page ? page : 64};
  }
};

template <class Item>
using LargeVector = std::vector<Item, LargePages<Item>>;

}  // namespace othello::search
