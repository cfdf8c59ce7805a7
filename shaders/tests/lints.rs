//! Checks on the shaders' text through naga. They need no adapter.

#[path = "../build/minify.rs"]
mod minify;

use isoterra_core::{Image, Recipe, Seed, World, world::trial::EVERY_OPERATION};
use isoterra_shaders::{EXACT, RENDERER, SAMPLE, Shader, WORLD};
use naga::{
    AtomicFunction, BinaryOperator, Expression, Literal, MathFunction, Module, ScalarKind, Statement, back, valid,
};

/// The statements of a block and of every block within it.
fn statements(block: &naga::Block) -> Vec<&Statement> {
    let within = block.iter().flat_map(|statement| match statement {
        Statement::Block(inner) => statements(inner),
        Statement::If { accept, reject, .. } => [statements(accept), statements(reject)].concat(),
        Statement::Loop { body, continuing, .. } => [statements(body), statements(continuing)].concat(),
        Statement::Switch { cases, .. } => cases.iter().flat_map(|case| statements(&case.body)).collect(),
        other => vec![other],
    });
    within.collect()
}

fn validated(source: &str) -> Result<(Module, valid::ModuleInfo), String> {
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
    let functions = module.functions.iter().map(|(handle, function)| (function, info.as_ref().map(|it| &it[handle])));
    let entries = module.entry_points.iter().enumerate();
    let entries = entries.map(|(index, entry)| (&entry.function, info.as_ref().map(|it| it.get_entry_point(index))));
    for (function, used) in functions.chain(entries) {
        // Threads run in any order. A sum, a least and a greatest do not depend on it, unless they are read on the way.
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
fn translate(source: &str) -> Result<usize, String> {
    let (module, info) = validated(source)?;
    let spirv = back::spv::Options { fake_missing_bindings: true, ..Default::default() };
    back::spv::write_vec(&module, &info, &spirv, None).map_err(|error| format!("SPIR-V: {error}"))?;
    let metal = back::msl::Options { lang_version: (2, 1), fake_missing_bindings: true, ..Default::default() };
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
        let pipeline =
            back::glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        back::glsl::Writer::new(String::new(), &module, &info, &Default::default(), &pipeline, Default::default())
            .and_then(|mut writer| writer.write())
            .map_err(|error| format!("GLSL: {error}"))?;
    }
    Ok(module.entry_points.len())
}

#[test]
fn the_kernels_that_make_world_data_use_only_exact_constructs() {
    assert!(EXACT.len() > 20);
    for shader in EXACT {
        assert_eq!(inexact(&shader.whole_source().text), Vec::<String>::new(), "{}", shader.name);
    }
}

#[test]
fn a_recipe_s_kernel_uses_only_exact_constructs_and_translates_for_every_api() {
    let recipe: Recipe = format!("{EVERY_OPERATION}\nimage picture\nlayer steep = steepness(picture)").parse().unwrap();
    let recipe = recipe.with_image("picture", &Image::from_metres(2, 2, [0.0; 4]).unwrap()).unwrap();
    let world = World::from_recipe(Seed(1), &recipe).unwrap();
    let text = SAMPLE.source_for(&[true; 6], world.stages.source.program().map(|program| &**program)).text;
    assert!(text.contains("fn iso_op_carve(") && text.contains("fn iso_image("));
    assert_eq!((inexact(&text), translate(&text)), (Vec::new(), Ok(1)));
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
        (
            "@compute @workgroup_size(1) fn first() { atomicAdd(&counter, 1u); }
             @compute @workgroup_size(1) fn second() { atomicMax(&counter, atomicAdd(&counter, 1u)); }",
            "atomic that depends on the order",
        ),
    ] {
        let counter = "@group(0) @binding(1) var<storage, read_write> counter: atomic<u32>;";
        let found = inexact(&[counter, body].concat());
        assert!(found.iter().any(|each| each == what), "{body} gave {found:?}");
    }
}

