//! Debug shapes. Most last for many frames, so each outline is written once and then named.

use std::collections::{BTreeMap, HashMap};

use serde_json::json;
use xxhash_rust::xxh64::xxh64;
use zaroff_core::{Form, Mapping, Result, require};

use super::{Lines, differences, whole};
use crate::DebugShape;

/// Outlines that a live game may know of beyond twice those that are shown.
const MOST_SPARE: usize = 5000;

/// The ids of outlines, and their strengths in hundredths.
type Shown = (Vec<[i64; 1]>, Vec<u8>);

#[derive(Debug, Default)]
pub struct Outlines {
    /// By the hash of an outline's line.
    ids: HashMap<u64, i64>,
    /// How many have been written, which is the next id.
    written: i64,
    /// By owner.
    shown: BTreeMap<Option<String>, Shown>,
}

impl Outlines {
    pub fn record(
        &mut self,
        owner: Option<&str>,
        shapes: &[DebugShape],
        mapping: &Mapping,
        lines: &mut Lines,
    ) -> Result<()> {
        let mut ids = Vec::new();
        for shape in shapes {
            let place = |&point| Ok(whole(mapping.place_in("a shape's point", point)?, 100.0));
            let points = shape.points.iter().map(place).collect::<Result<Vec<_>>>()?;
            require::within("a shape's strength", shape.strength, 0.0..=f64::INFINITY)?;
            let (form, radius) = match shape.form {
                Form::Line => ("line", None),
                Form::Area => ("area", None),
                Form::Discs { radius } => {
                    require::within("a disc's radius", radius, 0.0..=f64::INFINITY)?;
                    ("discs", Some((radius * 100.0).round() as i64))
                }
                _ => ("points", None),
            };
            let line = json!({
                "is": "outline",
                "meaning": shape.meaning,
                "layer": shape.meaning.layer(),
                "form": form,
                "radius": radius,
                "label": shape.label,
                "points": differences(points),
            });
            let hash = xxh64(line.to_string().as_bytes(), 0);
            if !self.ids.contains_key(&hash) {
                lines.push(&line)?;
                self.ids.insert(hash, self.written);
                self.written += 1;
            }
            ids.push([self.ids[&hash]]);
        }
        let hundredths = |shape: &DebugShape| (shape.strength.min(1.0) * 100.0).round() as u8;
        let now = (ids, shapes.iter().map(hundredths).collect());
        let shown = self.shown.entry(owner.map(str::to_owned)).or_default();
        if *shown != now {
            *shown = now;
            lines.push(&json!({
                "is": "shapes",
                "owner": owner,
                "outlines": differences(shown.0.iter().copied()),
                "strengths": shown.1,
            }))?;
        }
        Ok(())
    }

    /// Forgets every outline once most are out of use, and says whether it did. What is shown stays
    /// so, and an outline that is recorded again is written again, under a new id.
    pub fn forget_if_stale(&mut self) -> bool {
        let shown: usize = self.shown.values().map(|(ids, _)| ids.len()).sum();
        let is_stale = self.ids.len() > 2 * shown + MOST_SPARE;
        if is_stale {
            self.ids.clear();
        }
        is_stale
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::MOST_SPARE;
    use crate::{DebugShape, Form, Frame, Level, Meaning, Recorder, Scene};

    #[test]
    fn a_live_game_forgets_old_outlines_and_writes_them_again() {
        let scene = Scene::empty(Frame::default()).unwrap();
        let mut recorder = Recorder::new(&Level::default(), &scene, &Default::default()).unwrap();
        let mut show = |x: usize| {
            let dot = DebugShape::new(Meaning::Heard, Form::Points, [[x as f64, 0.0, 0.0]]);
            recorder.shapes(None, &[dot]).unwrap();
            let text = recorder.take_lines();
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
        };
        let count = MOST_SPARE + 10;
        let lines = (0..count).flat_map(&mut show);
        assert_eq!(lines.filter(|line| line["is"] == "forget-outlines").count(), 1);
        let again = show(0);
        assert_eq!(again[0]["is"], "outline");
        assert_eq!(again[1]["outlines"][0], count);
        assert_eq!(show(count - 1).len(), 1);
    }
}
