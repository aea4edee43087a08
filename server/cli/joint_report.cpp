#include "cli/joint_report.hpp"

#include "output/standard_output.hpp"
#include "output/table.hpp"
#include "output/text.hpp"

namespace foretick::server {

void write_joints(JsonWriter& json, std::span<const JointPrediction> joints, const Roster& roster) {
  json.key("joints").objects(joints, [&](const JointPrediction& joint) {
    const JointLabel label = roster.joint(joint.id);
    json.member("id", joint.id);
    if (!label.name.empty()) {
      json.member("name", label.name);
    }
    json.member("alive", joint.state.has_value());

    if (const auto& state = joint.state) {
      json.member("kind", std::string(label.kind));
      json.member("a", state->a);
      json.member("b", state->b);
      json.member("force", state->force);
      json.member("torque", state->torque);
      json.member("coordinate", state->coordinate);
      json.member("anchor_a", state->anchor_a);
      json.member("anchor_b", state->anchor_b);
    }
  });
}

void print_joints(std::span<const JointPrediction> joints, const Roster& roster) {
  if (joints.empty()) {
    return;
  }

  Table table({{"joint"},
               {"name", Align::left},
               {"kind", Align::left},
               {"a"},
               {"b"},
               {"force"},
               {"torque"},
               {"coordinate"},
               {"state", Align::left}});
  for (const JointPrediction& joint : joints) {
    const JointLabel label = roster.joint(joint.id);
    std::vector<std::string> row{std::to_string(joint.id), label.name, std::string(label.kind)};
    if (const auto& state = joint.state) {
      row.insert(row.end(),
                 {state->a != 0 ? std::to_string(state->a) : "world", std::to_string(state->b),
                  rounded(state->force), rounded(state->torque), rounded(state->coordinate), ""});
    } else {
      row.insert(row.end(), {"", "", "", "", "", "gone"});
    }
    table.add(std::move(row));
  }
  print_paragraph(table.text());
}

}  // namespace foretick::server
