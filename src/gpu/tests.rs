//! Checks on the shaders' text through naga. They need no adapter.

use naga::{
    AtomicFunction, BinaryOperator, Expression, Literal, MathFunction, Module, ScalarKind, Statement, TypeInner, back,
    valid,
};

use super::{
    device::TICK_SOURCE,
    flow::{
        kernels::{PRELUDE, SOURCES},
        script::{HOPS, Pass, ROWS},
    },
    job::workgroup_size,
    kernels::{Band, FBM_PER_THREAD, layer_source},
    sampling::{Batch, Line, sample_source},
    scatter::{self, MARK_WORDS, PLOT_ROOM, POINTS, PlotBatch, PlotJob},
    self_check::{WOODED_PLOT, small_valley},
};
use crate::{
    Biome, Cpu, Layer, Sample, WATER_WGSL, WGSL, World,
    ecosystem::{clouds::CLOUD_STRIDE, layout, sky::Sky},
    generator::{lattice::Octave, recipe::Recipe},
    scatter::lattice::Lattice,
    water::table::Segment,
};

const BINDING: &str = "@group(0) @binding(0) var<uniform> iso_world: IsoWorld;";
const TABLE_BINDINGS: &str = "@group(0) @binding(1) var<storage, read> iso_water: array<i32>;
    @group(0) @binding(9) var<storage, read> iso_edits: array<i32>;";

fn flow_sources() -> impl Iterator<Item = String> {
    SOURCES.iter().map(|source| [PRELUDE, source].concat())
}

/// The statements of a block and of every block within it.
pub(crate) fn statements(block: &naga::Block) -> Vec<&Statement> {
    let within = block.iter().flat_map(|statement| match statement {
        Statement::Block(inner) => statements(inner),
        Statement::If { accept, reject, .. } => [statements(accept), statements(reject)].concat(),
        Statement::Loop { body, continuing, .. } => [statements(body), statements(continuing)].concat(),
        Statement::Switch { cases, .. } => cases.iter().flat_map(|case| statements(&case.body)).collect(),
        other => vec![other],
    });
    within.collect()
}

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
    let info = validated(source).ok().map(|(_, info)| info);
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
        // Threads run in any order. A sum, a least and a greatest do not depend on it, unless they are read on the way.
        let used =
            info.as_ref().map(|info| match module.functions.iter().find(|(_, own)| std::ptr::eq(*own, function)) {
                Some((handle, _)) => &info[handle],
                None => info.get_entry_point(0),
            });
        for statement in statements(&function.body) {
            if let Statement::Atomic { fun, result, .. } = statement {
                let is_read = result.zip(used).is_some_and(|(result, used)| used[result].ref_count > 0);
                let commutes = matches!(fun, AtomicFunction::Add | AtomicFunction::Min | AtomicFunction::Max);
                flag(is_read || !commutes, "atomic that depends on the order");
            }
        }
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
    for source in [sample_source(WATER_WGSL), layer_source(WATER_WGSL), scatter::SOURCE.into(), TICK_SOURCE.into()]
        .into_iter()
        .chain(flow_sources())
    {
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
        ("fn bad() { atomicExchange(&counter, 1u); }", "atomic that depends on the order"),
        ("fn bad() -> u32 { return atomicAdd(&counter, 1u); }", "atomic that depends on the order"),
    ] {
        let counter = "@group(0) @binding(1) var<storage, read_write> counter: atomic<u32>;";
        let found = inexact(&[WGSL, BINDING, counter, body].concat());
        assert!(found.iter().any(|each| each == what), "{body} gave {found:?}");
    }
}

