use zaroff::*;

use crate::levels::Site;
use crate::odd::{Odd, sessions};
use crate::senses::body;

fn query(odd: &mut Odd) -> Result<CoverQuery> {
    let mut query = CoverQuery::new(odd.feet())
        .with_method(odd.one_of(CoverMethod::ALL))
        .within(odd.number(5.0))
        .with_reasons(odd.below(8) == 0)
        .with_count(odd.count(2) as usize);
    for _ in 0..odd.below(3) {
        let radius = odd.one_of(&[0.0, 0.0, 1.0]);
        query = query.with_threat(Threat::within(odd.eye(), odd.number(radius)));
    }
    Ok(match odd.below(10) {
        0 => query.with_body(&body(odd)?).with_margin(odd.number(0.1)),
        1 => query.with_facing(odd.direction()).with_postures(&[odd.one_of(Posture::ALL)]),
        2 => query.with_speeds(odd.number(3.0), odd.number(3.0)).with_claimed(odd.feet()),
        3 => query.watching(odd.eye()).ignoring(odd.id(&[], InstanceId::from_bits)),
        4 => query.with_candidates([(odd.feet(), odd.number(2.0))]),
        5 => {
            let rings = SensorPattern::default().with_rings(odd.count(3));
            query.with_pattern(rings.with_spacing(odd.number(1.0), odd.number(2.0)))
        }
        6 | 7 => {
            let weighed = CoverPreferences::default()
                .with_weight(odd.one_of(CoverQuality::ALL), odd.number(1.0));
            query.with_preferences(
                weighed.with_limit(odd.one_of(CoverQuality::ALL), odd.number(1.0)),
            )
        }
        _ => query,
    })
}

#[test]
fn hiding() {
    sessions(40, |odd| {
        let Site { scene, surface, .. } = Site::any(odd);
        let (mut search, mut spots) = (CoverSearch::default(), Vec::new());
        for _ in 0..6 {
            let cover =
                if odd.below(4) == 0 { Cover::new(scene) } else { Cover::new(scene).on(surface) };
            spots.extend(
                ask!(odd, search.find(cover, &query(odd)?)?.clone())
                    .into_iter()
                    .flat_map(|it| it.spots),
            );
            ask!(odd, cover.least_exposed_path(&query(odd)?, odd.feet(), odd.number(5.0))?);
            attempt!(odd, search.start(cover, &query(odd)?)?);
            ask!(odd, (search.advance(cover, odd.count(20) as usize)?, search.answer().clone()));
            if let Some(mut spot) = spots.pop() {
                ask!(odd, {
                    (spot.at, spot.facing) = (odd.feet(), odd.direction());
                    search.recheck(cover, &query(odd)?, &spot)?
                });
            }
        }
        ask!(odd, {
            let options =
                SurveyOptions::default().with_spacing(odd.number(3.0)).with_range(odd.number(9.0));
            let options = options.with_viewers(odd.count(9) as usize).with_body(&body(odd)?);
            Cover::new(scene).on(surface).survey(&options, &Serial)?
        });
    });
}
