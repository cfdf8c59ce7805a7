//! A seeded generator of recipes that are well typed, and otherwise as awkward as can be.

use isoterra::{Seed, Stream};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Length,
    Angle,
    Point,
    Condition,
}

/// In a pattern, `N`, `L`, `A`, `P` and `C` stand for an expression of a type, `W` for a cell's width, and `F` for a fractal's inputs.
#[rustfmt::skip]
fn patterns(of: Type) -> &'static [&'static str] {
    match of {
        Type::Number => &[
            "fbm(F)", "fbm(F, at: P)", "ridged(F)", "billow(F, at: P)", "white(W, at: P)", "cell_distance(W, P)", "cell_edge(W)",
            "cell_value(W, P)", "cell_edge(W, (y, x))", "cycle(L, W)", "(N + N)", "(N - N)", "(N * N)", "(N / N)", "(L / L)", "(A / A)", "-N", "(N / 0)",
            "(N * 127 * 127)", "min(N, N)", "max(N, N)", "abs(N)", "clamp(N, 0, 1)", "smooth_min(N, N, N)", "floor(N, N)",
            "mod(N, N)", "sqrt(N)", "hypot(N, N)", "sin(A)", "cos(A)", "exp2(N)", "log2(N)", "(N) ^ 3", "pow(N, N)", "mix(N, N, N)",
            "if(C, N, N)", "smoothstep(-0.1, 0.1, N)", "smoothstep(L, L, L)", "steepness(L)", "gradient(L).x", "cone(L, P)",
            "curve(N, [(-1, N), (0, 0.3), (0.2, N)])", "(max(N, 0) * N)", "random(N, N)",
        ],
        Type::Length => &[
            "(L + L)", "(L - L)", "(L * N)", "(300 m * N)", "(20 m * N)", "(L / N)", "(L / (N - N))", "-L", "(P).x", "(P).y", "min(L, L)",
            "max(L, L)", "mix(L, L, N)", "mix(L, L, smoothstep(-0.05, 0.05, N))", "if(C, L, L)", "terrace(L, L)", "mod(L, 700 m)",
            "remap(N, N, N, L, L)", "distance(P, P)", "hypot(L, L)", "gullies(L, L, W, octaves: 2)", "(L * 100 * 100)",
            "distance([(0 m, 0 m), P, (900 m, -40 m)])", "along([(-70 m, 30 m), (900 m, -40 m)], P)", "(L * clamp(N, 0, 1))",
        ],
        Type::Angle => &["(A + A)", "(A * N)", "(360 deg * N)", "mix(A, A, N)"],
        Type::Point => &[
            "warp(P, by: L, cell: W, octaves: 2)", "warp(by: 40 m, cell: W)", "turn(P, A)", "stretch(P, N, N)", "(P + P)", "(P - P)",
            "(P * N)", "(L, L)", "(y, x)", "mix(P, P, N)", "if(C, P, P)", "cell_centre(W, P)",
        ],
        Type::Condition => &["(N < N)", "(N >= N)", "(L > L)", "(L <= L)", "(N == N)", "(L != L)", "(C and C)", "(C or C)", "(not C)"],
    }
}

fn leaves(of: Type) -> &'static [&'static str] {
    match of {
        Type::Number => &[
            "0",
            "1",
            "0.5",
            "0.0000001",
            "127.99",
            "3.7",
            "knob",
            "fbm(F)",
            "fbm(F)",
            "fbm(F)",
            "ridged(F)",
            "(x / 900 m)",
            "(100 * fbm(F))",
            "(cycle(y, 3 m) - 0.5)",
        ],
        Type::Length => &[
            "0 m",
            "1 mm",
            "13 m",
            "250 m",
            "500 km",
            "9000 km",
            "x",
            "y",
            "reach",
            "size",
            "(80 m * fbm(F))",
            "(400 km * fbm(F))",
            "(2 m * cycle(x + y, 5 m))",
        ],
        Type::Angle => &["0 deg", "33 deg", "90 deg", "40000 deg"],
        Type::Point => &["here", "here", "here", "(100 m, -7 km)"],
        Type::Condition => &["(x > y)", "(fbm(F) > 0)"],
    }
}

