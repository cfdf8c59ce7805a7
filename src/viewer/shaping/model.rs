//! How the pointer's strokes become edits or lines of the model's first world.

use glam::DVec2;
use isoterra_render::tiles::{STEPS_PER_METRE, units::position};

use super::{
    brush::Tool,
    sketch::{drawing_of, drawn},
    stroke::{Stroke, preview},
};
use crate::{
    EditError, Height, InputError,
    viewer::{
        model::Model,
        rig::roaming_reach,
        shown::Shown,
        worlds::kept::{Change, Step},
    },
};

/// A hand that means to draw a straight line strays by up to this share of the view.
const WOBBLE: f64 = 0.012;

impl Model {
    /// The brush that a drag uses, if one is chosen and the ground can be shaped now.
    pub fn brush_in_hand(&self) -> Option<Tool> {
        let suits = |tool: &Tool| !matches!(tool, Tool::Pen(_)) || self.has_sketch();
        self.state.brush.tool.filter(|_| self.state.view.life.is_none() && !self.state.mode.is_walking()).filter(suits)
    }

    /// Whether world A can be drawn on.
    pub fn has_sketch(&self) -> bool {
        self.shown[0].world.recipe().and_then(drawing_of).is_some()
    }

    /// The radius of the ground that the brush in hand covers, in metres at the default extent.
    pub fn brush_radius(&self) -> Option<f64> {
        let size = f64::from(self.state.brush.size()) / STEPS_PER_METRE;
        self.brush_in_hand()
            .filter(|tool| *tool != Tool::Outline)
            .map(|_| if self.state.brush.has_width() { size / 2.0 } else { size })
    }

    /// Starts a stroke at a pixel, or takes it on to there.
    pub fn stroke_to(&mut self, pixel: DVec2) {
        let Some((tool, (world, place))) = self.brush_in_hand().zip(self.place_under(pixel)) else { return };
        if roaming_reach(world).is_some_and(|reach| place.abs().max_element() > reach) {
            return;
        }
        // A level in quarters of a metre is easy to read in a world file.
        let (datum, (lowest, highest)) = (world.params().datum(), world.heights().into_inner());
        let level = Height(((world.height(position(place)).0 + datum + 512) & !1023) - datum).clamp(lowest, highest);
        let plain = world.definition().without_edits();
        let (brush, state) = (self.state.brush, &mut self.state);
        let stroke = self.stroke.get_or_insert_with(|| Stroke::new(tool, brush, place, level));
        stroke.extend_to(place, WOBBLE * self.rig.span);
        if let Tool::Pen(_) = tool {
            let terrain = state.define(state.view.a.world.code);
            let line = terrain.recipe().and_then(|recipe| stroke.line_on(recipe));
            if line != stroke.line {
                (state.sketch_preview, stroke.line) = (line.as_ref().map(|line| drawn(&terrain, &[line])), line);
            }
            return;
        }
        let (edits, before) = (stroke.edits(), state.kept().map_or(plain, |kept| kept.definition().clone()));
        match before.with_edits(edits.iter().cloned()) {
            Ok(_) => {
                state.stroke_preview = Some(before.edits.extended(edits.iter().map(preview)));
                stroke.accepted = edits.into();
            }
            Err(InputError::Edit(EditError::NeedsUpgrade { .. })) => {
                state.report(Err("this brush needs today's rules: press Upgrade these edits".into()));
            }
            Err(error) => state.report(Err(error.to_string())),
        }
    }

    /// Says so, once, if world A has a road that finds no way.
    pub(in crate::viewer) fn note_failed_road(&mut self) {
        let Shown { world, pending: None, .. } = &self.shown[0] else { return };
        if self.stroke.is_none()
            && self.checked.replace(world.id()) != Some(world.id())
            && let Err(error) = world.clone().checked()
        {
            self.state.report(Err(error.to_string()));
        }
    }

    /// Ends any stroke. One that `is_kept` becomes one step of Undo.
    pub fn end_stroke(&mut self, is_kept: bool) {
        self.state.stroke_preview = None;
        let sketch = self.state.sketch_preview.take();
        let step = match self.stroke.take().filter(|_| is_kept) {
            Some(Stroke { line: Some(line), .. })
                if sketch != Some(self.state.define(self.state.view.a.world.code)) =>
            {
                Step::Line(line)
            }
            Some(Stroke { accepted, .. }) if !accepted.is_empty() => Step::Stroke(accepted),
            Some(_) | None => return,
        };
        self.state.hides_edits = false;
        self.state.reshape(Change::Step(step));
    }
}
