//! From a scenario file's keys to checked values, with the line of each fault.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use zaroff_core::{Error, ErrorKind, Result, require};
use zaroff_formats::text::{Spanned, check_version, did_you_mean, parse_toml};

use super::file::{CharacterKeys, Keys, PlaceKeys, Spacing, VERSION};
use super::{Lined, MOST_COUNTED, Part, Place, ScenarioFile};
use crate::{GameRules, LoadOptions};

const MOST_LISTED: usize = 1000;
const LONGEST_NAME: usize = 64;

pub(super) struct Reader<'a> {
    pub text: &'a str,
    /// None for text that is in no file, and so has no lines or folder.
    pub path: Option<&'a Path>,
}

impl Reader<'_> {
    pub fn read(&self) -> Result<ScenarioFile> {
        check_version(self.text, "scenario", VERSION)?;
        let keys: Keys = parse_toml(self.text)?;
        if keys.character.len() > MOST_LISTED {
            let message = format!("a scenario lists at most {MOST_LISTED} characters");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        keys.level.as_ref().ok_or_else(|| missing("level"))?;
        let mut file = ScenarioFile::new("");
        file.scenario.file = self.path.map(Path::to_owned);
        self.apply(&keys, &mut file)?;
        for whole in &keys.character {
            let role = whole.get_ref().role.ok_or_else(|| self.at(whole, missing("role")))?;
            let part = self.part(whole.get_ref(), Part::new(role));
            file.scenario.listed.push(self.lined(whole, part)?);
        }
        Ok(file)
    }

    /// Takes over the top-level keys that are there.
    pub fn apply(&self, keys: &Keys, file: &mut ScenarioFile) -> Result<()> {
        let scenario = &mut file.scenario;
        if let Some(name) = &keys.rules {
            let (rules, path) = self.rules(name)?;
            (scenario.rules, file.rules_file) = (Some(rules), path);
        }
        for (name, value) in &keys.variables {
            scenario.variables.retain(|variable| variable.value.0 != *name);
            let number = GameRules::checked_value(name, *value.get_ref())
                .map_err(|error| self.at(value, error));
            scenario
                .variables
                .push(self.lined(value, number.map(|number| (name.clone(), number)))?);
        }
        if let Some(home) = &keys.home {
            scenario.home = Some(self.lined(home, self.place("home", home))?);
        }
        let count = |key, count: &Option<Spanned<u32>>| {
            Ok::<_, Error>(self.number(key, count, 0.0..=MOST_COUNTED as f64)?.map(|n| n as usize))
        };
        let region = self.number("region", &keys.region, 1.0..=2000.0)?;
        scenario.region = region.unwrap_or(scenario.region);
        scenario.seekers = count("seekers", &keys.seekers)?.or(scenario.seekers);
        scenario.hiders = count("hiders", &keys.hiders)?.or(scenario.hiders);
        scenario.knowledge = keys.knows.or(scenario.knowledge);
        scenario.cover = keys.cover.unwrap_or(scenario.cover);
        if let Some(level) = &keys.level {
            let is_built_in = level.get_ref().starts_with("builtin:");
            file.level = if is_built_in { level.get_ref().into() } else { self.file(level)? };
        }
        file.options = self.options(keys, file.options.clone())?;
        file.tick = self.number("tick", &keys.tick, 0.001..=1.0)?.unwrap_or(file.tick);
        Ok(())
    }

    fn options(&self, keys: &Keys, mut options: LoadOptions) -> Result<LoadOptions> {
        let file = |name: &Option<_>| name.as_ref().map(|name| self.file(name)).transpose();
        options = keys.opaque.into_iter().fold(options, LoadOptions::with_opaque);
        options = keys.winding.into_iter().fold(options, LoadOptions::with_winding);
        let spacing = keys.pixel_size.as_ref().map(|size| self.spacing(size)).transpose()?;
        options = spacing.into_iter().fold(options, LoadOptions::with_pixel_size);
        let heights = self.number("height_scale", &keys.height_scale, 1e-9..=1e6)?;
        options = heights.into_iter().fold(options, LoadOptions::with_height_scale);
        let scale = self.number("scale", &keys.scale, 1e-9..=1e9)?;
        options = scale.into_iter().fold(options, LoadOptions::with_scale);
        options = keys.up.into_iter().fold(options, LoadOptions::with_up);
        options = file(&keys.materials)?.into_iter().fold(options, LoadOptions::with_materials);
        Ok(file(&keys.terrain)?.into_iter().fold(options, LoadOptions::with_terrain))
    }

    fn rules(&self, name: &Spanned<String>) -> Result<(GameRules, Option<PathBuf>)> {
        if let Some(rules) = GameRules::built_in(&name.get_ref().trim().replace([' ', '_'], "-")) {
            return Ok((rules, None));
        }
        let file = self.file(name).map_err(|error| match name.get_ref().contains(['.', '/']) {
            true => error,
            false => {
                error.with_remedy(did_you_mean(name.get_ref(), GameRules::BUILT_IN.iter().copied()))
            }
        })?;
        Ok((GameRules::load(&file)?, Some(file)))
    }

    fn spacing(&self, size: &Spanned<Spacing>) -> Result<[f64; 2]> {
        let both = match size.get_ref() {
            Spacing::Square(side) => Some([*side; 2]),
            Spacing::Oblong(sides) => sides[..].try_into().ok(),
        };
        both.filter(|sides| sides.iter().all(|side| side.is_finite() && *side > 0.0))
            .ok_or_else(|| self.wrong(size, "pixel_size must be one or two sizes above 0".into()))
    }

    /// `base`, with the keys that are there.
    pub fn part(&self, keys: &CharacterKeys, base: Part) -> Result<Part> {
        let facing = keys.facing.as_ref().map(|it| self.triple("facing", it.get_ref(), it));
        let posts =
            keys.posts.as_ref().map(|posts| posts.iter().map(|at| self.place("a post", at)));
        Ok(Part {
            name: keys.name.as_ref().map(|name| self.name(name)).transpose()?.or(base.name),
            role: keys.role.unwrap_or(base.role),
            at: keys.at.as_ref().map(|at| self.place("at", at)).transpose()?.or(base.at),
            facing: facing.transpose()?.or(base.facing),
            posts: posts.map(Iterator::collect).transpose()?.or(base.posts),
            knowledge: keys.knows.or(base.knowledge),
            cover: keys.cover.or(base.cover),
            stays: keys.stay.unwrap_or(base.stays),
        })
    }

    fn name(&self, name: &Spanned<String>) -> Result<String> {
        let text = name.get_ref().trim();
        if (1..=LONGEST_NAME).contains(&text.chars().count()) && !text.contains(char::is_control) {
            return Ok(text.to_owned());
        }
        Err(self
            .wrong(name, format!("a name must be from 1 to {LONGEST_NAME} letters on one line")))
    }

    fn place(&self, key: &str, value: &Spanned<PlaceKeys>) -> Result<Place> {
        match value.get_ref() {
            PlaceKeys::Local(numbers) => self.triple(key, numbers, value).map(Place::Local),
            PlaceKeys::Geographic(keys) => Ok(Place::Geographic([keys.lat, keys.lon, keys.height])),
        }
    }

    fn triple<T>(&self, key: &str, numbers: &[f64], value: &Spanned<T>) -> Result<[f64; 3]> {
        let triple = <[f64; 3]>::try_from(numbers).ok();
        triple.filter(|triple| triple.iter().all(|number| number.is_finite())).ok_or_else(|| {
            self.wrong(value, format!("{key} must be three finite numbers"))
                .with_remedy("write it as [2, 0, -1.5]")
        })
    }

    fn number<T: Copy + Into<f64>>(
        &self,
        key: &str,
        value: &Option<Spanned<T>>,
        range: RangeInclusive<f64>,
    ) -> Result<Option<f64>> {
        let Some(value) = value else { return Ok(None) };
        let number = require::within(key, (*value.get_ref()).into(), range);
        number.map(Some).map_err(|error| self.at(value, error))
    }

    /// A file that the scenario names, from the scenario's own folder.
    fn file(&self, name: &Spanned<String>) -> Result<PathBuf> {
        let folder = self.path.and_then(Path::parent).unwrap_or(Path::new(""));
        let path = folder.join(name.get_ref().trim().replace('\\', "/"));
        if path.is_file() {
            return Ok(path);
        }
        let message = format!("there is no file {:?}", path.display().to_string());
        let start = if self.path.is_some() { "the scenario's own" } else { "the working" };
        let error = Error::new(ErrorKind::NotFound, message);
        Err(self.at(name, error.with_remedy(format!("give its path from {start} folder"))))
    }

    fn lined<T, U>(&self, source: &Spanned<T>, value: Result<U>) -> Result<Lined<U>> {
        Ok(Lined { value: value?, line: self.line(source) })
    }

    fn wrong<T>(&self, value: &Spanned<T>, message: String) -> Error {
        self.at(value, Error::new(ErrorKind::InvalidArgument, message))
    }

    fn at<T>(&self, value: &Spanned<T>, error: Error) -> Error {
        self.line(value).into_iter().fold(error, Error::at_line)
    }

    fn line<T>(&self, value: &Spanned<T>) -> Option<u64> {
        let before = self.text.bytes().take(value.span().start);
        self.path.map(|_| 1 + before.filter(|&byte| byte == b'\n').count() as u64)
    }
}

fn missing(key: &str) -> Error {
    Error::new(ErrorKind::Malformed, format!("missing key `{key}`")).with_remedy("add it")
}
