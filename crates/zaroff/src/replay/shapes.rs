//! Debug shapes. Most last for many frames, so each outline is written once and then named.

use std::collections::{BTreeMap, HashMap};

use serde_json::json;
use xxhash_rust::xxh64::xxh64;
use zaroff_core::{Form, Mapping, Result, require};

use super::{Lines, differences, whole};
use crate::DebugShape;

/// The ids of outlines, and their strengths in hundredths.
type Shown = (Vec<[i64; 1]>, Vec<u8>);

#[derive(Debug, Default)]
pub struct Outlines {
    /// By the hash of an outline's line.
    ids: HashMap<u64, i64>,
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
                    require::within("a disc's radius", radius.into(), 0.0..=f64::INFINITY)?;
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
                self.ids.insert(hash, self.ids.len() as i64);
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
}
