//! What a recipe means: its operations against formulas in f64, its slopes, its salts, its errors and its limits.

use std::f64::consts::TAU;

use isoterra::{Position, Recipe, RecipeError, Seed, World};
use isoterra_core::{
    recipe::formula::fractal::{Fractal, Style},
    world::trial::EVERY_OPERATION,
};

crate::tests![
    each_operation_is_near_its_formula,
    noise_is_near_its_formula_in_both_precisions,
    decimals_are_read_exactly,
    the_extremes_of_arithmetic_are_defined,
    slopes_are_those_of_the_heights,
    noises_fill_their_ranges_and_have_the_cell_that_was_asked_for,
    noise_is_smooth_at_a_quarter_of_a_metre_however_tall_and_far_out,
    editing_one_line_changes_no_other_noise,
    each_call_of_a_function_has_its_own_noise_unless_it_is_given_a_salt,
    a_recipe_s_names_come_before_the_prelude_s,
    an_error_points_at_its_cause_and_says_what_to_do,
    text_reads_the_same_however_it_was_saved,
    what_passes_a_limit_is_refused,
    a_value_that_can_saturate_is_warned_of,
    a_cut_off_peak_and_a_newcomer_s_slips_are_warned_of,
    the_checked_recipe_uses_all_of_the_language,
];

pub fn world_of(text: &str) -> World {
    World::from_recipe(Seed(7), &Recipe::new(text).unwrap_or_else(|error| panic!("{text}\n{error}"))).unwrap()
}

pub fn metres_at(world: &World, x: f64, y: f64) -> f64 {
    world.metres(world.height(world.position(x, y).unwrap()))
}

/// The value of an expression that is a number, at any place.
fn number(expression: &str) -> impl Fn(f64, f64) -> f64 + use<> {
    let world = world_of(&format!("let u = x / 1 km; let v = y / 1 km; height = 0 m; moisture = {expression}"));
    move |x, y| {
        let Position { x, y } = world.position(x, y).unwrap();
        f64::from(world.stages.source.recipe.as_ref().unwrap().reference([x, y, 0, 0, 0])[3]) / f64::from(1 << 24)
    }
}

/// Some places within a distance of the centre, on whole metres.
fn places(count: usize, reach: u32) -> Vec<(f64, f64)> {
    let mut random = Seed(5).stream(0);
    let mut coordinate = || f64::from(random.below(2 * reach)) - f64::from(reach);
    (0..count).map(|_| (coordinate(), coordinate())).collect()
}

