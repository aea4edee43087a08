#include "tiled/markup.hpp"

#include <tuple>
#include <utility>

#include "foretick/wire/encoding.hpp"
#include "foretick/wire/wording.hpp"

namespace foretick::io::tiled {
namespace {

constexpr std::size_t max_markup_bytes = std::size_t{256} << 20U;
constexpr std::size_t bytes_per_property = 100;  // Besides its text.

std::string checked_text(std::string_view text) {
  if (!is_utf8(text)) {
    refuse("", "a class or custom property is not UTF-8 text");
  }
  return std::string(text);
}

// Tiled 1.9 renamed the `type` of objects and tiles to `class`, and 1.10 went back.
std::string_view class_of(const Element& element) {
  const bool has_type = element.tag == "object" || element.tag == "tile";
  return has_type && element.text("class").empty() ? element.text("type") : element.text("class");
}

// What does not suit its type stays text.
PropertyValue value_of(const Element& property) {
  const std::string_view type = property.text("type");
  const std::string_view text = property.has("value") ? property.text("value") : property.content;
  if (type == "bool" && (property.is_true("value") || lower_case(text) == "false" || text == "0")) {
    return property.is_true("value");
  }
  if (const std::optional<double> number = number_in(text);
      number && (type == "int" || type == "float" || type == "object")) {
    return *number;
  }
  return checked_text(text);
}

}  // namespace

Markup::Markup(Annotation annotation, const Physics& physics) {
  if (annotation != Annotation{}) {
    content_ = std::make_shared<const Content>(Content{std::move(annotation), physics});
  }
}

const Markup::Content& Markup::content() const {
  static const Content none;
  return is_empty() ? none : *content_;
}

bool operator<(const Markup& a, const Markup& b) {
  const auto key = [](const Markup& markup) {
    return std::tie(markup.physics(), markup.annotation().class_name,
                    markup.annotation().properties);
  };
  return a.content_ != b.content_ && key(a) < key(b);
}

Markup MarkupMaker::read(const Element& element, Warnings& warnings) {
  Annotation annotation{.class_name = checked_text(class_of(element))};
  read_members(element, "", annotation);
  const Physics physics = physics_of(annotation, warnings);
  return {std::move(annotation), physics};
}

Markup MarkupMaker::overlaid(const Markup& base, const Markup& top) {
  if (base.is_empty() || top.is_empty()) {
    return base.is_empty() ? top : base;
  }
  count(base);
  count(top);

  Annotation annotation = top.annotation();
  if (annotation.class_name.empty()) {
    annotation.class_name = base.annotation().class_name;
  }
  annotation.properties.insert(base.annotation().properties.begin(),
                               base.annotation().properties.end());
  return {std::move(annotation), tiled::overlaid(base.physics(), top.physics())};
}

void MarkupMaker::count(const Markup& markup) {
  count(markup.annotation().class_name.size());
  for (const auto& [name, value] : markup.annotation().properties) {
    const auto* text = std::get_if<std::string>(&value);
    count(bytes_per_property + name.size() + (text != nullptr ? text->size() : 0));
  }
}

void MarkupMaker::read_members(const Element& owner, const std::string& prefix,
                               Annotation& annotation) {
  if (const Element* list = owner.child("properties")) {
    for (const Element& property : list->children) {
      if (property.tag == "property") {
        read_property(property, prefix + checked_text(property.text("name")), annotation);
      }
    }
  }
}

void MarkupMaker::read_property(const Element& property, const std::string& name,
                                Annotation& annotation) {
  count(bytes_per_property + name.size());
  if (property.text("type") == "class") {
    read_members(property, name + '.', annotation);
  } else if (property.text("type") == "list") {
    for (std::size_t index = 0; index < property.children.size(); ++index) {
      read_property(property.children[index], name + '.' + std::to_string(index), annotation);
    }
  } else {
    annotation.properties.insert_or_assign(name, value_of(property));
  }
}

void MarkupMaker::count(std::size_t bytes) {
  if (bytes > max_markup_bytes - bytes_) {
    refuse_excess(max_markup_bytes, "bytes of classes and custom properties");
  }
  bytes_ += bytes;
}

}  // namespace foretick::io::tiled
