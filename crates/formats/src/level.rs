//! A level's objects, rivers and lakes, in an engine's own axes and units.

use std::io::{self, Write};

use isoterra_backend::Backend;
use isoterra_core::{Grid, Lake, Object, Point, Position, Region, River, RiverPoint, World};
use serde::Serialize;

use crate::{
    ExportError,
    engine::Engine,
    geojson::meets,
    metadata::LevelAxes,
    objects::{CSV_HEADER, for_each},
    triangles::{Diagonal, Storage, Triangles},
};

/// The ground of all of an export's tiles, as an engine places it: its first sample is over the origin.
#[derive(Clone, Debug)]
pub struct Level {
    world: World,
    engine: Engine,
    grid: Grid,
    storage: Storage,
}

/// A level's rivers and lakes. No array is directly inside another, which Unity and Unreal could not read into a struct.
#[derive(Serialize)]
struct Waters {
    rivers: Vec<Polyline>,
    lakes: Vec<Outline>,
}

#[derive(Serialize)]
struct Outline {
    rings: Vec<Polyline>,
}

#[derive(Serialize)]
struct Polyline {
    points: Vec<Vertex>,
}

#[derive(Serialize)]
struct Vertex {
    x: f64,
    y: f64,
    z: f64,
    #[serde(flatten)]
    channel: Option<Channel>,
}

/// What a point of a river has beside its place.
#[derive(Serialize)]
struct Channel {
    width: f64,
    /// The height of the true water, which never rises downstream.
    level: f64,
}

/// Metres rounded to a height step, so that they print with no more digits than any other height.
fn on_a_step(world: &World, metres: f64) -> f64 {
    world.height_from_metres(metres).map_or(metres, |height| world.metres(height))
}

impl Level {
    pub(super) fn new(world: &World, engine: Engine, grid: Grid, storage: Storage) -> Self {
        Self { world: world.clone(), engine, grid, storage }
    }

    fn ground(&self) -> Triangles<'_> {
        Triangles::new(&self.world, self.grid, self.storage)
    }

    /// Unity's first row is the south one.
    fn origin(&self) -> (f64, f64) {
        let Region { corner, height, .. } = self.grid.region();
        let rows = if self.engine == Engine::Unity { height } else { 0 };
        self.world.position_metres(Position { y: corner.y.saturating_add_unsigned(rows), ..corner })
    }

    fn units_per_metre(&self) -> f64 {
        if self.engine == Engine::Unreal { 100.0 } else { 1.0 }
    }

    /// `up` is in metres.
    fn point(&self, at: Position, up: f64) -> [f64; 3] {
        let ((x, y), (west, first_row)) = (self.world.position_metres(at), self.origin());
        let east = x - west;
        let metres = match self.engine {
            Engine::Unity => [east, up, first_row - y],
            Engine::Unreal => [east, y - first_row, up],
            Engine::Terrain3d | Engine::Godot => [east, up, y - first_row],
        };
        metres.map(|length| length * self.units_per_metre())
    }

    /// The degrees about the engine's up axis that turn its forward axis to a heading.
    fn yaw(&self, heading: u16) -> u16 {
        match self.engine {
            Engine::Unity => heading,
            Engine::Unreal => (heading + 270) % 360,
            Engine::Terrain3d | Engine::Godot => (360 - heading) % 360,
        }
    }

    /// What the metadata says of its axes.
    pub(super) fn axes(&self) -> LevelAxes {
        let axes = match self.engine {
            Engine::Unity => ["east", "up", "north"],
            Engine::Unreal => ["east", "south", "up"],
            Engine::Terrain3d | Engine::Godot => ["east", "up", "south"],
        };
        let start = |start: Point| self.point(start.position, self.world.metres(start.height)).into();
        let starts = self.world.starts().into_iter().map(start).collect();
        LevelAxes { origin_m: self.origin(), axes, units_per_metre: self.units_per_metre(), starts }
    }

    /// Writes the objects of one tile's region as CSV, on the level's own triangles. `progress` is told what share of them is done.
    pub fn write_objects(
        &self,
        backend: &Backend,
        region: Region,
        mut out: impl Write,
        mut progress: impl FnMut(f64) -> bool,
    ) -> Result<(), ExportError> {
        writeln!(out, "{CSV_HEADER}")?;
        let (objects, mut ground) = (backend.objects(&self.world, region), self.ground());
        let batches = objects.batches_left() as f64;
        for_each(
            objects,
            |done| progress(done as f64 / batches),
            |object @ &Object { id, kind, .. }| {
                let up = on_a_step(&self.world, ground.metres(object.position, self.engine.diagonal()));
                let ([x, y, z], yaw) = (self.point(object.position, up), self.yaw(object.yaw));
                let size = (self.world.size_metres(object) * self.units_per_metre()) as f32;
                writeln!(out, "{id},{},{},{x},{y},{z},{yaw},{size}", self.world.object_name(object), kind.class())
            },
        )
    }

    fn vertex(&self, at: Position, up: f64, channel: Option<Channel>) -> Vertex {
        let [x, y, z] = self.point(at, up);
        Vertex { x, y, z, channel }
    }

    /// A point of a river. Where the level's ground is higher than the true bed, the water is lifted clear of it. Where
    /// it is lower, the water keeps its depth over it. It clears both ways of splitting a cell, as a far mesh may use either.
    fn river_vertex(&self, ground: &mut Triangles, point: &RiverPoint) -> Vertex {
        let (world, at, units) = (&self.world, point.position, self.units_per_metre());
        let (level, clearance) = (world.metres(point.level), world.metres_per_u16());
        let depth = level - world.metres(world.height(at));
        let bed = ground.metres(at, Diagonal::Rising).max(ground.metres(at, Diagonal::Falling));
        let up = on_a_step(world, level.clamp(bed + clearance, bed + depth.max(clearance)));
        let width = f64::from(point.width) * world.metres_per_step() * units;
        self.vertex(at, up, Some(Channel { width, level: level * units }))
    }

    /// Each stretch of a river that lies in the level.
    fn stretches(&self, ground: &mut Triangles, river: &River) -> Vec<Polyline> {
        let stretches =
            river.points.split(|point| !self.grid.region().holds(point.position)).filter(|run| run.len() > 1);
        stretches
            .map(|run| Polyline { points: run.iter().map(|point| self.river_vertex(ground, point)).collect() })
            .collect()
    }

    fn outline(&self, lake: &Lake) -> Outline {
        let ring = |ring: &Vec<_>| Polyline {
            points: ring.iter().map(|at| self.vertex(*at, self.world.metres(lake.level), None)).collect(),
        };
        Outline { rings: lake.rings.iter().map(ring).collect() }
    }

    /// Writes its rivers and lakes as JSON.
    pub fn write_rivers(&self, mut out: impl Write) -> Result<(), ExportError> {
        let mut ground = self.ground();
        let rivers = self.world.rivers().iter().flat_map(|river| self.stretches(&mut ground, river)).collect();
        let is_inside = |lake: &&Lake| meets(Some(self.grid.region()), lake.rings[0].iter().copied());
        let lakes = self.world.lakes().iter().filter(is_inside).map(|lake| self.outline(lake)).collect();
        serde_json::to_writer(&mut out, &Waters { rivers, lakes }).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}
