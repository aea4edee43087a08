#include "world/patch.hpp"

#include "dynamics/commit/event_order.hpp"

namespace foretick::detail {
namespace {

/// The items of `upper`, and those of `lower` that are not hidden, in order.
template <class Item, class IsHidden, class Less>
std::vector<Item> overlaid(const std::vector<Item>& lower, const std::vector<Item>& upper,
                           const IsHidden& is_hidden, const Less& less) {
  std::vector<Item> items;
  items.reserve(lower.size() + upper.size());
  auto next = upper.begin();
  for (const Item& item : lower) {
    for (; next != upper.end() && less(*next, item); ++next) {
      items.push_back(*next);
    }
    if (!is_hidden(item)) {
      items.push_back(item);
    }
  }
  items.insert(items.end(), next, upper.end());
  return items;
}

void merge_joints(const Patch& lower, const Patch& upper, Patch& patch) {
  std::vector<std::uint64_t> keys;
  std::ranges::set_union(lower.joint_keys(), upper.joint_keys(), std::back_inserter(keys));
  std::vector<JointRow> rows;
  for (const std::uint64_t key : keys) {
    patch.ids.add(key);
    const JointId id = joint_id_of(key);
    rows.push_back({id, (upper.covers(key) ? upper : lower).joints.find(id)});
  }
  patch.joints = JointTable().with_rows(rows);
}

Patch merged(const Patch& lower, const Patch& upper) {
  const auto of_entities = [&](const auto& lower_items, const auto& upper_items) {
    return overlaid(
        lower_items, upper_items, [&](const auto& item) { return upper.covers(item.id); },
        [](const auto& x, const auto& y) { return x.id < y.id; });
  };
  const auto of_pairs = [&](const auto& lower_list, const auto& upper_list, const auto& less) {
    const auto is_hidden = [&](const auto& item) {
      return names_any(item, [&](EntityId id) { return upper.covers(id); });
    };
    return PairList(overlaid(lower_list.items(), upper_list.items(), is_hidden, less));
  };
  const auto by_ids = [](const auto& x, const auto& y) { return ids_of(x) < ids_of(y); };

  Patch patch{lower.below,
              {},
              of_entities(lower.ends, upper.ends),
              of_pairs(lower.contacts, upper.contacts, by_ids),
              {of_entities(lower.story.openings, upper.story.openings),
               of_entities(lower.story.legs, upper.story.legs),
               of_pairs(lower.story.events, upper.story.events, comes_before),
               of_pairs(lower.story.links, upper.story.links, by_ids),
               of_pairs(lower.story.writes, upper.story.writes, by_ids),
               of_entities(lower.story.reads, upper.story.reads)},
              StampList(of_entities(lower.stamps.stamps(), upper.stamps.stamps())),
              upper.totals};
  patch.ids.reserve(patch.ends.size());
  for (const Change& end : patch.ends) {
    patch.ids.add(end.id);
  }
  merge_joints(lower, upper, patch);
  return patch;
}

}  // namespace

std::size_t Patch::memory_bytes() const {
  return sizeof(Patch) + heap_bytes(ids.all()) + heap_bytes(ends) + contacts.memory_bytes() +
         story.memory_bytes() + stamps.memory_bytes() + joints.memory_bytes({});
}

std::shared_ptr<const Patch> stack(Patch&& patch) {
  while (patch.below && patch.below->ids.size() <= 2 * patch.ids.size()) {
    patch = merged(*patch.below, patch);
  }
  patch.stacked_ids = patch.ids.size() + (patch.below ? patch.below->stacked_ids : 0);
  patch.stacked_bytes = patch.memory_bytes() + (patch.below ? patch.below->stacked_bytes : 0);
  return std::make_shared<const Patch>(std::move(patch));
}

}  // namespace foretick::detail
