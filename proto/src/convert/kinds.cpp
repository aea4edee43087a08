#include "convert/kinds.hpp"

#include <algorithm>
#include <set>

#include "convert/entity.hpp"
#include "convert/kind_use.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

// Keeps the stack shallow. The engine's own limit on nesting is lower.
constexpr std::size_t max_kind_chain = 32;

// Worlds and snapshots spell out each use of a kind, so without this limit a few kinds that each
// name the next many times would take exponential time and space.
constexpr std::size_t max_nested_entities = 256;

void collect_kind_names(const v1::Entity& entity, std::set<std::string>& names) {
  if (entity.has_kind()) {
    names.insert(entity.kind());
  }
  if (entity.on_hit().has_spawn()) {
    collect_kind_names(entity.on_hit().spawn(), names);
  }
  for (const v1::Behavior& behavior : entity.behaviors().items()) {
    if (behavior.has_emit()) {
      collect_kind_names(behavior.emit().shot(), names);
    }
  }
}

std::size_t count_nested(const EntitySpec& entity) {
  const auto count_from = [](const Prototype& prototype) {
    return prototype.get() != nullptr ? 1 + count_nested(*prototype.get()) : 0;
  };

  std::size_t count = count_from(entity.on_hit.spawn);
  for (const Behavior& behavior : entity.behaviors) {
    if (const auto* emit = std::get_if<Emit>(&behavior)) {
      count += count_from(emit->shot);
    }
  }
  return count;
}

std::string place_of_kind(const std::string& name) { return "kinds." + shortened(name); }

// Converts each kind once, after those that it names.
class KindReader {
 public:
  KindReader(const KindMessages& messages, MaskReader& masks)
      : messages_(messages), masks_(masks) {}

  // An unknown name is left for the entity that gives it to report.
  void add(const std::string& name) {
    const auto found = messages_.find(name);
    if (found == messages_.end() || kinds_.contains(name)) {
      return;
    }

    const v1::Entity& message = found->second;
    within(place_of_kind(name), [&] { check_fields(message); });
    check_chain(name);

    std::set<std::string> needed;
    collect_kind_names(message, needed);
    chain_.push_back(name);
    for (const std::string& other : needed) {
      add(other);
    }
    chain_.pop_back();

    kinds_.emplace(name, within(place_of_kind(name), [&] { return read(message); }));
  }

  Kinds take() { return std::move(kinds_); }

 private:
  static void check_fields(const v1::Entity& message) {
    if (message.has_id()) {
      refuse("id", "a kind cannot have one, since its entities would share it");
    }
    if (message.has_kind()) {
      refuse("kind", "a kind cannot take its fields from another kind");
    }
  }

  void check_chain(const std::string& next) const {
    std::string cycle;
    for (auto link = std::ranges::find(chain_, next); link != chain_.end(); ++link) {
      cycle += in_quotes(*link) + " spawns ";
    }
    if (!cycle.empty()) {
      refuse(place_of_kind(next), "kinds cannot form a cycle: " + cycle + in_quotes(next));
    }
    if (chain_.size() == max_kind_chain) {
      refuse(place_of_kind(chain_.front()), "starts too long a chain of kinds that spawn others");
    }
  }

  Kind read(const v1::Entity& message) {
    use_.count(message);
    Kind kind{overlay({}, message, kinds_, masks_), message.has_shape()};
    if (count_nested(kind.entity) > max_nested_entities) {
      refuse_excess(max_nested_entities, "nested entities, counting each use of a kind");
    }
    return kind;
  }

  const KindMessages& messages_;
  MaskReader& masks_;
  Kinds kinds_;
  KindUse use_{kinds_};
  std::vector<std::string> chain_;  // Each of these waits for the next.
};

}  // namespace

Kinds from_message(const KindMessages& kinds, MaskReader& masks) {
  // A protobuf map's order changes from run to run, and with it the first fault found.
  std::set<std::string> names;
  for (const auto& kind : kinds) {
    names.insert(kind.first);
  }

  KindReader reader(kinds, masks);
  for (const std::string& name : names) {
    reader.add(name);
  }
  return reader.take();
}

}  // namespace foretick::io::detail
