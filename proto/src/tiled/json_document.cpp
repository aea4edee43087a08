#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "foretick/wire/wording.hpp"
#include "json/tokens.hpp"
#include "tiled/element.hpp"
#include "tiled/json_properties.hpp"

namespace foretick::io::tiled {
namespace {

constexpr std::array measures{"x", "y", "width", "height", "rotation", "offsetx", "offsety"};

// Makes each object an element tagged with its key, or its list's key. Any other value becomes an
// attribute; those of a list are joined by commas, as tiles are in CSV. Among custom properties
// it becomes an element too, since there its type matters and its key may be anything.
class ElementBuilder final : public detail::TokenHandler {
 public:
  void boolean(bool value) override { add_value("bool", value ? "true" : "false"); }
  void number(std::string_view digits) override { add_value("float", digits); }
  void string(std::string_view text) override { add_value("string", text); }

  // As good as leaving the key out, except where scripts write it for a number that went wrong.
  void null() override {
    const Open& open = innermost();
    const bool is_measure = std::ranges::find(measures, open.key) != measures.end();
    if (!open.expects_properties() && (open.open_lists > 0 || is_measure)) {
      string("null");
    }
  }

  void key(std::string_view key) override { innermost().key = key; }

  void begin_object() override {
    count_.add_at(open_.size());
    open_.push_back(open_.empty() ? Open{}
                                  : Open{.element = open_.back().next_child(),
                                         .is_property = open_.back().expects_properties()});
  }

  void end_object() override {
    Element element = std::move(open_.back().element);
    open_.pop_back();
    (open_.empty() ? root_ : open_.back().element.children.emplace_back()) = std::move(element);
  }

  // No key of Tiled's is cut, and a long one is not copied to each element of its list.
  void begin_list() override {
    Open& open = innermost();
    open.key = shortened(open.key);
    ++open.open_lists;
  }

  void end_list() override {
    Open& open = innermost();
    if (--open.open_lists == 0 && !open.list.empty()) {
      open.list.pop_back();
      open.element.add_attribute(open.key, std::exchange(open.list, {}));
    }
  }

  Element take_root() { return std::move(root_); }

 private:
  struct Open {
    Element element{};
    std::string key{};
    std::size_t open_lists = 0;  // How many of the key's lists are open.
    std::string list{};
    bool is_property = false;  // Or a part of one.

    [[nodiscard]] bool expects_properties() const { return is_property || key == "properties"; }

    [[nodiscard]] Element next_child() const {
      Element child{.tag = key};
      if (expects_properties() && open_lists > 0) {
        child.add_attribute("listed", "");
      }
      return child;
    }
  };

  void add_value(const char* type, std::string_view text) {
    Open& open = innermost();
    if (open.expects_properties()) {
      count_.add_at(0);
      Element& value = open.element.children.emplace_back(open.next_child());
      value.add_attribute("type", type);
      value.add_attribute("value", std::string(text));
    } else if (open.open_lists > 0) {
      open.list.append(text).append(",");
    } else {
      open.element.add_attribute(open.key, std::string(text));
    }
  }

  Open& innermost() {
    if (open_.empty()) {
      refuse("", "is not a Tiled file: expected XML or a JSON object");
    }
    return open_.back();
  }

  std::vector<Open> open_;
  Element root_;
  ElementCount count_;
};

void lay_out_data(Element& layer) {
  Element data{.tag = "data", .content = std::move(layer.attributes["data"])};
  data.attributes = {{"encoding", layer.has("encoding") ? layer.attributes["encoding"] : "csv"},
                     {"compression", layer.attributes["compression"]}};
  for (Element& chunk : layer.children) {
    if (chunk.tag == "chunks") {
      chunk.tag = "chunk";
      chunk.content = std::move(chunk.attributes["data"]);
      data.children.push_back(std::move(chunk));
    }
  }

  layer.tag = "layer";
  layer.children.clear();
  layer.children.push_back(std::move(data));
}

void lay_out_layer(Element& layer) {
  const std::vector<std::string> types{"tilelayer", "objectgroup", "group", "imagelayer"};
  layer.tag = layer.text("type");
  if (std::ranges::find(types, layer.tag) == types.end()) {
    refuse("layer " + in_quotes(layer.text("name")),
           "unknown type " + in_quotes(layer.tag) + "; " + suggestion(layer.tag, types));
  }
  if (layer.tag == "tilelayer") {
    lay_out_data(layer);
  }
}

void lay_out_outline(Element& object) {
  std::map<std::string, std::string> outlines;
  for (const Element& point : object.children) {
    if (point.tag == "polygon" || point.tag == "polyline") {
      outlines[point.tag].append(point.text("x")).append(",").append(point.text("y")).append(" ");
    }
  }
  std::erase_if(object.children, [](const Element& child) { return child.tag != "text"; });

  object.tag = "object";
  for (const auto& [tag, points] : outlines) {
    object.children.push_back({.tag = tag, .attributes = {{"points", points}}});
  }
  for (const char* flag : {"ellipse", "capsule", "point"}) {
    if (object.is_true(flag)) {
      object.children.push_back({.tag = flag});
    }
  }
}

void lay_out_tile(Element& tile) {
  tile.tag = "tile";
  Element image{.tag = "image"};
  for (const auto& [key, name] :
       {std::pair("image", "source"), {"imagewidth", "width"}, {"imageheight", "height"}}) {
    if (tile.has(key)) {
      image.add_attribute(name, std::string(tile.text(key)));
    }
  }
  if (!image.attributes.empty()) {
    tile.children.push_back(std::move(image));
  }
}

// Before version 1.2, a tileset's tiles were one object with their ids for keys.
void list_keyed_tiles(Element& tileset) {
  const auto keyed = std::ranges::find(tileset.children, "tiles", &Element::tag);
  if (keyed == tileset.children.end() || !keyed->attributes.empty()) {
    return;
  }

  std::vector<Element> tiles = std::move(keyed->children);
  tileset.children.erase(keyed);
  for (Element& tile : tiles) {
    tile.attributes["id"] = std::exchange(tile.tag, "tiles");
    tileset.children.push_back(std::move(tile));
  }
}

std::vector<Element> take_properties(Element& owner) {
  const auto properties = std::ranges::stable_partition(
      owner.children, [](const Element& child) { return child.tag != "properties"; });
  std::vector<Element> taken(std::make_move_iterator(properties.begin()),
                             std::make_move_iterator(properties.end()));
  owner.children.erase(properties.begin(), properties.end());
  return taken;
}

void lay_out_as_xml(Element& element) {
  // Their keys are the user's, and so mean nothing below.
  const std::vector<Element> properties = take_properties(element);

  if (element.tag == "layers") {
    lay_out_layer(element);
  } else if (element.tag == "objects" || element.tag == "object") {
    lay_out_outline(element);
  } else if (element.tag == "tilesets") {
    element.tag = "tileset";
  } else if (element.tag == "tiles") {
    lay_out_tile(element);
  }

  list_keyed_tiles(element);
  for (Element& child : element.children) {
    lay_out_as_xml(child);
  }
  if (!properties.empty()) {
    element.children.push_back(properties_as_xml(properties));
  }
}

}  // namespace

Element parse_json(std::string_view text) {
  ElementBuilder builder;
  detail::read_tokens(text, builder);

  Element root = builder.take_root();
  lay_out_as_xml(root);
  root.tag = root.text("type");
  return root;
}

}  // namespace foretick::io::tiled
