//! Which files make each shader. A file is named by its path in this package, without `.wgsl`.

#[derive(Default)]
pub struct Entry {
    pub name: &'static str,
    pub summary: &'static str,
    pub files: Vec<&'static str>,
    /// Boolean constants that the host sets when it compiles the shader.
    pub switches: &'static [&'static str],
    /// Declarations in front of the files, for those that several shaders include with different values.
    pub fixed: &'static str,
    /// Stands, while the shader is checked, for the declarations that whoever uses it adds.
    #[cfg_attr(not(feature = "kernels"), expect(dead_code))]
    pub supplied: &'static str,
}

fn entry(name: &'static str, summary: &'static str, files: &[&[&'static str]]) -> Entry {
    Entry { name, summary, files: files.concat(), ..Entry::default() }
}

const WORLD: &[&str] = &[
    "shared/world",
    "math/fixed",
    "math/hash",
    "terrain/lattice",
    "terrain/noise",
    "terrain/landform",
    "terrain/coast",
    "terrain/gully",
    "terrain/height",
    "fold/isometry",
    "fold/sector",
    "fold/blend",
    "fold/wander",
    "surface/biome",
    "surface/climate",
    "world/preset",
    "surface/shade",
    "surface/cover",
    "edit/piece",
    "edit/table",
    "edit/digs",
    "edit/shaping",
    "water/sampling/hydrology",
    "water/sampling/spline",
    "water/sampling/ground",
    "water/sampling/channel",
    "water/sampling/map",
    "world/units",
    "world/stages",
    "world/layer",
];

/// For a shader that serves any world.
const ANY_WORLD: &str =
    "const ISO_MAY_HAVE_WATER = true;\nconst ISO_MAY_HAVE_EDITS = true;\nconst ISO_MAY_FOLD = true;\n";

pub fn world() -> Entry {
    let supplied = "@group(0) @binding(0) var<uniform> iso_world: IsoWorld;
        @group(0) @binding(1) var<storage, read> iso_water: array<i32>;
        @group(0) @binding(2) var<storage, read> iso_edits: array<i32>;";
    let summary =
        "The functions that give any world. It has no entry point, and its bindings are still to be declared.";
    Entry { supplied, fixed: ANY_WORLD, ..entry("world", summary, &[WORLD]) }
}

/// The passes of drainage and erosion, each with its file.
macro_rules! drainage {
    ($($name:literal)*) => {
        [$(($name, concat!("water/drainage/", $name))),*]
    };
}

pub fn exact_kernels() -> Vec<Entry> {
    let scatter = &[
        "math/fixed",
        "math/hash",
        "fold/isometry",
        "surface/scatter/lattice",
        "surface/scatter/kind",
        "surface/scatter/choice",
    ];
    let tick =
        &["shared/world", "shared/ecosystem", "math/fixed", "ecosystem/cell", "ecosystem/rules", "ecosystem/sweep"];
    let mut entries = vec![
        Entry {
            switches: &[
                "ISO_MAY_HAVE_WATER",
                "ISO_MAY_HAVE_EDITS",
                "ISO_MAY_FOLD",
                "WITH_FLOW",
                "WITH_SURFACE",
                "WITH_COVER",
            ],
            ..entry("sample", "Works out a world's samples.", &[WORLD, &["shared/fill", "fill/sample"]])
        },
        Entry {
            fixed: ANY_WORLD,
            ..entry(
                "layer",
                "Writes a layer's values.",
                &[WORLD, &["shared/fill", "fill/band", "fill/pack", "fill/fbm"]],
            )
        },
        entry("scatter", "Places objects.", &[&["shared/world", "shared/fill"], scatter, &["fill/objects"]]),
        entry("tick", "One tick of an ecosystem.", &[tick]),
    ];
    let prelude = &["shared/drainage", "math/hash", "water/drainage/grid", "water/drainage/erosion"];
    let passes = drainage!("receivers" "jump" "lowest_pass" "first_pass" "join" "spill" "descend" "start_levels"
        "finish_levels" "start_flow" "keep_flow" "send_flow" "start_grades" "cut" "walls" "scree" "stamp");
    entries.extend(passes.map(|(name, file)| entry(name, "A pass of drainage or erosion.", &[prelude, &[file]])));
    entries
}

pub fn renderer() -> Vec<Entry> {
    const TILE: &[&str] = &["shared/render", "render/tile"];
    const FRAME: &[&str] = &["shared/render", "render/tile", "render/grain", "render/frame"];
    let material = &["shared/world", "render/jobs", "render/grain", "surface/biome", "render/material"];
    let surface = &["render/surface", "render/life"];
    let land = &["render/present", "render/shadow", "render/ground", "render/stone", "render/land"];
    let water_and_sky = &["render/sea", "render/fresh", "render/water", "render/spray", "render/sky"];
    let culling = &["render/patches", "render/occlusion", "render/lists"];
    let place = &[
        "shared/world",
        "surface/scatter/kind",
        "render/instance",
        "render/place",
        "render/crowns",
        "render/undergrowth",
    ];
    vec![
        Entry {
            fixed: ANY_WORLD,
            ..entry("map_tile", "Colours a tile of the 2D map.", &[WORLD, TILE, &["render/jobs", "render/map_tile"]])
        },
        entry("material", "Turns a tile's samples into heights, normals and albedo.", &[TILE, material]),
        entry("survey", "Notes what each square of a tile holds.", &[TILE, &["render/jobs", "render/survey"]]),
        entry("light", "Bakes a tile's shadows and occlusion.", &[TILE, &["render/jobs", "render/light"]]),
        entry(
            "cull",
            "Lists the chunks of ground that can be seen.",
            &[FRAME, &["render/surface"], culling, &["render/compact", "render/cull"]],
        ),
        Entry {
            switches: &["HIGH_QUALITY", "RIVERS", "LIVING", "OWN_LOOK", "AIRLESS", "CALM", "ENCODE", "BLENDED"],
            fixed: "const LIGHTING = 1;\n",
            ..entry("land", "Draws the ground, the water and the sky.", &[FRAME, surface, land, water_and_sky])
        },
        Entry {
            switches: &["HIGH_QUALITY", "MULTISAMPLED", "ENCODE"],
            fixed: "const LIGHTING = 2;\n",
            ..entry(
                "objects",
                "Draws objects, as meshlets and impostors.",
                &[FRAME, &["render/present", "render/instance", "render/shadow", "render/objects"]],
            )
        },
        Entry {
            switches: &["LIVING", "OWN_LOOK", "OWN_OBJECTS"],
            ..entry(
                "place",
                "Culls objects and undergrowth, and lists them to draw.",
                &[FRAME, surface, culling, place],
            )
        },
        Entry {
            switches: &["ENCODE"],
            ..entry(
                "weather",
                "Draws an ecosystem's rain, clouds and fires.",
                &[FRAME, &["render/present", "render/life", "render/weather"]],
            )
        },
        entry("reflect", "Traces the water's reflections.", &[FRAME, &["render/reflect"]]),
        Entry { switches: &["SRGB_TARGET"], ..entry("map", "Draws the 2D map.", &[TILE, &["render/map"]]) },
        entry("blit", "Scales a picture to its target.", &[&["render/blit"]]),
    ]
}
