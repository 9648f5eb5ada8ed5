//! A threat and a body that the player drags about.

use glam::DVec3;
use zaroff::{
    Actor, Arena, BakeOptions, Body, Cover, CoverFlaw, CoverMethod, CoverQuery, DebugShape, Error,
    ErrorKind, Form, Level, Meaning, Pose, Posture, Recorder, ReplayOptions, Scene, Sight,
    SightModel, SightScratch, Surface, WalkerSize,
};

use super::messages::{Order, Region, Told};
use super::table::Table;
use crate::{Context, Failure, Result, axes};

/// Metres round the body within which it may hide, and within which the ground is baked.
const WITHIN: f64 = 12.0;
const BAKED: f64 = 40.0;
/// Metres apart that the two would like to start.
const APART: f64 = 8.0;

pub struct Probe {
    scene: Scene,
    surface: Surface,
    /// Every face is ground. Cover is then not sought, since it needs one way up.
    is_any_way_up: bool,
    film: Recorder,
    findings: String,
}

impl Probe {
    pub fn new(level: &Level, title: &str, is_any_way_up: bool, context: &Context) -> Result<Self> {
        let scene = Scene::new(level)?;
        let arena = (!is_any_way_up).then(|| Arena::find(&scene, 1, context.jobs()).ok()).flatten();
        let places: Vec<DVec3> = match &arena {
            Some(arena) => arena.places().iter().map(|&place| place.into()).collect(),
            None => level
                .triangles()
                .map(|t| t.corners.map(DVec3::from).iter().sum::<DVec3>() / 3.0)
                .collect(),
        };
        let nowhere = || Error::new(ErrorKind::NowhereToStand, "the level is empty");
        let threat = *places.first().ok_or_else(nowhere)?;
        let lift = axes::up(scene.frame()) * 1.5 / scene.frame().scale();
        let miss = |place: &DVec3| {
            let ends = [threat, *place].map(|feet| (feet + lift).to_array());
            let is_hidden = !is_any_way_up && !scene.is_clear(ends[0], ends[1]).unwrap_or(false);
            let metres = place.distance(threat) * scene.frame().scale();
            (metres - APART).abs() + if is_hidden { APART / 2.0 } else { 0.0 }
        };
        let body = places.into_iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(threat);
        let surface = if is_any_way_up {
            Surface::from_mesh(level)?
        } else {
            let region = BakeOptions::default().with_enclosed_ground(true);
            let region = region.with_region_around(body.to_array(), BAKED);
            Surface::bake_with(&scene, &WalkerSize::default(), &region, context.jobs())?
        };
        let options = ReplayOptions::new(title).with_any_way_up(is_any_way_up);
        let film = Recorder::new(level, &scene, &options.with_focus(body.to_array()))?;
        let mut probe = Self { scene, surface, is_any_way_up, film, findings: String::new() };
        probe.ask([threat, body], Posture::Stand, CoverMethod::Grid, context)?;
        Ok(probe)
    }

    fn up_at(&self, feet: DVec3) -> Result<DVec3> {
        let ground = self.surface.nearest(feet.to_array())?.filter(|_| self.is_any_way_up);
        Ok(ground.map_or(axes::up(self.scene.frame()), |ground| ground.up.into()))
    }

