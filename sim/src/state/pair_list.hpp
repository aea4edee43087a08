#pragma once

#include <bit>
#include <compare>
#include <memory>
#include <utility>
#include <vector>

#include "foretick/types.hpp"
#include "math/buffer.hpp"
#include "math/digest.hpp"
#include "math/index_map.hpp"
#include "math/lazy.hpp"
#include "math/prefetch.hpp"

namespace foretick::detail {

struct IdPair {
  EntityId a = 0;
  EntityId b = 0;

  friend auto operator<=>(const IdPair&, const IdPair&) = default;
};

/// The two ids of anything that has an `a` and a `b`.
inline constexpr auto ids_of = [](const auto& item) { return IdPair{item.a, item.b}; };

template <class Item>
EntityId partner_in(const Item& item, EntityId id) {
  return item.a == id ? item.b : item.a;
}

/// Items that each name two entities, `a` and `b`, and can be found by either.
template <class Item>
class PairList {
 public:
  PairList() = default;
  explicit PairList(std::vector<Item> items) : items_(std::move(items)) {}

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] std::vector<Item> release() && { return std::move(items_); }

  /// Calls `visit` for each item that names `id`, in the list's order.
  template <class Visit>
  void for_each_of(EntityId id, const Visit& visit) const {
    if (items_.size() <= short_list) {
      for (const Item& item : items_) {
        if (item.a == id || item.b == id) {
          visit(item);
        }
      }
      return;
    }
    const Chains& chains = chains_.get([this] { return link_ends(); });
    if (!chains.may_hold(id)) {
      return;
    }
    for (std::uint32_t end = chains.first[chains.bucket(id)]; end != no_index;
         end = chains.next[end]) {
      if (id_at(end) == id) {
        visit(items_[end / 2]);
      }
    }
  }

  /// Asks the processor to fetch what `for_each_of` reads first.
  [[gnu::always_inline]] void prefetch(EntityId id) const {
    if (const Chains* chains = chains_.peek()) {
      prefetch_line(&chains->marks[chains->bucket(id)]);
    }
  }

  /// Counts the index too, whether or not it has been made yet.
  [[nodiscard]] std::size_t memory_bytes() const {
    return heap_bytes(items_) + bucket_count() +
           (bucket_count() + 2 * items_.size()) * sizeof(std::uint32_t);
  }

 private:
  static constexpr std::size_t short_list = 12;

  /// A hash table of ends. Item i has ends 2i and 2i + 1.
  struct Chains {
    [[nodiscard]] std::size_t bucket(EntityId id) const {
      return scramble(id) & (first.size() - 1);
    }

    [[nodiscard]] static std::uint8_t mark_of(EntityId id) {
      return static_cast<std::uint8_t>(1U << (scramble(id) >> 61U));
    }

    [[nodiscard]] bool may_hold(EntityId id) const {
      return (marks[bucket(id)] & mark_of(id)) != 0;
    }

    std::vector<std::uint32_t> first;
    std::vector<std::uint32_t> next;
    std::vector<std::uint8_t> marks;  ///< Of a bucket's ids. Most that are asked for are not there.
  };

  [[nodiscard]] std::size_t bucket_count() const { return std::bit_ceil(2 * items_.size()); }

  [[nodiscard]] EntityId id_at(std::size_t end) const {
    return end % 2 == 0 ? items_[end / 2].a : items_[end / 2].b;
  }

  [[nodiscard]] Chains link_ends() const {
    Chains chains{std::vector<std::uint32_t>(bucket_count(), no_index),
                  std::vector<std::uint32_t>(2 * items_.size()),
                  std::vector<std::uint8_t>(bucket_count())};
    for (std::size_t end = chains.next.size(); end-- > 0;) {
      if (id_at(end) != 0) {
        const std::size_t bucket = chains.bucket(id_at(end));
        chains.next[end] = std::exchange(chains.first[bucket], static_cast<std::uint32_t>(end));
        chains.marks[bucket] |= Chains::mark_of(id_at(end));
      }
    }
    return chains;
  }

  std::vector<Item> items_;
  Lazy<Chains> chains_;
};

}  // namespace foretick::detail