fn each_operation_is_near_its_formula() {
    fn ease(t: f64) -> f64 {
        t.clamp(0.0, 1.0).powi(2) * (3.0 - 2.0 * t.clamp(0.0, 1.0))
    }
    type Formula = fn(f64, f64) -> f64;
    let cases: [(&str, Formula); 27] = [
        ("u + v * 3 - u * v", |u, v| u + v * 3.0 - u * v),
        ("u / (3 + v)", |u, v| u / (3.0 + v)),
        ("-u ^ 2 + 2 ^ -1", |u, _| -u * u + 0.5),
        ("(2.5 + u) ^ (0.7 * v)", |u, v| (2.5 + u).powf(0.7 * v)),
        ("sqrt(u)", |u, _| u.max(0.0).sqrt()),
        ("hypot(u, v)", f64::hypot),
        ("sin(u * 1000 deg) + cos(v * 50°)", |u, v| (u * 1000.0).to_radians().sin() + (v * 50.0).to_radians().cos()),
        ("exp2(u) + log2(3 + v)", |u, v| u.exp2() + (3.0 + v).log2()),
        ("min(u, v) + 2 * max(u, 0.5) + abs(v)", |u, v| u.min(v) + 2.0 * u.max(0.5) + v.abs()),
        ("clamp(u, -1, 50%)", |u, _| u.clamp(-1.0, 0.5)),
        ("floor(u + 0.0001) + mod(v + 0.0001, 0.25)", |u, v| (u + 0.0001).floor() + (v + 0.0001).rem_euclid(0.25)),
        ("mix(3, u, v)", |u, v| 3.0 + (u - 3.0) * v.clamp(0.0, 1.0)),
        ("smoothstep(1, -1, u)", |u, _| ease((u - 1.0) / -2.0)),
        ("remap(x, 0 m, 2 km, 4, 8)", |u, _| 4.0 + 2.0 * u.clamp(0.0, 2.0)),
        ("smooth_min(u, v, 0.8)", |u, v| u.min(v) - (0.8 - (u - v).abs()).max(0.0).powi(2) / 3.2),
        ("smooth_abs(u, 0.5)", |u, _| if u.abs() < 0.5 { 0.25 + u * u } else { u.abs() }),
        ("terrace(u, 0.5, riser: 0.5)", |u, _| 0.5 * (2.0 * u).floor() + 0.5 * ease(4.0 * u.rem_euclid(0.5) - 1.0)),
        ("curve(u, [(-1, 2), (1, 6)])", |u, _| 2.0 + 4.0 * ease((u + 1.0) / 2.0)),
        // On a straight run of points it is straight.
        ("curve(clamp(u, 0, 1), [(-1, -3), (0, 0), (0.25, 0.75), (1, 3), (3, 9)])", |u, _| 3.0 * u.clamp(0.0, 1.0)),
        ("if(u < v and not v >= 1 or u == 9, 1, 2)", |u, v| if u < v && v < 1.0 { 1.0 } else { 2.0 }),
        ("distance((1 km, 0 m)) / 1 km", |u, v| (u - 1.0).hypot(v)),
        ("distance([(0 m, 0 m), (1 km, 0 m)]) / 1 km", |u, v| (u - u.clamp(0.0, 1.0)).hypot(v)),
        ("along([(0 m, -9 km), (0 m, 0 m), (0 m, 1 km)]) / 1 km", |_, v| 9.0 + v.min(1.0)),
        ("turn(here, 30 deg).x / 1 km", |u, v| u * (TAU / 12.0).cos() + v * (TAU / 12.0).sin()),
        ("stretch(here, y: 4).y / 1 km", |_, v| v / 4.0),
        ("cycle(x + 0.5 m, every: 256 m)", |u, _| ((1000.0 * u + 0.5) / 256.0).rem_euclid(1.0)),
        ("steepness(0.3 * x - 0.4 * y)", |_, _| 0.5),
    ];
    for (expression, formula) in cases {
        let value = number(expression);
        for (x, y) in places(300, 2000) {
            let (actual, expected) = (value(x, y), formula(x / 1000.0, y / 1000.0));
            assert!((actual - expected).abs() < 4e-6, "{expression} is {actual} at {x}, {y}, and should be {expected}");
        }
    }
}

/// Gradient noise with a quintic fade, at a place in cells.
fn gradient_noise([x, y]: [f64; 2], seed: u32) -> f64 {
    let fade = |t: f64| t * t * t * (10.0 + t * (6.0 * t - 15.0));
    let corner = |[i, j]: [f64; 2]| {
        let hash = isoterra::hash2(i as i32, j as i32, seed);
        let [east, south] = [hash << 16, hash].map(|bits| f64::from(bits as i32 >> 25 | 1) / 64.0);
        (east * (x - i) + south * (y - j)) * fade(1.0 - (x - i).abs()) * fade(1.0 - (y - j).abs())
    };
    [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|[i, j]| corner([x.floor() + i, y.floor() + j])).iter().sum()
}

fn noise_is_near_its_formula_in_both_precisions() {
    const ONE: i32 = 1 << 24;
    // Cells of 48 m and of 3 km.
    for (frequency, precision, tolerance) in [(700_001, 0, 3e-4), (11_003, 1, 1e-6)] {
        let fractal = Fractal::new(false, [5, frequency, ONE, ONE / 2, 2 * ONE, i32::MAX]);
        let [_, east, south, seed, _] = fractal.octaves[precision][0];
        for (x, y) in places(5000, 2_000_000_000) {
            let cells =
                [x + f64::from(east), y + f64::from(south)].map(|steps| steps * f64::from(frequency) / 2_f64.powi(32));
            let w = (gradient_noise(cells, seed as u32) * 4.0 / 3.0).clamp(-1.0, 1.0);
            let [found, ..] = fractal.at(Style { is_folded: false, has_slope: false }, [x as i32, 0, y as i32, 0]);
            let error = f64::from(found) / f64::from(ONE) - w * (3.0 - w * w) / 2.0;
            assert!(error.abs() < tolerance, "{frequency} is off by {error} at {x}, {y}");
        }
    }
}

