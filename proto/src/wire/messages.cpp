#include "foretick/wire/messages.hpp"

#include "convert/command.hpp"
#include "convert/entity.hpp"
#include "convert/joint.hpp"
#include "convert/kind_use.hpp"
#include "convert/kinds.hpp"
#include "convert/presence.hpp"
#include "convert/scene.hpp"
#include "convert/settings.hpp"

namespace foretick::io {

Vec2 from_message(const v1::Vec2& message) { return detail::from_message(message); }

Shape from_message(const v1::Shape& message) {
  detail::MaskReader masks;
  return detail::from_message(message, masks);
}

std::vector<std::string> from_message(const v1::LayerList& message) {
  return detail::from_message(message);
}

Scene from_message(const v1::Scene& message, const Options& options) {
  return detail::from_message(message, options, {});
}

Kinds from_message(const KindMessages& messages) {
  detail::MaskReader masks;
  return detail::from_message(messages, masks);
}

std::vector<Command> from_message(const CommandMessages& messages, const Kinds& kinds) {
  detail::MaskReader masks;
  return detail::from_message(messages, kinds, masks);
}

bool fit_together(const google::protobuf::RepeatedPtrField<v1::Plan>& plans, const Kinds& kinds) {
  detail::KindUse use(kinds);
  try {
    for (const v1::Plan& plan : plans) {
      for (const v1::Command& command : plan.commands()) {
        use.count(command);
      }
    }
  } catch (const Error&) {
    return false;
  }
  return true;
}

Vec2 required(const char* field, bool given, const v1::Vec2& vector) {
  return detail::required(field, given, vector);
}

v1::Command to_message(const Command& command) { return detail::to_message(command); }

v1::Entity to_message(const EntitySpec& entity) { return detail::to_message(entity); }

v1::Joint to_message(const JointSpec& joint) { return detail::to_message(joint); }

v1::Settings to_message(const Settings& settings) { return detail::to_message(settings); }

}  // namespace foretick::io
