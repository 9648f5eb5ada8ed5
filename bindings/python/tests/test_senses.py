import numpy as np
import pytest

from zaroff import Body, Collider, Eye, Fog, FogState, Pose, Scene, Senses, Unit, Viewport

HUMAN = Body.human()


@pytest.mark.parametrize("model", ["exact", "raster"])
def test_half_of_a_box_shows_past_the_walls_end(scene, model):
    sight = scene.see([-9, 1, 3], Body.cuboid(0.01, 1, 2), [5, 0, 3], model=model, explained=True)
    assert (sight.fraction, sight.area) == pytest.approx((0.5, 1), abs=0.05)
    assert [blocker.object for blocker in sight.blockers][:1] == ["wall"]


def test_only_the_head_shows_over_a_wall_until_the_body_crouches():
    scene = Scene(Collider.cuboid([0, 0, -3], [0.1, 1.65, 3]))
    eye, feet = [-5, 1.65, 0], [1, 0, 0]
    assert scene.see(eye, HUMAN, feet).parts == ["head"]
    assert not scene.see(eye, HUMAN, Pose(feet, posture="crouch")).is_visible


def test_cones_ranges_and_other_bodies_hide(scene):
    at, feet = [2, 1.7, 0], [8, 0, 0]
    assert scene.see(Eye(at, gaze=[1, 0, 0], fov=90, range=7), HUMAN, feet).fraction > 0.99
    assert not scene.see(Eye(at, gaze=[0, 0, 1], fov=90), HUMAN, feet).is_visible
    assert not scene.see(Eye(at, range=5), HUMAN, feet).is_visible
    assert not scene.see(at, HUMAN, feet, among=[(Body.cuboid(1, 3, 3), [5, 0, 0])]).is_visible
    with pytest.raises(ValueError, match="both gaze and fov"):
        Eye(at, fov=90)


def test_a_viewport_is_rows_from_the_top_left(scene):
    # Facing +x with y up, +z is to the right.
    among = [(Body.cuboid(0.2, 1, 2), [-2, 0, 1])]
    image = Viewport(40, 30, fov=90).render(scene, [-5, 1.5, 0], [1, 0, 0], among=among)
    assert image.depths.shape == (30, 40)
    assert image.depths[15, 20] == pytest.approx(4.9)
    assert image.positions[15, 20] == pytest.approx([-0.1, 1.5 - 4.9 / 40, 4.9 / 40], abs=1e-4)
    assert image.normals[29, 0] == pytest.approx([0, 1, 0])
    assert image.objects[15, 20] != image.objects[29, 0]
    assert (image.depths[0, 0], image.objects[0, 0]) == (np.inf, -1)
    assert np.nonzero(image.bodies == 0)[1].min() > 20


def test_sound_fades_with_distance_and_comes_round_the_wall(scene):
    assert scene.hear([1, 1.5, 0], 60, [9, 1.5, 0]).level == pytest.approx(60 - 18.06, abs=0.1)
    beyond = scene.hear([-4, 1.5, 0], 60, [4, 1.5, 0])
    assert beyond.opening is not None
    assert beyond.level < 60 - 18.06


def test_an_observer_notices_loses_and_remembers(scene):
    senses = Senses(scene, threads=2)
    guard = senses.add_observer([-5, 1.7, 0])
    thief = senses.add_target(HUMAN, [-2, 0, 0])
    events = [event for _ in range(40) for event in senses.step(0.05)]
    assert [event.stage for event in events] == [None, "detected", "recognised", "identified"]

    senses.set_pose(thief, [5, 0, 0])
    assert [event.notice for _ in range(10) for event in senses.step(0.05)] == ["lost"]
    [known] = senses.known(guard)
    assert (known.target, known.in_sight) == (thief, False)
    assert known.last_seen.feet == pytest.approx([-2, 0, 0])

    senses.emit([-5, 1.7, 4], 80, tag=7)
    senses.step(0.05)
    [heard] = senses.heard(guard)
    assert (heard.tag, *heard.arrival.direction) == pytest.approx((7, 0, 0, 1))


