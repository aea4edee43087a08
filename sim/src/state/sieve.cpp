#include "state/sieve.hpp"

namespace foretick::detail {

Menace menace_of_parts(const Profile& self, const PartFilters& other) {
  bool any_deadly = false;
  bool any_harmless = false;
  for (const Filter& part : other.distinct) {
    if (!part.is_sensor_part) {
      (is_struck_by(self, part) ? any_deadly : any_harmless) = true;
    }
  }

  if (!any_deadly) {
    return Menace::none;
  }
  return any_harmless ? Menace::some_parts : Menace::all;
}

bool Sieve::passes_parts(std::uint16_t part_a, std::uint16_t part_b) const {
  const Filter& of_a = a_->filter.of_part(part_a);
  const Filter& of_b = b_->filter.of_part(part_b);

  // A sensor part meets others only through its stand-in, which is the first of its pairs.
  const bool is_sensing = a_->filter.is_sensor_part;
  if (!classes_pair(of_a, of_b) || (!is_sensing && (of_a.is_sensor_part || of_b.is_sensor_part))) {
    return false;
  }

  return keeps_ == Keeps::all ||
         (is_struck_by(*a_, of_b) || is_struck_by(*b_, of_a)) == (keeps_ == Keeps::deadly);
}

}  // namespace foretick::detail
