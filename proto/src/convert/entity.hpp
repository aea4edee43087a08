#pragma once

#include <optional>
#include <string>
#include <vector>

#include "convert/mask.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/v1/entity.pb.h"

namespace foretick::io::detail {

/// Fields that the message leaves out come from its kind.
[[nodiscard]] EntitySpec from_message(const v1::Entity& message, const Kinds& kinds,
                                      MaskReader& masks);
[[nodiscard]] v1::Entity to_message(const EntitySpec& entity);

/// `entity` with the fields that the message gives. Entities that it spawns may name `kinds`.
[[nodiscard]] EntitySpec overlay(EntitySpec entity, const v1::Entity& message, const Kinds& kinds,
                                 MaskReader& masks);

/// Empty if it is unspecified.
[[nodiscard]] std::optional<Motion> from_message(v1::Motion motion);
[[nodiscard]] v1::Motion to_message(Motion motion);

[[nodiscard]] OnHit from_message(const v1::OnHit& message, const Kinds& kinds, MaskReader& masks);
[[nodiscard]] v1::OnHit to_message(const OnHit& on_hit);

[[nodiscard]] Character from_message(const v1::Character& message);
[[nodiscard]] v1::Character to_message(const Character& character);

[[nodiscard]] std::vector<std::string> from_message(const v1::LayerList& message);
[[nodiscard]] v1::LayerList to_message(const std::vector<std::string>& layers);

/// Returns `text`. Throws if it is not UTF-8, since protobuf would write it but not read it back.
std::string checked_text(const char* field, const std::string& text);

}  // namespace foretick::io::detail
