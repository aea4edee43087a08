// The schema, the released layouts and the header, held against what the C API converts. That each
// field of the engine's structs has one in C is checked when the library is compiled.

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <regex>

#include "c/layout.hpp"
#include "foretick/v1/observation.pb.h"
#include "foretick/v1/query.pb.h"
#include "foretick/v1/scene.pb.h"
#include "foretick/wire/wording.hpp"

namespace foretick::test {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using Names = std::map<std::string, std::string>;

const std::filesystem::path source_dir = FORETICK_SOURCE_DIR;

bool declares(const std::string& function) {
  return c_header().find("FT_API ft_status " + function + '(') != std::string::npos;
}

std::string snake_case(const std::string& name) {
  return io::lower_case(std::regex_replace(name, std::regex("([a-z])([A-Z])"), "$1_$2"));
}

/// Finds the fields of the schema that C cannot reach.
class SchemaWalk {
 public:
  void walk(const Descriptor& message) {
    const std::string name = snake_case(message.name());
    if (!walked_.insert(name).second) {
      return;
    }

    for (int i = 0; i < message.field_count(); ++i) {
      const FieldDescriptor& field = *message.field(i);
      const auto function = functions_.find(name + '.' + field.name());
      if (function != functions_.end() ? !declares(function->second) : !has(name, field)) {
        missing.push_back(field.full_name());
      }
      if (field.message_type() != nullptr && !field.is_map()) {
        walk(*field.message_type());
      }
      if (field.enum_type() != nullptr) {
        check_enum(*field.enum_type());
      }
    }
  }

  std::vector<std::string> missing;

 private:
  [[nodiscard]] bool has(const std::string& message, const FieldDescriptor& field) const {
    if (field.real_containing_oneof() != nullptr) {
      return layout_.fields.contains(field.name());  // Each alternative is a struct of that name.
    }
    if (plain_.contains(message + '.' + field.name())) {
      return true;
    }

    const auto renamed = structs_.find(message);
    const auto fields = layout_.fields.find(renamed != structs_.end() ? renamed->second : message);
    return fields != layout_.fields.end() && fields->second.contains(field.name());
  }

  void check_enum(const google::protobuf::EnumDescriptor& type) {
    const std::string header = io::lower_case(c_header());
    const std::string prefix = "ft_" + (type.name() == "EventType" ? "event" : type.name());
    for (int i = 1; i < type.value_count(); ++i) {  // The first is "unspecified".
      const std::string value = type.value(i)->name().substr(snake_case(type.name()).size());
      if (header.find(io::lower_case(prefix + value)) == std::string::npos) {
        missing.push_back(type.value(i)->full_name());
      }
    }
  }

  Layout layout_ = c_layout();
  std::set<std::string> walked_;

  /// Messages whose struct has another name.
  Names structs_{{"scene", "snapshot"}, {"chase", "seek"}, {"entity_state", "state"}};

  /// Fields of what C has as a plain list or vector.
  std::set<std::string> plain_{"vec2.x", "vec2.y", "layer_list.names", "part_layers.names",
                               "behavior_list.items"};

