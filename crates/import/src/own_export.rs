//! The JSON beside one of this program's own exports, which says what the file's values are.

use isoterra_core::world::file::METADATA_VERSION;
use serde::Deserialize;

use crate::{
    ImportError,
    decoded::{Decoded, Meaning},
    place::Place,
};

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

#[derive(Debug, Deserialize)]
pub struct OwnExport {
    layer: String,
    pub size: [u32; 2],
    spacing_m: [f64; 2],
    sea_level_u16: f64,
    metres_per_u16: f64,
    first_row: String,
    georeference: Option<isoterra_core::image::Georeference>,
}

impl OwnExport {
    /// `None` if the text is some other program's.
    pub fn read(text: &str) -> Result<Option<Self>, ImportError> {
        let text = text.trim_start_matches('\u{feff}');
        match (serde_json::from_str(text), serde_json::from_str(text)) {
            (Ok(Version { format_version }), _) if format_version > METADATA_VERSION => {
                Err(ImportError::unusable("a newer release exported it: update isoterra to open it"))
            }
            (_, Ok(own)) => Ok(Some(own)),
            (_, Err(error)) if text.contains("metres_per_u16") => {
                Err(ImportError::unusable(format_args!("the JSON beside it is damaged: {error}")))
            }
            (_, Err(_)) => Ok(None),
        }
    }

    pub fn apply_to(self, decoded: &mut Decoded) -> Result<(), ImportError> {
        if self.size.map(|side| side as usize) != [decoded.columns, decoded.rows] {
            return Err(ImportError::unusable(
                "the JSON beside it is of a file of another size: export it again, or move the JSON away",
            ));
        }
        if self.first_row == "south" {
            decoded.flip_rows();
        }
        let (scale, offset) = (self.metres_per_u16, -self.sea_level_u16 * self.metres_per_u16);
        match decoded.meaning {
            _ if self.layer != "height" => return Ok(()),
            Meaning::Grey(u16::MAX) => decoded.meaning = Meaning::Metres { scale, offset },
            Meaning::Unstated => decoded.meaning = Meaning::METRES,
            // Another program has saved it again, in 8 bits.
            Meaning::Grey(_) => return Ok(()),
            Meaning::Metres { .. } => {}
        }
        let georeference = decoded.place.take().and_then(|place| place.georeference).or(self.georeference);
        decoded.place = Some(Place { cell: self.spacing_m, georeference, remark: None });
        (decoded.is_own, decoded.scale) = (true, Some([offset, offset + scale * f64::from(u16::MAX)]));
        decoded.format += " that isoterra exported";
        Ok(())
    }
}
