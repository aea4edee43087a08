#pragma once

#include "foretick/io/scene.hpp"
#include "foretick/v1/scene.pb.h"

namespace foretick::io::detail {

/// Builds the world that a scene describes. Errors' fields are paths in the scene.
[[nodiscard]] Scene from_message(const v1::Scene& message, const Options& options,
                                 const ImageFiles& images);

}  // namespace foretick::io::detail
