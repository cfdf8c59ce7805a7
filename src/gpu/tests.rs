//! Checks on the shaders' text through naga. They need no adapter.

use naga::{BinaryOperator, Expression, Literal, MathFunction, Module, ScalarKind, TypeInner, back, valid};

use super::{
    job::workgroup_size,
    kernels::{Band, FBM_PER_THREAD, layer_source},
    sampling::{Batch, Line, sample_source},
};
use crate::{
    Sample, WGSL,
    generator::{lattice::Octave, recipe::Recipe},
};

const BINDING: &str = "@group(0) @binding(0) var<uniform> iso_world: IsoWorld;";

pub(crate) fn validated(source: &str) -> Result<(Module, valid::ModuleInfo), String> {
    let module = naga::front::wgsl::parse_str(source).map_err(|error| error.emit_to_string(source))?;
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    let info = validator.validate(&module).map_err(|error| error.emit_to_string(source))?;
    Ok((module, info))
}

fn is_constant(expression: &Expression, function: &naga::Function) -> bool {
    match expression {
        Expression::Literal(_) | Expression::Constant(_) => true,
        Expression::Splat { value, .. } => is_constant(&function.expressions[*value], function),
        _ => false,
    }
}

/// The constructs that have given different results on different drivers.
fn inexact(source: &str) -> Vec<String> {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let mut found = Vec::new();
    let mut flag = |condition: bool, what: &str| found.extend(condition.then(|| what.to_owned()));
    let unsafe_scalar = |scalar: naga::Scalar| scalar.kind == ScalarKind::Float || scalar.width > 4;

    flag(!module.overrides.is_empty(), "override");
    flag(
        module.global_variables.iter().any(|(_, global)| global.space == naga::AddressSpace::WorkGroup),
        "workgroup memory",
    );
    flag(module.types.iter().any(|(_, ty)| ty.inner.scalar().is_some_and(unsafe_scalar)), "float or 64-bit");
    let functions = module.functions.iter().map(|(_, function)| function);
    for function in functions.chain(module.entry_points.iter().map(|entry| &entry.function)) {
        for (_, expression) in function.expressions.iter() {
            match *expression {
                Expression::Literal(literal) => flag(unsafe_scalar(literal.scalar()), "float or 64-bit"),
                Expression::As { kind, convert, .. } => {
                    flag(kind == ScalarKind::Float || convert == Some(8), "float or 64-bit")
                }
                Expression::Binary { op: BinaryOperator::Divide | BinaryOperator::Modulo, .. } => {
                    flag(true, "division")
                }
                Expression::Binary { op: BinaryOperator::ShiftLeft | BinaryOperator::ShiftRight, right, .. } => {
                    let masked = matches!(function.expressions[right], Expression::Binary { op: BinaryOperator::And, right, .. }
                        if function.expressions[right] == Expression::Literal(Literal::U32(31)));
                    flag(!masked && !is_constant(&function.expressions[right], function), "unmasked shift");
                }
                // This leaves out dot, clamp, the bit scans, and everything that makes a float.
                Expression::Math { fun, .. } => {
                    flag(!matches!(fun, MathFunction::Abs | MathFunction::Min | MathFunction::Max), "built-in")
                }
                _ => {}
            }
        }
    }
    found
}

/// Translates every entry point for Vulkan, Metal, Direct3D and OpenGL ES, with no optional capability.
pub(crate) fn translate(source: &str) -> Result<usize, String> {
    let (module, info) = validated(source)?;
    let spirv = back::spv::Options { fake_missing_bindings: true, ..Default::default() };
    back::spv::write_vec(&module, &info, &spirv, None).map_err(|error| format!("SPIR-V: {error}"))?;
    let metal = back::msl::Options { lang_version: (2, 0), fake_missing_bindings: true, ..Default::default() };
    let (_, translated) = back::msl::write_string(&module, &info, &metal, &Default::default())
        .map_err(|error| format!("MSL: {error}"))?;
    let reflected = back::hlsl::Writer::new(String::new(), &Default::default(), &Default::default())
        .write(&module, &info, None)
        .map_err(|error| format!("HLSL: {error}"))?;
    if translated.entry_point_names.iter().any(Result::is_err) || reflected.entry_point_names.iter().any(Result::is_err)
    {
        return Err("an entry point was left out".into());
    }
    for entry in &module.entry_points {
        if entry.stage == naga::ShaderStage::Compute {
            assert_eq!(workgroup_size(source, &entry.name), Some(entry.workgroup_size), "{}", entry.name);
        }
        let pipeline =
            back::glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        back::glsl::Writer::new(String::new(), &module, &info, &Default::default(), &pipeline, Default::default())
            .and_then(|mut writer| writer.write())
            .map_err(|error| format!("GLSL: {error}"))?;
    }
    Ok(module.entry_points.len())
}

/// A struct's members with their offsets, and its size.
pub(crate) type Layout = (Vec<(String, usize)>, usize);

pub(crate) fn wgsl_layout(source: &str, name: &str) -> Layout {
    let (module, _) = validated(source).unwrap();
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name));
    let Some((_, naga::Type { inner: TypeInner::Struct { members, span }, .. })) = found else {
        panic!("no struct {name}")
    };
    (members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize)).collect(), *span as usize)
}

