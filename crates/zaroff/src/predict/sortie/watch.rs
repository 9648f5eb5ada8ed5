//! One tick of the pilot's seeing and thinking, and the score of its glances.

use glam::{Vec3, Vec3Swizzles};
use zaroff_core::Result;
use zaroff_core::math::angle_between;
use zaroff_predict::pilot::Cockpit;
use zaroff_predict::{GazePurpose, Viewpoint};

use super::{Sortie, SortieEvent, SortieEventKind};
use crate::{Eye, Pose, SightModel, SightScratch};

const SIGHT: SightModel = SightModel::Rays(12);
/// Seconds out of sight that are a flicker behind a tree, and no look away.
const FLICKER: f64 = 1.0;

impl Sortie {
    pub(super) fn watch(&mut self, seconds: f64, events: &mut Vec<SortieEvent>) -> Result<()> {
        let view = Viewpoint {
            time: self.time(),
            eye: self.helicopter.eye,
            gaze: self.helicopter.gaze,
            half_angle: (self.fov / 2.0).to_radians() as f32,
        };
        // The vehicle that the gaze is on its way back to.
        let sought = self
            .controls
            .focus
            .filter(|focus| focus.purpose == GazePurpose::Returning && self.ordered_look.is_none());
        let sought = sought.map(|focus| focus.target);
        self.perceive(seconds, events)?;
        for index in 0..self.in_sight.len() {
            let (target, _) = self.in_sight[index];
            events.extend(
                self.on_sight(target, sought == Some(target))
                    .map(|kind| SortieEvent { target, kind }),
            );
        }
        let ground = self.helicopter.sound(&self.scene, &self.predictor.mapping)?;
        self.height = ground[0].map(|ground| f64::from(view.eye.y - ground));
        self.score.least_height =
            self.score.least_height.into_iter().chain(self.height).reduce(f64::min);
        let sighting = |&(target, _): &(u32, f64)| self.vehicles[target as usize].sighting(target);
        let sightings: Vec<_> = self.in_sight.iter().map(sighting).collect();
        self.controls = self
            .pilot
            .think(&self.predictor.forecaster, &Cockpit { view, ground, sightings: &sightings });
        if let Some(target) = sought.filter(|&target| self.pilot.attention().misses(target) > 0) {
            events.extend(self.on_miss(target, &view).map(|kind| SortieEvent { target, kind }));
        }
        Ok(())
    }

    fn perceive(&mut self, seconds: f64, events: &mut Vec<SortieEvent>) -> Result<()> {
        let (mapping, helicopter) = (&self.predictor.mapping, &self.helicopter);
        let eye = Eye::at(mapping.place_out(helicopter.eye))
            .with_cone(mapping.direction_out(helicopter.gaze), self.fov)
            .with_range(Self::RANGE);
        let mut scratch = SightScratch::default();
        self.in_sight.clear();
        for (target, vehicle) in (0..).zip(&mut self.vehicles) {
            let at = mapping.place_out(vehicle.driver.place);
            let pose = Pose::at(at).with_facing(mapping.direction_out(vehicle.heading()));
            let sight = self.scene.look(SIGHT).see(eye, &self.hull, pose, &mut scratch)?;
            if sight.is_visible() {
                let before = vehicle.what();
                vehicle.watch(seconds, sight.fraction(), vehicle.range_from(helicopter.eye));
                self.in_sight.push((target, sight.fraction()));
                let what = vehicle.what();
                if what != before {
                    events.push(SortieEvent { target, kind: SortieEventKind::Recognised { what } });
                }
            }
        }
        Ok(())
    }

    fn on_sight(&mut self, target: u32, is_sought: bool) -> Option<SortieEventKind> {
        let (now, glance) = (self.time(), self.glance_at(target));
        let vehicle = &mut self.vehicles[target as usize];
        let was_missing = std::mem::take(&mut vehicle.is_missing);
        let Some(seen) = vehicle.seen.replace(now) else { return Some(SortieEventKind::Spotted) };
        if was_missing {
            return Some(SortieEventKind::Regained { away: now - seen });
        }
        let (away, error) = glance.filter(|&(away, _)| is_sought && away >= FLICKER)?;
        self.score.add_glance(away, error);
        self.score.found += 1;
        Some(SortieEventKind::Found { away, error })
    }

    fn on_miss(&mut self, target: u32, view: &Viewpoint) -> Option<SortieEventKind> {
        let (away, error) = self.glance_at(target)?;
        let vehicle = &mut self.vehicles[target as usize];
        let middle = vehicle.driver.place + Vec3::Y;
        let hidden = angle_between(view.gaze, middle - view.eye) <= view.half_angle;
        vehicle.is_missing = true;
        self.score.add_glance(away, error);
        self.score.hidden += u32::from(hidden);
        Some(SortieEventKind::Missed { hidden })
    }

    /// The seconds since a vehicle was seen, if it ever was, and its metres from where it is expected.
    fn glance_at(&self, target: u32) -> Option<(f64, f64)> {
        let vehicle = &self.vehicles[target as usize];
        let expected = self.pilot.attention().prediction(target)?.place_at(self.time());
        Some((
            self.time() - vehicle.seen?,
            expected.xz().distance(vehicle.driver.place.xz()).into(),
        ))
    }
}
