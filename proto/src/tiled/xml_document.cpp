#include <pugixml.hpp>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"
#include "tiled/element.hpp"

namespace foretick::io::tiled {
namespace {

Element element_of(pugi::xml_node node, std::size_t depth, ElementCount& count) {
  count.add_at(depth);
  Element element{.tag = node.name()};
  for (const pugi::xml_attribute attribute : node.attributes()) {
    element.add_attribute(attribute.name(), attribute.value());
  }

  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_element) {
      element.children.push_back(element_of(child, depth + 1, count));
    } else {
      element.content += child.value();
    }
  }
  return element;
}

// pugixml would build its whole tree first.
void count_opening_tags(std::string_view text) {
  ElementCount count;
  for (auto at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    if (!text.substr(at).starts_with("</")) {
      count.add_at(0);
    }
  }
}

}  // namespace

Element parse_xml(std::string_view text) {
  count_opening_tags(text);

  // pugixml expands no entity that a document defines, and opens no file that one names.
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    refuse(line_and_column(text, static_cast<std::size_t>(result.offset)),
           "bad XML: " + lower_case(result.description()));
  }

  ElementCount count;
  return element_of(document.document_element(), 0, count);
}

}  // namespace foretick::io::tiled
