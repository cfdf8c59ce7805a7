//! Checks a shader with naga, and reads from it what the host must know to run it.

use naga::{AddressSpace, Module, ShaderStage, StorageAccess, valid};

use crate::table::Entry;

/// Parses and validates a text, with no capability beyond WebGPU's defaults. A fault ends the build.
fn checked(name: &str, text: &str) -> Module {
    let path = format!("the shader {name}");
    let module = naga::front::wgsl::parse_str(text)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(text, &path)));
    if let Err(error) =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty()).validate(&module)
    {
        panic!("{}", error.emit_to_string_with_path(text, &path));
    }
    module
}

/// The kinds of the bindings of group 0 in their order, or none unless they are all buffers and count from 0.
fn buffers(module: &Module) -> Vec<&'static str> {
    let bound = module.global_variables.iter().filter_map(|(_, global)| Some((global.binding?, global.space)));
    let mut bound: Vec<_> = bound.filter(|(binding, _)| binding.group == 0).collect();
    bound.sort_by_key(|(binding, _)| binding.binding);
    let kinds = (0..).zip(bound).map(|(index, (binding, space))| match space {
        _ if binding.binding != index => None,
        AddressSpace::Uniform => Some("Buffer::Uniform"),
        AddressSpace::Storage { access } if access.contains(StorageAccess::STORE) => Some("Buffer::ReadWrite"),
        AddressSpace::Storage { .. } => Some("Buffer::ReadOnly"),
        _ => None,
    });
    kinds.collect::<Option<_>>().unwrap_or_default()
}

/// The `kernels` and `buffers` of a `Shader`, as Rust. The text is checked with its switches off, and with them on.
pub fn fields(entry: &Entry, text: &str) -> String {
    let with_switches = |is_on: bool| {
        let switches: String = entry.switches.iter().map(|name| format!("const {name} = {is_on};\n")).collect();
        checked(entry.name, &[&switches, entry.fixed, text, entry.supplied].concat())
    };
    let module = with_switches(false);
    if !entry.switches.is_empty() {
        with_switches(true);
    }
    let kernels = module.entry_points.iter().filter(|entry| entry.stage == ShaderStage::Compute);
    let kernels: Vec<_> = kernels.map(|entry| (&entry.name, entry.workgroup_size)).collect();
    format!("kernels: &{kernels:?}, buffers: &[{}]", buffers(&module).join(", "))
}
