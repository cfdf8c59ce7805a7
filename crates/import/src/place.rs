//! From a file's coordinates to true metres on the ground.

use isoterra_core::image::Georeference;

use crate::{ImportError, decoded::Decoded};

/// WGS 84: the equator's radius in metres, and the square of the eccentricity.
const RADIUS: f64 = 6_378_137.0;
const FLATNESS: f64 = 0.006_694_379_990_14;

// GeoTIFF's keys.
const MODEL: u16 = 1024;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const PROJECTED_CITATION: u16 = 3073;
const LINEAR_UNIT: u16 = 3076;
pub const VERTICAL_UNIT: u16 = 4099;
const ASCII_PARAMS: u16 = 34_737;

/// Mercator's projections, which stretch the ground by the secant of its latitude.
const MERCATOR: [u16; 3] = [3395, 3785, 3857];

#[derive(Clone, Debug)]
pub struct Place {
    /// The metres from one column to the next, and from one row to the next.
    pub cell: [f64; 2],
    pub georeference: Option<Georeference>,
    /// How the cell was found, unless the file states it in metres.
    pub remark: Option<String>,
}

/// The metres in one of EPSG's units of length.
pub fn metres_in(unit: Option<u16>) -> f64 {
    match unit {
        Some(9002) => 0.3048,
        Some(9003) => 1200.0 / 3937.0,
        Some(9036) => 1000.0,
        _ => 1.0,
    }
}

fn directory(keys: &[[u16; 4]]) -> Vec<u16> {
    [&[[1, 1, 0, keys.len() as u16]], keys].concat().concat()
}

/// The keys of longitude and latitude on WGS 84.
pub fn in_degrees() -> Georeference {
    Georeference { keys: directory(&[[MODEL, 0, 1, 2], [GEOGRAPHIC_SYSTEM, 0, 1, 4326]]), ..Georeference::default() }
}

/// The keys of the projection that the text of a `.prj` file describes, in the form that GDAL and ArcGIS read.
pub fn of_projection(wkt: &str) -> Georeference {
    let text = format!("ESRI PE String = {}|", wkt.replace(|it: char| !it.is_ascii() || it.is_control(), ""));
    let unit = wkt.rsplit("UNIT[").next().unwrap_or_default().to_ascii_lowercase();
    let code = [("0.3048006", 9003), ("0.3048", 9002)].into_iter().find(|(size, _)| unit.contains(size));
    let mut keys = vec![
        [MODEL, 0, 1, 32_767],
        [PROJECTED_CITATION, ASCII_PARAMS, text.len() as u16, 0],
        [LINEAR_UNIT, 0, 1, code.map_or(9001, |(_, code)| code)],
    ];
    if wkt.contains("Mercator_Auxiliary_Sphere") {
        keys = vec![[MODEL, 0, 1, 1], [3072, 0, 1, 3857]];
    }
    Georeference { keys: directory(&keys), text, ..Georeference::default() }
}

impl Decoded {
    /// Turns it so that north is up and east is to the right, and finds the size of its cells at its middle.
    pub fn locate(&mut self, mut georeference: Georeference) -> Result<(), ImportError> {
        let Georeference { first, step, doubles, .. } = &mut georeference;
        if !first.iter().chain(&*step).chain(&*doubles).all(|number| number.abs() < 1e15) || step.contains(&0.0) {
            return Err(ImportError::unusable("its header gives its cells no size, or an absurd one"));
        }
        let last = [self.columns, self.rows].map(|side| (side - 1) as f64);
        for (axis, is_reversed) in [step[0] < 0.0, step[1] > 0.0].into_iter().enumerate() {
            if is_reversed {
                [Self::flip_columns, Self::flip_rows][axis](self);
                (first[axis], step[axis]) = (first[axis] + step[axis] * last[axis], -step[axis]);
            }
        }
        let (middle, step) = (first[1] + step[1] * last[1] / 2.0, step.map(f64::abs));
        let at = |latitude: f64| format!("{:.1}°{}", latitude.abs(), if latitude < 0.0 { 'S' } else { 'N' });
        let (metres, remark) = if georeference.is_in_degrees() {
            if middle.abs() >= 90.0 {
                return Err(ImportError::unusable("its header puts it beyond a pole"));
            }
            (
                metres_per_radian(middle.to_radians()).map(f64::to_radians),
                Some(format!("from degrees at {}", at(middle))),
            )
        } else if georeference.epsg().is_some_and(|code| MERCATOR.contains(&code)) {
            let latitude = (middle / RADIUS).sinh().atan();
            let [east, north] = metres_per_radian(latitude);
            (
                [east / RADIUS, north * latitude.cos() / RADIUS],
                Some(format!("from Mercator's at {}", at(latitude.to_degrees()))),
            )
        } else {
            let metres = metres_in(georeference.key(LINEAR_UNIT));
            ([metres; 2], (metres < 1.0).then(|| "from feet".into()))
        };
        if metres_in(georeference.key(VERTICAL_UNIT)) != 1.0 {
            // Its heights are in metres from now on.
            let keys = georeference
                .keys
                .as_chunks::<4>()
                .0
                .iter()
                .skip(1)
                .filter(|[id, ..]| !(4096..=VERTICAL_UNIT).contains(id));
            georeference.keys = directory(&keys.copied().collect::<Vec<_>>());
        }
        self.place =
            Some(Place { cell: [step[0] * metres[0], step[1] * metres[1]], georeference: Some(georeference), remark });
        Ok(())
    }
}

/// Along a parallel and along a meridian, at some latitude in radians.
fn metres_per_radian(latitude: f64) -> [f64; 2] {
    let squeeze = 1.0 - FLATNESS * latitude.sin().powi(2);
    [RADIUS * latitude.cos() / squeeze.sqrt(), RADIUS * (1.0 - FLATNESS) / (squeeze * squeeze.sqrt())]
}
