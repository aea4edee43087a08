#include "convert/kind_use.hpp"

#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

constexpr std::size_t max_items_from_kinds = 32'000'000;

std::size_t size_of(const std::optional<std::vector<std::string>>& layers) {
  return layers ? layers->size() : 0;
}

struct ItemCount {
  std::size_t operator()(const auto& /*without lists*/) const { return 0; }

  std::size_t operator()(const Polygon& polygon) const { return polygon.points.size(); }
  std::size_t operator()(const Chain& chain) const { return chain.points.size(); }
  std::size_t operator()(const Compound& compound) const { return in_each(compound.parts); }

  std::size_t operator()(const Part& part) const {
    return std::visit(*this, part.shape) + size_of(part.collides_with);
  }

  std::size_t operator()(const FollowWaypoints& follow) const { return follow.points.size(); }
  std::size_t operator()(const Custom& custom) const { return custom.state.size(); }
  std::size_t operator()(const Emit& emit) const { return (*this)(emit.shot); }
  std::size_t operator()(const Behavior& behavior) const { return std::visit(*this, behavior); }

  std::size_t operator()(const Prototype& prototype) const {
    return prototype.get() != nullptr ? 1 + (*this)(*prototype.get()) : 0;
  }

  std::size_t operator()(const EntitySpec& entity) const {
    return std::visit(*this, entity.shape) + in_each(entity.behaviors) + entity.inputs.size() +
           size_of(entity.collides_with) + size_of(entity.on_hit.layers) +
           (*this)(entity.on_hit.spawn);
  }

  [[nodiscard]] std::size_t in_each(const auto& items) const {
    std::size_t count = items.size();
    for (const auto& item : items) {
      count += (*this)(item);
    }
    return count;
  }
};

}  // namespace

void KindUse::count(const v1::Entity& entity) {
  if (const auto found = entity.has_kind() ? kinds_.find(entity.kind()) : kinds_.end();
      found != kinds_.end()) {
    const auto [size, is_new] = sizes_.try_emplace(&found->second);
    if (is_new) {
      size->second = ItemCount()(found->second.entity);
    }
    total_ += size->second;
  }
  if (total_ > max_items_from_kinds) {
    refuse_excess(max_items_from_kinds,
                  "points and other list items taken from kinds, counting each use of a kind");
  }

  if (entity.on_hit().has_spawn()) {
    count(entity.on_hit().spawn());
  }
  count_shots(entity.behaviors());
}

void KindUse::count(const v1::Command& command) {
  count(command.spawn());
  count(command.set_properties().on_hit().spawn());
  count_shots(command.set_behaviors().behaviors());
}

void KindUse::count_shots(const v1::BehaviorList& behaviors) {
  for (const v1::Behavior& behavior : behaviors.items()) {
    count(behavior.emit().shot());
  }
}

}  // namespace foretick::io::detail
