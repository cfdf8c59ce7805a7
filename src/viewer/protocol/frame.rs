//! `Frame`: the part of the view that changes with every frame, or move of the pointer.

use serde::Serialize;

use crate::viewer::{
    devices::Display,
    input::Aim,
    marks::{self, MarkKind},
    model::Model,
};

/// Places and lengths are shares of the view's width or height.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    marks: Vec<Mark>,
    /// Where each place of the `places` action is, across and down. One behind the eye is null.
    places: Vec<Option<[f64; 2]>>,
    /// The place that was last clicked or tapped, in metres east, south and up.
    picked: Option<[f64; 3]>,
    /// The label and the length of the map's scale bar.
    scale: Option<(String, f64)>,
    /// The link's `camera`, unless this is the Home view.
    camera: Option<String>,
    probe: Option<String>,
    /// Why the walker cannot go straight on.
    hindrance: Option<&'static str>,
    aims_at_middle: bool,
    figures: Option<String>,
    settled: bool,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Mark {
    #[cfg_attr(test, ts(type = r#""solid" | "spawn" | "picked" | "reach" | "route" | "walker""#))]
    kind: &'static str,
    across: f64,
    down: f64,
    /// A solid's radius, or the walker's heading.
    amount: f64,
}

impl Frame {
    pub fn of(model: &Model, aim: Aim) -> Self {
        let [width, height] = model.area.size.map(|pixels| f64::from(pixels.max(1)));
        let mark = |marks::Mark { kind, pixel }| {
            let (kind, amount) = match kind {
                MarkKind::Solid(radius) => ("solid", radius / width),
                MarkKind::Spawn => ("spawn", 0.0),
                MarkKind::Picked => ("picked", 0.0),
                MarkKind::Route => ("route", 0.0),
                MarkKind::Reach => ("reach", 0.0),
                MarkKind::Walker(heading) => ("walker", heading),
            };
            Mark { kind, across: pixel.x / width, down: pixel.y / height, amount }
        };
        let is_opening_life =
            model.session.as_ref().is_some_and(|session| !session.takes_requests() && session.failure.is_none());
        let is_waiting = model.devices.display == Display::Opening || model.progress().is_some() || is_opening_life;
        Self {
            marks: model.marks(aim).into_iter().map(mark).collect(),
            places: model.place_pixels().map(|pixel| pixel.map(|at| [at.x / width, at.y / height])).collect(),
            picked: model.picked_metres().map(|place| place.to_array()),
            scale: model.scale_bar().map(|bar| (bar.label, bar.pixels / width)),
            camera: model.viewpoint().map(|viewpoint| viewpoint.to_string()),
            probe: model.probe(aim),
            hindrance: model.hindrance(),
            aims_at_middle: model.aims_at_middle(aim),
            figures: model.state.overlay.then(|| model.figures()),
            settled: model.stats.settled && !is_waiting,
        }
    }
}
