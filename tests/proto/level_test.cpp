#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <random>

#include "foretick/io/scene.hpp"
#include "proto/small_map.hpp"

namespace foretick::io {
namespace {

using test::wall;
using testing::ElementsAre;
using testing::HasSubstr;

Space space_of(const Level& level) { return parse_scene(scene_text(level)).world.space(); }

Vec2 turned_back(Vec2 point, Vec2 pivot, double degrees) {
  const double angle = -degrees * std::numbers::pi / 180;
  const Vec2 arm{point.x - pivot.x, point.y - pivot.y};
  return {arm.x * std::cos(angle) - arm.y * std::sin(angle),
          arm.x * std::sin(angle) + arm.y * std::cos(angle)};
}

// A tile 32 wide and 24 high, with no symmetry, and the same shapes by their equations.
const std::string odd_tile = R"(<tile id="0"><objectgroup>
  <object><polygon points="0,0 12,0 0,7"/></object>
  <object x="20" y="1" width="10" height="4" rotation="30"/>
  <object x="2" y="16" width="12" height="6" rotation="-20"><ellipse/></object>
  <object x="30" y="12" width="11" height="6" rotation="90"><capsule/></object>
  <object x="16" y="16" width="4" height="7"><ellipse/></object>
  <object x="16" y="9"><point/></object></objectgroup></tile>)";

// Negative inside, and near 0 at an edge.
double odd_tile_field(Vec2 at) {
  const Vec2 box = turned_back(at, {20, 1}, 30);
  const Vec2 oval = turned_back(at, {2, 16}, -20);
  return std::min({std::max({-at.x, -at.y, at.x / 12 + at.y / 7 - 1}),
                   std::max(std::abs(box.x - 5) - 5, std::abs(box.y - 2) - 2),
                   std::hypot(oval.x / 6 - 1, oval.y / 3 - 1) - 1,
                   std::hypot(at.x - 27, at.y - std::clamp(at.y, 15.0, 20.0)) - 3,
                   std::hypot((at.x - 18) / 2, (at.y - 19.5) / 3.5) - 1});
}

// Where the image is read for a point of the box it is drawn in, given as shares of that box.
Vec2 image_point(Vec2 share, unsigned flags) {
  share = {(flags & 4U) != 0 ? 1 - share.x : share.x, (flags & 2U) != 0 ? 1 - share.y : share.y};
  return (flags & 1U) != 0 ? Vec2{share.y * 32, share.x * 24} : Vec2{share.x * 32, share.y * 24};
}

void expect_odd_tile(const Level& level, unsigned flags, const auto& share_of) {
  const Space space = space_of(level);
  std::mt19937 random(flags);
  std::uniform_real_distribution<double> coordinate(-70, 70);

  int inside = 0;
  for (int sample = 0; sample < 8000; ++sample) {
    const Vec2 point{coordinate(random), coordinate(random)};
    const double field = odd_tile_field(image_point(share_of(point), flags));
    if (std::abs(field) > 0.02) {
      ASSERT_EQ(!space.at(point).empty(), field < 0) << flags << ": " << point.x << ", " << point.y;
      inside += field < 0 ? 1 : 0;
    }
  }
  EXPECT_GT(inside, 10);
}

class Import : public test::SmallMap {
 protected:
  static std::string odd_tiles(const std::string& attributes = "", const std::string& more = "") {
    return "<tileset firstgid='1' tilewidth='32' tileheight='24' " + attributes + ">" + more +
           odd_tile + "</tileset>";
  }

  static std::string gid(unsigned flags) { return std::to_string(flags << 29U | 1U); }

  [[nodiscard]] Level objects(const std::string& content, const std::string& tiles = "") const {
    return level_of(xml_map(tiles + "<objectgroup name='Solid'>" + content + "</objectgroup>"));
  }

