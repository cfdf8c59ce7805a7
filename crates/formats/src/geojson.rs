//! GeoJSON: rivers as lines and lakes as polygons, in the coordinates of a world's [`Chart`].

use std::io::{self, Write};

use isoterra_core::{
    Lake, Position, Region, River, RiverPoint, World,
    world::file::{EditInMetres, RecipeKeys, edits_in_metres},
};
use serde::Serialize;

use crate::{ExportError, chart::Chart};

/// Readers take coordinates for degrees unless they are told of another system.
const LOCAL_PLANE: &str = r#"LOCAL_CS["isoterra",UNIT["metre",1]]"#;
/// The position steps along one side of the cells in which flow is counted.
const FLOW_CELL: f64 = 2048.0;
/// A reach has at least this many points, about 100 m, unless it ends its river.
const SHORTEST_REACH: usize = 17;

#[derive(Serialize)]
#[serde(tag = "type")]
pub(super) struct Feature<P> {
    pub properties: P,
    pub geometry: Geometry,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
pub(super) enum Geometry {
    Point([f64; 3]),
    LineString(Vec<[f64; 3]>),
    Polygon(Vec<Vec<[f64; 2]>>),
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Water {
    River { river: usize, width_m: f64, flow: u32, catchment_m2: f64, ends_in: &'static str },
    Lake { level_m: f64 },
}

/// The coordinate reference system.
#[derive(Serialize)]
#[serde(tag = "type", content = "properties", rename_all = "lowercase")]
enum Crs {
    Name { name: String },
}

impl Crs {
    fn of(Chart { georeference, .. }: &Chart) -> Self {
        let name = match georeference.epsg() {
            Some(code) if code != 4326 => format!("urn:ogc:def:crs:EPSG::{code}"),
            _ if georeference.is_in_degrees() => "urn:ogc:def:crs:OGC:1.3:CRS84".into(),
            _ => georeference.wkt().unwrap_or(LOCAL_PLANE).into(),
        };
        Self::Name { name }
    }
}

/// The world that a file is of.
#[derive(Serialize)]
struct Provenance<'a> {
    code: String,
    #[serde(flatten)]
    recipe: Option<RecipeKeys<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<EditInMetres>,
}

/// A FeatureCollection that is written a feature at a time, each on a line of its own.
pub(super) struct Collection<W> {
    out: W,
    separator: &'static str,
}

impl<W: Write> Collection<W> {
    pub fn open(world: &World, mut out: W) -> io::Result<Self> {
        let crs = serde_json::to_string(&Crs::of(&Chart::of(world)))?;
        let definition = world.definition();
        let source = Provenance {
            code: definition.origin.to_string(),
            recipe: world.recipe().map(RecipeKeys::of),
            edits: edits_in_metres(&definition.params(), definition.edits.iter()),
        };
        let source = serde_json::to_string(&source)?;
        write!(out, r#"{{"type":"FeatureCollection","crs":{crs},"isoterra":{source},"features":["#)?;
        Ok(Self { out, separator: "" })
    }

    pub fn push(&mut self, feature: &Feature<impl Serialize>) -> io::Result<()> {
        writeln!(self.out, "{}", std::mem::replace(&mut self.separator, ","))?;
        Ok(serde_json::to_writer(&mut self.out, feature)?)
    }

    pub fn close(mut self) -> io::Result<()> {
        writeln!(self.out, "\n]}}")?;
        self.out.flush()
    }
}

/// A river's points in runs that share their ends. A run ends when the river has grown by a quarter.
fn reaches(mut points: &[RiverPoint]) -> Vec<&[RiverPoint]> {
    let mut reaches = Vec::new();
    while let Some(end) = (SHORTEST_REACH..points.len().saturating_sub(SHORTEST_REACH))
        .find(|index| 4 * points[index + 1].width > 5 * points[0].width)
    {
        reaches.push(&points[..=end]);
        points = &points[end..];
    }
    reaches.push(points);
    reaches
}

/// Whether the rectangle around some positions meets a region.
pub(super) fn meets(region: Option<Region>, positions: impl Iterator<Item = Position> + Clone) -> bool {
    region.is_none_or(|Region { corner, width, height }| {
        let overlaps = |axis: fn(Position) -> i32, length: u32| {
            let mut offsets = positions.clone().map(|at| i64::from(axis(at)) - i64::from(axis(corner)));
            offsets.clone().any(|offset| offset >= 0) && offsets.any(|offset| offset <= length.into())
        };
        overlaps(|at| at.x, width) && overlaps(|at| at.y, height)
    })
}

fn river_features(world: &World, number: usize, river: &River, region: Option<Region>) -> Vec<Feature<Water>> {
    let chart = Chart::of(world);
    let feature = |points: &[RiverPoint]| {
        let coordinates = points.iter().map(|point| {
            let [east, north] = chart.coordinates(point.position);
            [east, north, world.metres(point.level)]
        });
        let flow = points[points.len() - 1].flow;
        let properties = Water::River {
            river: number,
            width_m: f64::from(points[points.len() / 2].width) * world.metres_per_step(),
            flow,
            catchment_m2: f64::from(flow) * (FLOW_CELL * world.metres_per_step()).powi(2),
            ends_in: river.mouth.name(),
        };
        Feature { properties, geometry: Geometry::LineString(coordinates.collect()) }
    };
    let is_inside = |points: &&[RiverPoint]| meets(region, points.iter().map(|point| point.position));
    reaches(&river.points).into_iter().filter(is_inside).map(feature).collect()
}

fn lake_feature(world: &World, lake: &Lake) -> Feature<Water> {
    let chart = Chart::of(world);
    let closed =
        |ring: &Vec<Position>| ring.iter().chain(ring.first()).map(|at| chart.coordinates(*at)).collect::<Vec<_>>();
    let geometry = Geometry::Polygon(lake.rings.iter().map(closed).collect());
    Feature { properties: Water::Lake { level_m: world.metres(lake.level) }, geometry }
}

/// Writes a world's rivers and lakes as GeoJSON, in metres east and north of its centre, or in the coordinates of the
/// file that it was made from.
///
/// Each reach of a river is a LineString that runs downstream, with the water's level as its third
/// coordinate. Each lake is a Polygon. With a region, only those that come into it are written, whole.
pub fn write_rivers(world: &World, region: Option<Region>, out: impl Write) -> Result<(), ExportError> {
    let (rivers, lakes) = (world.rivers(), world.lakes());
    let rivers = rivers.iter().enumerate().flat_map(|(number, river)| river_features(world, number, river, region));
    let lakes = lakes.iter().filter(|lake| meets(region, lake.rings[0].iter().copied()));
    let mut collection = Collection::open(world, out)?;
    rivers.chain(lakes.map(|lake| lake_feature(world, lake))).try_for_each(|feature| collection.push(&feature))?;
    Ok(collection.close()?)
}
