//! Which units each team sees, and the buildings that it remembers.

use std::f32::consts::TAU;

use glam::Vec3;
use zaroff_core::math::unit_circle;
use zaroff_core::{Aabb, Channel, Key, Result, Serial, Slots};
use zaroff_scene::{Filter, Scene};

use super::cells::Zone;
use super::ledger::Knowledge;
use super::{Fog, Map, Member, Teams, Unit, no_unit};
use crate::bits::bits_in;

/// Metres under its feet within which a unit that flies is seen with the ground.
const HIGHEST_FLIGHT: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    Appeared,
    Vanished,
    /// The place of a remembered building is in sight, and the building is not there.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub sighting: Sighting,
    pub team: u8,
    pub unit: Key,
}

/// The texels of the ground that a unit stands on.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Footprint {
    texels: Vec<u32>,
    pub is_current: bool,
}

/// A building as a team last saw it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Memory {
    pub unit: Unit,
    /// When it went out of sight, unless it is in sight.
    pub last_seen: Option<f64>,
    footprint: Footprint,
}

impl Footprint {
    fn find(&mut self, unit: &Unit, scene: &Scene, map: &mut Map, teams: &mut Teams) -> Result<()> {
        if self.is_current {
            return Ok(());
        }
        self.texels.clear();
        let spacing = match map {
            Map::Surface(cells) => cells.grid.cell,
            Map::Voxels(voxels) => voxels.size().min_element(),
        };
        let count = (TAU * unit.radius / spacing).ceil().min(64.0);
        let (east, north) = unit.up.any_orthonormal_pair();
        let rim =
            (0..count as u32).map(|step| unit_circle(TAU * step as f32 / count) * unit.radius);
        for offset in rim.map(|at| east * at.x + north * at.y).chain([Vec3::ZERO]) {
            let Some((point, normal)) = ground_under(unit, offset, scene) else { continue };
            map.build(scene, [Zone::ball(point, 2.0 * spacing)].into_iter(), &Serial, teams)?;
            self.texels.extend(match map {
                Map::Surface(cells) => cells.texel(scene, point, normal),
                Map::Voxels(voxels) => voxels.texel(point),
            });
        }
        self.is_current = true;
        Ok(())
    }

    fn is_lit(&self, teams: &Teams, team: usize) -> bool {
        self.texels.iter().any(|&texel| teams.all[team].ledger.get(texel) == Knowledge::Visible)
    }
}

/// The surface under a place beside a unit, and the normal of its upper side, unless a wall parts
/// them. A building with no instance is part of the level, and those walls are its own.
fn ground_under(unit: &Unit, offset: Vec3, scene: &Scene) -> Option<(Vec3, Vec3)> {
    let filter = Filter::from(Channel::Sight).ignoring(unit.instance.as_slice());
    let waist = unit.feet + unit.up * (unit.eye_height / 2.0).max(0.01);
    let (beside, is_built_in) = (waist + offset, unit.is_building && unit.instance.is_none());
    if offset != Vec3::ZERO && !is_built_in && !scene.clear(waist, beside, filter) {
        return None;
    }
    let below = |depth: f32| scene.first_hit(beside, beside - unit.up * depth, filter);
    let hit = below(unit.eye_height + 0.1).or_else(|| below(HIGHEST_FLIGHT))?;
    let normal = hit.triangle.normal();
    Some((hit.point, normal * normal.dot(unit.up).signum()))
}

/// The teams with a clear line to a unit that has no ground under it, or whose shape hides that.
fn lines_to(unit: &Unit, scene: &Scene, members: &Slots<Member>, teams: &Teams) -> u64 {
    let mut seen_by = teams.all[usize::from(unit.team)].audience;
    for (_, watcher) in members.iter() {
        let (audience, gaze) = (teams.all[usize::from(watcher.unit.team)].audience, &watcher.gaze);
        let offset = unit.feet - gaze.eye;
        if audience & !seen_by != 0 && offset.length() < gaze.range && gaze.faces(offset) {
            let hit = scene.first_hit(gaze.eye, unit.feet, gaze.filter());
            let is_own =
                |source| unit.instance.is_some() && scene.instance(source) == unit.instance;
            if hit.is_none_or(|hit| is_own(hit.triangle.source)) {
                seen_by |= audience;
            }
        }
    }
    seen_by
}

impl Fog {
    pub(super) fn outdate_footprints(&mut self, changed: Aabb) {
        let members = self.members.iter_mut().map(|(_, m)| (&m.unit, &mut m.footprint));
        let memories = self.memories.values_mut().map(|m| (&m.unit, &mut m.footprint));
        let cell = if let Map::Surface(cells) = &self.map { cells.grid.cell } else { 0.0 };
        for (unit, footprint) in members.chain(memories) {
            let ends = [unit.eye_height, -HIGHEST_FLIGHT].map(|rise| unit.feet + unit.up * rise);
            let column = Aabb::around(ends).grown(unit.radius + 2.0 * cell);
            footprint.is_current &= !column.overlaps(changed);
        }
    }

