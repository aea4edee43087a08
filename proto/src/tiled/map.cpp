#include "tiled/map.hpp"

#include <iterator>

#include "foretick/wire/wording.hpp"
#include "tiled/references.hpp"
#include "tiled/tile_data.hpp"

namespace foretick::io::tiled {
namespace {

constexpr std::size_t max_layers = 10'000;
constexpr std::int64_t max_cell_size = 1'000'000;

void check_orientation(const Element& root) {
  if (!root.has("orientation")) {
    refuse("", R"(has no "orientation", so it is not a Tiled map)");
  }
  if (root.text("orientation") != "orthogonal") {
    refuse("orientation", "only orthogonal maps can be imported, and this one is " +
                              in_quotes(root.text("orientation")));
  }
}

class MapReader {
 public:
  MapReader(std::filesystem::path folder, const ImportOptions& options)
      : folder_(std::move(folder)),
        cells_(options.max_cells),
        references_(options.root, markups_, warnings_) {}

  Map read(const Element& root) && {
    check_orientation(root);
    map_.is_infinite = root.is_true("infinite");
    map_.size = {number_in(root.text("width")).value_or(0),
                 number_in(root.text("height")).value_or(0)};
    map_.cell_size = {static_cast<double>(root.whole("tilewidth", 1, max_cell_size)),
                      static_cast<double>(root.whole("tileheight", 1, max_cell_size))};
    map_.markup = markups_.read(root, warnings_);
    map_.tilesets = references_.read_tilesets(root, folder_);
    read_group(root, {});
    map_.owned_tilesets = references_.take_tilesets();
    map_.warnings = warnings_.take();
    return std::move(map_);
  }

 private:
  void read_group(const Element& parent, const Layer& group) {
    for (const Element& element : parent.children) {
      if (element.tag != "group" && element.tag != "layer" && element.tag != "objectgroup") {
        continue;
      }

      const std::string place = "layer " + in_quotes(element.text("name"));
      warnings_.within(place, [&] {
        Layer layer{.names = group.names,
                    .offset = {group.offset.x + element.number("offsetx"),
                               group.offset.y + element.number("offsety")},
                    .markup = markups_.overlaid(group.markup, markups_.read(element, warnings_))};
        layer.names.push_back(read_name(element));
        if (element.tag == "group") {
          read_group(element, layer);
        } else {
          read_layer(element, std::move(layer));
        }
      });
    }
  }

  void read_layer(const Element& element, Layer layer) {
    if (map_.layers.size() == max_layers) {
      refuse_excess(max_layers, "layers in a map");
    }

    layer.has_tiles = element.tag == "layer";
    if (layer.has_tiles) {
      layer.cells = cells_.read(element, map_.is_infinite);
    } else {
      layer.objects = references_.read_objects(element, folder_, &map_.tilesets);
    }

    std::erase_if(layer.cells, [&](const Cell& cell) {
      return find_tile(map_.tilesets, cell.gid).tileset->is_built_in;
    });
    map_.layers.push_back(std::move(layer));
  }

  std::filesystem::path folder_;
  CellReader cells_;
  MarkupMaker markups_;
  Warnings warnings_;
  ReferenceReader references_;
  Map map_;
};

}  // namespace

std::string Layer::path() const {
  std::string joined;
  for (const std::string& name : names) {
    joined += (&name == names.data() ? "" : "/") + name;
  }
  return joined;
}

Map read_map(const std::filesystem::path& file, const ImportOptions& options) {
  return MapReader(file.parent_path(), options).read(read_document(file, "map"));
}

TileUse find_tile(const Tilesets& tilesets, Gid gid) {
  const auto next = tilesets.upper_bound(gid.number());
  if (next == tilesets.begin()) {
    refuse("", "tile " + std::to_string(gid.number()) + " is in no tileset");
  }

  const auto [first, tileset] = *std::prev(next);
  const auto listed = tileset->tiles.find(gid.number() - first);
  return {tileset, listed != tileset->tiles.end() ? &listed->second : &tileset->plain, gid};
}

std::string place_of(std::uint64_t id, const std::string& name) {
  return "object " + std::to_string(id) + (name.empty() ? "" : ' ' + in_quotes(name));
}

}  // namespace foretick::io::tiled
