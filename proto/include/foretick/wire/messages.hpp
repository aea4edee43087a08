#pragma once

// Between the messages of a call and the engine's structs. No mask here may name a file.
// `from_message` throws Error{invalid_argument}, whose field is relative to its argument.

#include <string>
#include <vector>

#include "foretick/io/scene.hpp"
#include "foretick/v1/command.pb.h"
#include "foretick/v1/joint.pb.h"
#include "foretick/v1/scene.pb.h"

namespace foretick::io {

using CommandMessages = google::protobuf::RepeatedPtrField<v1::Command>;
using KindMessages = google::protobuf::Map<std::string, v1::Entity>;

[[nodiscard]] Vec2 from_message(const v1::Vec2& message);
[[nodiscard]] Shape from_message(const v1::Shape& message);
[[nodiscard]] std::vector<std::string> from_message(const v1::LayerList& message);
[[nodiscard]] Scene from_message(const v1::Scene& message, const Options& options);

/// Errors' fields start with `kinds.NAME`.
[[nodiscard]] Kinds from_message(const KindMessages& messages);

/// A spawn may name any of `kinds`. Errors' fields start with `commands[N]`.
[[nodiscard]] std::vector<Command> from_message(const CommandMessages& messages,
                                                const Kinds& kinds);

/// Whether all that the plans spawn copies no more from `kinds` than one list of commands may.
[[nodiscard]] bool fit_together(const google::protobuf::RepeatedPtrField<v1::Plan>& plans,
                                const Kinds& kinds);

/// A vector that must have been given.
[[nodiscard]] Vec2 required(const char* field, bool given, const v1::Vec2& vector);

[[nodiscard]] v1::Command to_message(const Command& command);
[[nodiscard]] v1::Entity to_message(const EntitySpec& entity);
[[nodiscard]] v1::Joint to_message(const JointSpec& joint);
[[nodiscard]] v1::Settings to_message(const Settings& settings);

}  // namespace foretick::io
