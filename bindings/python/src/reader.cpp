#include "reader.hpp"

#include <nanobind/ndarray.h>

#include <cmath>

#include "callbacks.hpp"
#include "fields/ticks.hpp"
#include "foretick/plugin.hpp"

namespace foretick::python {
namespace {

constinit Imported bitmap_class("Bitmap");

// A Python value may hold itself, or hold another many times at each of many levels.
constexpr std::size_t max_prototype_depth = 12;
constexpr std::size_t max_nested_prototypes = 4096;

}  // namespace

void Reader::read(nb::handle from, Vec2& into) {
  constexpr const char* expected = "a pair of numbers";

  // Not any iterable will do: a set has no order, and an iterator may have no end.
  if (PySequence_Check(from.ptr()) == 0 || nb::isinstance<nb::str>(from)) {
    refuse_type(from, expected);
  }
  const Py_ssize_t size = PySequence_Size(from.ptr());
  if (size < 0) {
    refuse_failed(from, expected);
  }
  if (size != 2) {
    refuse("must have 2 numbers, not " + std::to_string(size));
  }

  const nb::object pair = items_of(from, expected);
  read_at("x", pair[0], into.x);
  read_at("y", pair[1], into.y);
}

void Reader::read(nb::handle from, std::vector<Vec2>& into) {
  nb::ndarray<const double, nb::shape<-1, 2>, nb::device::cpu> array;
  if (PyObject_CheckBuffer(from.ptr()) == 0 || !nb::try_cast(from, array, false)) {
    read_items(from, into);
    return;
  }
  into.resize(array.shape(0));
  for (std::size_t row = 0; row < into.size(); ++row) {
    into[row] = {array(row, 0), array(row, 1)};
  }
}

/// From ("ms", count) or ("ticks", count).
void Reader::read(nb::handle from, Duration& into) {
  std::string unit;
  double count = 0;
  read(from[0], unit);
  read_at(unit.c_str(), from[1], count);
  if (!(std::abs(count) <= 0x1p52)) {
    throw Error(ErrorCode::invalid_argument, unit, "must be finite, and at most 2^52");
  }
  into = unit == "ms" ? Duration(Milliseconds(count)) : Duration(bindings::ticks_of(count));
}

void Reader::read(nb::handle from, Bitmap& into) {
  std::size_t width = 0;
  std::size_t height = 0;
  Bytes packed;
  expect(from, bitmap_class.get());
  read_at("width", from.attr("width"), width);
  read_at("height", from.attr("height"), height);
  read_at("packed", from.attr("packed"), packed);
  try {
    const auto* rows = reinterpret_cast<const std::uint8_t*>(packed.content.data());
    into = Bitmap::from_packed(width, height, {rows, packed.content.size()});
  } catch (const Error& error) {
    throw error.within(field());
  }
}

void Reader::read(nb::handle from, Prototype& into) {
  if (from.is_none()) {
    return;
  }
  prototypes_ = prototype_depth_ == 0 ? 0 : prototypes_ + 1;
  if (prototype_depth_ == max_prototype_depth || prototypes_ > max_nested_prototypes) {
    throw Error(ErrorCode::limit_exceeded, field(),
                "entities that spawn entities are nested too deeply, or too many times");
  }

  EntitySpec entity;
  ++prototype_depth_;
  read(from, entity);
  --prototype_depth_;
  into = entity;
}

/// From (threads, limits, the plug-ins' rules, the Python behaviours' tokens by name).
void Reader::read(nb::handle from, Options& into) {
  std::vector<const GameRules*> plugins;
  std::map<std::string, Token> functions;
  read_at("threads", from[0], into.threads);
  read_at("limits", from[1], into.limits);
  read_at("plugins", from[2], plugins);
  read_at("behaviors", from[3], functions);

  for (const GameRules* rules : plugins) {
    into.behaviors.add(rules->registry());
  }
  for (const auto& [name, token] : functions) {
    into.behaviors.add(name, behavior_of(token));
  }
}

void Reader::read(nb::handle from, Command& into) {
  if (is_a(from, class_of<Command>().type)) {
    read_fields(from, into);
  } else {
    read(from, into.action);
  }
}

void Reader::read(nb::handle from, Plan& into) {
  if (nb::hasattr(from.type(), "__iter__")) {
    read_at("commands", from, into.commands);
  } else {
    read(from, into.commands.emplace_back());
  }
}

void Reader::read(nb::handle from, Shape& into) { read_kind(from, into); }
void Reader::read(nb::handle from, Behavior& into) { read_kind(from, into); }
void Reader::read(nb::handle from, EntitySpec& into) { read_fields(from, into); }
void Reader::read(nb::handle from, JointKind& into) { read_kind(from, into); }
void Reader::read(nb::handle from, Action& into) { read_kind(from, into); }

}  // namespace foretick::python
