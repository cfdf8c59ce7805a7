//! The passes that erode a grid. They follow `Erosion::run` in `crates/core/src/water/drainage/erosion.rs`.

use isoterra_core::water::drainage::erosion::{Eroded, Erosion, SCREE_PASSES, STEPS};

use super::script::Script;
use crate::GpuError;

impl Script<'_> {
    /// Erodes, and awaits `pause` after each step.
    pub async fn erode(&mut self, erosion: &Erosion, pause: impl AsyncFn()) -> Result<Eroded, GpuError> {
        let (kernels, planes, rain) = (self.kernels, self.planes(), self.rain(erosion.rain.as_deref()));
        let (original, floors, powers) =
            (self.upload(&erosion.heights), self.upload(&erosion.floors), self.upload(&erosion.powers));
        let (mut heights, mut next, flow) = (self.upload(&erosion.heights), self.plane(), self.plane());
        let [pointers, graded, rises, fourth, fifth, sixth] = &planes.spare;
        for step in 0..STEPS {
            // The sea is not made an outlet here. No water leaves it for the land, and it is never cut.
            self.route(&heights, erosion.salt.wrapping_add(step), &planes).await?;
            self.accumulate(&planes.directions, &rain, &flow, [fourth, fifth, sixth]);
            self.pass(
                &kernels.start_grades,
                &[&powers, &heights, &floors, &planes.directions, &flow, pointers, graded, rises],
            );
            self.descend([pointers, graded, rises], [fourth, fifth, sixth]);
            self.pass(&kernels.cut, &[&powers, &heights, &floors, &flow, graded, &next]);
            std::mem::swap(&mut heights, &mut next);
            for _ in 0..erosion.wall_passes() {
                let pass = self.pass(&kernels.walls, &[&heights, &original, &floors, &next]);
                (pass.salt, [pass.rise, pass.rise_by_chance]) = (erosion.salt, erosion.wall_rise());
                std::mem::swap(&mut heights, &mut next);
            }
            pause().await;
        }
        let bedrock = self.download(&heights, |word| word as i32).await?;
        for _ in 0..SCREE_PASSES {
            self.pass(&kernels.scree, &[&heights, &next]).rise = erosion.repose();
            std::mem::swap(&mut heights, &mut next);
        }
        Ok(Eroded { bedrock, heights: self.download(&heights, |word| word as i32).await? })
    }
}
