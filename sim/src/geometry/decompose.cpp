#include "geometry/decompose.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "geometry/boxes.hpp"
#include "math/range_check.hpp"
#include "math/sort.hpp"

namespace foretick::detail {
namespace {

struct Edge {
  Vec2 from{};
  Vec2 to{};
};

struct Diagonal {
  std::size_t from = 0;
  std::size_t to = 0;
};

Vec2 before(const Ring& ring, std::size_t i) { return ring[i == 0 ? ring.size() - 1 : i - 1]; }
Vec2 after(const Ring& ring, std::size_t i) { return ring[i + 1 == ring.size() ? 0 : i + 1]; }
Edge edge_of(const Ring& ring, std::size_t i) { return {ring[i], after(ring, i)}; }

/// 1 where a, b, c turn from +x toward +y, and -1 the other way. It is 0 where rounding their
/// coordinates could have bent a straight line so far.
int turn(Vec2 a, Vec2 b, Vec2 c) {
  const Vec2 u = b - a;
  const Vec2 v = c - b;
  const double size_x = std::max({std::abs(a.x), std::abs(b.x), std::abs(c.x)});
  const double size_y = std::max({std::abs(a.y), std::abs(b.y), std::abs(c.y)});
  const double doubt =
      4 * epsilon *
      (size_x * (std::abs(u.y) + std::abs(v.y)) + size_y * (std::abs(u.x) + std::abs(v.x)));

  const double area = cross(u, v);
  if (std::abs(area) <= doubt) {
    return 0;
  }
  return area > 0 ? 1 : -1;
}

bool is_reflex(const Ring& ring, std::size_t i) {
  return turn(before(ring, i), ring[i], after(ring, i)) < 0;
}

/// Whether two edges cross or touch.
bool meet(const Edge& a, const Edge& b) {
  const auto box_of = [](const Edge& edge) {
    return merged({edge.from, edge.from}, {edge.to, edge.to});
  };
  const auto straddles = [](const Edge& line, const Edge& edge) {
    return turn(line.from, line.to, edge.from) * turn(line.from, line.to, edge.to) <= 0;
  };
  return overlaps(box_of(a), box_of(b)) && straddles(a, b) && straddles(b, a);
}

/// Leaves out the corners at which the outline goes straight on, or straight back.
Ring without_straight_corners(const Ring& ring) {
  Ring kept;
  for (const Vec2 point : ring) {
    while (kept.size() >= 2 && turn(kept[kept.size() - 2], kept.back(), point) == 0) {
      kept.pop_back();
    }
    kept.push_back(point);
  }

  while (kept.size() >= 3) {
    if (turn(kept[kept.size() - 2], kept.back(), kept.front()) == 0) {
      kept.pop_back();
    } else if (turn(kept.back(), kept.front(), kept[1]) == 0) {
      kept.erase(kept.begin());
    } else {
      break;
    }
  }
  return kept;
}

[[noreturn]] void refuse_near(const std::string& reason, Vec2 point) {
  throw Error(ErrorCode::invalid_argument, "",
              reason + " [" + to_text(point.x) + ", " + to_text(point.y) + "]");
}

void check_simple(const Ring& ring) {
  if (ring.size() < 3) {
    throw Error(ErrorCode::invalid_argument, "", "must enclose an area, but lie on one line");
  }
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const std::size_t end = i == 0 ? ring.size() - 1 : ring.size();
    for (std::size_t j = i + 2; j < end; ++j) {
      if (meet(edge_of(ring, i), edge_of(ring, j))) {
        refuse_near("the outline crosses or touches itself on the edge from", ring[i]);
      }
    }
  }
}

double twice_signed_area(const Ring& ring) {
  double sum = 0;
  for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
    sum += cross(ring[i] - ring[0], ring[i + 1] - ring[0]);
  }
  return sum;
}

/// Whether the way from corner `i` to `target` starts into the inside.
bool looks_inward(const Ring& ring, std::size_t i, Vec2 target) {
  const bool inside_first = turn(before(ring, i), ring[i], target) > 0;
  const bool inside_second = turn(ring[i], after(ring, i), target) > 0;
  return is_reflex(ring, i) ? inside_first || inside_second : inside_first && inside_second;
}

