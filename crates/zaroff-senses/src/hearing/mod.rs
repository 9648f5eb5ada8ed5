//! How a sound reaches an ear: straight through what is between, or round it by way of the air.

mod acoustics;
mod cells;
mod search;

use glam::Vec3;
use zaroff_core::{Aabb, Channel};
use zaroff_scene::{Hit, Scene, Triangle};

use acoustics::spreading;
pub use acoustics::{Acoustics, ratio};
use cells::Cells;
use search::{METRES_PER_DECIBEL, Question, Search};

/// As shares of a cell, the moves by which a path's corners are pulled tight.
const PULLS: [f32; 6] = [2.0, 1.0, 0.5, 0.5, 0.25, 0.1];
const ROUGH_PULLS: [f32; 2] = [0.8, 0.3];
/// The sizes of cell. The best way is sought in the first two in turn, for as long as the search runs
/// out of budget, and a rough one in the last.
const COARSENESS: [f32; 3] = [1.0, 4.0, 2.0];
/// Metres within which a source or an ear touches a surface, and by which it is then lifted.
const TOUCH: f32 = 0.002;
const LIFT: f32 = 0.02;
const THICKEST_SLAB: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Arrival {
    /// Decibels below the loudness at 1 m, in all.
    pub loss: f32,
    /// The parts of that which surfaces and corners took.
    pub through_surfaces: f32,
    pub round_corners: f32,
    /// Metres travelled.
    pub length: f32,
    /// The unit vector from the ear to where it seems to come from; up, if it is made at the ear.
    pub direction: Vec3,
    /// The last corner that it turned.
    pub opening: Option<Vec3>,
}

/// How hard a way round what is between is sought, and through how many cells at most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Best(u32),
    /// Takes the first way that it finds, in larger cells.
    Rough(u32),
}

/// The cells of air that sounds have needed so far in one scene, and room to search them.
#[derive(Clone, Debug, Default)]
pub struct Air {
    cells: [Cells; COARSENESS.len()],
    search: Search,
    path: Vec<Vec3>,
    trial: Vec<Vec3>,
    hits: Vec<Hit>,
    touched: Vec<Triangle>,
}

impl Air {
    /// The way that the last sound to arrive took, from the ear back to the source.
    pub fn path(&self) -> &[Vec3] {
        &self.path
    }

    /// The loudest way from `source` to `ear`, if it loses less than `margin` decibels.
    pub fn carry(
        &mut self,
        scene: &Scene,
        acoustics: &Acoustics,
        [source, ear]: [Vec3; 2],
        margin: f32,
        effort: Effort,
    ) -> Option<Arrival> {
        let [source, ear] = [source, ear].map(|end| off_surfaces(scene, end, &mut self.touched));
        self.trial.clear();
        self.trial.extend([ear, source]);
        let mut best = self.arrival(scene, acoustics);
        std::mem::swap(&mut self.path, &mut self.trial);
        let (budget, grades, is_rough) = match effort {
            Effort::Best(budget) => (budget, 0..2, false),
            Effort::Rough(budget) => (budget, 2..3, true),
        };
        if budget > 0 && best.through_surfaces > 0.0 && spreading(best.length) < margin {
            let bound = best.length + best.through_surfaces * METRES_PER_DECIBEL;
            for grade in grades.clone() {
                let reach = ratio(margin.min(best.loss));
                let question =
                    Question { scene, acoustics, ear, source, bound, reach, budget, is_rough };
                self.cells[grade].follow(scene, acoustics, COARSENESS[grade]);
                if self.search.run(&question, &mut self.cells[grade], &mut self.trial) {
                    for cells in (grades.start..=grade).rev() {
                        self.tighten(&question, COARSENESS[cells] * acoustics.cell);
                    }
                    let round = self.arrival(scene, acoustics);
                    if round.loss < best.loss {
                        best = round;
                        std::mem::swap(&mut self.path, &mut self.trial);
                    }
                }
                if !self.search.gave_up {
                    break;
                }
            }
        }
        (best.loss < margin).then_some(best)
    }

    /// What the way on trial loses.
    fn arrival(&mut self, scene: &Scene, acoustics: &Acoustics) -> Arrival {
        let (path, hits) = (&self.trial, &mut self.hits);
        let legs = || path.array_windows().map(|&[from, to]| (from, to));
        let length = legs().map(|(from, to)| from.distance(to)).sum();
        let through_surfaces =
            legs().map(|(from, to)| acoustics.through(scene, from, to, hits)).sum();
        let round_corners = path.array_windows().fold(0.0, |sum, &turn| sum + acoustics.bend(turn));
        Arrival {
            loss: spreading(length) + through_surfaces + round_corners,
            through_surfaces,
            round_corners,
            length,
            direction: (path[1] - path[0]).normalize_or(Vec3::Y),
            opening: (path.len() > 2).then_some(path[1]),
        }
    }

