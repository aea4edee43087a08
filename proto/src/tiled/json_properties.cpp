#include "tiled/json_properties.hpp"

#include <algorithm>

namespace foretick::io::tiled {
namespace {

// What one key holds: a value, or the items of a list.
using Values = std::span<const Element>;

Values take_values(Values& members) {
  const auto has_key = [&](const Element& member) { return member.tag == members.front().tag; };
  const Values values(members.begin(), std::ranges::find_if_not(members, has_key));
  members = members.subspan(values.size());
  return values;
}

Element property_of(Values values);

// From {"name": ..., "type": ..., "value": ...}. An item of a list has no name.
Element property_of_record(const Element& record) {
  Element property{.tag = "property", .attributes = record.attributes};
  for (Values members = record.children; !members.empty();) {
    if (const Values values = take_values(members); values.front().tag == "value") {
      property = property_of(values);
    }
  }

  for (const char* key : {"name", "type"}) {
    if (const Element* member = record.child(key)) {
      property.attributes[key] = member->text("value");
    }
  }
  return property;
}

// From {name: value, ...}: a class's value or, before version 1.2, any properties.
Element properties_of_members(Values members) {
  Element properties{.tag = "properties"};
  while (!members.empty()) {
    properties.children.push_back(property_of(take_values(members)));
  }
  return properties;
}

Element property_of(Values values) {
  const Element& first = values.front();
  Element property{.tag = "property", .attributes = first.attributes};
  property.attributes["name"] = first.tag;

  if (first.has("listed")) {
    property.attributes["type"] = "list";
    for (const Element& item : values) {
      property.children.push_back(property_of_record(item));
    }
  } else if (!first.has("value")) {
    property.attributes["type"] = "class";
    property.children.push_back(properties_of_members(first.children));
  }
  return property;
}

}  // namespace

Element properties_as_xml(Values values) {
  if (!values.front().has("listed")) {
    return properties_of_members(values.front().children);
  }
  return {.tag = "properties", .children = property_of(values).children};
}

}  // namespace foretick::io::tiled
