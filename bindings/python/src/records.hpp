#pragma once

// The engine's answers in bulk, as NumPy's record arrays. Their layouts come from the table of
// fields, and an enum is its name.

#include <concepts>
#include <optional>
#include <span>

#include "bridge.hpp"
#include "fields/futures.hpp"

namespace foretick::python {

template <class Row, class... Rows>
concept OneOf = (std::same_as<Row, Rows> || ...);

template <class Row>
concept Record = OneOf<Row, EntityState, std::optional<EntityState>, JointState, Event, PathPoint,
                       QueryHit, std::optional<QueryHit>, SolidRun>;

/// A row that is missing has zero for its id, and NaN for its floats. If `out` is not None, the
/// result is its first rows.
template <Record Row>
nb::object records_of(std::span<const Row> rows, nb::handle out = nb::none());

/// An array of `n` by 2 floats.
nb::object positions_of(std::span<const EntityState> states, nb::handle out);

nb::object id_array_of(std::span<const EntityId> ids);

/// What `numpy.dtype` takes for each kind of record, by its name.
nb::dict record_layouts();

}  // namespace foretick::python
