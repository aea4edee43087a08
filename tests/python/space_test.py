"""Batches of spatial queries. Single ones are in schema_output_test.py."""

import numpy as np
import pytest

import foretick as ft


def test_each_form_of_a_query_answers_a_batch_as_it_answers_one(pool):
    space, dot = pool.space(), ft.Circle(0.02)
    ends = np.random.default_rng(1).uniform((1.8, 0.5), (2.2, 0.8), (40, 2))
    start = (1.8, 0.3)

    def ids(answers):
        return [answer.id.tolist() for answer in answers]

    assert [each.tolist() for each in space.at_each(ends)] == [space.at(end) for end in ends]
    overlapping = space.overlapping_each(dot, ends)
    assert [each.tolist() for each in overlapping] == [space.overlapping(dot, end) for end in ends]
    assert ids(space.column_at_each(ends)) == ids(map(space.column_at, ends))
    assert ids(space.nearest_each(ends, 3)) == ids(space.nearest(end, 3) for end in ends)
    pierced = ids(space.cast_ray_all(start, end) for end in ends)
    assert ids(space.cast_ray_all_each(start, ends)) == pierced

    rays = space.cast_ray_each(start, ends)
    assert rays.id.tolist() == [each[0] if each else 0 for each in pierced]
    assert np.isnan(rays.distance).tolist() == [not each for each in pierced]
    assert 0 < np.isnan(rays.distance).sum() < len(ends)
    casts = [space.cast_shape(dot, start, end) for end in ends]
    assert space.cast_shape_each(dot, start, ends).id.tolist() == [x.id if x else 0 for x in casts]

    assert len(space.cast_ray_each(start, [])) == 0
    with pytest.raises(ValueError, match="differ in length"):
        space.cast_ray_each(ends[:3], ends)
    with pytest.raises(ValueError, match=r"points: must have the shape \(n, 2\)"):
        space.at_each(np.zeros((2, 3)))


def test_a_large_batch_is_answered_and_refused_by_its_own_rows(discs):
    space, points = discs.space(), np.tile([(0.0, 0), (9, 9), (3, 0)], (3000, 1))
    found = space.at_each(points)
    assert (found.counts.tolist(), found.items.tolist()) == ([1, 0, 1] * 3000, [1, 2] * 3000)
    assert type(found.items) is np.ndarray
    assert space.cast_ray_each(points, points + 0.1).id.tolist() == [1, 0, 2] * 3000

    points[8000] = np.nan
    with pytest.raises(ValueError, match=r"^points\[8000\]"):
        space.at_each(points)
