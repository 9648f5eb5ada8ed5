use zaroff::*;

use crate::levels::Site;
use crate::odd::{Odd, sessions};
use crate::walking::path_options;

fn use_prediction(
    odd: &mut Odd,
    attention: &mut DividedAttention,
    prediction: Option<Prediction>,
    now: f64,
) {
    if let Some(mut prediction) = prediction {
        ask!(odd, prediction.intercept(odd.number(now), odd.feet(), odd.number(3.0))?);
        // These cannot refuse.
        let time = odd.one_of(&[now, now + 2.0, 1e30, f64::INFINITY, f64::NEG_INFINITY]);
        ask!(odd, (prediction.place_at(time), prediction.radius_at(time), prediction.shapes(time)));
        attempt!(odd, {
            // Its fields are the caller's to change.
            prediction.radii[odd.below(7)] = odd.number(2.0);
            prediction.places[odd.below(7)] = odd.feet();
            prediction.valid_for = odd.number(3.0);
            prediction.branches.truncate(odd.count(9) as usize);
            attention.expect(odd.count(2), odd.number(1.0), &prediction)?
        });
    }
    attempt!(odd, attention.see(odd.count(2), odd.number(now))?);
    ask!(odd, {
        let (eye, gaze) = (odd.eye(), odd.direction());
        odd.excuse(());
        attention.choose(odd.number(now), eye, gaze, odd.number(30.0))?
    });
}

#[test]
fn vehicles() {
    sessions(100, |odd| {
        let map = attempt!(odd, {
            let road = [odd.feet(), odd.feet(), odd.feet()];
            let roads = [&road[..odd.count(3).min(3) as usize]];
            TerrainMap::of(&Site::any(odd).level)?.with_roads(RoadClass::Street, &roads)?
        });
        let Some(map) = map else { return };
        let predictor = Predictor::new(&map).with_method(odd.one_of(PredictionMethod::ALL));
        let Some(predictor) = attempt!(odd, predictor.with_tolerance(odd.number(15.0))?) else {
            return;
        };
        let (mut track, mut attention, mut now) =
            (Track::new(&map), DividedAttention::default(), 0.0);
        for _ in 0..15 {
            now = attempt!(odd, {
                let time = now + odd.number(1.0);
                track.observe(time, odd.feet()).map(|()| time)?
            })
            .unwrap_or(now);
            let prediction = ask!(odd, predictor.predict(&track)?).flatten();
            use_prediction(odd, &mut attention, prediction, now);
        }
    });
}

#[test]
fn people_on_foot() {
    sessions(60, |odd| {
        let site = Site::any(odd);
        let Some(mut track) = attempt!(odd, FootTrack::new(&site.surface).with_goal(odd.feet())?)
        else {
            return;
        };
        let (mut attention, mut now) = (DividedAttention::default(), 0.0);
        for _ in 0..10 {
            now = attempt!(odd, {
                let time = now + odd.number(1.0);
                track.observe(time, odd.feet()).map(|()| time)?
            })
            .unwrap_or(now);
            let prediction =
                ask!(odd, track.predict(&site.surface, &path_options(odd, &site.doors()))?);
            use_prediction(odd, &mut attention, prediction.flatten(), now);
        }
    });
}

#[test]
fn sorties() {
    let valley = BuiltIn::Valley.generate(1);
    sessions(4, |odd| {
        let level = if odd.below(4) == 0 { &Site::any(odd).level } else { &valley };
        let sortie = attempt!(odd, {
            let options = SortieOptions::new(1).with_vehicles(odd.count(2) as usize);
            Sortie::new(level, &options.with_fov(odd.number(30.0)).with_altitude(odd.number(99.0)))?
        });
        let Some(mut sortie) = sortie else { return };
        for _ in 0..100 {
            attempt!(odd, sortie.look_at(odd.feet())?);
            attempt!(odd, sortie.step(odd.number(0.2), &mut Vec::new())?);
            ask!(odd, (sortie.input(), sortie.score()));
        }
    });
}
