#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <tuple>

#include "foretick/io/scene.hpp"
#include "proto/small_map.hpp"

namespace foretick::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Annotations : public test::SmallMap {
 protected:
  // Each is a name and a value, as text.
  static std::string properties(const std::vector<std::pair<std::string, std::string>>& all) {
    std::string text = "<properties>";
    for (const auto& [name, value] : all) {
      text.append("<property name='").append(name).append("' value='").append(value).append("'/>");
    }
    return text + "</properties>";
  }

  static std::string tiles(const std::string& content) {
    return "<tileset firstgid='1' tilewidth='16' tileheight='16'>" + content + "</tileset>";
  }

  [[nodiscard]] Level marks(const std::string& objects) const {
    return level_of(xml_map("<objectgroup name='Marks'>" + objects + "</objectgroup>"));
  }

  // Where a ball is after half a second, in the level as its scene file gives it.
  static double height_after_flight(const Level& level, Vec2 from, double speed) {
    World world = parse_scene(scene_text(level)).world;
    const EntityId ball =
        world.spawn({.shape = Circle{1}, .position = from, .velocity = {0, speed}});
    for (int tick = 0; tick < 30; ++tick) {
      world.step();
    }
    return world.state(ball).position.y;
  }
};

TEST_F(Annotations, EveryTypeOfPropertyIsTheSameInBothFormats) {
  const std::string long_name(100, 'n');
  const std::string xml = R"(<objectgroup><object type="Chest"><properties>
    <property name="locked" type="bool" value="true"/>
    <property name="code" value="007"/>
    <property name="note">two
lines</property>
    <property name="weight" type="float" value="1.5"/>
    <property name="key" type="object" value="12"/>
    <property name="tint" type="color" value="#ff102030"/>
    <property name="broken" type="int" value="many"/>
    <property name="loot" type="class" propertytype="Loot"><properties>
      <property name="layers" type="class"><properties>
        <property name="x" type="bool" value="false"/></properties></property>
      <property name=")" + long_name +
                          R"(" type="int" value="3"/>
      <property name="value" value="true"/></properties></property>
    <property name="route" type="list"><item type="int" value="4"/><item value="b"/></property>
    </properties></object></objectgroup>)";
  const std::string json = R"("layers": [{"type": "objectgroup", "objects": [{"type": "Chest",
    "properties": [{"name": "locked", "type": "bool", "value": true},
      {"name": "code", "type": "string", "value": "007"}, {"value": "two\nlines", "name": "note"},
      {"name": "weight", "type": "float", "value": 1.5},
      {"name": "key", "type": "object", "value": 12},
      {"name": "tint", "type": "color", "value": "#ff102030"},
      {"name": "broken", "type": "int", "value": "many"},
      {"name": "loot", "type": "class", "propertytype": "Loot",
       "value": {"layers": {"x": false}, ")" +
                           long_name + R"(": 3, "value": "true"}},
      {"name": "route", "type": "list",
       "value": [{"type": "int", "value": 4}, {"type": "string", "value": "b"}]}]}]}])";

  const Annotation expected{"Chest",
                            {{"locked", true},
                             {"code", "007"},
                             {"note", "two\nlines"},
                             {"weight", 1.5},
                             {"key", 12.0},
                             {"tint", "#ff102030"},
                             {"broken", "many"},
                             {"loot.layers.x", false},
                             {"loot." + long_name, 3.0},
                             {"loot.value", "true"},
                             {"route.0", 4.0},
                             {"route.1", "b"}}};
  EXPECT_THAT(level_of(xml_map(xml)).annotations, ElementsAre(expected));
  EXPECT_THAT(level_of(json_map(json)).annotations, ElementsAre(expected));
}

