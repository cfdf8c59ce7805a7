//! What the viewer says in words of the place that is aimed at, and of its frames.

use isoterra_play::life::words;
use isoterra_render::{Stats, tiles::units::position};

use super::{devices::Display, input::Aim, model::Model};

impl Model {
    /// The biome, or what lives there, and the height of that place, in words.
    pub fn probe(&self, aim: Aim) -> Option<String> {
        let (world, place) = self.place_aimed_at(aim)?;
        let at = position(place);
        let (sample, (east, south)) = (world.sample(at), world.position_metres(at));
        let (biome, height) = (&world.biome_of(sample).name, world.metres(sample.height()));
        let parcel =
            self.living().and_then(|living| living.ecosystem.parcel(at)).filter(|_| !sample.biome().is_water());
        let ground = parcel.map_or_else(|| biome.to_string(), |parcel| words::parcel(&parcel));
        Some(match world.water(at).filter(|_| sample.biome().is_fresh_water()).map(|level| world.metres(level)) {
            Some(level) => format!("{biome}, {level:.1} m, {:.1} m deep at {east:.0}, {south:.0}", level - height),
            None => format!("{ground}, {height:.1} m at {east:.0}, {south:.0}"),
        })
    }

    /// Whether a ring belongs in the middle of the view, on the place that the readout describes.
    pub fn aims_at_middle(&self, aim: Aim) -> bool {
        aim == Aim::Middle && self.walk.is_none()
    }

    /// The overlay's text.
    pub fn figures(&self) -> String {
        let Stats { triangles, draw_calls, tiles_drawn, tiles_made, tiles_held, .. } = self.stats;
        let adapter = if let Display::Gpu(name) = &self.devices.display { name } else { "2D canvas" };
        format!(
            "{:.1} ms a frame, {triangles} triangles of ground, {draw_calls} draws\ntiles: {tiles_drawn} drawn, {tiles_made} made, {tiles_held} held\n{adapter}",
            1e3 * self.frame_seconds
        )
    }

    /// What to say while the walker is held up.
    pub fn hindrance(&self) -> Option<&'static str> {
        self.walk.as_ref()?.hindrance()
    }

    /// What to say while some world on screen still lacks its rivers.
    pub fn progress(&self) -> Option<&'static str> {
        let rivers = self.shown.iter().any(|shown| shown.pending.is_some()).then_some("Making rivers…");
        (self.opening > 0).then_some("Reading the file…").or(rivers)
    }
}
