#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "foretick/io/level.hpp"
#include "tiled/element.hpp"
#include "tiled/physics.hpp"
#include "tiled/warnings.hpp"

namespace foretick::io::tiled {

/// A class and custom properties, and what they mean to the engine. Copies share them.
class Markup {
 public:
  Markup() = default;
  Markup(Annotation annotation, const Physics& physics);

  [[nodiscard]] bool is_empty() const { return content_ == nullptr; }
  [[nodiscard]] const Annotation& annotation() const { return content().annotation; }
  [[nodiscard]] const Physics& physics() const { return content().physics; }

  /// Any order in which only equal ones tie.
  friend bool operator<(const Markup& a, const Markup& b);

 private:
  struct Content {
    Annotation annotation{};
    Physics physics{};
  };

  [[nodiscard]] const Content& content() const;

  std::shared_ptr<const Content> content_;
};

/// Makes markup, and limits its bytes: a small map can hand one long property to a million cells.
class MarkupMaker {
 public:
  /// The element's own.
  [[nodiscard]] Markup read(const Element& element, Warnings& warnings);

  /// `base`, with what `top` says in its place.
  [[nodiscard]] Markup overlaid(const Markup& base, const Markup& top);

  /// Counts a copy that is made elsewhere.
  void count(const Markup& markup);

 private:
  void read_members(const Element& owner, const std::string& prefix, Annotation& annotation);
  void read_property(const Element& property, const std::string& name, Annotation& annotation);
  void count(std::size_t bytes);

  std::size_t bytes_ = 0;
};

}  // namespace foretick::io::tiled
