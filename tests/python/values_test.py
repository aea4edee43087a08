import numpy as np
import pytest

import foretick as ft

V = ft.Vec2(3, 4)


def test_a_vec2_has_a_vectors_arithmetic():
    results = [V + V, V + (1, 2), (1, 2) + V, V - [1, 1], (1, 1) - V, V * 2, 2 * V, V / 2, -V]  # noqa: RUF005
    assert results == [(6, 8), (4, 6), (4, 6), (2, 3), (-2, -3), (6, 8), (6, 8), (1.5, 2), (-3, -4)]
    assert {type(result) for result in results} == {ft.Vec2}
    assert abs(V) == 5
    assert (V - np.eye(2)).tolist() == [[2, 4], [3, 3]]


@pytest.mark.parametrize("wrong", ["V + 1", "V * V", "V + (1, 2, 3)", "(1, 2, 3) + V", "1 / V"])
def test_a_vec2_refuses_other_arithmetic(wrong):
    with pytest.raises((TypeError, ValueError)):
        eval(wrong)


def test_values_compare_by_their_items_however_those_were_given():
    corners = np.array([(0.0, 0), (2, 0), (0, 2)])
    world = ft.World()
    given = ft.Entity(ft.Polygon(corners), id=1, position=[1, 2], collides_with=("red",))
    world.spawn(given)
    assert world.entity(1) == given
    assert ft.Polygon(list(corners)) == ft.Polygon(corners.tolist()) != ft.Polygon(corners[:2])
    assert ft.Polygon(corners) != ft.Chain(corners) != ft.Chain(2 * corners)
    assert ft.Prismatic(np.ones(2)) != ft.Prismatic() != ft.Prismatic(motor=ft.JointMotor())
    assert {ft.SetVelocity(1, (3, 4))} == {ft.SetVelocity(1, V)}


def test_a_bitmap_is_an_array_and_can_be_traced():
    bitmap = ft.Bitmap.from_text(["##.......", "##......#"])
    assert np.argwhere(bitmap.to_array()).tolist() == [[0, 0], [0, 1], [1, 0], [1, 1], [1, 8]]
    outline = ft.trace(ft.Mask(bitmap, origin=(0, 0)), tolerance=0)
    assert sorted(outline.points) == [(0, 0), (0, 2), (2, 0), (2, 2)]