  [[nodiscard]] std::string picks(const std::string& layers,
                                  const std::vector<std::string>& requested = {}) const {
    std::string solid;
    for (const LevelLayer& layer : level_of(xml_map(odd_tiles() + layers), {requested}).layers) {
      solid += layer.solid == Solid::no ? "" : layer.path + ";";
    }
    return solid;
  }
};

TEST_F(Import, CollisionShapesFollowEveryFlipOfAnOversizedTile) {
  for (unsigned flags = 0; flags < 8; ++flags) {
    const Level level = level_of(xml_map(odd_tiles("", "<tileoffset x='3' y='-2'/>") +
                                         tile_layer("Walls", 2, 1, "0," + gid(flags))));
    const Vec2 size = (flags & 1U) != 0 ? Vec2{24, 32} : Vec2{32, 24};
    expect_odd_tile(level, flags, [&](Vec2 point) {
      return Vec2{(point.x - 19) / size.x, 1 + (point.y - 14) / size.y};
    });
  }
}

TEST_F(Import, CollisionShapesFollowAStretchedAndRotatedTileObject) {
  for (unsigned flags = 0; flags < 8; flags += 2) {
    const Level level = objects(
        "<object x='-20' y='9' width='40' height='60' rotation='50' gid='" + gid(flags) + "'/>",
        odd_tiles());
    expect_odd_tile(level, flags, [](Vec2 point) {
      const Vec2 local = turned_back(point, {-20, 9}, 50);
      return Vec2{local.x / 40, 1 + local.y / 60};
    });
  }
}

TEST_F(Import, ATilesetsAlignmentAndFitAreKept) {
  expect_odd_tile(objects("<object gid='1' width='64' height='100'/>",
                          odd_tiles("objectalignment='right' fillmode='preserve-aspect-fit'")),
                  0, [](Vec2 point) {
                    return Vec2{1 + point.x / 64, 0.5 + point.y / 48};
                  });
  expect_odd_tile(
      level_of(xml_map(odd_tiles("tilerendersize='grid'") + tile_layer("a", 1, 1, "1"))), 0,
      [](Vec2 point) {
        return Vec2{point.x / 16, point.y / 16};
      });
}

TEST_F(Import, MergedCellsCoverEachTileOnceAndNothingElse) {
  constexpr int side = 24;
  std::mt19937 random(1);
  std::string cells;
  for (int cell = 0; cell < side * side; ++cell) {
    cells += random() % 4 == 0 ? "0," : "1,";
  }

  const Space space =
      space_of(level_of(xml_map(plain_tiles + tile_layer("Walls", side, side, cells))));
  std::string covered;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      covered += std::to_string(space.at({column * 16 + 8.0, row * 16 + 8.0}).size()) + ",";
    }
  }
  EXPECT_EQ(covered, cells);
}

TEST_F(Import, ABlockOfTilesIsOneBoxAtItsGroupsOffsets) {
  const Level level = level_of(
      xml_map("<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='1'><objectgroup>"
              "<object width='16' height='16'/></objectgroup></tile></tileset>"
              "<group name='a' offsetx='100'><group name='b' offsetx='0.5' offsety='-7'>" +
              tile_layer("Walls", 3, 2, "1,2,1,2,1,1") + "</group></group>"));
  EXPECT_THAT(level.entities, ElementsAre(EntitySpec{.shape = Box{48, 32},
                                                     .position = {124.5, 9},
                                                     .motion = Motion::fixed,
                                                     .layer = "a/b/Walls"}));
}

TEST_F(Import, ATileWithoutShapesIsSolidWhereItIsDrawn) {
  const auto walls = [&](const std::string& tileset, const std::string& cells) {
    return level_of(xml_map("<tileset firstgid='1' " + tileset + "</tileset>" +
                            tile_layer("Walls", 2, 3, cells)))
        .entities;
  };
  const std::string large = "tilewidth='32' tileheight='48'>";
  EXPECT_THAT(walls(large, "0,0,0,0,1,0"), ElementsAre(wall({16, 24}, {32, 48})));
  EXPECT_THAT(walls(large, "0,0,0,0," + gid(1) + ",0"), ElementsAre(wall({24, 32}, {48, 32})));
  EXPECT_THAT(walls("tilewidth='8' tileheight='4'>", "1,0,0,0,0,0"),
              ElementsAre(wall({4, 14}, {8, 4})));
  EXPECT_THAT(walls("tilewidth='16' tileheight='16'><tileoffset x='3' y='-2'/>", "1,1,1,1,0,0"),
              ElementsAre(wall({19, 14}, {32, 32})));
  // In doubles, 49 * (16 / 49) is not 16.
  EXPECT_THAT(walls("tilewidth='49' tileheight='49' tilerendersize='grid'>", "1,1,1,1,0,0"),
              ElementsAre(wall({16, 16}, {32, 32})));
}

