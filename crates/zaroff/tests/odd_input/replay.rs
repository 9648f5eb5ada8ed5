use zaroff::*;

use crate::levels::Site;
use crate::odd::sessions;
use crate::senses::pose;

const VIEWER: &str = r#"<script id="replay" type="application/gzip"></script>"#;

#[test]
fn recordings() {
    sessions(30, |odd| {
        let site @ Site { level, scene, .. } = Site::any(odd);
        let recorder = attempt!(
            odd,
            Recorder::new(level, scene, &ReplayOptions::new("").with_focus(odd.feet()))?
        );
        let Some(mut recorder) = recorder else { return };
        for time in (0..10).map(f64::from) {
            attempt!(odd, {
                let actor = Actor::new("", pose(odd)).with_view(
                    odd.direction(),
                    odd.number(90.0),
                    odd.number(9.0),
                );
                let door = (odd.id(&site.doors(), DoorId::from_bits), odd.number(0.5));
                recorder.frame_with_doors(
                    odd.number(time),
                    [door],
                    [actor.hidden_from(odd.one_of(&[0, 24, 255]))],
                )?
            });
            attempt!(odd, {
                let disc = DebugShape::new(
                    Meaning::Goal,
                    Form::Discs { radius: odd.number(1.0) },
                    [odd.feet()],
                );
                recorder.shapes(None, &[disc.with_strength(odd.number(0.5))])?
            });
        }
        attempt!(
            odd,
            recorder.fog(
                &mut Fog::new(scene)?,
                (level, scene),
                (odd.one_of(&[0, 64]), ""),
                &Serial
            )?
        );
        replay_page(VIEWER, &recorder.to_bytes()).unwrap();
    });
}
