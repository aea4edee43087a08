#pragma once

// Which parts of two entities meet, and which of them kill.

#include "state/script.hpp"

namespace foretick::detail {

/// Whether the hit rule of `self` destroys or moves it when it meets a shape or a part.
inline bool is_struck_by(const Profile& self, const Filter& part) {
  return self.is_set_off_by(part) && (self.destroy_on_hit || self.script->respawn);
}

/// How much of one entity does that to another.
enum class Menace : std::uint8_t { none, some_parts, all };

[[nodiscard]] Menace menace_of_parts(const Profile& self, const PartFilters& other);

inline Menace menace_to(const Profile& self, const Profile& other) {
  if (!self.has_hit_rule) {
    return Menace::none;
  }
  if (other.filter.parts) [[unlikely]] {
    return menace_of_parts(self, *other.filter.parts);
  }
  return is_struck_by(self, other.filter) ? Menace::all : Menace::none;
}

/// Whether a `begin` between them destroys or moves either, wherever they meet.
inline bool is_deadly(const Profile& a, const Profile& b) {
  return menace_to(a, b) == Menace::all || menace_to(b, a) == Menace::all;
}

/// Whether that depends on which parts meet. The pair is then played as a harmless one without the
/// deadly parts, and those are swept apart from the rest.
inline bool is_partly_deadly(const Profile& a, const Profile& b) {
  return std::max(menace_to(a, b), menace_to(b, a)) == Menace::some_parts;
}

/// Tells the exact tests which parts of two entities to leave out.
class Sieve {
 public:
  enum class Keeps : std::uint8_t { all, harmless, deadly };

  /// It leaves out none.
  Sieve() = default;

  /// Of the parts whose filters let them meet, it keeps those that are asked for. Unless the pair
  /// is partly deadly, all of those count as harmless. A wall meets every part.
  Sieve(const Profile& a, const Profile& b, Keeps keeps) {
    if ((a.filter.parts || b.filter.parts) && !b.geometry.is_half_plane()) [[unlikely]] {
      a_ = &a;
      b_ = &b;
      keeps_ = is_partly_deadly(a, b) ? keeps : Keeps::all;
    }
  }

  /// The geometries are the entities' own, or made from them.
  [[nodiscard]] bool passes(const Geometry& a, std::uint32_t piece_a, const Geometry& b,
                            std::uint32_t piece_b) const {
    return a_ == nullptr || passes_parts(a.part_of(piece_a), b.part_of(piece_b));
  }

 private:
  [[nodiscard]] bool passes_parts(std::uint16_t part_a, std::uint16_t part_b) const;

  const Profile* a_ = nullptr;
  const Profile* b_ = nullptr;
  Keeps keeps_ = Keeps::all;
};

}  // namespace foretick::detail