struct Writer {
    random: Stream,
    /// The `let` statements so far.
    named: Vec<(Type, String)>,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.below(choices.len() as u32) as usize]
    }

    fn expression(&mut self, of: Type, depth: u32) -> String {
        let names: Vec<String> =
            self.named.iter().filter(|(kind, _)| *kind == of).map(|(_, name)| name.clone()).collect();
        if depth == 0 && !names.is_empty() && self.random.below(2) == 0 {
            return names[self.random.below(names.len() as u32) as usize].clone();
        }
        let pattern = self.pick(if depth == 0 { leaves(of) } else { patterns(of) });
        self.fill(pattern, depth)
    }

    fn fill(&mut self, pattern: &str, depth: u32) -> String {
        let mut part = |mark: char| {
            let inner = self.random.below(depth.max(1));
            match mark {
                'N' => self.expression(Type::Number, inner),
                'L' => self.expression(Type::Length, inner),
                'A' => self.expression(Type::Angle, inner),
                'P' => self.expression(Type::Point, inner),
                'C' => self.expression(Type::Condition, inner),
                'W' => self.pick(&["0.25 m", "3 m", "77 m", "512 m", "3 km", "400 km", "reach"]).into(),
                'F' => {
                    let shape = [
                        "octaves: 1",
                        "octaves: 3",
                        "octaves: 5, gain: 0.7",
                        "octaves: 2, gain: 1, lacunarity: 16",
                        "octaves: 16",
                        "octaves: 9, gain: 0.45, lacunarity: 2.1",
                    ];
                    format!("{}, {}", self.fill("cell: W", 0), self.pick(&shape))
                }
                other => other.into(),
            }
        };
        pattern.chars().map(&mut part).collect()
    }
}

/// A recipe with a rough ground that its rules share a noise with, and some of every statement about the surface.
pub fn random_surface(seed: u32) -> String {
    let given = [(Type::Length, "altitude"), (Type::Length, "depth"), (Type::Number, "slope"), (Type::Number, "rough")];
    let named = given.map(|(of, name)| (of, name.into())).into();
    let mut writer = Writer { random: Seed(seed).stream(3), named };
    let mut text = String::from(
        "size = endless; param knob = 0.3 in -2 .. 2; param reach = 640 m in 1 m .. 9 km
        let rough = fbm(cell: 300 m, octaves: 3); height = 90 m * rough + 9 m\n",
    );
    text += &writer.fill("layer ore = mod(N)\nscatter post every 3 m when C, chance: mod(N), size: 1 m .. 2 m\n", 2);
    for rule in [
        "grass = N",
        "rock = mod(N)",
        "sand = C",
        "snow = snow + 0.3 * N",
        "forest = mod(N)",
        "rock_colour = rgb(N, mod(N), 0.4)",
        "grass_colour = curve(L, [(0 m, #102030), (40 m, #f08000), (90 m, #00ff7f)])",
        "sand_colour = mix(#ffffff, #000000 + #203040 * N, N)",
        "biome bog when C, colour: #204060",
        "biome taiga when C",
    ] {
        if writer.random.below(3) == 0 {
            text += &(writer.fill(rule, 2) + "\n");
        }
    }
    text
}

pub fn random_recipe(seed: u32) -> String {
    let mut writer = Writer { random: Seed(seed).stream(1), named: Vec::new() };
    let mut text =
        String::from("heights = -11 km .. 9 km\nparam knob = 0.3 in -2 .. 2\nparam reach = 640 m in 1 m .. 9 km\n");
    for number in 0..writer.random.below(4) {
        let of = [Type::Number, Type::Length, Type::Point][writer.random.below(3) as usize];
        text += &format!("let v{number} = {}\n", writer.expression(of, 2));
        writer.named.push((of, format!("v{number}")));
    }
    if writer.random.below(16) == 0 {
        writer.named.push((Type::Length, "island(land: 60)".into()));
    }
    // The remainders keep the outputs' own clamps from hiding a wrong value.
    let height = writer.pick(&[
        "L",
        "mod(L, 8 km)",
        "mod(L, 3 km) + mod(L, 3 km) + 9 m * N",
        "mod(L, 8 km) + 60 m * N",
        "mod(L, 9 m) - mod(L, 8 km)",
    ]);
    text + &writer.fill(&format!("height = {height}\nmoisture = mod(N, 15)\n"), 4)
}
