//! Recordings for the viewer.
//!
//! A recording is JSON Lines, each with its kind under `is`, in the scene's own metres with Y up.
//! Nothing refers ahead, so the same lines serve a file and a game that is still being played.

mod actors;
mod fog;
mod meshes;
mod page;
mod shapes;
mod thoughts;
mod world;

use std::collections::BTreeMap;
use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use glam::Vec3;
use serde_json::{Value, json};
use zaroff_core::{Error, ErrorKind, Mapping, Point, Result, Up, require};

use crate::{DebugShape, DoorId, Level, Scene};
pub use actors::{Actor, Figure};
pub use page::replay_page;
pub use thoughts::Thoughts;

const FORMAT: &str = "zaroff-replay";
const VERSION: u64 = 1;
/// A browser must hold all of it.
const MOST_BYTES: usize = 400 << 20;

/// How a [`Recorder`] presents its level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReplayOptions {
    title: String,
    focus: Option<[f64; 3]>,
    is_any_way_up: bool,
}

impl ReplayOptions {
    /// Options for an upright level, under this title.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// Sets where the action is, which is otherwise the middle of the level. Of a level with over a
    /// million triangles, the million nearest to it are kept. Fog is kept within 120 m of it.
    #[must_use]
    pub fn with_focus(self, place: impl Point) -> Self {
        Self { focus: Some(place.xyz()), ..self }
    }

    /// Says that every face is ground, as on an asteroid, so that the camera should cling to it.
    #[must_use]
    pub fn with_any_way_up(self, is_any_way_up: bool) -> Self {
        Self { is_any_way_up, ..self }
    }
}

/// Records a level, those who move in it and their reasons, for the viewer.
///
/// Start each moment with [`Self::frame`]. Whatever else is recorded belongs to the last frame.
/// Actors are known by name. It is an error to record more than 400 MB, before compression.
///
/// ```
/// use zaroff::{Actor, BuiltIn, Recorder, ReplayOptions, Scene};
///
/// let level = BuiltIn::House.generate(1);
/// let scene = Scene::new(&level)?;
/// let mut recorder = Recorder::new(&level, &scene, &ReplayOptions::new("Down the hall"))?;
/// for tick in 0..40 {
///     let time = f64::from(tick) * 0.1;
///     recorder.frame(time, &scene, [Actor::new("Ada", [time, 0.0, 0.0])])?;
/// }
/// recorder.event("arrived", Some("Ada"), "Ada is at the door.")?;
/// let replay: Vec<u8> = recorder.to_bytes();
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Debug)]
pub struct Recorder {
    lines: Lines,
    mapping: Mapping,
    focus: Vec3,
    time: f64,
    /// The level's own doors, each with the hundredths by which it was last open.
    doors: BTreeMap<DoorId, (usize, i64)>,
    cast: actors::Cast,
    outlines: shapes::Outlines,
    /// The last line of thoughts of each actor.
    thoughts: BTreeMap<String, Value>,
    fog: Option<fog::Samples>,
    asked: world::Asked,
}

impl Recorder {
    /// Starts a recording with `level`, from which `scene` was built. Instances are not drawn.
    pub fn new(level: &Level, scene: &Scene, options: &ReplayOptions) -> Result<Self> {
        let mapping = scene.mapping;
        let focus = match options.focus {
            Some(place) => mapping.place_in("the focus", place)?,
            None => meshes::middle(level, &mapping),
        };
        let (frame, mut lines) = (mapping.frame(), Lines::default());
        lines.push(&json!({
            "is": "header",
            "format": FORMAT,
            "version": VERSION,
            "title": options.title,
            "anyWayUp": options.is_any_way_up,
            "focus": whole(focus, 100.0),
            "frame": {
                "origin": frame.origin(),
                "scale": frame.scale(),
                "zUp": frame.up() == Up::Z,
                "leftHanded": frame.is_left_handed(),
            },
        }))?;
        let mut doors = BTreeMap::new();
        for (id, door) in scene.inner.doors().filter(|(_, door)| door.instance().is_none()) {
            let (pivot, axis, radians) = door.hinge();
            let [pivot, axis] = [pivot, axis].map(<[f32; 3]>::from);
            lines
                .push(&json!({ "is": "door", "pivot": pivot, "axis": axis, "radians": radians }))?;
            doors.insert(id, (doors.len(), 0));
        }
        meshes::record(level, &mapping, focus, &mut lines)?;
        Ok(Self {
            lines,
            mapping,
            focus,
            time: 0.0,
            doors,
            cast: actors::Cast::default(),
            outlines: shapes::Outlines::default(),
            thoughts: BTreeMap::new(),
            fog: None,
            asked: world::Asked::default(),
        })
    }

