//! The compute pipelines of drainage and erosion.

use crate::{job::Kernel, sources::Sources};

macro_rules! kernels {
    ($($name:ident: $shader:ident),* $(,)?) => {
        /// One for each file of its name in `shaders/water/drainage/`.
        #[derive(Debug)]
        pub(crate) struct Kernels {
            $(pub(super) $name: Kernel),*
        }

        impl Kernels {
            pub(super) fn new(device: &wgpu::Device, sources: &Sources) -> Self {
                let compile = |shader| {
                    let [kernel] = Kernel::compile(device, &sources.of(shader), ["main"]);
                    kernel
                };
                Self { $($name: compile(&isoterra_shaders::$shader)),* }
            }
        }
    };
}

kernels! {
    receivers: RECEIVERS,
    jump: JUMP,
    lowest_pass: LOWEST_PASS,
    first_pass: FIRST_PASS,
    join: JOIN,
    spill: SPILL,
    descend: DESCEND,
    start_levels: START_LEVELS,
    finish_levels: FINISH_LEVELS,
    start_flow: START_FLOW,
    keep_flow: KEEP_FLOW,
    send_flow: SEND_FLOW,
    start_grades: START_GRADES,
    cut: CUT,
    walls: WALLS,
    scree: SCREE,
    stamp: STAMP,
}
