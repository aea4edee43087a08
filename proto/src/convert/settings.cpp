#include "convert/settings.hpp"

#include "convert/entity.hpp"
#include "convert/presence.hpp"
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

LayerPair read_layer_pair(const v1::LayerPair& message) {
  if (!message.has_a() || !message.has_b()) {
    refuse(message.has_a() ? "b" : "a", "is missing; give the name of a layer");
  }
  return {message.a(), message.b(), if_given(message.has_restitution(), message.restitution()),
          if_given(message.has_friction(), message.friction())};
}

void write_layer_pair(const LayerPair& pair, v1::LayerPair& message) {
  message.set_a(checked_text("layer_pairs.a", pair.a));
  message.set_b(checked_text("layer_pairs.b", pair.b));
  set_if_given(pair.restitution, message, &v1::LayerPair::set_restitution);
  set_if_given(pair.friction, message, &v1::LayerPair::set_friction);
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
  settings.layer_pairs = convert_each("layer_pairs", message.layer_pairs(), read_layer_pair);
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
  for (const LayerPair& pair : settings.layer_pairs) {
    write_layer_pair(pair, *message.add_layer_pairs());
  }
  return message;
}

}  // namespace foretick::io::detail
