//! The compute pipelines of drainage and erosion.

use crate::{
    gpu::{
        job::Kernel,
        setup::{READ_ONLY, READ_WRITE, UNIFORM},
    },
    shader_text::wgsl,
};

/// What every kernel's text starts with.
pub(crate) const PRELUDE: &str = wgsl!("math/hash", "flow/grid", "flow/erosion");

macro_rules! kernels {
    ($($name:ident)*) => {
        /// One for each file of its name in `shaders/flow/`.
        #[derive(Debug)]
        pub(crate) struct Kernels {
            $(pub(super) $name: Kernel),*
        }

        /// Each kernel's own text, in the order of the fields.
        pub(crate) const SOURCES: &[&str] = &[$(wgsl!(concat!("flow/", stringify!($name)))),*];

        impl Kernels {
            pub(super) fn new(device: &wgpu::Device, prelude: &str) -> Self {
                let mut kernels = SOURCES.iter().map(|source| compile(device, &[prelude, source].concat()));
                Self { $($name: kernels.next().expect("each field has a source")),* }
            }
        }
    };
}

kernels!(receivers jump lowest_pass first_pass join spill descend start_levels finish_levels start_flow keep_flow
    send_flow start_grades cut walls scree stamp);

/// Compiles a kernel with the bindings that its text declares, which it does in their order.
fn compile(device: &wgpu::Device, source: &str) -> Kernel {
    let spaces = source.split("@group").skip(1).filter_map(|declaration| declaration.split(['<', '>']).nth(1));
    let binding = |space: &str| match space.rsplit(',').next().map(str::trim) {
        Some("uniform") => UNIFORM,
        Some("read") => READ_ONLY,
        _ => READ_WRITE,
    };
    let [kernel] = Kernel::compile(device, source, ["main"], &spaces.map(binding).collect::<Vec<_>>());
    kernel
}
