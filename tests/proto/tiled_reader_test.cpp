#include <gmock/gmock.h>

#include <algorithm>
#include <array>

#include "foretick/io/scene.hpp"
#include "proto/outside_facts.hpp"
#include "proto/png_maker.hpp"
#include "proto/saved_forms.hpp"
#include "proto/small_map.hpp"
#include "tiled/map.hpp"

namespace foretick::io {
namespace {

using Json = nlohmann::json;
using test::wall;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

struct Encoded {
  std::string compression;
  std::string base64;
};

// The tiles 1, 0, 1 flipped; 1, 1, 0. Packed by Python's zlib and gzip, and the zstd program.
const std::array<Encoded, 4> encodings{
    {{"", "AQAAAAAAAAABAACAAQAAAAEAAAAAAAAA"},
     {"zlib", "eNpjZIAARgaGBkYIDQYABtQAhQ=="},
     {"gzip", "H4sIAAAAAAACA2NkgABGBoYGRggNBgBwV+l7GAAAAA=="},
     {"zstd", "KLUv/QRYwQAAAQAAAAAAAAABAACAAQAAAAEAAAAAAAAAuadTTA=="}}};

class TiledReader : public test::SmallMap {
 protected:
  [[nodiscard]] std::string xml_walls(const std::string& data, int height = 2) const {
    return xml_map(plain_tiles + "<layer name='Walls' width='3' height='" + std::to_string(height) +
                   "'>" + data + "</layer>");
  }

  [[nodiscard]] std::string xml_walls(const Encoded& data, int height = 2) const {
    return xml_walls("<data encoding='base64' compression='" + data.compression + "'>\n  " +
                         data.base64 + "\n</data>",
                     height);
  }

  static std::string json_walls(const std::string& members) {
    return json_map(R"("tilesets": [{"firstgid": 1}], "layers": [
      {"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, )" +
                    members + "}]");
  }
};

TEST_F(TiledReader, ReadsEveryEncodingInBothFormats) {
  std::vector<std::string> maps{
      xml_walls("<data encoding='csv'>\r\n1,0,2147483649,\r\n1,1,0\r\n</data>"),
      xml_walls("<data><tile gid='1'/><tile/><tile gid='1'/><tile gid='1'/><tile "
                "gid='1'/><tile/></data>"),
      json_walls(R"("data": [1, 0, 4026531841, 1, 1, 0])")};
  for (const Encoded& data : encodings) {
    maps.push_back(xml_walls(data));
    maps.push_back(json_walls(R"("encoding": "base64", "compression": ")" + data.compression +
                              R"(", "data": ")" + data.base64 + '"'));
  }

  const std::vector expected{wall({8, 8}, {16, 16}), wall({40, 8}, {16, 16}),
                             wall({16, 24}, {32, 16})};
  for (const std::string& map : maps) {
    EXPECT_EQ(level_of(map).entities, expected) << map;
  }
}

TEST_F(TiledReader, ReadsFilesHoweverAnEditorSavedThem) {
  const std::vector<std::string> tilesets = test::saved_forms(
      "<?xml version='1.0' encoding='UTF-8'?>\n<tileset tilewidth='16' tileheight='16'>\n"
      "<tile id='0' type='é😀'><properties><property name='a'>b\nc</property></properties>"
      "</tile></tileset>\n");
  const std::vector<std::string> maps = test::saved_forms(json_map(R"( // Walls.
    "tilesets": [{"firstgid": 1, "source": ".\\tiles"}],
    "layers": [{"type": "tilelayer", "name": "Walls", "width": 1, "height": 1, "data": [1]},])"));

  for (std::size_t form = 0; form < maps.size(); ++form) {
    folder.write("tiles", tilesets[form]);
    const Level level = level_of(maps[form]);
    EXPECT_EQ(level.entities, std::vector{wall({8, 8}, {16, 16})});
    EXPECT_EQ(level.annotations.at(0), (Annotation{"é😀", {{"a", "b\nc"}}}));
  }
}

TEST_F(TiledReader, MeasuresAnImageWhoseSizeIsNotWritten) {
  folder.write(
      "low.png",
      test::encode({.width = 16, .height = 16, .rows = {16, std::vector<std::uint8_t>(16)}}));
  const auto map_with = [&](const std::string& image) {
    return xml_map("<tileset firstgid='1' tilewidth='16' tileheight='48'><tile id='0'><image " +
                   image + "/><objectgroup><object y='8' width='16' height='8'/></objectgroup>" +
                   "</tile></tileset>" + tile_layer("Walls", 1, 1, "1"));
  };
  const std::string json = json_map(R"("tilesets": [{"firstgid": 1, "tilewidth": 16,
    "tileheight": 48, "tiles": [{"id": 0, "image": "low.png",
      "objectgroup": {"objects": [{"y": 8, "width": 16, "height": 8}]}}]}],
    "layers": [{"type": "tilelayer", "name": "Walls", "width": 1, "height": 1, "data": [1]}])");