TEST_F(Annotations, AMemberMayHaveAnyNameThatTheFormatUses) {
  for (const std::string name : {"layers", "objects", "tiles", "tilesets", "properties", "x"}) {
    const Level level = level_of(json_map(R"(
      "properties": [{"name": "music", "type": "class", "value": {")" +
                                          name + R"(": {"on": true}}}],
      "layers": [{"type": "objectgroup", "name": "Walls",
                  "objects": [{"width": 16, "height": 16}]}])"));
    EXPECT_EQ(level.annotation, (Annotation{"", {{"music." + name + ".on", true}}}));
    EXPECT_THAT(level.entities, ElementsAre(test::wall({8, 8}, {16, 16})));
  }
}

TEST_F(Annotations, OlderSpellingsAreRead) {
  const Level level = level_of(json_map(R"("type": "map", "layers": [{"type": "objectgroup",
    "objects": [{"class": "Door", "properties": {"open": true, "to": "cellar"}}]}])"));
  EXPECT_THAT(level.annotations,
              ElementsAre(Annotation{"Door", {{"open", true}, {"to", "cellar"}}}));
  EXPECT_EQ(level.annotation, Annotation{});
  EXPECT_EQ(level.layers.at(0).annotation, Annotation{});
}

TEST_F(Annotations, TheNearestOwnerHasTheLastWord) {
  // Each owner says that it is the source of its own letter and of all later ones.
  const auto from = [](char first) {
    std::vector<std::pair<std::string, std::string>> all;
    for (char letter = first; letter <= 'g'; ++letter) {
      all.emplace_back(std::string(1, letter), std::string(1, first));
    }
    return properties(all);
  };
  folder.write("t.tsx", "<tileset tilewidth='16' tileheight='16'>" + from('c') +
                            "<tile id='0' type='Crate'>" + from('d') +
                            "<objectgroup><object width='4' height='4'>" + from('e') +
                            "</object></objectgroup></tile></tileset>");
  folder.write("t.tx", "<template><tileset firstgid='1' source='t.tsx'/><object gid='1'>" +
                           from('f') + "</object></template>");

  const Level level = level_of(xml_map("<group class='Room'>" + from('a') + "<objectgroup>" +
                                       from('b') + "<object template='t.tx' type=''>" + from('g') +
                                       "</object></objectgroup></group>"));
  Annotation expected{"Crate"};
  for (const char* letter : {"a", "b", "c", "d", "e", "f", "g"}) {
    expected.properties[letter] = letter;
  }
  EXPECT_THAT(level.annotations, ElementsAre(expected));
  EXPECT_EQ(level.layers.at(0).annotation.class_name, "Room");
}

TEST_F(Annotations, AOneWayFloorIsPassedFromBelowAndLandedOnFromAbove) {
  const std::string shelf = "<object x='0' y='0' width='32' height='4' ";
  const std::vector<Level> levels{
      marks(shelf + "type='OneWay'/>"),
      marks(shelf + ">" + properties({{"one-way", "Up"}}) + "</object>"),
      level_of(xml_map(plain_tiles + "<group>" + properties({{"one_way", "true"}}) +
                       tile_layer("Shelves", 2, 1, "1,1") + "</group>")),
      // The shape is drawn upside down, and its solid face still looks up.
      level_of(xml_map(tiles("<tile id='0'><objectgroup><object type='oneway' x='16' y='4' "
                             "width='16' height='4' rotation='179.999'/></objectgroup></tile>") +
                       tile_layer("a", 1, 1, "1")))};

  for (const Level& level : levels) {
    EXPECT_NEAR(height_after_flight(level, {8, 30}, -100), -20, 1e-6);
    EXPECT_NEAR(height_after_flight(level, {8, -20}, 100), -1, 0.1);
  }
  EXPECT_EQ(levels[2].layers.at(0).solid, Solid::by_property);
}

TEST_F(Annotations, ASensorReportsWhatPassesThoughItsLayerIsNotSolid) {
  const Level level = marks("<object id='5' type='Sensor' width='16' height='16'/>");
  EXPECT_NEAR(height_after_flight(level, {8, -20}, 100), 30, 1e-6);

  World world = parse_scene(scene_text(level)).world;
  world.spawn({.shape = Circle{1}, .position = {8, -2}, .velocity = {0, 100}});
  EXPECT_THAT(world.step(), testing::Contains(testing::Field(&Event::type, EventType::begin)));
}

