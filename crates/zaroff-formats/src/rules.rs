//! The materials file: rules that say, by name, what things block and which are doors.

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec3;
use serde::Deserialize;
use wildmatch::WildMatch;
use zaroff_core::{Blocks, Error, Result};
use zaroff_scene::level::{Door, Hinge, Level, Material};

use crate::{malformed, text};

const VERSION: u32 = 1;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    #[serde(default)]
    material: Vec<MaterialRule>,
    #[serde(default)]
    door: Vec<DoorRule>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct MaterialRule {
    r#match: String,
    blocks: Vec<Stopped>,
    /// False fills in a texture's holes.
    holes: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stopped {
    Sight,
    Shots,
    Walking,
    Sound,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct DoorRule {
    r#match: String,
    /// False makes it no door.
    opens: Option<bool>,
    hinge: Option<[f64; 3]>,
    axis: Option<[f64; 3]>,
    degrees: Option<f64>,
}

/// Applies a file's rules, of which the last that matches wins. `up` is the usual axis of a hinge.
pub fn apply(path: &Path, level: &mut Level, up: DVec3, warnings: &mut Vec<String>) -> Result<()> {
    let file = parse(&text::read_settings(path)?).map_err(|error| error.in_file(path))?;
    let object_names = || level.objects.iter().map(|object| object.name.as_str());
    let material_names = || level.materials.iter().map(|material| material.name.as_str());
    let mut for_materials = Patterns::new(file.material.iter().map(|rule| &rule.r#match));
    let (by_object, by_material) =
        (for_materials.last_matches(object_names()), for_materials.last_matches(material_names()));
    let mut for_doors = Patterns::new(file.door.iter().map(|rule| &rule.r#match));
    let doors = for_doors.last_matches(object_names());
    for_materials.warn_of_unused(
        path,
        &object_names().chain(material_names()).collect::<Vec<_>>(),
        warnings,
    );
    for_doors.warn_of_unused(path, &object_names().collect::<Vec<_>>(), warnings);
    change_materials(level, &file.material, by_object, &by_material);
    change_doors(level, &file.door, &doors, up).map_err(|error| error.in_file(path))
}

fn parse(toml: &str) -> Result<File> {
    text::check_version(toml, "materials file", VERSION)?;
    text::parse_toml(toml)
}

/// Globs, and whether each has matched a name yet.
struct Patterns<'a>(Vec<(&'a str, WildMatch, bool)>);

impl<'a> Patterns<'a> {
    fn new(texts: impl Iterator<Item = &'a String>) -> Self {
        Self(
            texts
                .map(|text| (text.as_str(), WildMatch::new_case_insensitive(text.trim()), false))
                .collect(),
        )
    }

    fn last_matches<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> Vec<Option<usize>> {
        let last_match = |name: &str| {
            // The second door of a name is `NAME#2`, and a rule for the name is for both.
            let numbered =
                name.rsplit_once('#').filter(|(_, number)| number.parse::<u32>().is_ok());
            let mut last = None;
            for (index, (_, pattern, used)) in self.0.iter_mut().enumerate() {
                if pattern.matches(name) || numbered.is_some_and(|(name, _)| pattern.matches(name))
                {
                    (last, *used) = (Some(index), true);
                }
            }
            last
        };
        names.map(last_match).collect()
    }

    fn warn_of_unused(&self, path: &Path, names: &[&str], warnings: &mut Vec<String>) {
        for (text, ..) in self.0.iter().filter(|pattern| !pattern.2).take(20) {
            let nearest =
                text::did_you_mean(text.trim_matches('*'), names.iter().copied().take(10_000));
            let hint = if nearest.ends_with('?') {
                &nearest
            } else {
                "`zaroff inspect --names` lists them"
            };
            warnings.push(format!("{text:?} in {} matches no name; {hint}", path.display()));
        }
    }
}

fn change_materials(
    level: &mut Level,
    rules: &[MaterialRule],
    mut by_object: Vec<Option<usize>>,
    by_material: &[Option<usize>],
) {
    for (index, object) in level.objects.iter().enumerate() {
        by_object[index] =
            by_object[index].max(object.parent.and_then(|up| by_object[up as usize]));
    }
    let mut variants = BTreeMap::new();
    let materials = &mut level.materials;
    let mut change = |object: u32, material: &mut u32| {
        if let Some(rule) = by_object[object as usize].max(by_material[*material as usize]) {
            *material = *variants.entry((*material, rule)).or_insert_with(|| {
                materials.push(rules[rule].applied_to(&materials[*material as usize]));
                materials.len() as u32 - 1
            });
        }
        materials[*material as usize].cutout.is_some()
    };
    for grid in &mut level.grids {
        change(grid.object, &mut grid.material);
    }
    for part in &mut level.parts {
        if !change(part.object, &mut part.material) {
            part.uvs = Vec::new();
        }
    }
}

impl MaterialRule {
    fn applied_to(&self, material: &Material) -> Material {
        let blocks = self.blocks.iter().fold(Blocks::NOTHING, |blocks, stopped| {
            blocks
                | match stopped {
                    Stopped::Sight => Blocks::SIGHT,
                    Stopped::Shots => Blocks::SHOTS,
                    Stopped::Walking => Blocks::WALKING,
                    Stopped::Sound => Blocks::SOUND,
                }
        });
        let cutout = material.cutout.clone().filter(|_| self.holes != Some(false));
        Material { blocks, cutout, ..material.clone() }
    }
}

fn change_doors(
    level: &mut Level,
    rules: &[DoorRule],
    matches: &[Option<usize>],
    up: DVec3,
) -> Result<()> {
    let hinges = rules.iter().map(|rule| rule.hinge(up)).collect::<Result<Vec<_>>>()?;
    let mut known: BTreeMap<u32, Door> =
        level.doors.drain(..).map(|door| (door.object, door)).collect();
    let mut is_in_a_door = vec![false; level.objects.len()];
    let mut is_fixed = vec![false; level.objects.len()];
    for (object, &rule) in (0..).zip(matches) {
        let (index, known) = (object as usize, known.remove(&object));
        let parent = level.objects[index].parent.map(|parent| parent as usize);
        is_fixed[index] = rule
            .map_or(parent.is_some_and(|p| is_fixed[p]), |rule| rules[rule].opens == Some(false));
        is_in_a_door[index] = parent.is_some_and(|parent| is_in_a_door[parent]);
        if !is_fixed[index] && !is_in_a_door[index] && (rule.is_some() || known.is_some()) {
            let hinge = rule.and_then(|rule| hinges[rule]).or(known.and_then(|door| door.hinge));
            level.doors.push(Door { object, hinge });
            is_in_a_door[index] = true;
        }
    }
    Ok(())
}

impl DoorRule {
    fn hinge(&self, up: DVec3) -> Result<Option<Hinge>> {
        let wrong = |fault: &str, remedy: &str| -> Error {
            malformed(format!("the door {:?} {fault}", self.r#match)).with_remedy(remedy)
        };
        let Some(pivot) = self.hinge.map(DVec3::from) else {
            return match self.axis.is_some() || self.degrees.is_some() {
                true => {
                    Err(wrong("has no `hinge`", "add a point on its line, as `hinge = [x, y, z]`"))
                }
                false => Ok(None),
            };
        };
        let (axis, degrees) = (self.axis.map_or(up, DVec3::from), self.degrees.unwrap_or(90.0));
        let axis = axis.try_normalize().filter(|_| pivot.is_finite() && degrees.abs() <= 360.0);
        let remedy =
            "give a finite `hinge`, an `axis` that is not zero and `degrees` from -360 to 360";
        Ok(Some(Hinge { pivot, axis: axis.ok_or_else(|| wrong("cannot turn", remedy))?, degrees }))
    }
}
