#pragma once

// Python's values into the engine's.

#include <concepts>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "bridge.hpp"
#include "fields/futures.hpp"

namespace foretick::python {

/// The content of a `bytes`, where a plain string is that of a `str`.
struct Bytes {
  std::string content;
};

/// A value of the wrong type throws `WrongType`, and one out of range throws `Error`, each with the
/// path to it. What the engine checks is left to the engine.
class Reader {
 public:
  using Step = std::variant<const char*, std::size_t>;

  /// Reads what is found at a field or an index of the present value.
  template <class Value>
  void read_at(Step step, nb::handle from, Value& into) {
    path_.push_back(step);
    read(from, into);
    path_.pop_back();
  }

 private:
  void read(nb::handle from, bool& into);
  void read(nb::handle from, double& into);
  void read(nb::handle from, std::string& into);
  void read(nb::handle from, Bytes& into);
  void read(nb::handle from, Vec2& into);
  void read(nb::handle from, std::vector<Vec2>& into);
  void read(nb::handle from, Duration& into);
  void read(nb::handle from, Bitmap& into);
  void read(nb::handle from, Prototype& into);
  void read(nb::handle from, Options& into);

  /// An action stands for a command with every default, and either for a plan of one command.
  void read(nb::handle from, Command& into);
  void read(nb::handle from, Plan& into);

  // The templates would do for these. They are large, and so are compiled once.
  void read(nb::handle from, Shape& into);
  void read(nb::handle from, Behavior& into);
  void read(nb::handle from, EntitySpec& into);
  void read(nb::handle from, JointKind& into);
  void read(nb::handle from, Action& into);

  template <std::integral Integer>
  void read(nb::handle from, Integer& into) {
    using Range = std::numeric_limits<Integer>;
    into = static_cast<Integer>(integer_of(from, Range::min(), Range::max()));
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  void read(nb::handle from, Enum& into) {
    std::vector<std::string_view> names;
    names.reserve(Values<Enum>::all.size());
    for (const auto& named : Values<Enum>::all) {
      names.push_back(named.name);
    }
    into = Values<Enum>::all[place_among(names, from)].value;
  }

  template <class Value>
  void read(nb::handle from, std::optional<Value>& into) {
    if (!from.is_none()) {
      read(from, into.emplace(Value{}));
    }
  }

  template <class Item>
  void read(nb::handle from, std::vector<Item>& into) {
    read_items(from, into);
  }

  template <class Value>
  void read(nb::handle from, std::map<std::string, Value>& into) {
    for (const nb::handle pair : pairs_of(from)) {
      std::string key;
      read(pair[0], key);
      read_at(key.c_str(), pair[1], into[key]);
    }
  }

  template <class... Kinds>
  void read(nb::handle from, std::variant<Kinds...>& into) {
    read_kind(from, into);
  }

  template <Described Struct>
  void read(nb::handle from, Struct& into) {
    read_fields(from, into);
  }

  /// The package leaves a rollout's functions out: it has the outcomes to call them on.
  template <class Signature>
  void read(nb::handle, std::function<Signature>&) {}

  /// An object of one of the module's own classes, which lives as long as `from` does.
  template <class Native>
  void read(nb::handle from, const Native*& into) {
    expect(from, nb::type<Native>());
    into = nb::cast<const Native*>(from);
  }

  template <class Item>
  void read_items(nb::handle from, std::vector<Item>& into) {
    const nb::tuple items = items_of(from, "a sequence");
    into.reserve(items.size());
    for (const nb::handle item : items) {
      Item value{};
      read_at(into.size(), item, value);
      into.push_back(std::move(value));
    }
  }

  template <class... Kinds>
  void read_kind(nb::handle from, std::variant<Kinds...>& into) {
    if (!((is_a(from, class_of<Kinds>().type) &&
           (read(from, into.template emplace<Kinds>()), true)) ||
          ...)) {
      refuse_class(from, {class_of<Kinds>().type...});
    }
  }

  template <class Struct>
  void read_fields(nb::handle from, Struct& into) {
    const ValueClass& given = class_of<Struct>();
    expect(from, given.type);
    [[maybe_unused]] auto key = given.fields.begin();
    Fields<Struct>::each(
        [&](const char* name, auto& field) { read_at(name, nb::getattr(from, *key++), field); },
        into);
  }

  static bool is_a(nb::handle value, nb::handle type);
  void expect(nb::handle value, nb::handle type) const;

  /// A negative one comes in two's complement.
  std::uint64_t integer_of(nb::handle from, std::int64_t least, std::uint64_t most) const;
  std::size_t place_among(const std::vector<std::string_view>& names, nb::handle from);

  // These are copies, since reading an item can run code that changes the original.
  [[nodiscard]] nb::tuple items_of(nb::handle from, const char* expected) const;
  [[nodiscard]] nb::tuple pairs_of(nb::handle from) const;

  [[nodiscard]] std::string field() const;
  [[noreturn]] void refuse(const std::string& reason) const;
  [[noreturn]] void refuse_type(nb::handle value, const std::string& expected) const;
  [[noreturn]] void refuse_class(nb::handle value, const std::vector<nb::handle>& types) const;

  /// After a failed call to Python: any exception but a `TypeError` is passed on.
  [[noreturn]] void refuse_failed(nb::handle value, const char* expected) const;

  std::vector<Step> path_;
  std::size_t prototype_depth_ = 0;
  std::size_t prototypes_ = 0;  // Within the outermost one.
};

}  // namespace foretick::python
