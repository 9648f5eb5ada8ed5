//! The scouts' game, with one team led by the player.

use zaroff::{FogEventKind, Level, Recorder};

use super::messages::{Offer, Order};
use super::table::{Table, no_seat};
use crate::commands::run::RATE;
use crate::commands::run::scout::{self, Game, TEAMS};
use crate::{Context, Result};

pub struct Scouting {
    game: Game,
    film: Recorder,
    /// None for a watcher, who sees all.
    team: Option<u8>,
}

pub fn offers() -> Vec<Offer> {
    TEAMS.map(|team| Offer { name: team.into(), role: "team".into(), is_team: true }).into()
}

impl Scouting {
    pub fn new(
        mut game: Game,
        level: &Level,
        team: Option<&str>,
        context: &Context,
    ) -> Result<Self> {
        let number =
            |name| (0..).zip(TEAMS).find(|team| team.1 == name).ok_or_else(|| no_seat(name));
        let team = team.map(number).transpose()?.map(|(number, _)| number);
        team.into_iter().try_for_each(|team| game.lead(team))?;
        let base = game.field.bases[usize::from(team.unwrap_or(0))];
        let options = game.replay_options().with_focus(base.to_array());
        let film = Recorder::new(level, &game.field.scene, &options)?;
        let mut table = Self { game, film, team };
        table.record(level, context)?;
        Ok(table)
    }

    fn record(&mut self, level: &Level, context: &Context) -> Result<()> {
        self.game.record(&mut self.film, level, self.team, context.jobs())?;
        for event in self.game.events.iter().filter(|event| event.kind == FogEventKind::Appeared) {
            if self.team.is_none_or(|team| team == event.team) {
                scout::tell(&self.game, event, 0.0).record(&mut self.film)?;
            }
        }
        Ok(())
    }
}

impl Table for Scouting {
    fn step(&mut self, level: &Level, context: &Context) -> Result<f64> {
        self.game.step(context.jobs())?;
        self.record(level, context)?;
        Ok(1.0 / f64::from(RATE))
    }

    fn obey(&mut self, order: Order, _: &Context) -> Result<()> {
        let Order::Send { units, to } = order else { return Ok(()) };
        let scouts = self.game.scouts.iter().enumerate();
        let sent = scouts.filter(|(_, scout)| scout.is_led && units.contains(&scout.name));
        Ok(self.game.send(&sent.map(|(index, _)| index).collect::<Vec<_>>(), to)?)
    }

    fn take_lines(&mut self) -> String {
        self.film.take_lines()
    }
}
