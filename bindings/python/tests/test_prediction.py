import numpy as np
import pytest

from zaroff import DividedAttention, FootTrack, Predictor, Sortie, TerrainMap, Track

BEND = TerrainMap(roads=[[[0, 0, 0], [100, 0, 0], [100, 0, 200]]])


def drive():
    """At 8 m/s, until 20 m short of the bend."""
    car = Track(BEND)
    for second in range(11):
        car.observe(second, [8 * second, 0, 0])
    return car


def test_best_takes_the_bend_and_linear_goes_straight_on():
    assert Predictor(BEND).predict(Track(BEND)) is None
    linear = Predictor(BEND, method="linear").predict(drive())
    assert linear.places[:, 0] == pytest.approx(range(88, 137, 8), abs=0.5)
    assert linear.place_at(12.5) == pytest.approx([100, 0, 0], abs=0.5)
    best = Predictor(BEND).predict(drive())
    assert best.places[-1, 0] == pytest.approx(100, abs=3)
    assert best.places[-1, 2] > 10
    assert sum(branch.chance for branch in best.branches) == pytest.approx(1)


def test_a_time_that_is_no_number_is_refused():
    prediction = Predictor(BEND).predict(drive())
    for ask in (prediction.place_at, prediction.radius_at):
        with pytest.raises(ValueError, match="the time is NaN"):
            ask(np.nan)


def test_a_walker_is_expected_to_go_on(surface):
    walker = FootTrack(surface)
    for tick in range(9):
        walker.observe(tick / 4, [5, 0, -8 + 1.4 * tick / 4])
    assert walker.predict().place_at(4) == pytest.approx([5, 0, -2.4], abs=1)


def test_attention_returns_to_where_the_target_should_be():
    attention, look = DividedAttention(), (12, [0, 50, 90], [-1, 0, 0], 30)
    attention.expect(7, 1, Predictor(BEND, method="linear").predict(drive()))
    focus = attention.choose(*look)
    assert (focus.target, focus.purpose) == (7, "returning")
    assert focus.at == pytest.approx([96, 0, 0], abs=5)
    attention.forget(7)
    assert attention.choose(*look) is None


def test_a_pursuer_heads_for_where_it_can_meet_the_target():
    # The car passes x = 120 after 5 s, and 51 m at 10.2 m/s takes as long.
    linear = Predictor(BEND, method="linear").predict(drive())
    assert linear.intercept(10, [120, 0, 51], 10.2) == pytest.approx([120, 0, 0], abs=8.5)
    assert linear.radius_at(13) == pytest.approx(linear.radii[2])


def test_the_pilot_sees_vehicles_where_they_are_once_it_has_its_gaze_back():
    sortie = Sortie("builtin:valley:1", 1, vehicles=2)
    sortie.look_at(sortie.input().eye + np.array([0, 1e4, 1e4]))
    assert [event for _ in range(20) for event in sortie.step(0.1)] == []
    sortie.release_gaze()
    while not (events := sortie.step(0.1)):
        assert sortie.time < 20
    percept = sortie.input().percepts[0]
    assert "spotted" in [event.kind for event in events]
    assert percept.at == pytest.approx(sortie.vehicles()[percept.target].at)