def test_an_observer_ignores_its_own_body_which_must_exist(scene):
    senses = Senses(scene)
    body = senses.add_target(HUMAN, [-2, 0, 0])
    senses.add_observer([-5, 1.7, 0], own_body=body)
    assert [event for _ in range(20) for event in senses.step(0.05)] == []
    senses.remove_target(body)
    with pytest.raises(LookupError):
        senses.add_observer([-5, 1.7, 0], own_body=body)


def test_fog_lifts_where_a_unit_looks_and_stays_grey_behind_it(scene):
    fog = Fog(scene)
    scout, enemy = fog.add(Unit(0, [-4, 0, 0])), fog.add(Unit(1, [4, 0, 0], range=0))
    sides = [[-2, 0, 0], [2, 0, 0]]
    assert fog.step(1) == []
    assert fog.at(0, sides).state.tolist() == [FogState.VISIBLE, FogState.UNKNOWN]

    fog.place(scout, [6, 0, 0])
    assert [(event.kind, event.team, event.unit) for event in fog.step(1)] == [
        ("appeared", 0, enemy)
    ]
    assert fog.at(0, sides).level.tolist() == [0.5, 1]
    assert fog.seen_units(0) == [enemy]

    assert fog.at(1, sides[1]).state == FogState.UNKNOWN
    fog.share_vision(0, 1, True)
    fog.step(1)
    assert fog.at(1, sides[1]).state == FogState.VISIBLE


def stage_after_watching(scene, arrange, **perception):
    senses = Senses(scene)
    guard = senses.add_observer([2, 1.7, 0], **perception)
    thief = senses.add_target(HUMAN, [8, 0, 0])
    arrange(senses, guard, thief)
    for _ in range(40):
        senses.step(0.05)
    known = senses.awareness(guard, thief)
    return known.stage if known else "unaware"


def night(senses):
    senses.set_ambient(0)
    return senses


SMOKE, LAMP = ([5, 1, 0], 3, 1), ([7, 2, 0], 20)


@pytest.mark.parametrize(
    ("arrange", "stage"),
    [
        (lambda senses, *_: night(senses), "unaware"),
        (lambda senses, *_: night(senses).set_sun([0, 1, 0], 1), "identified"),
        (lambda senses, *_: night(senses).add_lamp(*LAMP), "identified"),
        (lambda senses, *_: night(senses).remove_lamp(senses.add_lamp(*LAMP)), "unaware"),
        (lambda senses, *_: senses.set_visibility(1), "unaware"),
        (lambda senses, *_: senses.add_haze(*SMOKE), "unaware"),
        (lambda senses, *_: senses.remove_haze(senses.add_haze(*SMOKE)), "identified"),
        (lambda senses, guard, _: senses.set_eye(guard, [-5, 1.7, 0]), "unaware"),
        (lambda senses, _, thief: senses.set_contrast(thief, 0), "unaware"),
        (lambda senses, _, thief: senses.remove_target(thief), "unaware"),
    ],
)
def test_light_air_and_camouflage_decide_what_is_noticed(scene, arrange, stage):
    assert stage_after_watching(scene, arrange) == stage


def test_a_dull_eye_notices_nothing(scene):
    assert stage_after_watching(scene, lambda *_: None, acuity=0.001) == "unaware"


def test_a_mesh_is_a_body(scene):
    crate = Body.from_level(Collider.cuboid([-1, 0, -1], [1, 2, 1], name="crate"))
    sight = scene.see([2, 1, 0], crate, [9, 0, 0], model="exact")
    assert (sight.parts, sight.area) == (["crate"], pytest.approx(4, rel=0.05))
    assert Body.human(height=0.9).eye_height() == pytest.approx(1.7 / 2)


def test_a_unit_with_a_facing_sees_only_that_way(scene):
    fog = Fog(scene, fade=1)
    unit = fog.add(Unit(0, [5, 0, 0], range=0))
    fog.set(unit, Unit(0, [5, 0, 0], facing=[0, 0, 1], fov=90))
    fog.step(0.1)
    assert fog.at(0, [[5, 0, 6], [5, 0, -6]]).level.tolist() == [1, 0]
    fog.remove(unit)
    for _ in range(3):
        fog.step(1)
    assert fog.at(0, [5, 0, 6]).state == FogState.UNKNOWN