  for (const std::string& map :
       {map_with("source='low.png'"), json, map_with("source='gone.png' width='16' height='16'")}) {
    const Level level = level_of(map);
    EXPECT_EQ(level.entities, std::vector{wall({8, 12}, {16, 8})});
    EXPECT_THAT(level.warnings, testing::IsEmpty());
  }

  const test::ScratchFolder elsewhere;
  const auto warning = [](const std::string& cause) {
    return testing::ElementsAre(
        AllOf(HasSubstr("tile 1: its image has no size"), HasSubstr(cause)));
  };
  EXPECT_THAT(level_of(map_with("source='gone.png'")).warnings, warning("cannot be read"));
  EXPECT_THAT(level_of(map_with("source='map'")).warnings, warning("is not a PNG"));
  EXPECT_THAT(level_of(json, {.root = elsewhere.path()}).warnings, warning("is outside"));

  const std::string unused = "<tileset firstgid='1'><tile><image source='gone'/></tile></tileset>";
  EXPECT_THAT(level_of(xml_map(unused)).warnings, testing::IsEmpty());
}

TEST_F(TiledReader, PassesOverTheTilesetThatIsBuiltIntoTiled) {
  const Level level =
      level_of(xml_map(plain_tiles + "<tileset firstgid='2' source=':/automap-tiles.tsx'/>" +
                       tile_layer("Walls", 2, 1, "1,2")));
  EXPECT_EQ(level.entities, std::vector{wall({8, 8}, {16, 16})});
}

TEST_F(TiledReader, JoinsRunsAcrossNegativeChunks) {
  const std::vector expected{wall({0, -8}, {64, 16})};
  EXPECT_EQ(
      level_of(xml_walls("<data encoding='csv'><chunk x='0' y='-1' width='2' height='1'>1,1</chunk>"
                         "<chunk x='-2' y='-1' width='2' height='1'>1,1</chunk></data>"))
          .entities,
      expected);
  EXPECT_EQ(level_of(json_walls(R"("chunks": [
    {"x": 0, "y": -1, "width": 2, "height": 1, "data": [1, 1]},
    {"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 1]}])"))
                .entities,
            expected);
  EXPECT_THAT(level_of(json_map(R"("infinite": true, "layers": [
    {"type": "tilelayer", "width": 3, "height": 2, "chunks": []}])"))
                  .entities,
              testing::IsEmpty());
}

TEST_F(TiledReader, ATemplateUsesItsOwnTilesetAndFolder) {
  std::filesystem::create_directory(folder.path("art"));
  folder.write("art/orbs.tsj", R"({"tilewidth": 8, "tileheight": 8, "tiles": [{"id": 0,
    "objectgroup": {"objects": [{"ellipse": true, "width": 8, "height": 8}]}}]})");
  folder.write("art/orb.tx",
               "<template><tileset firstgid='1' source='orbs.tsj'/>"
               "<object name='orb' gid='1' width='8' height='8'/></template>");

  const Level level = level_of(json_map(R"("tilesets": [{"firstgid": 1}], "layers": [
    {"type": "objectgroup", "objects": [{"template": "art/orb.tx", "x": 10, "y": 20},
      {"template": "art\\orb.tx", "name": "big", "width": 16, "height": 16}]}])"));
  ASSERT_EQ(level.entities.size(), 2U);
  EXPECT_EQ(level.entities[0].name, "orb");
  EXPECT_EQ(level.entities[0].shape, Shape(Circle{4}));
  EXPECT_EQ(level.entities[0].position, (Vec2{14, 16}));
  EXPECT_EQ(level.entities[1].name, "big");
  EXPECT_EQ(level.entities[1].shape, Shape(Circle{8}));
}

TEST_F(TiledReader, ATilesetAndATemplateMayNameEachOther) {
  folder.write("a.tsx",
               "<tileset tilewidth='16' tileheight='16'><tile id='0'><objectgroup>"
               "<object template='a.tx'/></objectgroup></tile></tileset>");
  folder.write("a.tx",
               "<template><tileset firstgid='1' source='a.tsx'/>"
               "<object gid='1' width='16' height='16'/></template>");
  EXPECT_EQ(
      level_of(xml_map("<objectgroup><object template='a.tx'/></objectgroup>")).entities.size(),
      1U);
}

