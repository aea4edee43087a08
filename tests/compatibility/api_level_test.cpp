#include <foretick/io/level.hpp>
#include <foretick/io/plugin.hpp>
#include <gtest/gtest.h>

#include "scratch_folder.hpp"

namespace foretick::test {
namespace {

TEST(LevelApi, KeepsClassesAndProperties) {
  const ScratchFolder folder;
  const io::Level level = io::import_tiled_map(folder.write("cave.tmx", R"(
    <map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16" class="Cave">
      <objectgroup name="Walls">
        <object id="1" type="Door" x="0" y="0" width="16" height="16">
          <properties><property name="keys" type="int" value="2"/></properties>
        </object>
      </objectgroup>
    </map>)"));

  const io::Annotation door{"Door", {{"keys", io::PropertyValue(2.0)}}};
  EXPECT_EQ(level.annotations.at(0), door);
  EXPECT_EQ(level.annotation.class_name, "Cave");
  EXPECT_EQ(level.layers.at(0).annotation, io::Annotation());
  EXPECT_NE(level.layers.at(0).solid, io::Solid::by_property);

  io::save_annotations(level, folder.path("cave.json"));
  EXPECT_EQ(folder.read("cave.json"), io::annotations_text(level));
}

TEST(LevelApi, RulesAreNotLoadedFromWhatIsNoPlugin) {
  const ScratchFolder folder;
  EXPECT_THROW((void)io::load_plugin(folder.write("rules.so", "text")), Error);
}

}  // namespace
}  // namespace foretick::test
