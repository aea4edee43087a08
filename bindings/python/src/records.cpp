#include "records.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <string>

#include "errors.hpp"

namespace foretick::python {
namespace {

template <class Enum>
constexpr auto enum_cells = [] {
  constexpr auto& all = Values<Enum>::all;
  constexpr std::size_t width =
      std::ranges::max(all, {}, [](const auto& named) { return named.name.size(); }).name.size();

  std::array<std::array<char32_t, width>, all.size()> cells{};
  for (const auto& [name, value] : all) {
    std::ranges::copy(name, cells.at(static_cast<std::size_t>(value)).begin());
  }
  return cells;
}();

/// A field as NumPy stores it.
template <class Value>
auto cell_of(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return enum_cells<Value>[static_cast<std::size_t>(value)];
  } else if constexpr (std::same_as<Value, std::optional<bool>>) {
    return value.value_or(false);
  } else {
    return value;
  }
}

template <class Cell>
std::string format_of(const Cell& cell) {
  if constexpr (std::same_as<Cell, bool>) {
    return "?";
  } else if constexpr (std::integral<Cell>) {
    return (std::signed_integral<Cell> ? 'i' : 'u') + std::to_string(sizeof cell);
  } else if constexpr (std::same_as<Cell, double>) {
    return "f8";
  } else if constexpr (std::same_as<Cell, Vec2>) {
    return "(2,)f8";
  } else {
    return 'U' + std::to_string(cell.size());
  }
}

constexpr std::size_t round_up(std::size_t offset, std::size_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

/// Calls `visit(name, cell, offset)` for each field, and returns the size of the row.
template <class Row>
std::size_t lay_out(const Row& row, const auto& visit) {
  std::size_t end = 0;
  Fields<Row>::each(
      [&](const char* name, const auto& field) {
        const auto cell = cell_of(field);
        const std::size_t offset = round_up(end, alignof(decltype(cell)));
        visit(name, cell, offset);
        end = offset + sizeof cell;
      },
      row);
  return round_up(end, alignof(Row));
}

/// Returns its size. The gaps are zeroed, so that equal arrays have equal bytes.
template <class Row>
std::size_t write_row(const Row& row, std::byte* into) {
  std::size_t end = 0;
  const std::size_t size = lay_out(row, [&](const char*, const auto& cell, std::size_t offset) {
    std::memset(into + end, 0, offset - end);
    std::memcpy(into + offset, &cell, sizeof cell);
    end = offset + sizeof cell;
  });
  std::memset(into + end, 0, size - end);
  return size;
}

template <class Row>
void add_layout(nb::dict& layouts) {
  nb::list names;
  nb::list formats;
  nb::list offsets;
  const std::size_t size = lay_out(Row{}, [&](const char* name, auto cell, std::size_t offset) {
    names.append(name);
    formats.append(text_of(format_of(cell)));
    offsets.append(offset);
  });

  nb::dict layout;
  layout["names"] = names;
  layout["formats"] = formats;
  layout["offsets"] = offsets;
  layout["itemsize"] = size;
  layouts[text_of(Fields<Row>::type_name)] = layout;
}

template <Described Row>
Row or_blank(const Row& row) {
  return row;
}

template <class Row>
Row or_blank(const std::optional<Row>& row) {
  if (row) {
    return *row;
  }
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  Row blank;
  Fields<Row>::each(
      []<class Value>(const char*, Value& field) {
        if constexpr (std::same_as<Value, double>) {
          field = nan;
        } else if constexpr (std::same_as<Value, Vec2>) {
          field = {nan, nan};
        }
      },
      blank);
  return blank;
}

/// An array of one of the package's kinds, to write the bytes of.
class NewArray {
 public:
  NewArray(std::string_view kind, std::size_t rows, std::size_t row_size, nb::handle out) {
    static constinit Imported array_for("array_for");
    array_ = array_for.get()(text_of(kind), rows, out);
    if (PyObject_GetBuffer(array_.ptr(), &buffer_, PyBUF_WRITABLE) != 0) {
      throw nb::python_error();
    }
    if (static_cast<std::size_t>(buffer_.len) != rows * row_size) {
      PyBuffer_Release(&buffer_);
      throw WrongType("out", "must be a plain NumPy array");
    }
  }

  ~NewArray() { PyBuffer_Release(&buffer_); }
  NewArray(const NewArray&) = delete;
  NewArray& operator=(const NewArray&) = delete;

  [[nodiscard]] std::byte* bytes() const { return static_cast<std::byte*>(buffer_.buf); }
  [[nodiscard]] nb::object object() const { return array_; }

 private:
  nb::object array_;
  Py_buffer buffer_{};
};

template <class Row>
nb::object column_of(std::string_view kind, std::span<const Row> rows, nb::handle out,
                     const auto& value_of) {
  constexpr std::size_t size = sizeof value_of(rows.front());
  const NewArray array(kind, rows.size(), size, out);
  std::byte* next = array.bytes();
  for (const Row& row : rows) {
    const auto value = value_of(row);
    std::memcpy(next, &value, size);
    next += size;
  }
  return array.object();
}

}  // namespace

template <Record Row>
[[gnu::flatten]] nb::object records_of(std::span<const Row> rows, nb::handle out) {
  using Whole = decltype(or_blank(rows.front()));
  const std::size_t size = lay_out(Whole{}, [](auto&&...) {});
  const NewArray array(Fields<Whole>::type_name, rows.size(), size, out);

  std::byte* next = array.bytes();
  for (const Row& row : rows) {
    next += write_row(or_blank(row), next);
  }
  return array.object();
}

template nb::object records_of(std::span<const EntityState>, nb::handle);
template nb::object records_of(std::span<const std::optional<EntityState>>, nb::handle);
template nb::object records_of(std::span<const JointState>, nb::handle);
template nb::object records_of(std::span<const Event>, nb::handle);
template nb::object records_of(std::span<const PathPoint>, nb::handle);
template nb::object records_of(std::span<const QueryHit>, nb::handle);
template nb::object records_of(std::span<const std::optional<QueryHit>>, nb::handle);
template nb::object records_of(std::span<const SolidRun>, nb::handle);

nb::object positions_of(std::span<const EntityState> states, nb::handle out) {
  return column_of("vec2", states, out, [](const EntityState& state) { return state.position; });
}

nb::object id_array_of(std::span<const EntityId> ids) {
  return column_of("id", ids, nb::none(), [](EntityId id) { return id; });
}

nb::dict record_layouts() {
  nb::dict layouts;
  add_layout<EntityState>(layouts);
  add_layout<JointState>(layouts);
  add_layout<Event>(layouts);
  add_layout<PathPoint>(layouts);
  add_layout<QueryHit>(layouts);
  add_layout<SolidRun>(layouts);
  return layouts;
}

}  // namespace foretick::python