#[test]
fn shared_structs_have_one_layout() {
    let source = layer_source(WATER_WGSL);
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
    assert_eq!(wgsl_layout(&sample_source(WATER_WGSL), "Batch"), rust_layout!(Batch: width height want is_points));
    assert_eq!(wgsl_layout(&sample_source(WATER_WGSL), "Line"), rust_layout!(Line: position offset));
    assert_eq!(
        wgsl_layout(&source, "IsoSegment"),
        rust_layout!(Segment: x y east south length level fall bank bank_fall half_width widening steepness hold)
    );
    assert_eq!(wgsl_layout(scatter::SOURCE, "IsoLattice"), rust_layout!(Lattice: cell spacing seed));
    assert_eq!(wgsl_layout(scatter::SOURCE, "PlotJob"), rust_layout!(PlotJob: cell slot padding));
    assert_eq!(wgsl_layout(scatter::SOURCE, "PlotBatch"), rust_layout!(PlotBatch: lattice jobs));
    for (name, value) in [("PLOT_ROOM", PLOT_ROOM), ("POINTS", POINTS), ("MARK_WORDS", MARK_WORDS)] {
        assert!(scatter::SOURCE.contains(&format!("const {name}: u32 = {value};")), "{name}");
    }
    assert_eq!(
        wgsl_layout(TICK_SOURCE, "Sky"),
        rust_layout!(Sky: salt is_night warmth rain_from cloud_column cloud_row seed_from strike fire_from fanning
            ash_fades deadwood_falls)
    );
    for (name, value) in [("STRIDE", layout::STRIDE), ("PLANE", layout::PLANE), ("CLOUD_STRIDE", CLOUD_STRIDE)] {
        assert!(TICK_SOURCE.contains(&format!("const {name}: i32 = {value};")), "{name}");
    }
    let flow = flow_sources().next().unwrap();
    assert_eq!(wgsl_layout(&flow, "Pass"), rust_layout!(Pass: width height salt gate most signal));
    for (name, value) in [("ROWS", ROWS), ("HOPS", HOPS)] {
        assert!(flow.contains(&format!("const {name}: u32 = {value};")), "{name}");
    }
}

#[test]
fn a_moved_member_is_caught() {
    let swapped = WATER_WGSL.replace("    bowl: i32,\n    rim: i32,", "    rim: i32,\n    bowl: i32,");
    assert_ne!(wgsl_layout(&layer_source(&swapped), "IsoWorld"), recipe_layout());
}

#[test]
fn the_kernels_translate_for_every_api() {
    assert_eq!([sample_source(WATER_WGSL), layer_source(WATER_WGSL)].map(|source| translate(&source)), [Ok(1), Ok(3)]);
    assert_eq!([scatter::SOURCE, TICK_SOURCE].map(translate), [Ok(3), Ok(1)]);
    assert_eq!(flow_sources().map(|source| translate(&source)).collect::<Vec<_>>(), vec![Ok(1); 17]);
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
fn the_public_texts_have_prefixed_names_and_no_bindings() {
    for (parts, bindings) in [([WGSL, BINDING, ""], 1), ([WATER_WGSL, BINDING, TABLE_BINDINGS], 3)] {
        let (module, _) = validated(&parts.concat()).unwrap();
        let functions = module.functions.iter().map(|(_, function)| &function.name);
        let constants = module.constants.iter().map(|(_, constant)| &constant.name);
        let names: Vec<&String> =
            functions.chain(constants).chain(module.types.iter().map(|(_, ty)| &ty.name)).flatten().collect();
        assert!(names.len() > 100);
        assert!(names.iter().all(|name| name.to_lowercase().starts_with("iso")), "{names:?}");
        assert_eq!((module.global_variables.len(), module.entry_points.len()), (bindings, 0));
    }
}

#[test]
fn the_self_check_sees_a_river_a_lake_and_each_class_of_object() {
    let (world, grid) = small_valley(&World::default());
    let biomes = Cpu::new().fill(&world, &grid, Layer::Biome);
    let counts = [Biome::River, Biome::Lake].map(|biome| biomes.bytes().iter().filter(|id| **id == biome.id()).count());
    assert!(counts[0] >= 5 && counts[1] >= 20, "{counts:?}");
    let classes = world.records(WOODED_PLOT, None).into_iter().filter_map(|record| Some(record.form.kind()?.class()));
    assert_eq!(classes.collect::<std::collections::HashSet<_>>().len(), 3);
}