TEST_F(Import, CollisionShapesOnAnIsometricGridAreWhereTiledShowsThem) {
  const auto shape_of = [&](const std::string& object) {
    return level_of(R"(<map orientation="orthogonal" tilewidth="32" tileheight="32">
      <tileset firstgid="1" tilewidth="32" tileheight="32">
        <grid orientation="isometric" width="32" height="16"/><tile id="0"><objectgroup>)" +
                    object + "</objectgroup></tile></tileset>" + tile_layer("Walls", 1, 1, "1") +
                    "</map>")
        .entities.at(0)
        .shape;
  };
  EXPECT_EQ(shape_of("<object width='16' height='16'/>"),
            Shape(Polygon{{{16, 32}, {0, 24}, {16, 16}, {32, 24}}}));
  EXPECT_EQ(shape_of("<object x='16'><polyline points='0,0 0,16'/></object>"),
            Shape(Chain{{{32, 24}, {16, 32}}}));
  // It is turned on the screen, not on the grid.
  EXPECT_EQ(shape_of("<object width='16' rotation='90'/>"), Shape(Chain{{{16, 16}, {8, 32}}}));
}

TEST_F(Import, ASideOfAlmostNothingIsNothing) {
  for (const std::string object :
       {"<object x='32' width='@' height='16'/>",
        "<object width='9' height='-@'><ellipse/></object>",
        "<object width='@' height='9'><capsule/></object>", "<object width='@' height='@'/>",
        "<object gid='1' width='@' height='@'/>", "<object><polyline points='0,0 @,0'/></object>",
        "<object><polygon points='0,0 @,0 0,@'/></object>"}) {
    const auto with = [&](const std::string& length) {
      std::string text;
      for (const char letter : object) {
        text += letter == '@' ? length : std::string(1, letter);
      }
      return objects(text, plain_tiles).entities;
    };
    EXPECT_EQ(with("1e-14"), with("0")) << object;
  }

  const EntitySpec sliver = objects("<object x='32' width='1e-14' height='16'/>").entities.at(0);
  EXPECT_EQ(sliver.shape, Shape(Chain{{{0, -8}, {0, 8}}}));
  EXPECT_EQ(sliver.position, (Vec2{32, 8}));
}

TEST_F(Import, ObjectsKeepTheirShapesNamesAndIdsThroughASceneFile) {
  const Level level = objects(R"(
    <object id="4" name="a &quot;door&quot; é&#27;" x="10" y="20" width="8" height="4" rotation="90"/>
    <object width="8" height="4"><ellipse/></object>
    <object width="4" height="10"><capsule/></object>
    <object x="0.1"><polyline points="0,0 3,4"/></object>
    <object width="6"/>
    <object x="5" y="6"><point/></object>
    <object width="9" height="2"><text>Hello</text></object>)");
  const auto shape = [](const Shape& expected, Vec2 position, bool collidable = true) {
    return AllOf(testing::Field(&EntitySpec::shape, expected),
                 testing::Field(&EntitySpec::position, position),
                 testing::Field(&EntitySpec::collidable, collidable));
  };
  ASSERT_THAT(
      level.entities,
      ElementsAre(shape(Box{8, 4}, {8, 24}), shape(Ellipse{8, 4}, {4, 2}),
                  shape(Capsule{{0, -3}, {0, 3}, 2}, {2, 5}),
                  shape(Chain{{{0, 0}, {3, 4}}}, {0.1, 0}), shape(Chain{{{-3, 0}, {3, 0}}}, {3, 0}),
                  shape(Circle{0.5}, {5, 6}, false), shape(Box{9, 2}, {4.5, 1}, false)));
  EXPECT_EQ(level.entities[0].name, "a \"door\" é\033");
  EXPECT_EQ(level.entities[0].user_data, 4U);
  EXPECT_EQ(level.entities[0].angle, std::numbers::pi / 2);

  const World world = parse_scene(scene_text(level)).world;
  EntityId id = 0;
  for (EntitySpec entity : level.entities) {
    entity.id = ++id;
    EXPECT_EQ(world.spec(id), entity);
  }
}