fn decimals_are_read_exactly() {
    let steps = |length: &str| world_of(&format!("height = {length}")).height(Position::default()).0;
    // A float cannot tell these from half of a step.
    let near_half = ["0.0001220703125 m", "0.00012207031249999999999 m"].map(steps);
    assert_eq!(
        (near_half, ["1.5 km", "150000cm", ".25 m", "-3 mm"].map(steps)),
        ([1, 0], [6_144_000, 6_144_000, 1024, -12])
    );
}

fn the_extremes_of_arithmetic_are_defined() {
    let at_centre = |expression: &str| number(&format!("({expression}) / 16"))(0.0, 0.0) * 16.0;
    let cases = [
        ("1 / u", 128.0),
        ("-1 / u", -128.0),
        ("u / u", 0.0),
        ("(100 + u) * 100", 128.0),
        ("u - 100 - 100", -128.0),
        ("log2(u)", -24.0),
    ];
    for (expression, expected) in cases {
        assert_eq!(at_centre(expression), expected, "{expression}");
    }
    // A coordinate keeps its precision where a length would have saturated.
    assert_eq!(metres_at(&world_of("height = x - 15999 km"), 15_999_123.5, 0.0), 123.5);
    assert_eq!(metres_at(&world_of("height = 100 km"), 0.0, 0.0), 3583.9375);
}

fn slopes_are_those_of_the_heights() {
    let heights = [
        "300 m * fbm(octaves: 3, at: warp(turn(here, 40 deg), by: 200 m))",
        "80 m * ridged(cell: 700 m, octaves: 2) * exp2(fbm(octaves: 1)) / (2 + sin(x / 1 km * 100 deg))",
        "mix(0.2 * distance(), 50 m * cell_edge(), smoothstep(-0.5, 0.5, fbm(octaves: 1)))",
        "curve(sqrt(billow(octaves: 1) + 0.1), [(0, 0 m), (0.6, 30 m), (1.2, 200 m)]) + 40 m * log2(2 + cell_distance())",
        "terrace(100 m * fbm(octaves: 1), 40 m, riser: 1) + 0.1 * distance([(0 m, 0 m), (700 m, 900 m)]) + 9 m * dunes(400 m)",
    ];
    for height in heights {
        let (world, slopes) = (
            world_of(&format!("height = {height}")),
            ["x", "y"].map(|axis| number(&format!("gradient({height}).{axis}"))),
        );
        // A noise's salt comes from its statement, so the heights are read from one of the same name.
        let measured = number(&format!("({height}) / 100 m"));
        let is_off = |&(x, y): &(f64, f64)| {
            let rises = [(0.25, 0.0), (0.0, 0.25)]
                .map(|(dx, dy)| 200.0 * (measured(x + dx, y + dy) - measured(x - dx, y - dy)));
            (0..2).any(|axis| (slopes[axis](x, y) - rises[axis]).abs() > 0.004)
        };
        // A few places lie on a crease.
        assert!(places(400, 3000).into_iter().filter(is_off).count() <= 6, "{height}");
        assert_ne!(metres_at(&world, 0.0, 0.0), metres_at(&world, 300.0, 0.0));
    }
}