  /// Fields that C reaches through a function.
  Names functions_{{"scene.kinds", "ft_world_kind"},
                   {"entity.kind", "ft_world_kind"},
                   {"mask.image", "ft_decode_png"},
                   {"mask.rows", "ft_bitmap_create"},
                   {"mask.packed", "ft_bitmap_unpack"},
                   {"packed_pixels.width", "ft_bitmap_unpack"},
                   {"packed_pixels.height", "ft_bitmap_unpack"},
                   {"packed_pixels.rows", "ft_bitmap_unpack"},
                   {"question.point", "ft_query_points"},
                   {"question.overlap", "ft_query_overlaps"},
                   {"question.nearest", "ft_query_nearest"},
                   {"question.ray", "ft_cast_rays"},
                   {"question.shape_cast", "ft_cast_shapes"},
                   {"question.column", "ft_query_columns"},
                   {"question.filter", "ft_query_points"},
                   {"ray.all", "ft_cast_rays_all"},
                   {"entity_state.alive", "ft_predict"},
                   {"entity_state.path", "ft_predict"},
                   {"joint_state.alive", "ft_predict"}};
};

TEST(CReach, EveryFieldCommandAndQueryOfTheSchema) {
  SchemaWalk schema;
  for (const Descriptor* root :
       {v1::Scene::descriptor(), v1::Plan::descriptor(), v1::Question::descriptor(),
        v1::QueryHit::descriptor(), v1::SolidRun::descriptor(), v1::EntityState::descriptor(),
        v1::JointState::descriptor(), v1::Event::descriptor(), v1::EventPattern::descriptor(),
        v1::PathPoint::descriptor(), v1::Collision::descriptor(), v1::MassData::descriptor(),
        v1::StepStats::descriptor()}) {
    schema.walk(*root);
  }
  EXPECT_THAT(schema.missing, testing::IsEmpty());
}

TEST(CReach, AMessageWithoutAStructIsNoticed) {
  SchemaWalk schema;
  schema.walk(*v1::GridCell::descriptor());
  EXPECT_THAT(schema.missing, testing::Contains("foretick.v1.GridCell.level"));
}

TEST(CReach, TheHeadersConstantsAreInTheOrderThatIsConverted) {
  for (const std::vector<std::string>& values : c_layout().enums) {
    std::string pattern = "\\{";
    for (const std::string& value : values) {
      pattern += "\\s*ft_[a-z_]+_" + value + "\\b,?( *///[^\n]*)?";
    }
    const std::regex constants(pattern + "\\s*\\}", std::regex::icase);
    EXPECT_TRUE(std::regex_search(c_header(), constants)) << testing::PrintToString(values);
  }
}

/// What has moved or gone since a release, or has come where its programs leave padding.
std::vector<std::string> breaks(const std::set<std::string>& released,
                                const std::set<std::string>& present) {
  std::map<std::string, int> released_sizes;
  std::vector<std::string> broken;
  for (const std::string& line : released) {
    const std::string name = line.substr(0, line.find(' '));
    if (c_header().find(name + " {\n  ft_tag struct_tag") != std::string::npos) {
      released_sizes[name] = std::stoi(line.substr(name.size()));  // It may grow.
    } else if (!present.contains(line)) {
      broken.push_back(line);
    }
  }

  for (const std::string& line : present) {
    const auto size = released_sizes.find(line.substr(0, line.find('.')));
    if (size != released_sizes.end() && !released.contains(line) &&
        std::stoi(line.substr(line.find(' '))) < size->second) {
      broken.push_back(line);
    }
  }
  return broken;
}

TEST(CReach, OnlyGrowthPastTheEndIsNoBreak) {
  using testing::ElementsAre;
  const std::set<std::string> released{"FT_OK 0", "ft_jump 32", "ft_jump.in_air 24 1"};
  EXPECT_THAT(
      breaks(released, {"FT_OK 0", "ft_jump 40", "ft_jump.in_air 24 1", "ft_jump.more 32 1"}),
      ElementsAre());
  EXPECT_THAT(
      breaks(released, {"FT_OK 1", "ft_jump 32", "ft_jump.in_air 24 1", "ft_jump.more 25 1"}),
      ElementsAre("FT_OK 0", "ft_jump.more 25 1"));
}

TEST(CReach, EveryReleasedFieldAndConstantKeepsItsPlace) {
  int releases = 0;
  for (const auto& file : std::filesystem::directory_iterator(source_dir / "tests/compatibility")) {
    if (file.path().filename().string().starts_with("c-layout-")) {
      ++releases;
      std::set<std::string> released;
      std::ifstream lines(file.path());
      for (std::string line; std::getline(lines, line);) {
        released.insert(line);
      }
      EXPECT_THAT(breaks(released, c_layout().lines), testing::IsEmpty()) << file.path();
    }
  }
  EXPECT_GT(releases, 0);
}

}  // namespace
}  // namespace foretick::test
