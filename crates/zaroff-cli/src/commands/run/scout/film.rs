//! The scouts' game for the viewer.

use zaroff::{Actor, Jobs, Level, Pose, Recorder, ReplayOptions, Result};

use super::super::RATE;
use super::game::{FOV, Game, RANGE, TEAMS};

/// Scouts above which frames are kept less often.
const CROWD: usize = 100;

impl Game {
    pub fn replay_options(&self) -> ReplayOptions {
        ReplayOptions::new("Blue and red scout under fog")
            .with_focus(self.field.bases[0].to_array())
            .with_any_way_up(self.field.is_all_ground)
    }

    /// Records the latest tick: all of it, or only what one team sees.
    pub fn record(
        &mut self,
        film: &mut Recorder,
        level: &Level,
        only: Option<u8>,
        jobs: &dyn Jobs,
    ) -> Result<()> {
        if !self.is_due(if self.scouts.len() > CROWD && only.is_none() { 5 } else { 2 }) {
            return Ok(());
        }
        let scene = &self.field.scene;
        let mut actors = Vec::new();
        for scout in &self.scouts {
            let (facing, enemy) = (scout.facing.to_array(), 1 - scout.team);
            let is_hidden = !self.fog.team(scene, enemy)?.sees(scout.unit)?;
            if is_hidden && only == Some(enemy) {
                continue;
            }
            let actor = Actor::new(&scout.name, Pose::at(scout.feet).with_up(scout.up.to_array()))
                .with_team(TEAMS[usize::from(scout.team)])
                .with_view(facing, FOV, RANGE);
            actors.push(if is_hidden && only.is_none() { actor.hidden_from(enemy) } else { actor });
        }
        let mut doors = Vec::new();
        for door in scene.doors() {
            if only.map_or(Ok(true), |team| self.sees_near(team, door.centre))? {
                doors.push((door.id, door.openness));
            }
        }
        film.frame_with_doors(self.time(), doors, actors)?;
        if self.is_due(if only.is_some() { RATE / 5 } else { RATE / 2 }) {
            for (team, name) in (0..).zip(TEAMS).filter(|&(team, _)| only.unwrap_or(team) == team) {
                film.fog(&mut self.fog, (level, &self.field.scene), (team, name), jobs)?;
            }
        }
        Ok(())
    }

    /// Whether what is recorded once in so many ticks is due. A film starts with everything.
    fn is_due(&self, every: u32) -> bool {
        self.tick == self.first_tick || self.tick.is_multiple_of(every)
    }

    /// Whether a team sees the ground in a doorway.
    fn sees_near(&self, team: u8, doorway: [f64; 3]) -> Result<bool> {
        let options = zaroff::PathOptions::default().with_snap(1.5).with_snap_height(2.0);
        let Some(ground) = self.field.surface.query(&options).nearest(doorway)? else {
            return Ok(false);
        };
        let fog = self.fog.team(&self.field.scene, team)?.at(ground.at)?;
        Ok(fog.state == zaroff::FogState::Visible)
    }
}