    /// Moves the path's corners from the middles of cells to the edges that they go round, and drops
    /// those that are not needed.
    fn tighten(&mut self, question: &Question, cell: f32) {
        let Question { scene, acoustics, is_rough, .. } = *question;
        let (pulls, moves) =
            if is_rough { (&ROUGH_PULLS[..], 3) } else { (&PULLS[..], usize::MAX) };
        let (path, hits) = (&mut self.trial, &mut self.hits);
        let mut through = |from, to| acoustics.through(scene, from, to, hits);
        for pull in pulls.iter().map(|share| share * cell) {
            for index in (1..path.len() - 1).rev() {
                let [before, mut corner, after] = [path[index - 1], path[index], path[index + 1]];
                let loss = through(before, corner) + through(corner, after);
                if through(before, after) <= loss {
                    path.remove(index);
                    continue;
                }
                let length = |corner: Vec3| before.distance(corner) + corner.distance(after);
                let [back, on] = [before, after].map(|end| (end - corner).normalize_or_zero());
                let (inward, along_edge) =
                    ((back + on).normalize_or_zero(), back.cross(on).normalize_or_zero());
                let axes =
                    Vec3::AXES.into_iter().chain([along_edge]).flat_map(|axis| [axis, -axis]);
                for step in [inward, back, on].into_iter().chain(axes).take(moves) {
                    let moved = corner + step * pull;
                    // Each leg ignores a surface at its end, so a corner must not come to rest on one.
                    if length(moved) < length(corner) - 0.01 * pull
                        && through(before, moved) + through(moved, after) <= loss
                        && scene.capsule_fits(moved, moved, 0.005, Channel::Sound)
                    {
                        corner = moved;
                    }
                }
                path[index] = corner;
            }
        }
    }
}

/// Lifts a place off what it touches. A way along a floor would pass under the walls on it.
fn off_surfaces(scene: &Scene, at: Vec3, touched: &mut Vec<Triangle>) -> Vec3 {
    touched.clear();
    scene.for_each_triangle(Aabb::around([at]).grown(TOUCH), Channel::Sound, |triangle| {
        if triangle.cuts_capsule(at, at, TOUCH) {
            touched.push(*triangle);
        }
    });
    // The fixed triangles come first and in one order; those that move come in any.
    let fixed = touched.partition_point(|triangle| triangle.source.is_fixed());
    touched[fixed..].sort_unstable_by_key(|triangle| triangle.source);
    let outward = touched.iter().map(Triangle::normal).map(|normal| {
        // What faces down is a ceiling if its slab has a top, and otherwise a floor wound badly.
        let is_floor = normal.y < -0.5
            && scene.clear(at + Vec3::Y * LIFT, at + Vec3::Y * THICKEST_SLAB, Channel::Sound);
        if is_floor { -normal } else { normal }
    });
    at + outward.sum::<Vec3>().normalize_or_zero() * LIFT
}

#[cfg(test)]
mod tests {
    use zaroff_core::math::rotation;
    use zaroff_scene::Placement;

    use super::*;
    use crate::fixtures::boxes;

    #[test]
    fn a_place_is_lifted_alike_however_the_instances_came_there() {
        let block = boxes(&[[[0.0; 3], [1.0; 3]]]);
        let lifted = [false, true].map(|had_another| {
            let mut scene = Scene::new(boxes(&[]));
            let other = had_another.then(|| scene.add(&block, Placement::IDENTITY).unwrap());
            for radians in [0.3, 1.4, 2.9] {
                let matrix = rotation(Vec3::new(0.6, 0.8, 0.0), radians);
                scene.add(&block, Placement { matrix, ..Placement::IDENTITY }).unwrap();
            }
            other.into_iter().for_each(|other| scene.remove(other).unwrap());
            off_surfaces(&scene, Vec3::ZERO, &mut Vec::new())
        });
        assert_eq!(lifted[0], lifted[1]);
    }

    #[test]
    fn air_does_not_keep_what_a_rollback_has_undone() {
        // A wall 4 m thick, with a passage from 3 to 5 m aside.
        let wall =
            [[[-2.0, -40.0, -40.0], [2.0, 40.0, 3.0]], [[-2.0, -40.0, 5.0], [2.0, 40.0, 40.0]]];
        let plug = boxes(&[[[-0.1, -40.0, 3.0], [0.1, 40.0, 5.0]]]);
        let (before, mut air) = (Scene::new(boxes(&wall)), Air::default());
        let muffling = [Vec3::ZERO, Vec3::X * 100.0].map(|plug_at| {
            let mut scene = before.clone();
            scene.add(&plug, Placement::at(plug_at)).unwrap();
            let (ends, effort) = ([Vec3::X * -3.0, Vec3::X * 3.0], Effort::Best(20_000));
            air.carry(&scene, &Acoustics::default(), ends, 100.0, effort).unwrap().through_surfaces
        });
        assert_eq!(muffling, [30.0, 0.0]);
    }
}
