//! The pilot's game: a helicopter watches several vehicles through one narrow view.

mod helicopter;
mod options;
mod report;
mod stored;
mod vehicle;
mod watch;

use glam::{Vec2, Vec3};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use zaroff_core::{Form, Meaning, Point, Result, Shapes, require};
use zaroff_predict::pilot::{Controls, Pilot};

use self::helicopter::Helicopter;
pub use self::options::SortieOptions;
pub use self::report::*;
use self::vehicle::Vehicle;
use super::{GazeFocus, Prediction, PredictionMethod, Predictor, TerrainMap};
use crate::{Body, DebugShape, Level, Scene};

/// A helicopter pilot keeps watch on vehicles that drive behind hills and woods. The pilot knows
/// the map and where each vehicle starts, and after that only what it sees of them. Its height
/// comes from a terrain sensor, which needs no gaze or line of sight.
///
/// ```
/// use zaroff::{BuiltIn, Sortie, SortieOptions};
///
/// let mut sortie = Sortie::new(&BuiltIn::Valley.generate(1), &SortieOptions::new(1))?;
/// let mut events = Vec::new();
/// while sortie.time() < 30.0 {
///     sortie.step(0.05, &mut events)?;
/// }
/// assert_eq!(sortie.input().predictions.len(), 4);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sortie {
    scene: Scene,
    hull: Body,
    predictor: Predictor,
    fov: f64,
    nanoseconds: u64,
    vehicles: Vec<Vehicle>,
    helicopter: Helicopter,
    pilot: Pilot,
    controls: Controls,
    /// The caller's choice of where to look.
    ordered_look: Option<Vec3>,
    /// The number of each vehicle in sight, and the share of it that shows.
    in_sight: Vec<(u32, f64)>,
    height: Option<f64>,
    score: SortieScore,
}

impl Sortie {
    /// Metres beyond which a vehicle is not seen.
    pub const RANGE: f64 = 4000.0;

    /// Starts on a level that has roads.
    pub fn new(level: &Level, options: &SortieOptions) -> Result<Self> {
        options.check()?;
        let map = TerrainMap::of(level)?;
        let vehicles = Vehicle::muster(
            &map.country,
            options.vehicles,
            &mut Pcg32::seed_from_u64(options.seed),
        )?;
        let predictor = Predictor::new(&map).with_method(options.method);
        let predictor = options.weights.iter().fold(predictor, Predictor::with_weights);
        let mut pilot = Pilot::new(options.height as f32);
        for (target, vehicle) in (0..).zip(&vehicles) {
            pilot.note(&predictor.forecaster, 0.0, &vehicle.sighting(target));
        }
        let middle = vehicles.iter().map(|vehicle| vehicle.driver.place).sum::<Vec3>()
            / vehicles.len() as f32;
        let scene = Scene::new(level)?;
        let mut helicopter = Helicopter { eye: middle, heading: Vec2::X, gaze: Vec3::X };
        let highest =
            helicopter.sound(&scene, &map.mapping)?.into_iter().flatten().fold(middle.y, f32::max);
        helicopter.eye.y = highest + options.height as f32;
        Ok(Self {
            scene,
            hull: Vehicle::hull()?,
            predictor,
            fov: options.fov,
            nanoseconds: 0,
            vehicles,
            helicopter,
            pilot,
            controls: Controls { heading: Vec2::X, climb: 0.0, look_at: middle, focus: None },
            ordered_look: None,
            in_sight: Vec::new(),
            height: None,
            score: SortieScore::default(),
        })
    }

    /// Goes on by up to a quarter of a second, and replaces `events` with those of the step.
    pub fn step(&mut self, seconds: f64, events: &mut Vec<SortieEvent>) -> Result<()> {
        require::within("the step", seconds, 1e-3..=0.25)?;
        events.clear();
        self.nanoseconds += (seconds * 1e9).round() as u64;
        for vehicle in &mut self.vehicles {
            vehicle.driver.drive(&self.predictor.forecaster.country, seconds as f32);
        }
        let look_at = self.ordered_look.unwrap_or(self.controls.look_at);
        self.helicopter.fly(&Controls { look_at, ..self.controls }, seconds as f32);
        self.watch(seconds, events)
    }