    /// Finds who sees whom now, and reports how that differs.
    pub(super) fn watch(&mut self, scene: &Scene, report: &mut impl FnMut(Event)) -> Result<()> {
        if self.teams.all.len() < 2 {
            self.departed.clear();
            return Ok(());
        }
        let (memories, time) = (&mut self.memories, self.teams.now.time);
        for (unit, seen_by) in self.departed.drain(..) {
            for team in bits_in(seen_by).map(|team| team as u8) {
                report(Event { sighting: Sighting::Vanished, team, unit });
                memories.entry((team, unit)).and_modify(|memory| memory.last_seen = Some(time));
            }
        }
        for slot in 0..self.members.slot_count() {
            if let Some((key, _)) = self.members.at_slot(slot) {
                self.watch_for(key, scene, report)?;
            }
        }
        self.check_memories(scene, report)
    }

    fn watch_for(&mut self, key: Key, scene: &Scene, report: &mut impl FnMut(Event)) -> Result<()> {
        let member = self.members.get_mut(key).ok_or_else(no_unit)?;
        let (unit, before) = (member.unit, member.seen_by);
        member.footprint.find(&unit, scene, &mut self.map, &mut self.teams)?;
        let by_ground =
            (0..self.teams.all.len()).filter(|&t| member.footprint.is_lit(&self.teams, t));
        let mut now = by_ground.fold(0, |teams, team| teams | 1 << team);
        now |= if member.footprint.texels.is_empty() || unit.instance.is_some() {
            lines_to(&unit, scene, &self.members, &self.teams)
        } else {
            self.teams.all[usize::from(unit.team)].audience
        };
        now &= !(1 << unit.team);
        let member = self.members.get_mut(key).ok_or_else(no_unit)?;
        member.seen_by = now;
        for (team, is_seen) in bits_in(now | before).map(|team| (team as u8, now >> team & 1 != 0))
        {
            if team == unit.team {
                self.memories.remove(&(team, key));
                continue;
            }
            if (now ^ before) >> team & 1 != 0 {
                let sighting = if is_seen { Sighting::Appeared } else { Sighting::Vanished };
                report(Event { sighting, team, unit: key });
            }
            if !is_seen {
                let time = Some(self.teams.now.time);
                self.memories.entry((team, key)).and_modify(|memory| memory.last_seen = time);
            } else if unit.is_building {
                let fresh = || Memory { unit, last_seen: None, footprint: Footprint::default() };
                let memory = self.memories.entry((team, key)).or_insert_with(fresh);
                (memory.unit, memory.last_seen, memory.footprint.is_current) = (unit, None, false);
            } else {
                self.memories.remove(&(team, key));
            }
        }
        Ok(())
    }

    /// Drops the memories of buildings that are seen not to be where they were.
    fn check_memories(&mut self, scene: &Scene, report: &mut impl FnMut(Event)) -> Result<()> {
        for memory in self.memories.values_mut().filter(|memory| memory.last_seen.is_some()) {
            memory.footprint.find(&memory.unit, scene, &mut self.map, &mut self.teams)?;
        }
        self.memories.retain(|&(team, unit), Memory { unit: was, last_seen, footprint }| {
            let is_gone = last_seen.is_some()
                && if footprint.texels.is_empty() {
                    lines_to(was, scene, &self.members, &self.teams) >> team & 1 != 0
                } else {
                    footprint.is_lit(&self.teams, team.into())
                };
            if is_gone {
                report(Event { sighting: Sighting::Gone, team, unit });
            }
            !is_gone
        });
        Ok(())
    }

    /// Whether a unit is a team's own, an ally's, or on ground that the team sees.
    pub fn sees(&self, team: u8, key: Key) -> Result<bool> {
        let member = self.members.get(key).ok_or_else(no_unit)?;
        Ok(member.unit.team == team || member.seen_by >> team & 1 != 0)
    }

    /// The units of other teams that a team sees.
    pub fn seen(&self, team: u8) -> impl Iterator<Item = Key> {
        let is_seen = move |member: &Member| member.seen_by >> team & 1 != 0;
        self.members.iter().filter(move |(_, member)| is_seen(member)).map(|(key, _)| key)
    }

    pub fn memories(&self, team: u8) -> impl Iterator<Item = (Key, &Memory)> {
        let all = (team, Key::from_bits(0))..=(team, Key::from_bits(u64::MAX));
        self.memories.range(all).map(|(&(_, key), memory)| (key, memory))
    }
}