/// The texts of some shaders, each with its switches off and, if it has any, with them on.
fn variants(shaders: &[&'static Shader]) -> Vec<String> {
    let text = |shader: &'static Shader, is_on| shader.source(&vec![is_on; shader.switches.len()]).text;
    let mut texts: Vec<String> = shaders.iter().flat_map(|shader| [text(shader, false), text(shader, true)]).collect();
    texts.dedup();
    texts
}

#[test]
fn every_shader_translates_for_every_api() {
    for text in variants(&[EXACT, RENDERER].concat()) {
        assert!(translate(&text).unwrap() > 0);
    }
}

#[test]
fn workgroup_sizes_and_buffers_are_reflected() {
    use isoterra_shaders::Buffer::{ReadOnly, ReadWrite, Uniform};
    let storage = [ReadOnly, ReadWrite, ReadOnly, ReadOnly, ReadOnly, ReadWrite, ReadOnly, ReadOnly];
    assert_eq!(SAMPLE.buffers, [&[Uniform; 2][..], &storage].concat());
    let [(name, [x, y, 1])] = SAMPLE.kernels else { panic!("{:?}", SAMPLE.kernels) };
    assert!(SAMPLE.whole_source().text.contains(&format!("@workgroup_size({x}, {y})\nfn {name}(")));
}

#[test]
fn a_minified_shader_keeps_only_the_spaces_that_part_its_tokens() {
    let text = "// A ² note.\n\nfn f() {\n    return // Why.\n    a / b - -1; // Half.\n}\n";
    assert_eq!(minify::minify(text), "fn f(){return a/b- -1;}");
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
fn the_worlds_text_has_only_prefixed_names() {
    let bindings = "@group(0) @binding(0) var<uniform> iso_world: IsoWorld;
        @group(0) @binding(1) var<storage, read> iso_water: array<i32>;
        @group(0) @binding(2) var<storage, read> iso_edits: array<i32>;";
    let (module, _) = validated(&(WORLD.source(&[]).text + bindings)).unwrap();
    let functions = module.functions.iter().map(|(_, function)| &function.name);
    let constants = module.constants.iter().map(|(_, constant)| &constant.name);
    let types = module.types.iter().map(|(_, ty)| &ty.name);
    let names: Vec<&String> = functions.chain(constants).chain(types).flatten().collect();
    assert!(names.len() > 100);
    assert!(names.iter().all(|name| name.to_lowercase().starts_with("iso")), "{names:?}");
    assert_eq!((module.global_variables.len(), module.entry_points.len()), (3, 0));
}

/// The constant edges of each call of `smoothstep` and `fade_out`, in the order in which they are given.
fn constant_edges(source: &str) -> Vec<[f32; 2]> {
    let (module, _) = validated(source).unwrap();
    let mut edges = Vec::new();
    for function in module
        .functions
        .iter()
        .map(|(_, function)| function)
        .chain(module.entry_points.iter().map(|entry| &entry.function))
    {
        let constant = |handle| {
            let expression = match function.expressions[handle] {
                Expression::Constant(constant) => &module.global_expressions[module.constants[constant].init],
                ref other => other,
            };
            if let Expression::Literal(Literal::F32(value)) = expression { Some(*value) } else { None }
        };
        let mut pairs = Vec::new();
        for (_, expression) in function.expressions.iter() {
            if let Expression::Math { fun: MathFunction::SmoothStep, arg, arg1: Some(high), .. } = *expression {
                pairs.push((arg, high));
            }
        }
        for statement in statements(&function.body) {
            if let Statement::Call { function, arguments, .. } = statement
                && module.functions[*function].name.as_deref() == Some("fade_out")
            {
                pairs.push((arguments[0], arguments[1]));
            }
        }
        edges.extend(pairs.into_iter().filter_map(|(low, high)| Some([constant(low)?, constant(high)?])));
    }
    edges
}

/// Metal and SPIR-V leave `smoothstep` undefined when its edges are reversed.
#[test]
fn every_smoothstep_has_its_edges_in_order() {
    assert_eq!(constant_edges("fn bad(x: f32) -> f32 { return smoothstep(1.0, 0.5, x); }"), [[1.0, 0.5]]);
    let edges: Vec<[f32; 2]> = variants(RENDERER).iter().flat_map(|shader| constant_edges(shader)).collect();
    assert!(edges.len() > 30 && edges.iter().all(|[low, high]| low < high), "{edges:?}");
}