TEST_F(Import, APolygonThatCrossesItselfBecomesAChainWithAWarning) {
  const Level level = objects("<object id='3'><polygon points='0,0 4,4 4,0 0,4'/></object>");
  EXPECT_EQ(level.entities.at(0).shape, Shape(Chain{{{0, 0}, {4, 4}, {4, 0}, {0, 4}, {0, 0}}}));
  EXPECT_THAT(level.warnings, ElementsAre(AllOf(HasSubstr("object 3"), HasSubstr("crosses"))));
}

TEST_F(Import, PicksLayersByNameAndByCollisionShapes) {
  const auto plain = [](const std::string& name) { return tile_layer(name, 1, 1, "2"); };
  const auto shaped = [](const std::string& name) { return tile_layer(name, 1, 1, "1"); };

  EXPECT_EQ(picks(plain("Background") + plain("Ground") + plain("outerWalls2") + plain("Layer 1") +
                  shaped("Layer 2") + shaped("Coins") + shaped("non-solid")),
            "Ground;outerWalls2;Layer 2;");
  EXPECT_EQ(picks(plain("Floor") + "<group name='COLLISIONS'>" + plain("a") + "</group>"),
            "COLLISIONS/a;");
}

TEST_F(Import, GroundThatWouldLeaveNoCellFreeIsWalkedOver) {
  const auto entities = [&](const std::string& attributes, const std::string& ground) {
    return level_of(xml_map(attributes, plain_tiles + tile_layer("Ground", 3, 3, ground) +
                                            tile_layer("Walls", 3, 3, "2,2,2,0,0,0,0,0,0")))
        .entities;
  };
  const std::string finite = "width='3' height='3'";
  const auto only_the_wall = ElementsAre(wall({24, 8}, {48, 16}));
  EXPECT_THAT(entities(finite, "1,1,1,1,1,1,1,1,1"), only_the_wall);
  EXPECT_THAT(entities(finite, "0,0,0,1,1,1,1,1,1"), only_the_wall);
  EXPECT_THAT(entities("infinite='1'", "1,1,1,1,1,1,0,1,0"), only_the_wall);

  EXPECT_EQ(entities(finite, "0,0,0,0,0,0,1,1,1").size(), 2U);
  EXPECT_EQ(entities("infinite='1' " + finite, "0,0,0,1,1,1,1,1,1").size(), 2U);
}

TEST_F(Import, OfALayerThatFillsTheMapOnlyTheCollisionShapesAreSolid) {
  const std::string pond =
      "<tileset firstgid='1' tilewidth='16' tileheight='16'><tile id='1'>"
      "<objectgroup><object width='16' height='16'/></objectgroup>"
      "</tile></tileset>";
  for (const char* name : {"Ground", "Tile Layer 1", "Walls", "Collision"}) {
    const std::string map = xml_map("width='3' height='1'", pond + tile_layer(name, 3, 1, "1,2,2"));
    EXPECT_THAT(level_of(map).entities,
                ElementsAre(testing::Field(&EntitySpec::shape, Shape(Box{32, 16}))));
    EXPECT_THAT(level_of(map, {{name}}).entities,
                ElementsAre(testing::Field(&EntitySpec::shape, Shape(Box{48, 16}))));
  }
}

TEST_F(Import, TakesOnlyTheLayersAndGroupsThatAreNamed) {
  const std::string layers =
      tile_layer("Walls", 1, 1, "1") +
      "<group name='g'><objectgroup name='a'/><objectgroup name='b'/></group>";
  EXPECT_EQ(picks(layers, {"a"}), "g/a;");
  EXPECT_EQ(picks(layers, {"g/b", "Walls"}), "Walls;g/b;");
  EXPECT_EQ(picks(layers, {"g"}), "g/a;g/b;");
  EXPECT_THAT(test::refusal([&] { return picks(layers, {"walls"}); }),
              HasSubstr(R"(layer "walls"; did you mean "Walls"?)"));
}

}  // namespace
}  // namespace foretick::io
