//! A world's whole state, in memory and as a file.

use std::borrow::Cow;
use std::path::Path;
use std::sync::LazyLock;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use zaroff_core::{Error, ErrorKind, Result, Slots, holds_nan};
use zaroff_mind::intent::Call;
use zaroff_mind::referee::{Referee, SavedReferee};
use zaroff_mind::{Mind, SavedMind};

use super::member::Member;
use super::{CharacterId, GameRules, World};
use crate::crowd::SavedCrowd;
use crate::senses::SavedSenses;
use crate::stored::{Format, MOST_NANOSECONDS};
use crate::{CrowdSnapshot, DoorId, SensesSnapshot};

const FORMAT: Format = Format { tag: *b"SAVE", name: "save", version: 1 };

/// A [`World`] at one moment, without its level. The game goes on from it bit for bit.
///
/// ```
/// use zaroff::{BuiltIn, Scenario, Serial};
///
/// let mut world = Scenario::default().world(&BuiltIn::House.generate(1), 1, &Serial)?;
/// let (snapshot, hash) = (world.snapshot(), world.hash());
/// world.step(0.05, &Serial, &mut Vec::new())?;
/// world.restore(&snapshot)?;
/// assert_eq!(world.hash(), hash);
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Snapshot {
    game: Game,
    rules: GameRules,
    referee: Referee,
    members: Slots<Member>,
    crowd: CrowdSnapshot,
    senses: SensesSnapshot,
}

/// The state that is no one character's or layer's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Game {
    /// The level's fingerprint.
    level: u64,
    seed: u64,
    nanoseconds: u64,
    last_step: Option<f64>,
    home: Option<Vec3>,
    round: u32,
    last_catch: Option<(CharacterId, CharacterId)>,
    air: Vec<(CharacterId, Call)>,
    /// How far open each is.
    doors: Vec<(DoorId, f32)>,
    opening: Vec<DoorId>,
}

/// A snapshot as it is written.
#[derive(Serialize, Deserialize)]
struct File<'a> {
    game: Cow<'a, Game>,
    rules_name: Cow<'a, str>,
    rules_text: Cow<'a, str>,
    referee: SavedReferee,
    members: Cow<'a, Slots<Member>>,
    /// In the order of the members.
    minds: Vec<SavedMind>,
    crowd: Cow<'a, SavedCrowd>,
    senses: Cow<'a, SavedSenses>,
}

/// Stands in a member that has been read, until its own mind has been.
pub(super) fn blank_mind() -> Mind {
    static BLANK: LazyLock<Mind> =
        LazyLock::new(|| Mind::new(&GameRules::traditional().inner, Vec::new(), 0));
    BLANK.clone()
}

impl Snapshot {
    /// Reads a file that holds what [`Self::to_bytes`] gave.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        FORMAT.read(path.as_ref(), Self::from_bytes)
    }

    /// With a format version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.encode(&self.file())
    }

    /// Refuses bytes that are damaged, or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let file: File = FORMAT.decode(bytes)?;
        if !file.is_sound() {
            return Err(FORMAT.damaged("it holds numbers that no game could"));
        }
        let rules = GameRules::named(&file.rules_name, &file.rules_text);
        rules.and_then(|rules| file.under(rules)).map_err(|cause| FORMAT.damaged(cause.message()))
    }

    /// The same moment under other rules, which must have each net and state that is active in it.
    pub fn with_rules(&self, rules: &GameRules) -> Result<Self> {
        self.file().under(rules.clone()).map_err(|cause| {
            let message =
                format!("the save does not fit the {} rules: {}", rules.name(), cause.message());
            Error::new(ErrorKind::InvalidArgument, message)
                .with_remedy(format!("go on by the {} rules that it holds", self.rules.name()))
        })
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.game.seed
    }

    /// The seconds of all steps before it.
    pub fn time(&self) -> f64 {
        self.game.nanoseconds as f64 / 1e9
    }

    fn file(&self) -> File<'_> {
        File {
            game: Cow::Borrowed(&self.game),
            rules_name: self.rules.name().into(),
            rules_text: self.rules.text().into(),
            referee: self.referee.save(),
            members: Cow::Borrowed(&self.members),
            minds: self.members.iter().map(|(_, member)| member.mind.save()).collect(),
            crowd: Cow::Borrowed(&self.crowd.0),
            senses: Cow::Borrowed(&self.senses.0),
        }
    }
}