TEST_F(TiledReader, ReadsTilesKeyedByIdAsOldVersionsWroteThem) {
  const Level level = level_of(json_map(R"("tilesets": [{"firstgid": 1, "tilewidth": 16,
    "tileheight": 16, "tiles": {"1": {"objectgroup": {"objects": [{"width": 4, "height": 2}]}}}}],
    "layers": [{"type": "tilelayer", "name": "Walls", "width": 1, "height": 1, "data": [2]}])"));
  EXPECT_EQ(level.entities, std::vector{wall({2, 1}, {4, 2})});
}

TEST_F(TiledReader, RefusesDataOfAnotherSizeWithoutInflatingIt) {
  for (const Encoded& data : encodings) {
    EXPECT_THAT(
        refusal_of(xml_walls(data, 1)),
        HasSubstr(data.compression.empty() ? "data: holds 6 tiles" : "holds more than 3 tiles"));
    EXPECT_THAT(refusal_of(xml_walls(data, 3)),
                EndsWith(R"(layer "Walls": data: holds 6 tiles, but its width and height make 9)"));
    EXPECT_THAT(refusal_of(xml_walls(data, 1'000'000'000)), HasSubstr("limit of 32000000 cells"));
    if (!data.compression.empty()) {
      EXPECT_THAT(refusal_of(xml_walls(Encoded{data.compression, data.base64.substr(0, 20)})),
                  HasSubstr("cannot be inflated"));
    }
  }
}

TEST_F(TiledReader, LimitsHoldForTheWholeMap) {
  const std::string layer = tile_layer("Walls", 2, 1, "1,1");
  const std::string map = xml_map(plain_tiles + layer + layer);
  EXPECT_EQ(refusal_of(map, {.max_cells = 4, .max_points = 8}), "(accepted)");
  EXPECT_THAT(refusal_of(map, {.max_cells = 3}), HasSubstr("limit of 3 cells"));
  EXPECT_THAT(refusal_of(map, {.max_points = 7}), HasSubstr("limit of 7 points"));

  std::string deep_xml;
  std::string deep_json;
  for (int level = 0; level < 20'000; ++level) {
    deep_xml += "<group>";
    deep_json += R"({"layers": [)";
  }
  for (int level = 0; level < 20'000; ++level) {
    deep_xml += "</group>";
  }
  EXPECT_THAT(refusal_of(xml_map(deep_xml)), HasSubstr("64 levels of nesting"));
  EXPECT_THAT(refusal_of(deep_json), HasSubstr("64 levels of nesting"));
  EXPECT_THAT(refusal_of(R"({"a": )" + std::string(1'000'000, '[')),
              HasSubstr("256 levels of nesting"));
}

TEST_F(TiledReader, ReadsNothingOutsideItsRoot) {
  const test::ScratchFolder elsewhere;
  const std::string tileset = "<tileset tilewidth='16' tileheight='16'/>";
  const std::filesystem::path outside = elsewhere.write("tiles", tileset);
  std::filesystem::create_symlink(outside, folder.path("link"));
  folder.write("tiles", tileset);
  const auto map_with = [](const std::string& source) {
    return xml_map("<tileset firstgid='1' source='" + source + "'/>");
  };

  EXPECT_EQ(refusal_of(map_with("./tiles"), {.root = folder.path()}), "(accepted)");
  for (const std::string& source :
       {outside.string(), std::string("link"), relative(outside, folder.path()).string()}) {
    EXPECT_EQ(refusal_of(map_with(source)), "(accepted)");
    EXPECT_THAT(refusal_of(map_with(source), {.root = folder.path()}),
                HasSubstr("is outside the folder"));
  }
}

TEST_F(TiledReader, RefusalsNameTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"<map orientation='isometric'/>", R"(this one is "isometric")"},
      {R"({"entities": []})", "it is not a Tiled map"},
      {"[]", "is not a Tiled file"},
      {"<tileset/>", R"(is a "tileset", not a Tiled map)"},
      {"<map>\n<layer></map>", "line 2, column"},
      {"{\n\"a\" 1}", "line 2, column"},
      {json_map(R"("tilewidth": 8)"), R"("tilewidth" is given twice)"},
      {xml_map("<tileset firstgid='1' source='gone.tsx'/>"), "gone.tsx: cannot be read"},
      {xml_map("<tileset firstgid='1' source='/dev/null'/>"), "is not an ordinary file"},
      {xml_map("<objectgroup><object template='gone.tx'/></objectgroup>"), "gone.tx: cannot be"},
      {xml_map("<objectgroup name='a'><object id='7' name='b' x='1,5'/></objectgroup>"),
       R"(layer "a": object 7 "b": x: expected a number, not "1,5")"},
      {xml_map("<objectgroup><object id='7' x='1e300'/></objectgroup>"), "object 7: position"},
      {xml_map(tile_layer("a", 1, 1, "5")), "tile 5 is in no tileset"},
      {xml_walls("<data encoding='hex'>00</data>"), R"(expected csv or base64, not "hex")"},
      {xml_walls(""), "data: is missing"},
      {json_walls(R"("data": [])"), "holds 0 tiles"},
      {json_walls(R"("offsetx": null)"), R"(offsetx: expected a number, not "null")"},
      {json_map(R"("layers": [{"type": "TileLayer"}])"), R"(did you mean "tilelayer"?)"},
      {xml_walls(Encoded{"lzma", "AAAA"}), R"(not "lzma")"},
      {xml_walls(Encoded{"", "A!AA"}), "is not base64"}};

  for (const auto& [map, words] : cases) {
    EXPECT_THAT(refusal_of(map), AllOf(StartsWith(folder.path("map")), HasSubstr(words)));
  }
}

bool is_flipped(tiled::Gid gid) { return gid.flips_x() || gid.flips_y() || gid.swaps_axes(); }

void count_outline(const tiled::Object& object, Json& counts) {
  constexpr std::array words{"rectangle", "ellipse", "capsule", "polygon",
                             "polyline",  "point",   "text",    "tile"};
  const char* word = words.at(static_cast<std::size_t>(object.outline));
  counts[word] = counts.value(word, 0) + 1;
}

Json facts_of_tiles(const tiled::Layer& layer, const tiled::Map& map) {
  Json bounds;
  if (!layer.cells.empty()) {
    const auto [left, right] = std::ranges::minmax(layer.cells, {}, &tiled::Cell::column);
    bounds = {left.column, layer.cells.front().row, right.column, layer.cells.back().row};
  }

  Json shapes = Json::object();
  for (const tiled::Cell& cell : layer.cells) {
    for (const tiled::ShapeGroup& group : find_tile(map.tilesets, cell.gid).tile->groups) {
      for (const tiled::Object& shape : group.shapes) {
        count_outline(shape, shapes);
      }
    }
  }
  return {{"name", layer.path()},
          {"non_empty", layer.cells.size()},
          {"flipped", std::ranges::count_if(layer.cells, is_flipped, &tiled::Cell::gid)},
          {"tile_bounds", bounds},
          {"placed_collision_shapes", shapes}};
}

Json facts_of_objects(const tiled::Layer& layer) {
  Json shapes = Json::object();
  for (const tiled::Object& object : layer.objects) {
    count_outline(object, shapes);
  }

  const auto count = [&](const auto& holds) { return std::ranges::count_if(layer.objects, holds); };
  return {{"name", layer.path()},
          {"shapes", shapes},
          {"rotated", count([](const auto& object) { return object.degrees != 0; })},
          {"flipped", count([](const auto& object) { return is_flipped(object.tile.gid); })},
          {"from_template", count(&tiled::Object::from_template)}};
}

void check_facts(const tiled::Map& map, Json facts) {
  Json tile_layers = Json::array();
  Json object_layers = Json::array();
  for (const tiled::Layer& layer : map.layers) {
    if (layer.has_tiles) {
      tile_layers.push_back(facts_of_tiles(layer, map));
    } else {
      object_layers.push_back(facts_of_objects(layer));
    }
  }

  for (Json& layer : facts.at("tile_layers")) {
    layer.erase("encoding");
  }
  EXPECT_EQ(tile_layers, facts.at("tile_layers"));
  EXPECT_EQ(object_layers, facts.at("object_layers"));
  EXPECT_EQ((Json{map.cell_size.x, map.cell_size.y}), facts.at("tile_px"));
}

TEST(OutsideMaps, AgreeWithTheirFactsAndRunWithEveryLayerSolid) {
  const auto folder = test::outside_folder("tiled");
  if (!exists(folder)) {
    GTEST_SKIP() << folder << " is absent";
  }

  const Json all = test::facts_in(folder);
  ASSERT_FALSE(all.empty());
  for (const auto& file : all.items()) {
    SCOPED_TRACE(file.key());
    ImportOptions options;
    const tiled::Map map = tiled::read_map(folder / file.key(), options);
    check_facts(map, file.value());

    for (const tiled::Layer& layer : map.layers) {
      options.solid_layers.push_back(layer.path());
    }
    const Level level = import_tiled_map(folder / file.key(), options);
    World world = parse_scene(scene_text(level)).world;
    world.step();
    EXPECT_EQ(world.size(), level.entities.size());
    EXPECT_GT(world.size(), 0U);
  }
}

}  // namespace
}  // namespace foretick::io
