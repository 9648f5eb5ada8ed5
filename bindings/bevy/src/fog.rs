//! Fog of war.

use std::ops::{Deref, DerefMut};

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform};
use zaroff::{Fog, FogEvent, FogEventKind, InstanceId, Result, Unit, UnitId};

use crate::fault::Faults;
use crate::point::{check, forward, up};
use crate::roster::Roster;
use crate::{ComputeJobs, ZaroffScene, ZaroffSystems};

/// Lifts the [`ZaroffFog`] for its team, and is seen or not by the others. Its feet are the entity's
/// origin, and it sees through an [`Occluder`](crate::Occluder) on the same entity.
///
/// At [fault](crate::FaultMessage) it is taken out of the fog.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct FogUnit {
    /// From 0 to 63.
    pub team: u8,
    /// The metres that it sees: 20 by default, and 0 for one that can only be seen.
    pub range: f32,
    /// The metres from its feet to its eye, along the entity's up. The default is 1.7.
    pub eye_height: f32,
    /// The full angle in degrees that it sees round the entity's forward. By default it has none,
    /// and sees all round.
    pub fov: Option<f32>,
    /// The degrees by which that cone looks down. The default is 10.
    pub tilt: f32,
    /// It is seen when ground this many metres from its feet is. The default is 0.
    pub radius: f32,
    /// For a building, which other teams remember as they last saw it: your own number for how it
    /// looks.
    pub building: Option<u64>,
}

impl FogUnit {
    /// A unit of a team from 0 to 63.
    pub fn new(team: u8) -> Self {
        Self {
            team,
            range: 20.0,
            eye_height: 1.7,
            fov: None,
            tilt: 10.0,
            radius: 0.0,
            building: None,
        }
    }

    /// Sets how many metres it sees.
    #[must_use]
    pub fn with_range(self, metres: f32) -> Self {
        Self { range: metres, ..self }
    }

    /// Sets the metres from its feet to its eye.
    #[must_use]
    pub fn with_eye_height(self, metres: f32) -> Self {
        Self { eye_height: metres, ..self }
    }

    /// Has it see only a cone with this full angle, from 0.1 to 360 degrees.
    #[must_use]
    pub fn with_fov(self, degrees: f32) -> Self {
        Self { fov: Some(degrees), ..self }
    }

    /// Sets the degrees by which its cone looks down.
    #[must_use]
    pub fn with_tilt(self, degrees: f32) -> Self {
        Self { tilt: degrees, ..self }
    }

    /// Has it seen also when ground this many metres from its feet is.
    #[must_use]
    pub fn with_radius(self, metres: f32) -> Self {
        Self { radius: metres, ..self }
    }

    /// Makes it a building, with your own number for how it looks.
    #[must_use]
    pub fn into_building(self, tag: u64) -> Self {
        Self { building: Some(tag), ..self }
    }

    fn unit(&self, transform: &GlobalTransform, own: Option<InstanceId>) -> Unit {
        let mut unit = Unit::new(self.team, transform.translation().to_array())
            .with_up(up(transform))
            .with_range(self.range.into())
            .with_eye_height(self.eye_height.into())
            .with_radius(self.radius.into());
        if let Some(fov) = self.fov {
            unit = unit.with_facing(forward(transform));
            unit = unit.with_fov(fov.into()).with_tilt(self.tilt.into());
        }
        let unit = own.map_or(unit, |instance| unit.with_instance(instance));
        self.building.map_or(unit, |tag| unit.into_building(tag))
    }
}

/// What a team has just learned of another team's unit: zaroff's [`FogEvent`], by entity.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FogMessage {
    /// What happened.
    pub kind: FogEventKind,
    /// The team that sees it happen.
    pub team: u8,
    /// The entity with the [`FogUnit`], which may since have been despawned.
    pub unit: Entity,
}

/// The [`Fog`] that each [`FogUnit`] lifts, which the plugin steps in every frame. There is none
/// until you insert one, made `From` a fog of the [`ZaroffScene`].
#[derive(Resource, Debug)]
pub struct ZaroffFog {
    fog: Fog,
    units: Roster<UnitId>,
}

impl From<Fog> for ZaroffFog {
    fn from(fog: Fog) -> Self {
        Self { fog, units: Roster::default() }
    }
}

impl Deref for ZaroffFog {
    type Target = Fog;

    fn deref(&self) -> &Fog {
        &self.fog
    }
}

impl DerefMut for ZaroffFog {
    fn deref_mut(&mut self) -> &mut Fog {
        &mut self.fog
    }
}

impl ZaroffFog {
    /// A unit's id in the [`Fog`], from the `PostUpdate` after it is spawned.
    pub fn unit_id(&self, entity: Entity) -> Option<UnitId> {
        self.units.id(entity)
    }

    /// The entity of a unit, or of a despawned building that a team still remembers.
    pub fn entity(&self, unit: UnitId) -> Option<Entity> {
        self.units.entity(unit)
    }

    fn set_unit(&mut self, entity: Entity, unit: Unit) -> Result<()> {
        match self.units.id(entity) {
            Some(id) => self.fog.set(id, unit),
            None => self.fog.add(unit).map(|id| _ = self.units.insert(entity, id)),
        }
    }
}

pub(crate) fn build(app: &mut App) {
    app.register_type::<FogUnit>()
        .add_message::<FogMessage>()
        .add_systems(PostUpdate, (follow_units, update).chain().in_set(ZaroffSystems::Fog));
}

fn follow_units(
    If(fog): If<ResMut<ZaroffFog>>,
    units: Query<(Entity, &FogUnit, &GlobalTransform)>,
    scene: Res<ZaroffScene>,
    mut faults: Faults<FogUnit>,
) {
    let fog = fog.into_inner();
    faults.tidy();
    for id in fog.units.sweep(|entity| units.contains(entity)) {
        fog.fog.remove(id).ok();
    }
    for (entity, unit, transform) in &units {
        let unit = unit.unit(transform, scene.instance(entity));
        let result = check(transform).and_then(|()| fog.set_unit(entity, unit));
        if result.is_err()
            && let Some(id) = fog.units.remove(entity)
        {
            fog.fog.remove(id).ok();
        }
        faults.check(entity, result);
    }
}

fn update(
    If(fog): If<ResMut<ZaroffFog>>,
    scene: Res<ZaroffScene>,
    time: Res<Time>,
    mut events: Local<Vec<FogEvent>>,
    mut messages: MessageWriter<FogMessage>,
    mut faults: Faults<ZaroffFog>,
) {
    let ZaroffFog { fog, units } = fog.into_inner();
    let result = fog.step(&scene, time.delta_secs_f64(), &ComputeJobs, &mut events);
    faults.check(None, result.map(drop));
    messages.write_batch(events.drain(..).filter_map(|FogEvent { kind, team, unit, .. }| {
        Some(FogMessage { kind, team, unit: units.entity(unit)? })
    }));
    units.prune(|| {
        let teams = (0..=u8::MAX).map_while(|team| fog.team(&scene, team).ok());
        teams.flat_map(|map| map.buildings()).map(|building| building.id).collect()
    });
}