fn noises_fill_their_ranges_and_have_the_cell_that_was_asked_for() {
    let noises = [
        ("fbm()", -1.0),
        ("fbm(octaves: 1)", -1.0),
        ("fbm(gain: 0.9)", -1.0),
        ("ridged()", 0.0),
        ("billow(octaves: 2)", 0.0),
        ("cell_edge()", 0.0),
        ("cell_distance()", 0.0),
        ("white()", 0.0),
        ("cell_value()", 0.0),
    ];
    for (noise, least) in noises {
        let value = number(noise);
        let values: Vec<f64> = places(4000, 100_000).into_iter().map(|(x, y)| value(x, y)).collect();
        let (low, high) = values.iter().fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(*it), high.max(*it)));
        assert!(least <= low && high <= 1.0 && high - low > 0.7 * (1.0 - least), "{noise} runs from {low} to {high}");
    }
    for cell in [0.3, 7.0, 333.0, 90_000.0] {
        let value = number(&format!("white(cell: {cell} m)"));
        let changes = (0..1500)
            .filter(|step| value(f64::from(*step) * cell / 10.0, 0.0) != value(f64::from(step + 1) * cell / 10.0, 0.0));
        assert!((149..=151).contains(&changes.count()), "{cell}");
    }
}

fn noise_is_smooth_at_a_quarter_of_a_metre_however_tall_and_far_out() {
    for height in
        ["3000 m * fbm(cell: 9 km, octaves: 3)", "3000 m * fbm(cell: 9 km, octaves: 2, at: warp(by: 2 km, cell: 7 km))"]
    {
        let world = world_of(&format!("heights = -4 km .. 4 km; height = {height}"));
        for start in [-5000.0, 15_900_000.0] {
            // Across several cells. A crease or a terrace would bend the ground by more than the rounding of its heights does.
            let heights: Vec<f64> =
                (0..40_000).map(|step| metres_at(&world, start + 0.25 * f64::from(step), start)).collect();
            let bend = heights.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f64::max);
            assert!(bend < 0.004, "{height} bends by {bend} m from {start}");
        }
    }
}

fn editing_one_line_changes_no_other_noise() {
    let profile =
        |text: &str| places(20, 3000).into_iter().map(|(x, y)| metres_at(&world_of(text), x, y)).collect::<Vec<_>>();
    let plain = profile("let hills = 50 m * fbm()\nheight = hills");
    assert_eq!(
        plain,
        profile("height = hills + 0 * other  # new\nlet other = 9 m * fbm()\n\nlet hills =\n  50 m*fbm( )")
    );
    assert_eq!(plain, profile("let hills = 0 m * ridged() + 50 m * fbm() + 0 m * fbm()\nheight = hills"));
    assert_ne!(plain, profile("let knolls = 50 m * fbm()\nheight = knolls"));
    assert_eq!(profile("let hills = 50 m * fbm(salt: 3)\nheight = hills"), profile("height = 50 m * fbm(salt: 3)"));
}

fn each_call_of_a_function_has_its_own_noise_unless_it_is_given_a_salt() {
    let difference =
        |calls: &str| metres_at(&world_of(&format!("fn hills() = 50 m * fbm(salt: 1)\nheight = {calls}")), 70.0, 20.0);
    assert_ne!(difference("hills() - hills()"), 0.0);
    assert_eq!(difference("hills(salt: 4) - hills(salt: 4)"), 0.0);
    assert_ne!(difference("hills(salt: 4) - hills(salt: 5)"), 0.0);
    let (to_centre, distance) =
        (number("distance(cell_centre(256 m, salt: 1)) / 256 m"), number("cell_distance(256 m, salt: 1)"));
    assert!(places(200, 3000).into_iter().all(|(x, y)| (to_centre(x, y).min(1.0) - distance(x, y)).abs() < 1e-5));
}

fn a_recipe_s_names_come_before_the_prelude_s() {
    // The prelude's `clamp` goes on using the prelude's `max`.
    let world = world_of(
        "fn max(a, b) = a + b\nlet here = 2 m; let land = 1 m\nheight = max(here, land) + clamp(1 m, 10 m, 20 m) + 0 m * fbm()",
    );
    assert_eq!(metres_at(&world, 0.0, 0.0), 13.0);
}

