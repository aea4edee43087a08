#pragma once

#include <string>

#include "convert/mask.hpp"
#include "foretick/io/scene.hpp"
#include "foretick/v1/entity.pb.h"

namespace foretick::io::detail {

using KindMessages = google::protobuf::Map<std::string, v1::Entity>;

/// What a kind spawns may name other kinds, but not in a cycle. Errors' fields start with
/// `kinds.NAME`.
[[nodiscard]] Kinds from_message(const KindMessages& kinds, MaskReader& masks);

}  // namespace foretick::io::detail
