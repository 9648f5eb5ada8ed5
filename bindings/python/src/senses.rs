//! What many observers notice and hear.

use pyo3::prelude::*;
use zaroff::{
    Haze, HazeId, Lamp, LampId, Notice, ObserverId, Perception, Sound, TargetId, Threads,
};

use crate::arrays::Xyz;
use crate::body::{AnyEye, AnyPose, Body};
use crate::error::Result;
use crate::interrupt::pool;
use crate::record::{Record, each, record};
use crate::scene::{Scene, arrival, lend, sight_model};
use crate::words::{Given, word};

/// Who has noticed or heard whom in a scene. You move everybody, step, and read the result.
#[pyclass(module = "zaroff")]
pub struct Senses {
    inner: zaroff::Senses,
    scene: Py<Scene>,
    threads: Threads,
}

#[pymethods]
impl Senses {
    #[new]
    #[pyo3(signature = (scene, *, threads=1))]
    fn new(py: Python<'_>, scene: Py<Scene>, threads: usize) -> Result<Self> {
        let inner = zaroff::Senses::new(&lend(py, &scene)?.0);
        Ok(Self { inner, scene, threads: pool(Some(threads))? })
    }

    /// Adds an observer and returns its id.
    ///
    /// `own_body` is the target that it is. It looks every `interval` seconds (0.2), tells `acuity`
    /// cycles apart in a degree (6), and hears everything `hearing` decibels louder (0).
    #[pyo3(signature = (eye, *, own_body=None, model="rays", interval=None, acuity=None, hearing=None))]
    fn add_observer(
        &mut self,
        eye: AnyEye,
        own_body: Option<u64>,
        model: &str,
        interval: Option<f64>,
        acuity: Option<f64>,
        hearing: Option<f64>,
    ) -> Result<u64> {
        let perception = Perception::default()
            .with_model(sight_model(model)?)?
            .try_given(interval, Perception::with_interval)?
            .try_given(acuity, Perception::with_acuity)?
            .try_given(hearing, Perception::with_hearing)?;
        let own_body = own_body.map(TargetId::from_bits);
        // The senses themselves would take a stale id for nobody.
        if let Some(target) = own_body {
            self.inner.target_mut(target)?;
        }
        let id = self.inner.add_observer(eye.0)?;
        self.inner.observer_mut(id)?.set_perception(&perception).set_own_body(own_body);
        Ok(id.to_bits())
    }

    /// Adds a body to be seen and heard, and returns its id.
    fn add_target(&mut self, body: &Body, pose: AnyPose) -> Result<u64> {
        Ok(self.inner.add_target(&body.0, pose.0)?.to_bits())
    }

    /// Moves and turns an observer's eye, which is also its ear.
    fn set_eye(&mut self, observer: u64, eye: AnyEye) -> Result<()> {
        self.inner.observer_mut(ObserverId::from_bits(observer))?.set_eye(eye.0)?;
        Ok(())
    }

    /// Moves a target. Its speed and footsteps follow from how far.
    fn set_pose(&mut self, target: u64, pose: AnyPose) -> Result<()> {
        self.inner.target_mut(TargetId::from_bits(target))?.set_pose(pose.0)?;
        Ok(())
    }

    /// Sets how a target stands out: 1 at first, and less for camouflage.
    fn set_contrast(&mut self, target: u64, contrast: f64) -> Result<()> {
        self.inner.target_mut(TargetId::from_bits(target))?.set_contrast(contrast)?;
        Ok(())
    }

    /// Removes an observer and all that it knew.
    fn remove_observer(&mut self, observer: u64) -> Result<()> {
        Ok(self.inner.remove_observer(ObserverId::from_bits(observer))?)
    }

    /// Removes a target. Observers go on remembering it.
    fn remove_target(&mut self, target: u64) -> Result<()> {
        Ok(self.inner.remove_target(TargetId::from_bits(target))?)
    }

    /// Sets the light that reaches everywhere, from 0 to 1. At 1, the default, lamps add nothing.
    fn set_ambient(&mut self, light: f64) -> Result<()> {
        Ok(self.inner.set_ambient(light)?)
    }

    /// Sets the direction toward the sun or moon, and its light from 0 to 1.
    fn set_sun(&mut self, toward: Xyz, light: f64) -> Result<()> {
        Ok(self.inner.set_sun(toward, light)?)
    }