fn an_error_points_at_its_cause_and_says_what_to_do() {
    let error = Recipe::new("# Hills\nlet hills = 50 m * fbm(cel: 1 km)\nheight = hills").unwrap_err();
    let expected = "line 2, column 24: there is no input `cel`: did you mean `cell`?
    2 | let hills = 50 m * fbm(cel: 1 km)
      |                        ^^^";
    assert_eq!(error.to_string(), expected);

    // `@` stands before the cause.
    for (text, advice) in [
        ("@", "needs a height"),
        ("@height = fbm()", "multiply it by a length"),
        ("height = 5 m @+ fbm()", "a length and a number cannot be added: give the number a unit"),
        ("height = 5 m @* x", "divide one by its like"),
        ("height = @300 * fbm()", "give it its unit"),
        ("height = 9 m * @fmb()", "did you mean `fbm`?"),
        ("let hills = 1 m\nheight = @hils", "did you mean `hills`?"),
        ("height = 9 m * @fbm", "write `fbm(…)`"),
        ("height = 9 m * fbm(cell: @100)", "must be a length, not a number"),
        ("height = 9 m * @fbm(cell: x)", "the same everywhere"),
        ("height = 9 m * @fbm(octaves: 2.5)", "whole number from 1 to 16"),
        ("height = 9 m * @ridged(cell: 1 cm)", "at least 0.25 m"),
        ("height = @max(x, 0)", "give the number a unit"),
        ("height = @curve(x, [(1 m, 0 m), (0 m, 1 m)])", "must rise"),
        ("@heigth = 1 m", "did you mean `height`?"),
        ("@hills = 1 m", "write `let hills = …`"),
        ("let a = b\nlet b = @a\nheight = a", "made from itself"),
        ("let a = 1 m\nlet @a = 2 m\nheight = a", "given twice"),
        ("height = 9 m * @temperature", "`height` is made from itself"),
        ("height = 9 m * @perlin()", "a recipe has `fbm`"),
        ("fn f(a) = @f(a)\nheight = f(1 m)", "calls itself"),
        ("height = (1 m + 2 m@\nrivers = 50", "`)` is missing"),
        ("height = 1@,5 m", "decimals with a point"),
        ("height = @20 metres", "not a unit"),
        ("height = 1 m @// flat", "begins with `#`"),
        ("size = @4096\nheight = 1 m", "such as `4 km`"),
        ("size = endless\n@rivers = 50\nheight = 1 m", "needs an edge"),
        ("land = 40\n@sea = 3 m\nheight = 1 m", "only one"),
        ("param tall = @9 m in 0 m .. 5 m\nheight = tall", "within the range"),
        ("height = island() + @island(land: 50)", "only one island"),
    ] {
        let Err(RecipeError::Text(fault)) = Recipe::new(&text.replace('@', "")) else {
            panic!("{text} is not refused")
        };
        let before = text.split('@').next().unwrap();
        let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
        assert!((fault.line, fault.column) == place && fault.problem.contains(advice), "{text}\n{fault}");
    }
    assert_eq!(Recipe::new("height = ~ later ~\nlanguage = 2"), Err(RecipeError::Newer));
}

fn text_reads_the_same_however_it_was_saved() {
    let plain = Recipe::new("size = 2 km\nheight = 3 * 20 m * fbm() - 1 m\n").unwrap();
    for text in [
        "\u{feff}size = 2 km\r\nheight = 3 * 20 m * fbm() - 1 m",
        "\tsize=2km;height=3*20m*fbm()-1m  # 언덕\r\r",
        "size = 2\u{a0}km\n\nheight = 3 × 20\u{202f}m\n  * fbm()\n  − 1 m\u{200b}",
    ] {
        assert_eq!(Recipe::new(text).unwrap(), plain, "{text}");
    }
    let utf16: Vec<u8> = "\u{feff}height = 1 m".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Recipe::from_bytes(&utf16).unwrap_err().to_string().contains("UTF-8"));
}