    /// Starts the moment at `time` seconds, with everyone who is there and the doors as they are in
    /// `scene`. Time may not go back. The viewer fills in the motion between frames.
    pub fn frame(
        &mut self,
        time: f64,
        scene: &Scene,
        actors: impl IntoIterator<Item = Actor>,
    ) -> Result<()> {
        self.frame_with_doors(time, scene.doors().map(|door| (door.id, door.openness)), actors)
    }

    /// As [`Self::frame`], with each door as open as somebody believes it to be, from 0 to 1. Those
    /// that are left out stay as they were.
    pub fn frame_with_doors(
        &mut self,
        time: f64,
        doors: impl IntoIterator<Item = (DoorId, f64)>,
        actors: impl IntoIterator<Item = Actor>,
    ) -> Result<()> {
        require::within("a frame's time", time, self.time..=1e12)?;
        let checked = |(id, openness)| Ok((id, require::within("openness", openness, 0.0..=1.0)?));
        let doors = doors.into_iter().map(checked).collect::<Result<Vec<_>>>()?;
        let actors = self.cast.rows(time, actors, &self.mapping, &mut self.lines)?;
        let mut swung = Vec::new();
        for (id, openness) in doors {
            let now = (openness * 100.0).round() as i64;
            if let Some((index, last)) = self.doors.get_mut(&id).filter(|door| door.1 != now) {
                *last = now;
                swung.push((*index, now));
            }
        }
        self.time = time;
        let time = (time * 1e6).round() / 1e6;
        self.lines.push(&json!({ "is": "frame", "time": time, "actors": actors, "doors": swung }))
    }

    /// Puts `text` on the timeline. `kind` is any word, and `who` the actor that it is about.
    pub fn event(&mut self, kind: &str, who: Option<&str>, text: &str) -> Result<()> {
        self.lines.push(&json!({ "is": "event", "kind": kind, "who": who, "text": text }))
    }

    /// Replaces the shapes that are shown while the actor named `owner` is selected, or with no owner
    /// those that are always shown. A shape that was recorded before takes almost no room.
    pub fn shapes(&mut self, owner: Option<&str>, shapes: &[DebugShape]) -> Result<()> {
        self.outlines.record(owner, shapes, &self.mapping, &mut self.lines)
    }

    /// Replaces what is told of the actor named `owner` while it is selected.
    pub fn thoughts(&mut self, owner: &str, thoughts: &Thoughts) -> Result<()> {
        let line = thoughts.line(owner);
        if self.thoughts.get(owner) != Some(&line) {
            self.lines.push(&line)?;
            self.thoughts.insert(owner.to_owned(), line);
        }
        Ok(())
    }

    /// The recording as a `.replay` file holds it, for [`replay_page`] or for `zaroff play`.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(self.lines.0.as_bytes()).and_then(|()| packer.finish());
        packed.expect("writing to memory cannot fail")
    }

    /// Takes out the lines recorded since the last call, to be sent on while a game is played.
    /// [`Self::to_bytes`] will lack them. Such a game may go on for hours, so now and then they end
    /// with a line that no file has, after which no earlier outline is named.
    #[doc(hidden)]
    pub fn take_lines(&mut self) -> String {
        let mut lines = std::mem::take(&mut self.lines.0);
        if self.outlines.forget_if_stale() {
            lines.push_str("{\"is\":\"forget-outlines\"}\n");
        }
        lines
    }
}

#[derive(Debug, Default)]
struct Lines(String);

impl Lines {
    fn push(&mut self, line: &Value) -> Result<()> {
        let text = line.to_string();
        if self.0.len() + text.len() >= MOST_BYTES {
            let message = format!("a recording holds at most {} MB", MOST_BYTES >> 20);
            return Err(Error::new(ErrorKind::TooLarge, message)
                .with_remedy("record a shorter game, or fewer characters"));
        }
        self.0.push_str(&text);
        self.0.push('\n');
        Ok(())
    }
}

/// A vector in whole steps, of which `steps` make one unit.
fn whole(vector: Vec3, steps: f64) -> [i64; 3] {
    vector.to_array().map(|part| (f64::from(part) * steps).round() as i64)
}

/// Each point as its difference from the one before, which compresses far better.
fn differences<const N: usize>(points: impl IntoIterator<Item = [i64; N]>) -> Vec<i64> {
    let mut last = [0; N];
    let step = |point: [i64; N]| {
        let before = std::mem::replace(&mut last, point);
        std::array::from_fn::<_, N, _>(|axis| point[axis] - before[axis])
    };
    points.into_iter().flat_map(step).collect()
}