impl File<'_> {
    fn under(self, rules: GameRules) -> Result<Snapshot> {
        let mut members = self.members.into_owned();
        for ((_, member), mind) in members.iter_mut().zip(self.minds) {
            member.mind = Mind::restore(&rules.inner, mind)?;
        }
        Ok(Snapshot {
            game: self.game.into_owned(),
            referee: Referee::restore(&rules.inner, self.referee)?,
            crowd: CrowdSnapshot(self.crowd.into_owned()),
            senses: SensesSnapshot(self.senses.into_owned()),
            members,
            rules,
        })
    }

    fn is_sound(&self) -> bool {
        let Game { nanoseconds, last_step, doors, .. } = &*self.game;
        let is_near = |point: Vec3| point.abs().max_element() <= 2e9;
        let is_member = |member: &Member| {
            let Member { pose, eye, gaze, waypoints, doors, .. } = member;
            [pose.facing, pose.up, *gaze].iter().all(|direction| direction.is_normalized())
                && [pose.feet, *eye].iter().chain(waypoints).all(|&point| is_near(point))
                && doors.iter().all(|openness| (0.0..=1.0).contains(openness))
        };
        *nanoseconds < MOST_NANOSECONDS
            && last_step.is_none_or(|seconds| (0.001..=1.0).contains(&seconds))
            && doors.iter().all(|(_, openness)| (0.0..=1.0).contains(openness))
            && self.game.home.is_none_or(is_near)
            && self.minds.len() == self.members.len()
            && self.members.iter().all(|(_, member)| is_member(member))
            && !holds_nan(self)
    }
}

impl World {
    /// Copies its state, to go back to or to save.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            game: self.game(),
            rules: self.rules.clone(),
            referee: self.referee.clone(),
            members: self.members.clone(),
            crowd: self.crowd.snapshot(&[&self.surface]).expect("a world has one surface"),
            senses: self.senses.snapshot(),
        }
    }

    /// Takes the state of a snapshot: its seed, rules, doors and characters, with their ids. It must
    /// be of the same level. A refusal changes nothing.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let Snapshot { game, rules, referee, members, .. } = snapshot;
        FORMAT.check_level(game.level, &self.scene)?;
        if !self.scene.doors().map(|door| door.id).eq(game.doors.iter().map(|door| door.0)) {
            return Err(Error::new(
                ErrorKind::InvalidArgument,
                "the save is for a scene with other doors",
            ));
        }
        let (mut crowd, mut senses) = (crate::Crowd::default(), crate::Senses::new(&self.scene));
        crowd.restore(&snapshot.crowd, &[&self.surface])?;
        senses.restore(&snapshot.senses)?;
        let is_whole = members.iter().all(|(_, member)| {
            crowd.walker(member.walker).is_ok()
                && senses.observer_mut(member.observer).is_ok()
                && senses.target_mut(member.target).is_ok()
        });
        if !is_whole || game.opening.iter().any(|&door| self.scene.inner.door(door).is_err()) {
            return Err(FORMAT.damaged("it names a body or a door that it lacks"));
        }

        let Game {
            level: _,
            seed,
            nanoseconds,
            last_step,
            home,
            round,
            last_catch,
            air,
            doors,
            opening,
        } = game.clone();
        for (door, openness) in doors {
            self.scene.inner.set_door(door, openness)?;
        }
        self.surface.follow_doors(&self.scene);
        (self.seed, self.nanoseconds, self.last_step) = (seed, nanoseconds, last_step);
        (self.home, self.round, self.last_catch) = (home, round, last_catch);
        (self.air, self.opening, self.crowd, self.senses) = (air, opening, crowd, senses);
        (self.rules, self.referee, self.members) =
            (rules.clone(), referee.clone(), members.clone());
        Ok(())
    }

    pub(super) fn game(&self) -> Game {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            seed,
            nanoseconds,
            last_step,
            home,
            round,
            last_catch,
            ref air,
            ref opening,
            ref scene,
            surface: _,
            senses: _,
            crowd: _,
            body: _,
            members: _,
            rules: _,
            referee: _,
            lore: _,
            glancer: _,
            cover_search: _,
            bodies: _,
        } = *self;
        let level = Format::level_of(scene);
        let doors = scene.inner.doors().map(|(id, door)| (id, door.openness())).collect();
        let (air, opening) = (air.clone(), opening.clone());
        Game { level, seed, nanoseconds, last_step, home, round, last_catch, air, doors, opening }
    }
}