    /// Sets the metres of open air that leave 2% of a target's contrast.
    fn set_visibility(&mut self, metres: f64) -> Result<()> {
        Ok(self.inner.set_visibility(metres)?)
    }

    /// Lights a lamp that fades to nothing at `range` metres, and returns its id.
    #[pyo3(signature = (at, range, *, brightness=1.0))]
    fn add_lamp(&mut self, at: Xyz, range: f64, brightness: f64) -> Result<u64> {
        Ok(self.inner.add_lamp(Lamp::new(at, range).with_brightness(brightness))?.to_bits())
    }

    /// Puts a lamp out.
    fn remove_lamp(&mut self, lamp: u64) -> Result<()> {
        Ok(self.inner.remove_lamp(LampId::from_bits(lamp))?)
    }

    /// Adds a ball of smoke, `visibility` metres of which leave 2% of contrast, and returns its id.
    fn add_haze(&mut self, centre: Xyz, radius: f64, visibility: f64) -> Result<u64> {
        Ok(self.inner.add_haze(Haze::new(centre, radius, visibility))?.to_bits())
    }

    /// Clears a ball of smoke.
    fn remove_haze(&mut self, haze: u64) -> Result<()> {
        Ok(self.inner.remove_haze(HazeId::from_bits(haze))?)
    }

    /// Makes a sound of `loudness` decibels at 1 m, which is heard in the next step with its `tag`.
    #[pyo3(signature = (at, loudness, *, tag=0))]
    fn emit(&mut self, at: Xyz, loudness: f64, tag: u64) -> Result<()> {
        Ok(self.inner.emit(Sound::new(at, loudness).with_tag(tag))?)
    }

    /// Lets `seconds` pass with everything where it now is, and returns what happened.
    fn step<'py>(&mut self, py: Python<'py>, seconds: f64) -> Result<Vec<Record<'py>>> {
        let scene = &lend(py, &self.scene)?.0;
        py.detach(|| self.inner.step(scene, seconds, &self.threads))?;
        each(self.inner.events(), |event| {
            let stage = match event.notice {
                Notice::Rose(stage) | Notice::Fell(stage) => Some(word(stage)),
                _ => None,
            };
            record!(
                py,
                SenseEvent {
                    time: event.time,
                    observer: event.observer.to_bits(),
                    target: event.target.to_bits(),
                    notice: word(event.notice),
                    stage: stage,
                }
            )
        })
    }

    /// The seconds of all steps so far.
    #[getter]
    fn time(&self) -> f64 {
        self.inner.time()
    }

    /// An observer's awareness of a target, unless it has never seen it or has forgotten it.
    fn awareness<'py>(
        &self,
        py: Python<'py>,
        observer: u64,
        target: u64,
    ) -> Result<Option<Record<'py>>> {
        let (observer, target) = (ObserverId::from_bits(observer), TargetId::from_bits(target));
        self.inner.awareness(observer, target)?.map(|known| awareness(py, &known)).transpose()
    }

    /// An observer's awareness of every target that it remembers.
    fn known<'py>(&self, py: Python<'py>, observer: u64) -> Result<Vec<Record<'py>>> {
        each(self.inner.known(ObserverId::from_bits(observer))?, |known| awareness(py, &known))
    }

    /// What an observer heard in the last step, loudest first.
    fn heard<'py>(&self, py: Python<'py>, observer: u64) -> Result<Vec<Record<'py>>> {
        each(self.inner.heard(ObserverId::from_bits(observer))?, |heard| {
            record!(
                py,
                Heard {
                    time: heard.time,
                    arrival: arrival(py, &heard.arrival)?,
                    tag: heard.tag,
                    is_footstep: heard.is_footstep,
                }
            )
        })
    }
}

fn awareness<'py>(py: Python<'py>, known: &zaroff::Awareness) -> Result<Record<'py>> {
    let seen = &known.last_seen;
    let last_seen = record!(
        py,
        Sighting {
            time: seen.time,
            feet: Xyz(seen.pose.feet()),
            posture: word(seen.pose.posture()),
            velocity: Xyz(seen.velocity),
            fraction: seen.fraction,
        }
    )?;
    record!(
        py,
        Awareness {
            target: known.target.to_bits(),
            level: known.level,
            stage: word(known.stage),
            in_sight: known.in_sight,
            last_seen: last_seen,
        }
    )
}