/// Whether a cut from corner `i` to `target` makes two convex corners of a reflex one.
bool resolves(const Ring& ring, std::size_t i, Vec2 target) {
  return is_reflex(ring, i) && turn(before(ring, i), ring[i], target) >= 0 &&
         turn(ring[i], after(ring, i), target) >= 0;
}

/// Short cuts make plump pieces, and cuts that resolve reflex corners make few.
double cost_of(const Ring& ring, Diagonal cut) {
  const double from_factor = resolves(ring, cut.from, ring[cut.to]) ? 1 : 64;
  const double to_factor = resolves(ring, cut.to, ring[cut.from]) ? 1 : 4;
  return length_squared(ring[cut.to] - ring[cut.from]) * from_factor * to_factor;
}

/// An edge in the way of `cut`. The search starts at `likely`, as one edge often hides many
/// corners.
std::optional<std::size_t> obstacle(const Ring& ring, Diagonal cut, std::size_t likely) {
  for (std::size_t step = 0; step < ring.size(); ++step) {
    const std::size_t i = (likely + step) % ring.size();
    const std::size_t next = (i + 1) % ring.size();
    const bool adjoins = i == cut.from || i == cut.to || next == cut.from || next == cut.to;
    if (!adjoins && meet({ring[cut.from], ring[cut.to]}, edge_of(ring, i))) {
      return i;
    }
  }
  return std::nullopt;
}

Diagonal best_cut_from(const Ring& ring, std::size_t from) {
  std::vector<std::pair<double, std::size_t>> targets;
  for (std::size_t step = 2; step + 1 < ring.size(); ++step) {
    const std::size_t to = (from + step) % ring.size();
    if (looks_inward(ring, from, ring[to]) && looks_inward(ring, to, ring[from])) {
      targets.emplace_back(cost_of(ring, {from, to}), to);
    }
  }
  unstable_sort(targets);

  std::optional<std::size_t> in_the_way = from;
  for (const auto& [cost, to] : targets) {
    in_the_way = obstacle(ring, {from, to}, *in_the_way);
    if (!in_the_way) {
      return {from, to};
    }
  }
  refuse_near("the outline is too thin for its coordinates at", ring[from]);
}

/// Where to cut a ring next, unless it is done.
std::optional<Diagonal> next_cut(const Ring& ring, std::size_t most_corners) {
  // Starting halfway round from the last cut tends to halve the ring.
  for (std::size_t step = 0; step < ring.size(); ++step) {
    const std::size_t i = (ring.size() / 2 + step) % ring.size();
    if (is_reflex(ring, i)) {
      return best_cut_from(ring, i);
    }
  }
  if (ring.size() > most_corners) {
    return Diagonal{0, ring.size() / 2};
  }
  return std::nullopt;
}

/// The ring that runs from one end of a cut round to the other.
Ring side_of(const Ring& ring, Diagonal cut) {
  Ring side{ring[cut.to]};
  for (std::size_t i = cut.from; i != cut.to; i = (i + 1) % ring.size()) {
    side.push_back(ring[i]);
  }
  return without_straight_corners(side);
}

}  // namespace

std::vector<Ring> decompose(const Ring& outline, std::size_t most_corners) {
  std::vector<Ring> waiting{without_straight_corners(outline)};
  check_simple(waiting.front());
  if (twice_signed_area(waiting.front()) < 0) {
    std::ranges::reverse(waiting.front());
  }

  std::vector<Ring> convex;
  while (!waiting.empty()) {
    Ring ring = std::move(waiting.back());
    waiting.pop_back();
    if (const auto cut = next_cut(ring, most_corners)) {
      waiting.push_back(side_of(ring, *cut));
      waiting.push_back(side_of(ring, {cut->to, cut->from}));
    } else if (ring.size() >= 3) {
      convex.push_back(std::move(ring));
    }
  }

  if (convex.empty()) {
    refuse_near("the outline is too thin for its coordinates at", outline.front());
  }
  return convex;
}

}  // namespace foretick::detail
