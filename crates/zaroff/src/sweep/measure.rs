//! A user's own column of a sweep.

use std::fmt;
use std::sync::Arc;

use zaroff_core::{Error, ErrorKind, Result};
use zaroff_formats::text::did_you_mean;

use crate::{CharacterId, CharacterState, Event, GameRules, Happening, Role, World};

const FORMS: [&str; 6] = ["count", "first", "last", "time_in", "variable", "walked"];

type Fold = dyn Fn(Option<f64>, &World, &[Event]) -> Option<f64> + Send + Sync;

/// One number for each run of a [`Sweep`](crate::Sweep), or none where there is nothing to measure.
#[derive(Clone)]
pub struct Measure {
    description: String,
    what: What,
    who: Option<String>,
}

#[derive(Clone)]
enum What {
    Count(String),
    First(String),
    Last(String),
    TimeIn { net: String, state: String },
    Variable(String),
    Walked,
    Own(Arc<Fold>),
}

impl fmt::Debug for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.description.fmt(f)
    }
}

impl Measure {
    /// A measure in code. After each step, `fold` gets its own last answer, the world and the step's
    /// events. A journal knows it only by `description`, so change that when you change the code.
    ///
    /// ```
    /// let crouching = zaroff::Measure::new("most who crouch at once", |most, world, _| {
    ///     let low = world.characters().filter(|it| it.posture() != zaroff::Posture::Stand);
    ///     Some(most.unwrap_or(0.0).max(low.count() as f64))
    /// });
    /// ```
    pub fn new(
        description: &str,
        fold: impl Fn(Option<f64>, &World, &[Event]) -> Option<f64> + Send + Sync + 'static,
    ) -> Self {
        Self { description: description.into(), what: What::Own(Arc::new(fold)), who: None }
    }

    /// A measure in words. `WHO` is `seeker`, `hider` or a name, and may be left out for everybody.
    ///
    /// | form | gives |
    /// |---|---|
    /// | `count(EVENT, WHO)` | how often it happened |
    /// | `first(EVENT, WHO)`, `last(EVENT, WHO)` | the seconds at which it first or last did |
    /// | `time_in(NET.STATE, WHO)` | the seconds spent in that state, summed over them |
    /// | `walked(WHO)` | the metres walked, summed over them |
    /// | `variable(NAME, WHO)` | the mean of their values of a variable at the end |
    ///
    /// `EVENT` is `spotted`, `lost`, `running`, `hidden`, `opened`, `found`, `caught`, `safe`, `fault`,
    /// or a word that the rules `say` or `tell`.
    pub fn parse(text: &str) -> Result<Self> {
        let wrong = |remedy: &str| {
            let start: String = text.chars().take(80).collect();
            Error::new(ErrorKind::Malformed, format!("`{start}` is no measure")).with_remedy(remedy)
        };
        let call = text.trim().strip_suffix(')').and_then(|call| call.split_once('('));
        let (form, inside) = call.ok_or_else(|| wrong("write it like `count(opened, seeker)`"))?;
        let form = form.trim().to_lowercase().replace('-', "_");
        let (subject, who) = match &*form {
            "walked" => ("", inside),
            _ => inside.split_once(',').unwrap_or((inside, "")),
        };
        let bare = |word: &str| word.trim().trim_matches(['"', '\'']).to_owned();
        let (subject, who) = (bare(subject), bare(who));
        let what = match (&*form, subject.split_once('.')) {
            ("walked", _) => What::Walked,
            ("count", _) => What::Count(subject.clone()),
            ("first", _) => What::First(subject.clone()),
            ("last", _) => What::Last(subject.clone()),
            ("variable", _) => What::Variable(subject.clone()),
            ("time_in", Some((net, state))) => {
                What::TimeIn { net: net.into(), state: state.into() }
            }
            ("time_in", None) => return Err(wrong("name a net and a state, as in `play.seek`")),
            _ => return Err(wrong(&did_you_mean(&form, FORMS))),
        };
        let description = format!("{form}({subject}, {who})");
        Ok(Self { description, what, who: Some(who).filter(|who| !who.is_empty()) })
    }

