//! Trees, shrubs and boulders as rows of CSV or points of GeoJSON, written as they are worked out.

use std::io::{self, Write};

use isoterra_backend::Objects;
use isoterra_core::{Object, Region, World};
use serde::Serialize;

use crate::{
    ExportError,
    chart::Chart,
    geojson::{Collection, Feature, Geometry},
};

pub(crate) const CSV_HEADER: &str = "id,kind,class,x,y,z,yaw,size";
/// The most plots whose objects one run writes: about 500 km square of an endless world, which is some hours and 60 GB.
const MOST_PLOTS: u64 = 10_000_000;

/// Refuses regions whose objects would take more than some hours.
pub fn check_object_regions(world: &World, regions: impl IntoIterator<Item = Region>) -> Result<(), ExportError> {
    let mut plots = 0;
    for region in regions {
        plots += world.object_plots(region).remaining();
        if plots > MOST_PLOTS {
            return Err(ExportError::Unsuitable(
                "one export holds the objects of at most about 500 km square of land: give a smaller --region".into(),
            ));
        }
    }
    Ok(())
}

/// A format for objects. Lengths are metres, and yaw is degrees clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ObjectFormat {
    /// A header, and then rows of `id,kind,class,x,y,z,yaw,size`, with x east and y south.
    Csv,
    /// Points of east, north and height, with the other fields as properties.
    GeoJson,
}

fn write_row(world: &World, object: &Object, out: &mut impl Write) -> io::Result<()> {
    let Object { id, kind, yaw, .. } = object;
    let ((x, y), z) = (world.position_metres(object.position), world.metres(object.height));
    writeln!(out, "{id},{},{},{x},{y},{z},{yaw},{}", world.object_name(object), kind.class(), world.size_metres(object))
}

#[derive(Serialize)]
struct Properties<'a> {
    id: u64,
    kind: &'a str,
    class: &'static str,
    yaw: u16,
    size: f64,
}

fn feature<'a>(world: &'a World, chart: &Chart, object: &Object) -> Feature<Properties<'a>> {
    let (Object { id, kind, yaw, .. }, [east, north]) = (*object, chart.coordinates(object.position));
    Feature {
        properties: Properties {
            id,
            kind: world.object_name(object),
            class: kind.class().name(),
            yaw,
            size: world.size_metres(object),
        },
        geometry: Geometry::Point([east, north, world.metres(object.height)]),
    }
}

/// Hands each object to `write`, and tells `progress` of each batch.
pub(super) fn for_each(
    mut objects: Objects,
    mut progress: impl FnMut(u64) -> bool,
    mut write: impl FnMut(&Object) -> io::Result<()>,
) -> Result<(), ExportError> {
    let mut done = 0;
    while let Some(batch) = pollster::block_on(objects.next())? {
        batch.iter().try_for_each(&mut write)?;
        done += 1;
        progress(done).then_some(()).ok_or(ExportError::Cancelled)?;
    }
    Ok(())
}

/// Writes objects in bounded memory, and blocks until it is done. Give it a buffered writer.
///
/// `progress` is told how many batches are written, and returns whether to go on.
pub fn write_objects(
    objects: Objects,
    format: ObjectFormat,
    mut out: impl Write,
    progress: impl FnMut(u64) -> bool,
) -> Result<(), ExportError> {
    let world = &objects.world().clone();
    match format {
        ObjectFormat::Csv => {
            writeln!(out, "{CSV_HEADER}")?;
            for_each(objects, progress, |object| write_row(world, object, &mut out))?;
            Ok(out.flush()?)
        }
        ObjectFormat::GeoJson => {
            let (chart, mut collection) = (Chart::of(world), Collection::open(world, out)?);
            for_each(objects, progress, |object| collection.push(&feature(world, &chart, object)))?;
            Ok(collection.close()?)
        }
    }
}