    fn ask(
        &mut self,
        [threat, feet]: [DVec3; 2],
        posture: Posture,
        method: CoverMethod,
        context: &Context,
    ) -> Result<()> {
        let (human, scale) = (Body::human(), self.scene.frame().scale());
        let facing = |from: DVec3, to: DVec3| -> Result<Pose> {
            let up = self.up_at(from)?;
            let way = (to - from).reject_from(up).normalize_or(up.any_orthonormal_vector());
            Ok(Pose::at(from.to_array()).with_up(up.to_array()).with_facing(way.to_array()))
        };
        let (watcher, pose) = (facing(threat, feet)?, facing(feet, threat)?.with_posture(posture));
        let eye = threat + self.up_at(threat)? * human.eye_height(Posture::Stand) / scale;
        let middle = feet + self.up_at(feet)? * human.height(posture) / 2.0 / scale;
        let gaze = (middle - eye).normalize_or(DVec3::X).to_array();
        let actors = [
            Actor::new("Threat", watcher).with_team("seeker").with_view(gaze, 360.0, 1000.0),
            Actor::new("Body", pose).with_team("hider"),
        ];
        self.film.frame(0.0, &self.scene, actors)?;

        let look = self.scene.look(SightModel::RASTER).explained();
        let sight = look.see(eye.to_array(), &human, pose, &mut SightScratch::default())?;
        let mut shapes = vec![match sight.aim() {
            Some(aim) => DebugShape::new(Meaning::ClearSight, Form::Line, [eye.to_array(), aim]),
            None => {
                let hit = self.scene.first_hit(eye.to_array(), middle.to_array())?;
                let end = hit.map_or(middle.to_array(), |hit| hit.point());
                DebugShape::new(Meaning::BlockedSight, Form::Line, [eye.to_array(), end])
            }
        }];
        let (mut summary, mut regions) = (vec![tell(&sight)], Vec::new());
        if !self.is_any_way_up {
            let query = CoverQuery::new(feet.to_array()).with_threat(eye.to_array());
            let query = query.within(WITHIN).with_postures(&[posture]);
            let baked =
                self.surface.bake_around(&self.scene, feet.to_array(), BAKED, context.jobs());
            let found = baked.and_then(|_| self.hide(query, method, &mut shapes, &mut regions));
            summary.push(found.unwrap_or_else(|error| format!("No cover: {}.", error.message())));
        }
        let [eye, feet] = [eye, feet].map(|DVec3 { x, y, z }| format!("{x:.2},{y:.2},{z:.2}"));
        summary.push(format!("--from {eye} --to {feet}"));
        self.findings = Told::Findings { summary, regions }.line();
        Ok(self.film.shapes(None, &shapes)?)
    }

    /// Adds the shadows and the cover, and says what was found.
    fn hide(
        &self,
        query: CoverQuery,
        method: CoverMethod,
        shapes: &mut Vec<DebugShape>,
        regions: &mut Vec<Region>,
    ) -> zaroff::Result<String> {
        let cover = Cover::new(&self.scene).on(&self.surface);
        let shadows = cover.find(&query.clone().with_method(CoverMethod::Shadow))?.regions;
        regions.extend(shadows.into_iter().map(|r| Region { outline: r.outline, holes: r.holes }));
        let answer = cover.find(&query.with_method(method).with_reasons(true))?;
        let on_ground = answer.rejected.iter().filter(|lost| lost.1 != CoverFlaw::NoGround);
        shapes.extend(on_ground.map(|&(at, flaw)| {
            DebugShape::new(Meaning::RejectedCover, Form::Points, [at]).with_label(flaw.name())
        }));
        let Some(spot) = answer.best() else {
            return Ok(format!("There is no cover within {WITHIN} m."));
        };
        shapes.push(
            DebugShape::new(Meaning::ChosenCover, Form::Points, [spot.at]).with_label("cover"),
        );
        shapes.push(DebugShape::new(Meaning::Path, Form::Line, spot.path.iter().copied()));
        Ok(format!("Cover is a walk of {:.1} m away.", spot.distance))
    }
}

impl Table for Probe {
    fn obey(&mut self, order: Order, context: &Context) -> Result<()> {
        let Order::Probe { threat, body, posture, method } = order else { return Ok(()) };
        match self.ask([threat.into(), body.into()], posture, method, context) {
            // The page asks no more until it has an answer.
            Err(Failure::Input(error)) => {
                let (summary, regions) = (vec![error.to_string()], Vec::new());
                self.findings = Told::Findings { summary, regions }.line();
                Ok(())
            }
            other => other,
        }
    }

    fn take_lines(&mut self) -> String {
        self.film.take_lines() + &std::mem::take(&mut self.findings)
    }
}

fn tell(sight: &Sight) -> String {
    let blocker = sight.blockers().first().filter(|blocker| !blocker.object.is_empty());
    let behind = blocker.map(|blocker| format!(" behind {}", blocker.object));
    if !sight.is_visible() {
        return format!("The body is hidden{}.", behind.unwrap_or_default());
    }
    let rest = behind.map_or(String::new(), |behind| format!("; the rest is{behind}"));
    format!("The threat sees {:.0}% of the body{rest}.", (100.0 * sight.fraction()).max(1.0))
}
