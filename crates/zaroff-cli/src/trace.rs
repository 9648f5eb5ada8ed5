//! The `--trace` file: one row for each character at each tick.

use std::path::{Path, PathBuf};

use zaroff::Posture;

use crate::Result;
use crate::output::{OutputFile, unwritable};
use crate::text::rounded;

const FEET: [&str; 5] = ["time", "agent", "x", "y", "z"];
const SENSES: [&str; 5] = ["gaze_x", "gaze_y", "gaze_z", "fov", "posture"];

/// What a trace says of a character that has senses.
#[derive(Clone, Copy, Debug)]
pub struct Bearing {
    pub gaze: [f64; 3],
    /// The full angle, in degrees, of the cone that holds all that it can notice.
    pub fov: f64,
    pub posture: Posture,
}

#[derive(Debug)]
pub struct Trace {
    writer: csv::Writer<OutputFile>,
    path: PathBuf,
}

impl Trace {
    /// A trace whose rows have no [`Bearing`].
    pub fn of_walkers(path: &Path) -> Result<Self> {
        Self::create(path, &FEET)
    }

    /// A trace whose rows each have a [`Bearing`].
    pub fn of_characters(path: &Path) -> Result<Self> {
        Self::create(path, &[FEET, SENSES].concat())
    }

    fn create(path: &Path, header: &[&str]) -> Result<Self> {
        let mut writer = csv::Writer::from_writer(OutputFile::create(path)?);
        writer.write_record(header).map_err(|cause| unwritable(path, cause))?;
        Ok(Self { writer, path: path.to_owned() })
    }

    /// `time` is written exactly, so that it matches an event's, and the rest to six decimals.
    pub fn row(
        &mut self,
        time: f64,
        agent: impl std::fmt::Display,
        feet: [f64; 3],
        bearing: Option<Bearing>,
    ) -> Result<()> {
        let short = |value| rounded(value, 1e6);
        let start = (time, zaroff::Table::inert(agent.to_string()), feet.map(short));
        let written = match bearing {
            Some(Bearing { gaze, fov, posture }) => {
                self.writer.serialize((start, gaze.map(short), short(fov), posture.name()))
            }
            None => self.writer.serialize(start),
        };
        written.map_err(|cause| unwritable(&self.path, cause))
    }

    /// Gives the file its name. Without this, an older file stays as it was.
    pub fn finish(self) -> Result<()> {
        Ok(self.writer.into_inner().map_err(|cause| unwritable(&self.path, cause))?.finish()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_in_a_spreadsheet() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trace.csv");
        let mut trace = Trace::of_characters(&path).unwrap();
        let bearing = Some(Bearing { gaze: [0.0, 0.0, -1.0], fov: 120.0, posture: Posture::Prone });
        trace.row(0.05, "=1+1", [0.1_f32.into(), -2.0, 3.0], bearing).unwrap();
        trace.row(0.1, "a,b", [0.0; 3], bearing).unwrap();
        trace.finish().unwrap();
        let expected = "time,agent,x,y,z,gaze_x,gaze_y,gaze_z,fov,posture\n\
            0.05,'=1+1,0.1,-2.0,3.0,0.0,0.0,-1.0,120.0,prone\n\
            0.1,\"a,b\",0.0,0.0,0.0,0.0,0.0,-1.0,120.0,prone\n";
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}
