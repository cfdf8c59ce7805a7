//! A level's objects, rivers and lakes, in an engine's own axes and units.

use std::io::{self, Write};

use isoterra_backend::Backend;
use isoterra_core::{Height, Lake, Object, Position, Region, River, RiverPoint, World};
use serde::Serialize;

use crate::{ExportError, engine::Engine, geojson::meets, metadata::LevelAxes, objects::for_each};

/// The ground of all of an export's tiles, as an engine places it: its first sample is over the origin.
#[derive(Clone, Debug)]
pub struct Level {
    world: World,
    engine: Engine,
    region: Region,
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
    /// A river's.
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<f64>,
}

impl Level {
    pub(super) fn new(world: &World, engine: Engine, region: Region) -> Self {
        Self { world: world.clone(), engine, region }
    }

    /// Unity's first row is the south one.
    fn origin(&self) -> (f64, f64) {
        let Region { corner, height, .. } = self.region;
        let rows = if self.engine == Engine::Unity { height } else { 0 };
        self.world.position_metres(Position { y: corner.y.saturating_add_unsigned(rows), ..corner })
    }

    fn units_per_metre(&self) -> f64 {
        if self.engine == Engine::Unreal { 100.0 } else { 1.0 }
    }

    fn point(&self, at: Position, height: Height) -> [f64; 3] {
        let ((x, y), (west, first_row)) = (self.world.position_metres(at), self.origin());
        let (east, up) = (x - west, self.world.metres(height));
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
        LevelAxes { origin_m: self.origin(), axes, units_per_metre: self.units_per_metre() }
    }

    /// Writes the objects of one tile's region as CSV. `progress` is told what share of them is done.
    pub fn write_objects(
        &self,
        backend: &Backend,
        region: Region,
        mut out: impl Write,
        mut progress: impl FnMut(f64) -> bool,
    ) -> Result<(), ExportError> {
        writeln!(out, "id,kind,class,x,y,z,yaw,size")?;
        let objects = backend.objects(&self.world, region);
        let batches = objects.batches_left() as f64;
        for_each(
            objects,
            |done| progress(done as f64 / batches),
            |object @ &Object { id, kind, .. }| {
                let ([x, y, z], yaw) = (self.point(object.position, object.height), self.yaw(object.yaw));
                let size = (self.world.size_metres(object) * self.units_per_metre()) as f32;
                writeln!(out, "{id},{kind},{},{x},{y},{z},{yaw},{size}", kind.class())
            },
        )
    }

    fn vertex(&self, at: Position, height: Height, width: Option<u32>) -> Vertex {
        let [x, y, z] = self.point(at, height);
        let width = width.map(|steps| f64::from(steps) * self.world.metres_per_step() * self.units_per_metre());
        Vertex { x, y, z, width }
    }

    /// Each stretch of a river that lies in the level.
    fn stretches(&self, river: &River) -> Vec<Polyline> {
        let vertex = |point: &RiverPoint| self.vertex(point.position, point.level, Some(point.width));
        let stretches = river.points.split(|point| !self.region.holds(point.position)).filter(|run| run.len() > 1);
        stretches.map(|run| Polyline { points: run.iter().map(vertex).collect() }).collect()
    }

    fn outline(&self, lake: &Lake) -> Outline {
        let ring =
            |ring: &Vec<_>| Polyline { points: ring.iter().map(|at| self.vertex(*at, lake.level, None)).collect() };
        Outline { rings: lake.rings.iter().map(ring).collect() }
    }

    /// Writes its rivers and lakes as JSON.
    pub fn write_rivers(&self, mut out: impl Write) -> Result<(), ExportError> {
        let rivers = self.world.rivers().iter().flat_map(|river| self.stretches(river)).collect();
        let is_inside = |lake: &&Lake| meets(Some(self.region), lake.rings[0].iter().copied());
        let lakes = self.world.lakes().iter().filter(is_inside).map(|lake| self.outline(lake)).collect();
        serde_json::to_writer(&mut out, &Waters { rivers, lakes }).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}
