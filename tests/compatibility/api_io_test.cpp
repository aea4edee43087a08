#include <foretick/io/level.hpp>
#include <foretick/io/png.hpp>
#include <foretick/io/scene.hpp>
#include <foretick/io/snapshot.hpp>
#include <gtest/gtest.h>

#include <string_view>

#include "compatibility/track.hpp"
#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

using namespace std::string_view_literals;

class IoApi : public testing::Test {
 protected:
  const ScratchFolder folder;

  /// A black pixel and a white one.
  const std::string png{
      "\211PNG\15\12\32\12"
      "\0\0\0\15IHDR\0\0\0\2\0\0\0\1\10\0\0\0\0\321I\40V"
      "\0\0\0\13IDATx\234c\140\370\17\0\1\2\1\0B\276\274h"
      "\0\0\0\0IEND\256B\140\202"sv};
};

TEST_F(IoApi, ReadsImages) {
  const Bitmap expected = Bitmap::from_text({"#."});
  EXPECT_EQ(io::decode_png(png), expected);
  EXPECT_EQ(io::load_png(folder.write("a.png", png), io::default_max_pixels), expected);
}

TEST_F(IoApi, ReadsScenesAndPlans) {
  folder.write("a.png", png);
  const io::Scene scene =
      io::parse_scene(R"({"kinds": {"rock": {"shape": {"mask": {"image": "a.png"}}}}})", Options{},
                      io::ImageFiles{.folder = folder.path(), .max_pixels = 2});
  EXPECT_FALSE(scene.from_snapshot);
  const io::Kinds& kinds = scene.kinds;
  const io::Kind& rock = kinds.at("rock");
  EXPECT_TRUE(rock.has_shape);

  const std::vector<Plan> plans = io::load_plans(
      folder.write("plans", R"({"plans": [{"commands": [{"spawn": {"kind": "rock"}}]}]})"), kinds);
  EXPECT_EQ(plans.at(0).commands.at(0).action, Action(Spawn{rock.entity}));
}

TEST_F(IoApi, KeepsSnapshots) {
  const Snapshot snapshot = track().snapshot();
  const std::string bytes = io::encode_snapshot(snapshot);
  EXPECT_TRUE(io::is_snapshot(bytes));
  EXPECT_EQ(io::decode_snapshot(bytes), snapshot);

  io::save_snapshot(snapshot, folder.path("saved"));
  EXPECT_EQ(io::load_scene(folder.path("saved")).world.hash(), track().hash());
}

TEST_F(IoApi, ImportsLevels) {
  const std::string map = folder.write("map.tmx", R"(
    <map orientation="orthogonal" tilewidth="16" tileheight="16">
      <objectgroup name="rocks"><object x="8" y="8" width="4" height="2"/></objectgroup>
    </map>)");
  const io::Level level = io::import_tiled_map(
      map, io::ImportOptions{
               .solid_layers = {"rocks"}, .max_cells = 9, .max_points = 9, .root = folder.path()});
  EXPECT_EQ(level.entities.size(), 1U);
  EXPECT_TRUE(level.warnings.empty());

  const io::LevelLayer& layer = level.layers.at(0);
  EXPECT_EQ(layer.path, "rocks");
  EXPECT_EQ(layer.solid, io::Solid::requested);
  for (const auto other : {io::Solid::no, io::Solid::by_name, io::Solid::by_collision_shapes}) {
    EXPECT_NE(layer.solid, other);
  }
  EXPECT_EQ(layer.tiles, 0U);
  EXPECT_EQ(layer.objects, 1U);
  EXPECT_EQ(layer.entities, 1U);

  io::save_scene(level, folder.path("level.json"));
  EXPECT_EQ(folder.read("level.json"), io::scene_text(level));
}

}  // namespace
}  // namespace foretick::test