fn what_passes_a_limit_is_refused() {
    let lines = |count: usize, line: fn(usize) -> String| (1..count).map(line).collect::<String>();
    for (text, limit) in [
        (" ".repeat(Recipe::MAX_BYTES + 1), "64 KiB"),
        (format!("height = {}", "(".repeat(9000)), "nested more than 48"),
        (format!("height = {}1 m", "-".repeat(9000)), "nested more than 48"),
        (format!("height = a1\n{}", lines(2000, |n| format!("let a{n} = a{}\n", n + 1))), "160 expressions deep"),
        (
            format!(
                "fn f0(a) = a\n{}height = f39(x)",
                lines(40, |n| format!("fn f{n}(a) = f{0}(a) + f{0}(a)\n", n - 1))
            ),
            "too large",
        ),
        (format!("height = 0 m{}", lines(2000, |n| format!(" + {n} m * white()"))), "limit is 8192"),
    ] {
        let error = Recipe::new(&text).unwrap_err().to_string();
        assert!(error.contains(limit) && error.len() < 600, "{error}");
    }
    let dear = Recipe::new(&format!("height = 0 m{}", " + 1 m * fbm(octaves: 16)".repeat(80))).unwrap();
    assert!(World::from_recipe(Seed(1), &dear).unwrap_err().to_string().contains("the limit is 500"));
    for recipe in Recipe::all() {
        let cost = World::from_recipe(Seed(1), &recipe).unwrap().definition().cost();
        // The arena lays out a game's map as well as its land.
        let share = if recipe.name() == Some("arena") { 2 } else { 1 };
        assert!(recipe.text().len() < share * Recipe::MAX_BYTES / 20 && cost < 100 * share as u32, "{cost}");
    }
}

fn a_value_that_can_saturate_is_warned_of() {
    let warned = |text: &str| Recipe::new(text).unwrap().warnings().iter().map(|it| it.column).collect::<Vec<_>>();
    assert_eq!(warned("height = 5 m * sin(x / 10 m * 360 deg)"), [22]);
    assert_eq!(warned("height = 5 m * sin(x / 100 m * 360 deg)"), [0; 0]);
    assert_eq!(warned("height = 5 m * min(abs(x) / 1 m, 1)"), [0; 0]);
    assert!(Recipe::all().all(|recipe| recipe.warnings().is_empty()));
}

fn a_cut_off_peak_and_a_newcomer_s_slips_are_warned_of() {
    for (text, expected) in [
        ("height = 6 km * cone(2 km)", Some("reaches 6000 m")),
        ("heights = 0 m .. 7 km; height = 6 km * cone(2 km) - 1 km", None),
        ("sea = none; height = 0.5 * x", Some("reaches -1024 m")),
        ("height = 9 m; moisture = 70", Some("`70%`")),
        ("height = 9 m; forest = 80", Some("`70%`")),
        ("height = 9 m; age = 9; hardness = 50", Some("`70%`")),
        ("height = 9 m; age = 9; rain = 50", Some("from 0 to 3")),
        ("height = 9 m; age = 9; rain = 3", None),
        ("height = 9 m; scatter post every 9 m, chance: 50", Some("`70%`")),
        ("height = 9 m; rock = 5 - 9 * slope", None),
        ("height = 9 m; rock = slope > 30", Some("tan(30 deg)")),
        ("height = 9 m; rock = slope > 2", None),
        ("let size = 300 m; height = 9 m", Some("no `let`")),
        ("let land = fbm(); height = 9 m * land", None),
    ] {
        let warnings: Vec<_> = Recipe::new(text).unwrap().warnings().into_iter().map(|it| it.problem).collect();
        assert_eq!(warnings.len(), expected.iter().len(), "{text}: {warnings:?}");
        assert!(expected.is_none_or(|expected| warnings[0].contains(expected)), "{text}: {warnings:?}");
    }
}

fn the_checked_recipe_uses_all_of_the_language() {
    // Those of images and of symmetry have cases of their own.
    let lines = Recipe::PRELUDE.lines().take_while(|line| *line != "## Images");
    let functions = lines.filter_map(|line| line.strip_prefix("fn ")?.split_once('(')).map(|(name, _)| name);
    let unused: Vec<_> =
        functions.filter(|name| !name.starts_with('_') && !EVERY_OPERATION.contains(&format!("{name}("))).collect();
    assert_eq!(unused, [""; 0]);
}
