#include "tiled/physics.hpp"

#include <algorithm>
#include <array>

#include "foretick/world.hpp"
#include "tiled/element.hpp"

namespace foretick::io::tiled {
namespace {

struct Quantity {
  std::string_view word;
  std::optional<double> Physics::*said;
  double EntitySpec::*field;
};

constexpr std::array<Quantity, 4> quantities{
    {{"friction", &Physics::friction, &EntitySpec::friction},
     {"restitution", &Physics::restitution, &EntitySpec::restitution},
     {"rollingresistance", &Physics::rolling_resistance, &EntitySpec::rolling_resistance},
     {"surfacespeed", &Physics::surface_speed, &EntitySpec::surface_speed}}};

struct Facing {
  std::string_view word;
  Face face;
  Vec2 direction;
};

constexpr std::array<Facing, 4> facings{{{"up", Face::up, {0, -1}},
                                         {"down", Face::down, {0, 1}},
                                         {"left", Face::left, {-1, 0}},
                                         {"right", Face::right, {1, 0}}}};

// "oneway" for "OneWay", "one_way" and "one-way".
std::string run_together(std::string_view name) {
  std::string word = lower_case(name);
  std::erase_if(word, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  return word;
}

// A new property is text until its type is chosen, so each of these takes text too.
std::string word_in(const PropertyValue& value) {
  if (const auto* truth = std::get_if<bool>(&value)) {
    return *truth ? "true" : "false";
  }
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? run_together(*text) : "";
}

bool truth_in(const PropertyValue& value) {
  const std::string word = word_in(value);
  if (word != "true" && word != "false") {
    refuse("", "must be true or false");
  }
  return word == "true";
}

Face face_in(const PropertyValue& value) {
  const std::string word = word_in(value);
  if (word == "true" || word == "false") {
    return word == "true" ? Face::up : Face::all;
  }
  const auto facing = std::ranges::find(facings, word, &Facing::word);
  if (facing == facings.end()) {
    refuse("", "must be true, false, up, down, left or right");
  }
  return facing->face;
}

double amount_in(const PropertyValue& value, const Quantity& quantity) {
  if (std::holds_alternative<bool>(value)) {
    refuse("", "must be a number");
  }
  const auto* text = std::get_if<std::string>(&value);

  // The engine knows the range.
  EntitySpec probe{.shape = Circle{1}, .motion = Motion::fixed};
  probe.*quantity.field = text != nullptr ? parse_number(*text) : std::get<double>(value);
  World().spawn(probe);
  return probe.*quantity.field;
}

void take_property(const std::string& word, const PropertyValue& value, Physics& physics) {
  const auto quantity = std::ranges::find(quantities, word, &Quantity::word);
  if (quantity != quantities.end()) {
    physics.*quantity->said = amount_in(value, *quantity);
  } else if (word == "collidable") {
    physics.collidable = truth_in(value);
  } else if (word == "sensor") {
    physics.sensor = truth_in(value);
  } else if (word == "oneway") {
    physics.one_way = face_in(value);
  }
}

}  // namespace

Physics physics_of(const Annotation& annotation, Warnings& warnings) {
  Physics physics;
  if (const std::string word = run_together(annotation.class_name);
      word == "sensor" || word == "oneway") {
    take_property(word, true, physics);
  }

  for (const auto& [name, value] : annotation.properties) {
    try {
      take_property(run_together(name), value, physics);
    } catch (const Error& error) {
      warnings.add("the property " + in_quotes(name) + " has no effect: " + error.reason());
    }
  }
  return physics;
}

Physics overlaid(Physics base, const Physics& top) {
  const auto take = [&](auto member) { base.*member = top.*member ? top.*member : base.*member; };
  take(&Physics::collidable);
  take(&Physics::sensor);
  take(&Physics::one_way);
  for (const Quantity& quantity : quantities) {
    take(quantity.said);
  }
  return base;
}

void set_physics(EntitySpec& entity, const Physics& physics) {
  entity.sensor = physics.is_sensor();
  for (const Facing& facing : facings) {
    if (physics.one_way == facing.face) {
      entity.one_way = facing.direction;
    }
  }
  for (const Quantity& quantity : quantities) {
    entity.*quantity.field = (physics.*quantity.said).value_or(entity.*quantity.field);
  }
}

}  // namespace foretick::io::tiled