    /// The event, state or variable that it names, if it does, and those that some rules have.
    pub(super) fn subject(&self, rules: &GameRules) -> Option<(String, Vec<String>)> {
        let nets = rules.nets();
        Some(match &self.what {
            What::Count(event) | What::First(event) | What::Last(event) => {
                let words = Happening::WORDS.into_iter().chain(zaroff_nets::words(nets));
                (event.clone(), words.map(str::to_owned).collect())
            }
            What::TimeIn { net, state } => {
                let states = |net: zaroff_nets::NetDiagram| {
                    net.states.into_iter().map(move |state| format!("{}.{}", net.name, state.name))
                };
                (
                    format!("{net}.{state}"),
                    nets.diagram().nets.into_iter().flat_map(states).collect(),
                )
            }
            What::Variable(name) => {
                (name.clone(), nets.variables().map(|it| it.0.into()).collect())
            }
            What::Walked | What::Own(_) => return None,
        })
    }

    /// The character that it is about, if it names one.
    pub(super) fn character(&self) -> Option<&str> {
        self.who.as_deref().filter(|_| !Role::ALL.iter().any(|&role| self.is_for_role(role)))
    }

    pub(super) fn begin(&self, world: &World) -> Tally {
        let chosen = |character: &CharacterState| {
            self.who.as_ref().is_none_or(|who| who == character.name())
                || self.is_for_role(character.role())
        };
        let watched: Vec<_> =
            world.characters().filter(chosen).map(|it| (it.id(), it.feet())).collect();
        let is_sum = matches!(self.what, What::Count(_) | What::TimeIn { .. } | What::Walked);
        // Somebody who is not in this game has no value, which is not the same as 0.
        let is_absent = self.character().is_some() && watched.is_empty();
        Tally { what: self.what.clone(), watched, value: (is_sum && !is_absent).then_some(0.0) }
    }

    fn is_for_role(&self, role: Role) -> bool {
        self.who.as_ref().is_some_and(|who| who.to_lowercase().trim_end_matches('s') == role.name())
    }
}

/// A measure in the course of one run.
pub(super) struct Tally {
    what: What,
    /// Those who had the name or role at the start, and where each last stood.
    watched: Vec<(CharacterId, [f64; 3])>,
    value: Option<f64>,
}

impl Tally {
    pub fn follow(&mut self, world: &World, events: &[Event], seconds: f64) {
        let watched = &mut self.watched;
        let times = |word| {
            let is_watched = |event: &&Event| watched.iter().any(|it| it.0 == event.who);
            let named = events.iter().filter(move |event| name(&event.what) == word);
            named.filter(is_watched).map(|event| event.time)
        };
        let plus = |more: f64| self.value.map(|sum| sum + more);
        self.value = match &self.what {
            What::Count(word) => plus(times(word).count() as f64),
            What::First(word) => self.value.or(times(word).next()),
            What::Last(word) => times(word).next().or(self.value),
            What::TimeIn { net, state } => {
                let all = watched.iter().filter_map(|it| world.character(it.0).ok());
                plus(seconds * all.filter(|it| it.state_of(net) == Some(state)).count() as f64)
            }
            What::Walked => plus(watched.iter_mut().map(|it| stride(world, it)).sum()),
            What::Variable(_) => None,
            What::Own(fold) => fold(self.value, world, events),
        };
    }

    pub fn value(&self, world: &World) -> Option<f64> {
        let What::Variable(name) = &self.what else { return self.value };
        let of = |id| world.character(id).ok()?.why().nets.variables.get(name).copied();
        Some(self.watched.iter().filter_map(|it| of(it.0)).sum::<f64>() / self.watched.len() as f64)
    }
}

/// The metres that a character has moved since it was last asked.
fn stride(world: &World, (id, last): &mut (CharacterId, [f64; 3])) -> f64 {
    let feet = world.character(*id).map_or(*last, |character| character.feet());
    let units = glam::DVec3::from(feet).distance(std::mem::replace(last, feet).into());
    units * world.scene().frame().scale()
}

fn name(happening: &Happening) -> &str {
    if let Happening::Said { message, .. } = happening { message } else { happening.name() }
}
