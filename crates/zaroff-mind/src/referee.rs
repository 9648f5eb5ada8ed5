//! The world's own nets, which begin and end rounds. They know only what is said aloud.

use std::sync::Arc;

use zaroff_core::Result;
use zaroff_nets::{Audience, Call, Event, Host, Message, MessageId, Rules, Runner, Saved, Status};

use crate::Mind;
use crate::actions::Action;
use crate::percept::Role;
use crate::vocabulary::Ruling;

#[derive(Clone, Debug)]
pub struct Referee {
    runner: Runner<Action>,
    /// Whether the last look found a deadlock, which is then no news.
    saw_deadlock: bool,
}

/// A referee as it is stored, with its nets' states by name.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct SavedReferee {
    nets: Saved<Action>,
    saw_deadlock: bool,
}

/// The counts that a referee goes by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Those who take part in gathering.
    pub players: usize,
    /// Hiders who are neither safe nor caught.
    pub hiders_left: usize,
    pub round: u32,
}

/// What a referee has decided.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// A message to every character.
    Tell {
        name: String,
        value: f64,
    },
    SwapRoles,
    BeginRound,
    /// The side that has won the round.
    Award(Role),
    Fault(String),
}

struct Judging<'a> {
    tally: Tally,
    verdicts: &'a mut Vec<Verdict>,
    /// What its nets have told the world or all, and so themselves.
    asides: Vec<(MessageId, f64)>,
}

impl Referee {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self { runner: Runner::world(rules), saw_deadlock: false }
    }

    pub fn has_nets(&self) -> bool {
        self.runner.is_running()
    }

    pub fn hear(&mut self, message: &str, value: f64) {
        self.runner.deliver(message, value);
    }

    /// Adds its verdicts, in the order in which they are to be carried out.
    pub fn judge(&mut self, time: f64, tally: Tally, verdicts: &mut Vec<Verdict>) {
        let mut judging = Judging { tally, verdicts, asides: Vec::new() };
        self.runner.tick(time, &mut judging);
        for (message, value) in judging.asides {
            self.runner.deliver_id(message, value);
        }
    }

    /// A new deadlock that spans its own nets and these minds'. No call may still be in the air.
    pub fn new_deadlock<'a>(&'a mut self, minds: impl Iterator<Item = &'a Mind>) -> Option<String> {
        let runners = std::iter::once(&self.runner).chain(minds.map(|mind| &mind.runner));
        let fault = Runner::deadlock_among(runners);
        let was_seen = std::mem::replace(&mut self.saw_deadlock, fault.is_some());
        let fault = fault.filter(|_| !was_seen)?;
        Some(format!("{fault} (runner 0 is the world, and the rest are the characters who move)"))
    }

    pub fn save(&self) -> SavedReferee {
        SavedReferee { nets: self.runner.save(), saw_deadlock: self.saw_deadlock }
    }

    pub fn restore(rules: &Arc<Rules>, saved: SavedReferee) -> Result<Self> {
        Ok(Self { runner: Runner::restore(rules, saved.nets)?, saw_deadlock: saved.saw_deadlock })
    }
}

impl Host for Judging<'_> {
    type Action = Action;

    fn test(&mut self, _: Call) -> bool {
        false
    }

    fn value(&mut self, call: Call) -> f64 {
        match Ruling::of(call.id()) {
            Some(Ruling::Players) => self.tally.players as f64,
            Some(Ruling::HidersLeft) => self.tally.hiders_left as f64,
            Some(Ruling::Round) => self.tally.round.into(),
            _ => 0.0,
        }
    }

    fn start(&mut self, call: Call) -> Action {
        self.verdicts.push(match Ruling::of(call.id()) {
            Some(Ruling::SwapRoles) => Verdict::SwapRoles,
            Some(Ruling::BeginRound) => Verdict::BeginRound,
            Some(Ruling::Award) => {
                Verdict::Award(if call.word(0) == "seekers" { Role::Seeker } else { Role::Hider })
            }
            _ => Verdict::Fault(format!("`{}` is for a character's nets", call.name())),
        });
        Action::Over { succeeded: true }
    }

    fn tick(&mut self, _: &mut Action) -> Status {
        Status::Done
    }

    fn tell(&mut self, message: Message) {
        let Message { name, id, value, to, .. } = message;
        if to != Audience::Others {
            self.asides.push((id, value));
        }
        if to != Audience::World {
            self.verdicts.push(Verdict::Tell { name: name.to_owned(), value });
        }
    }

    fn notice(&mut self, event: Event) {
        if let Event::Fault(fault) = event {
            self.verdicts.push(Verdict::Fault(fault.to_string()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The characters are told `news`, and the world's other net begins a round if it hears that.
    fn verdicts_on_telling(audience: &str) -> Vec<Verdict> {
        let text = format!(
            "version = 1\nworld = ['speaker', 'hearer']
            net.speaker.state.s.enter = 'tell(news, to = {audience})'
            net.hearer.state.s.on = {{ when = 'got(news)', to = 'done', do = 'begin_round' }}"
        );
        let rules = Arc::new(Rules::parse(&text, &crate::vocabulary()).unwrap());
        let (mut referee, mut verdicts) = (Referee::new(&rules), Vec::new());
        for time in [0.0, 1.0] {
            referee.judge(time, Tally::default(), &mut verdicts);
        }
        verdicts
    }

    #[test]
    fn what_it_tells_reaches_its_own_nets_the_characters_or_both() {
        let told = || Verdict::Tell { name: "news".into(), value: 0.0 };
        assert_eq!(verdicts_on_telling("world"), [Verdict::BeginRound]);
        assert_eq!(verdicts_on_telling("others"), [told()]);
        assert_eq!(verdicts_on_telling("all"), [told(), Verdict::BeginRound]);
    }
}
