#pragma once

#include <span>

#include "tiled/element.hpp"

namespace foretick::io::tiled {

/// Turns the value of a JSON key "properties" into the element that XML has for it.
///
/// It takes JSON values as elements, each tagged with its key. An object's members are its
/// children, a single value has a `type` and a `value`, and each item of a list is `listed`.
[[nodiscard]] Element properties_as_xml(std::span<const Element> values);

}  // namespace foretick::io::tiled