macro_rules! rust_layout {
    ($name:ty: $($field:ident)*) => {
        (vec![$((stringify!($field).to_owned(), std::mem::offset_of!($name, $field))),*], size_of::<$name>())
    };
}
#[cfg(feature = "render")]
pub(crate) use rust_layout;

fn recipe_layout() -> Layout {
    rust_layout!(Recipe: continent_end shoreline_end bays_end shoreline bowl rim sea_level rise massif_cover
        cliff_cover mountains hills roughness erosion moisture temperature lumps horns octaves)
}

#[test]
fn the_kernels_that_make_world_data_use_only_exact_constructs() {
    for source in [sample_source(WGSL), layer_source(WGSL)] {
        assert_eq!(inexact(&source), Vec::<String>::new());
    }
}

#[test]
fn each_inexact_construct_is_caught() {
    for (body, what) in [
        ("fn bad(a: i32) -> i32 { return i32(f32(a) * 0.5); }", "float or 64-bit"),
        ("fn bad(a: vec2f) {}", "float or 64-bit"),
        ("fn bad(a: i64) -> i64 { return a; }", "float or 64-bit"),
        ("fn bad(a: i32) -> i32 { return a / 3; }", "division"),
        ("fn bad(a: u32) -> u32 { var b = a; b %= 3u; return b; }", "division"),
        ("fn bad(a: u32) -> u32 { return a << a; }", "unmasked shift"),
        ("fn bad(a: u32) -> u32 { return a >> (a & 63u); }", "unmasked shift"),
        ("fn bad(a: vec2i) -> i32 { return dot(a, a); }", "built-in"),
        ("fn bad(a: i32) -> i32 { return clamp(a, 0, 9); }", "built-in"),
        ("fn bad(a: u32) -> u32 { return firstLeadingBit(a); }", "built-in"),
        ("fn bad(a: u32) -> u32 { return countTrailingZeros(a); }", "built-in"),
        ("override bad: u32 = 1;", "override"),
        ("var<workgroup> bad: u32;", "workgroup memory"),
    ] {
        let found = inexact(&[WGSL, BINDING, body].concat());
        assert!(found.iter().any(|each| each == what), "{body} gave {found:?}");
    }
}

#[test]
fn shared_structs_have_one_layout() {
    let source = layer_source(WGSL);
    assert_eq!(wgsl_layout(&source, "IsoWorld"), recipe_layout());
    assert_eq!(
        wgsl_layout(&source, "IsoOctave"),
        rust_layout!(Octave: seed cells shift offset_x offset_y slope_gain amplitude turn)
    );
    assert_eq!(wgsl_layout(&source, "IsoSample"), rust_layout!(Sample: height surface));
    assert_eq!(
        wgsl_layout(&source, "Band"),
        rust_layout!(Band: width height border layer row_words values_shift stamp padding)
    );
    assert!(source.contains(&format!("const FBM_ROWS: u32 = {};", FBM_PER_THREAD[1])));
    assert_eq!(wgsl_layout(&sample_source(WGSL), "Batch"), rust_layout!(Batch: width height with_surface padding));
    assert_eq!(wgsl_layout(&sample_source(WGSL), "Line"), rust_layout!(Line: position offset));
}

#[test]
fn a_moved_member_is_caught() {
    let swapped = WGSL.replace("    bowl: i32,\n    rim: i32,", "    rim: i32,\n    bowl: i32,");
    assert_ne!(wgsl_layout(&layer_source(&swapped), "IsoWorld"), recipe_layout());
}

#[test]
fn the_kernels_translate_for_every_api() {
    assert_eq!([sample_source(WGSL), layer_source(WGSL)].map(|source| translate(&source)), [Ok(1), Ok(3)]);
}

#[test]
fn what_an_api_lacks_is_caught() {
    let optional = "@compute @workgroup_size(1) fn main() { var wide: u64 = 1lu; }";
    assert!(translate(optional).is_err());
    // Valid WGSL, but OpenGL ES 3.1 cannot sample one texture through two samplers.
    let two_samplers = "
        @group(0) @binding(0) var image: texture_2d<f32>;
        @group(0) @binding(1) var a: sampler;
        @group(0) @binding(2) var b: sampler;
        @fragment fn main() -> @location(0) vec4f { return textureSample(image, a, vec2f()) + textureSample(image, b, vec2f()); }";
    assert!(translate(two_samplers).unwrap_err().starts_with("GLSL"));
}

#[test]
fn the_public_text_has_prefixed_names_and_no_bindings() {
    let (module, _) = validated(&[WGSL, BINDING].concat()).unwrap();
    let functions = module.functions.iter().map(|(_, function)| &function.name);
    let constants = module.constants.iter().map(|(_, constant)| &constant.name);
    let names: Vec<&String> =
        functions.chain(constants).chain(module.types.iter().map(|(_, ty)| &ty.name)).flatten().collect();
    assert!(names.len() > 100);
    assert!(names.iter().all(|name| name.to_lowercase().starts_with("iso")), "{names:?}");
    assert_eq!((module.global_variables.len(), module.entry_points.len()), (1, 0));
}
