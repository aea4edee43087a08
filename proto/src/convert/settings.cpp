#include "convert/settings.hpp"

#include "convert/shape.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

Edge read_edge(v1::Edge edge) {
  switch (edge) {
    case v1::EDGE_UNSPECIFIED:
    case v1::EDGE_BOUNCE:
      return Edge::bounce;
    case v1::EDGE_WRAP:
      return Edge::wrap;
    case v1::EDGE_DESTROY:
      return Edge::destroy;
    default:
      refuse("bounds.edge", "unknown value " + std::to_string(edge));
  }
}

v1::Edge write_edge(Edge edge) {
  switch (edge) {
    case Edge::bounce:
      return v1::EDGE_BOUNCE;
    case Edge::wrap:
      return v1::EDGE_WRAP;
    case Edge::destroy:
      return v1::EDGE_DESTROY;
  }
  refuse("bounds.edge", "is not a value of Edge");
}

}  // namespace

Settings from_message(const v1::Settings& message) {
  Settings settings{.gravity = from_message(message.gravity()), .seed = message.seed()};
  if (message.has_tick_rate()) {
    settings.tick_rate = message.tick_rate();
  }
  if (message.has_bounds()) {
    const v1::Bounds& bounds = message.bounds();
    settings.bounds = {from_message(bounds.min()), from_message(bounds.max()),
                       read_edge(bounds.edge())};
  }
  if (message.has_sleep()) {
    settings.sleep = message.sleep();
  }
  return settings;
}

v1::Settings to_message(const Settings& settings) {
  v1::Settings message;
  message.set_tick_rate(settings.tick_rate);
  *message.mutable_gravity() = to_message(settings.gravity);
  message.set_seed(settings.seed);
  if (settings.bounds) {
    v1::Bounds& bounds = *message.mutable_bounds();
    *bounds.mutable_min() = to_message(settings.bounds->min);
    *bounds.mutable_max() = to_message(settings.bounds->max);
    bounds.set_edge(write_edge(settings.bounds->edge));
  }
  message.set_sleep(settings.sleep);
  return message;
}

}  // namespace foretick::io::detail