    /// Takes the gaze from the built-in attention, and turns it to a place until told otherwise.
    /// Glances are not scored meanwhile.
    pub fn look_at(&mut self, place: impl Point) -> Result<()> {
        self.ordered_look = Some(self.predictor.mapping.place_in("place", place)?);
        Ok(())
    }

    /// Gives the gaze back to the built-in attention.
    pub fn release_gaze(&mut self) {
        self.ordered_look = None;
    }

    /// Seconds from the start.
    pub fn time(&self) -> f64 {
        self.nanoseconds as f64 / 1e9
    }

    /// The full angle of the pilot's view, in degrees.
    pub fn fov(&self) -> f64 {
        self.fov
    }

    /// How the pilot predicts.
    pub fn method(&self) -> PredictionMethod {
        self.predictor.forecaster.method
    }

    /// What the pilot perceives and expects now.
    pub fn input(&self) -> PilotInput {
        let mapping = self.predictor.mapping;
        let predictions = self
            .pilot
            .predictions()
            .map(|(target, inner)| (target, Prediction::of(inner, mapping)));
        PilotInput {
            time: self.time(),
            eye: mapping.place_out(self.helicopter.eye),
            heading: mapping.direction_out(self.helicopter.forward()),
            gaze: mapping.direction_out(self.helicopter.gaze),
            height: self.height,
            percepts: self.percepts().collect(),
            predictions: predictions.collect(),
            focus: self.controls.focus.map(|focus| GazeFocus::of(focus, &mapping)),
        }
    }

    /// The vehicles as they truly are, in the order of their numbers.
    pub fn vehicles(&self) -> impl ExactSizeIterator<Item = SortieVehicle> {
        let mapping = &self.predictor.mapping;
        self.vehicles.iter().map(|vehicle| SortieVehicle {
            at: mapping.place_out(vehicle.driver.place),
            heading: mapping.direction_out(vehicle.heading()),
            kind: vehicle.kind(),
        })
    }

    /// How the pilot has done so far.
    pub fn score(&self) -> SortieScore {
        self.score
    }

    /// The level, as the pilot's eye is stopped by it.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The pilot's predictions with their radii, its lines of sight, and where it wants to look.
    pub fn shapes(&self) -> Vec<DebugShape> {
        let (mut shapes, eye) = (Shapes::default(), self.helicopter.eye);
        self.pilot.attention().draw(self.time(), &mut shapes);
        for percept in self.percepts() {
            let place = self.vehicles[percept.target as usize].driver.place;
            shapes.add(Meaning::ClearSight, Form::Line, [eye, place]).strength =
                percept.visible as f32;
            shapes.add(Meaning::Noticed, Form::Points, [place]).label = percept.what.into();
        }
        shapes.add(
            Meaning::GazeTarget,
            Form::Points,
            [self.ordered_look.unwrap_or(self.controls.look_at)],
        );
        DebugShape::all_of(shapes, &self.predictor.mapping)
    }

    /// A hash of the vehicles, the helicopter and the pilot's mind. To keep its state in memory,
    /// clone it.
    pub fn hash(&self) -> u64 {
        crate::stored::hash_of(&(self.nanoseconds, &self.vehicles, self.helicopter, &self.pilot))
    }

    fn percepts(&self) -> impl Iterator<Item = VehiclePercept> {
        self.in_sight.iter().map(|&(target, visible)| {
            let vehicle = &self.vehicles[target as usize];
            let at = self.predictor.mapping.place_out(vehicle.driver.place);
            let range = vehicle.range_from(self.helicopter.eye);
            VehiclePercept { target, at, range, visible, what: vehicle.what() }
        })
    }
}
