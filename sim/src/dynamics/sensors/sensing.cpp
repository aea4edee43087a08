#include "dynamics/sensors/sensing.hpp"

#include <algorithm>
#include <atomic>

#include "dynamics/sensors/watch.hpp"
#include "math/sort.hpp"
#include "math/stop.hpp"
#include "state/flood.hpp"
#include "state/parts.hpp"

namespace foretick::detail {
namespace {

constexpr std::size_t watched_pairs_per_block = 64;

/// Follows each sensor part of `owner` against `other`. `old` are the pair's overlaps so far.
void sense_from(const Bodies& bodies, Pair ends, std::span<const Leg> owner_legs,
                std::span<const Leg> other_legs, std::span<const Contact> old,
                std::vector<Event>& events, std::vector<Contact>& overlaps) {
  const auto [owner, other] = bodies.ids(ends);
  const Profile& own = bodies.profile(ends.a);
  const Profile& met = bodies.profile(ends.b);
  const bool may_meet = bodies.may_meet(ends.a, ends.b);
  const auto watches = [&](const Profile* sensor) {
    return may_meet && sensor != nullptr && classes_pair(sensor->filter, met.filter);
  };

  // A command may have changed a shape, a filter or a joint.
  for (const Contact& contact : old) {
    const SensorOverlap overlap = overlap_in(contact);
    if (overlap.owner == bodies.id(ends.a) && !watches(sensor_in(own, overlap.part))) {
      events.push_back(end_of(contact));
    }
  }
  if (!own.has_sensor_parts) {
    return;
  }

  for (const PartGroup& group : own.parts->groups) {
    if (group.stand_in.sensor && watches(&group.stand_in)) {
      const Watch watch{{owner, other, group.first_part},
                        group.stand_in,
                        with_sensor_parts(met),
                        owner_legs,
                        other_legs};
      const Contact contact = contact_for(watch.overlap);
      if (follow(watch, std::ranges::find(old, contact) != old.end(), bodies.rules(), events)) {
        overlaps.push_back(contact);
      }
    }
  }
}

}  // namespace

void Sensing::run(const SolvedTick& tick, std::span<const IslandResult> islands,
                  std::span<const Pair> candidates, const Limits& limits) {
  bodies_ = &tick.bodies;
  pairs_.clear();
  old_.clear();
  lifted_.clear();
  events_.clear();
  overlaps_.clear();

  for (const PairBlock& block : tick.survey.blocks()) {
    for (const Contact& sensed : block.sensed) {
      add_old_overlap(sensed);
    }
  }
  if (old_.empty() && std::ranges::none_of(bodies_->state().tables(), &Table::has_sensor_parts)) {
    return;
  }

  paths_.reset(*bodies_, islands);
  lift_overlaps_of_struck_sleepers();
  for (const Pair pair : candidates) {
    add_pair(pair.a, pair.b);
  }
  add_pairs_of_later_legs(tick.grid);
  sort_and_unique(pairs_);

  std::atomic<std::size_t> meetings = 0;
  outputs_.run(pairs_.size(), watched_pairs_per_block, [&](Block block, Output& output) {
    for (const Pair pair : std::span(pairs_).subspan(block.begin, block.end - block.begin)) {
      poll_stop();
      sense(pair, output);
    }
    check_meetings(meetings += output.events.size(), limits);
  });
  for (const Output& output : outputs_.outputs()) {
    append(events_, output.events);
    append(overlaps_, output.overlaps);
  }
  sort_contacts(overlaps_);
}

void Sensing::add_pair(Body a, Body b) {
  if (a != b && !bodies_->is_wall(b) &&
      (bodies_->profile(a).has_sensor_parts || bodies_->profile(b).has_sensor_parts)) {
    pairs_.push_back(bodies_->pair_of(a, b));
  }
}

/// The grid has every footprint but those of the islands' legs.
void Sensing::add_pairs_of_later_legs(const BodyGrid& grid) {
  const auto search_grid = [&](Body body, const Footprint& footprint) {
    poll_stop();
    found_.clear();
    grid.query(footprint, found_);
    for (const Body other : found_) {
      add_pair(body, other);
    }
  };
  for (const Escape& escape : grid.escapes()) {
    search_grid(escape.body, escape.footprint);
  }

  std::vector<Body> owners;
  later_boxes_.reset(bodies_->rules().torus);
  for (const IslandLeg* leg : paths_.later_legs()) {
    if (leg->moving.profile->has_sensor_parts) {
      later_boxes_.add({leg->box, &leg->moving.profile->filter});
      owners.push_back(leg->body);
    }
  }

  for (const IslandLeg* leg : paths_.later_legs()) {
    const Footprint footprint{leg->box, &leg->moving.profile->filter};
    search_grid(leg->body, footprint);
    found_.clear();
    later_boxes_.query(footprint, found_);
    for (const std::uint32_t item : found_) {
      add_pair(leg->body, owners[item]);
    }
  }
}

void Sensing::add_old_overlap(const Contact& sensed) {
  old_.push_back(sensed);
  pairs_.push_back({bodies_->body_of(sensed.b), bodies_->body_of(sensed.a)});
}

void Sensing::lift_overlaps_of_struck_sleepers() {
  const ContactList& dormant = *bodies_->state().dormant_contacts;
  for (const IslandLeg* leg : paths_.later_legs()) {
    if (leg->is_last && !bodies_->is_awake(leg->body)) {
      dormant.for_each_of(leg->moving.id, [&](const Contact& contact) {
        if (is_sensed(contact)) {
          lifted_.push_back(ids_of(contact));
        }
      });
    }
  }
  sort_and_unique(lifted_);

  for (const IdPair ids : lifted_) {
    for (const Contact& sensed : contacts_between(dormant.items(), ids)) {
      add_old_overlap(sensed);
    }
  }
  sort_contacts(old_);
}

void Sensing::sense(Pair pair, Output& output) const {
  auto& [of_a, of_b] = output.legs;
  paths_.list_legs(pair.a, of_a);
  paths_.list_legs(pair.b, of_b);

  const auto old = contacts_between(old_, {bodies_->id(pair.b), bodies_->id(pair.a)});
  sense_from(*bodies_, pair, of_a, of_b, old, output.events, output.overlaps);
  sense_from(*bodies_, {pair.b, pair.a}, of_b, of_a, old, output.events, output.overlaps);
}

void Sensing::add_overlaps_to(std::vector<Contact>& live) const {
  if (!overlaps_.empty()) {
    const auto first = live.insert(live.end(), overlaps_.begin(), overlaps_.end());
    std::ranges::inplace_merge(live, first, {}, ids_of);
  }
}

SharedContacts Sensing::taken_from(SharedContacts dormant) const {
  if (lifted_.empty()) {
    return dormant;
  }
  std::vector<Contact> left = dormant->items();
  std::erase_if(left, [&](const Contact& contact) {
    return std::ranges::binary_search(lifted_, ids_of(contact));
  });
  return share(std::move(left));
}

}  // namespace foretick::detail