TEST_F(Annotations, OnlyWallsThatAreMarkedAlikeMerge) {
  const std::string ice = properties({{"friction", "0"}});
  const Level level =
      level_of(xml_map(tiles("<tile id='1'>" + ice + "</tile><tile id='2'>" + ice + "</tile>") +
                       tile_layer("Walls", 4, 1, "1,1,2,3")));
  EntitySpec slippery = test::wall({48, 8}, {32, 16});
  slippery.friction = 0;
  EXPECT_THAT(level.entities, ElementsAre(test::wall({16, 8}, {32, 16}), slippery));
  EXPECT_THAT(level.annotations, ElementsAre(Annotation{}, Annotation{"", {{"friction", "0"}}}));
}

TEST_F(Annotations, SceneryKeepsEachSensorAndMarkButNoOtherTile) {
  const Level level = level_of(
      xml_map(tiles("<tile id='0' type='Coin'>" + properties({{"sensor", "true"}}) +
                    "</tile><tile id='1' type='Start'>" + properties({{"collidable", "false"}}) +
                    "</tile><tile id='2' type='OneWay'/><tile id='3' type='Grass'/>") +
              tile_layer("Items", 5, 1, "1,1,2,3,4")));

  std::vector<std::tuple<std::string, double, bool, bool>> kept;
  kept.reserve(level.entities.size());
  for (const EntitySpec& entity : level.entities) {
    kept.emplace_back(level.annotations.at(kept.size()).class_name, entity.position.x,
                      entity.sensor, entity.collidable);
  }
  EXPECT_EQ(kept,
            (decltype(kept){
                {"Coin", 8, true, true}, {"Coin", 24, true, true}, {"Start", 40, false, false}}));
}

TEST_F(Annotations, ShapesOfATileThatAreMarkedApartBecomeEntitiesApart) {
  const Level level =
      level_of(xml_map(tiles("<tile id='0'><objectgroup><object y='8' width='16' height='8'/>"
                             "<object type='sensor' width='16' height='8'/></objectgroup></tile>") +
                       tile_layer("Walls", 1, 1, "1")));
  EntitySpec spikes = test::wall({8, 4}, {16, 8});
  spikes.sensor = true;
  EXPECT_THAT(level.entities, ElementsAre(test::wall({8, 12}, {16, 8}), spikes));
}

TEST_F(Annotations, AValueThatTheEngineCannotUseIsKeptWithAWarning) {
  for (const auto& [name, value] : std::vector<std::pair<std::string, std::string>>{
           {"restitution", "80"}, {"friction", "0,5"}, {"Sensor", "heat"}, {"oneWay", "north"}}) {
    const Level level = marks("<object id='3'>" + properties({{name, value}}) + "</object>");
    EXPECT_EQ(level.entities, marks("<object id='3'/>").entities);
    EXPECT_THAT(level.annotations, ElementsAre(Annotation{"", {{name, value}}}));
    EXPECT_THAT(level.warnings,
                ElementsAre(HasSubstr("layer \"Marks\": object 3: the property \"" + name)));
  }
}

TEST_F(Annotations, TheirTextUsesTheIdsOfTheScene) {
  const Level level = marks(R"(<object id="4"/>
    <object id="9" name="start" type="Spawn" x="5" y="6.5"><point/><properties>
      <property name="say &quot;é&quot;" value="a\b"/><property name="lives" type="int" value="3"/>
    </properties></object>)");
  EXPECT_EQ(nlohmann::json::parse(annotations_text(level)), nlohmann::json::parse(R"({
    "map": {"class": "", "properties": {}},
    "layers": [{"path": "Marks", "class": "", "properties": {}}],
    "entities": [{"id": 2, "name": "start", "user_data": 9, "position": [5, 6.5], "class": "Spawn",
                  "properties": {"say \"é\"": "a\\b", "lives": 3}}]})"));
  EXPECT_EQ(parse_scene(scene_text(level)).world.spec(2).name, "start");
}

TEST_F(Annotations, ALongPropertyOnManyCellsIsRefusedBeforeItIsCopied) {
  std::string cells;
  for (int cell = 0; cell < 10'000; ++cell) {
    cells += "1,";
  }
  const std::string coin = properties({{"sensor", "true"}, {"story", std::string(1'000'000, 'a')}});
  EXPECT_THAT(refusal_of(xml_map(tiles("<tile id='0'>" + coin + "</tile>") +
                                 tile_layer("Coins", 100, 100, cells))),
              HasSubstr("bytes of classes and custom properties"));
}

}  // namespace
}  // namespace foretick::io
