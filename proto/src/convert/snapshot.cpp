#include "convert/snapshot.hpp"

#include "convert/command.hpp"
#include "convert/entity.hpp"
#include "convert/joint.hpp"
#include "convert/settings.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::detail {
namespace {

template <class Element, class Message>
void write_each(std::string_view list, const std::vector<Element>& elements,
                google::protobuf::RepeatedPtrField<Message>& messages) {
  for (std::size_t index = 0; index < elements.size(); ++index) {
    messages.Add(within(indexed(list, index), [&] { return to_message(elements[index]); }));
  }
}

}  // namespace

Snapshot from_message(const v1::Snapshot& message) {
  MaskReader masks;
  const auto read_entity = [&](const v1::Entity& entity) {
    return from_message(entity, {}, masks);
  };
  const auto read_joint = [](const v1::Joint& joint) { return from_message(joint); };
  return {.settings = within("settings", [&] { return from_message(message.settings()); }),
          .tick = message.tick(),
          .entities = convert_each("entities", message.entities(), read_entity),
          .commands = from_message(message.commands(), {}, masks),
          .engine_state = message.engine_state(),
          .joints = convert_each("joints", message.joints(), read_joint)};
}

v1::Snapshot to_message(const Snapshot& snapshot) {
  v1::Snapshot message;
  *message.mutable_settings() = to_message(snapshot.settings);
  message.set_tick(snapshot.tick);
  write_each("entities", snapshot.entities, *message.mutable_entities());
  write_each("commands", snapshot.commands, *message.mutable_commands());
  message.set_engine_state(snapshot.engine_state);
  write_each("joints", snapshot.joints, *message.mutable_joints());
  return message;
}

}  // namespace foretick::io::detail
