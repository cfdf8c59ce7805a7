//! The functions of the prelude that have no body.

use super::{
    arithmetic::Outcome,
    names::{Compiler, Limit},
    noise::{Cellular, LEAST_CELL, Lattice, MOST_GULLY_OCTAVES},
    value::{LEVEL, Quantity, Value},
};
use crate::{
    input::param::Param,
    math::fixed::ONE,
    recipe::{
        formula::{fractal::MOST_OCTAVES, op::Op},
        graph::{ISLAND, Word, ZERO},
        program::ISLAND_PARAMS,
        syntax::literal::Kind,
    },
};

// In Q24.
const TWO_PI: i32 = 105_414_357;
const LN_2: i32 = 11_629_080;
const LOG2_E: i32 = 24_204_406;

fn parts(pair: &Value) -> &[Value; 2] {
    if let Value::Pair(parts) = pair { parts } else { unreachable!("its type has been checked") }
}

impl Compiler<'_> {
    /// The arguments are in the order of the prelude's inputs, and have their types.
    pub(super) fn primitive(&mut self, name: &str, arguments: &[Value], salt: u32) -> Outcome {
        match (name, arguments) {
            ("fbm" | "billow", [cell, octaves, gain, lacunarity, at]) => {
                let lattice = self.lattice(cell, at, salt)?;
                let shape = [
                    self.uniform("octaves", octaves, Limit::whole(1, MOST_OCTAVES as u32))?,
                    self.uniform("gain", gain, Limit::within(0, ONE))?,
                    self.uniform("lacunarity", lacunarity, Limit::within(ONE, 16 * ONE))?,
                ];
                Ok(self.builder.fractal(&lattice, name == "billow", shape))
            }
            ("white", [cell, at]) => self.lattice(cell, at, salt).map(|lattice| self.builder.white(&lattice)),
            ("cell_distance", [cell, at]) => self.cellular(cell, at, salt, Cellular::Distance),
            ("cell_edge", [cell, at]) => self.cellular(cell, at, salt, Cellular::Edge),
            ("cell_value", [cell, at]) => self.cellular(cell, at, salt, Cellular::Value),
            ("cell_centre", [cell, at]) => self.cellular(cell, at, salt, Cellular::Centre),
            ("_chance", []) => {
                let hash = self.builder.salted(salt);
                Ok(self.builder.chance(hash))
            }
            ("distance", [Value::List(line), at]) => Ok(parts(&self.nearest_on(line, at)?)[0].clone()),
            ("distance", [to, at]) if to.noun() == "a point" => {
                let way = self.builder.add(Op::Difference, at, to)?;
                self.primitive("hypot", parts(&way), salt)
            }
            ("distance", [other, _]) => Err(format!("`to` must be a point or a list of points, not {}", other.noun())),
            ("along", [Value::List(line), at]) => Ok(parts(&self.nearest_on(line, at)?)[1].clone()),
            ("cycle", [position, every]) => {
                let (at, every) = (self.builder.coordinate(position)?, self.width("every", every)?);
                let lattice = self.builder.lattice([at; 2], every, salt);
                Ok(self.builder.cycle(&lattice))
            }
            ("min", [a, b]) => self.builder.extreme(Op::Least, a, b),
            ("max", [a, b]) => self.builder.extreme(Op::Greatest, a, b),
            ("floor" | "mod", [a, step]) => self.stepped(name, a, step),
            ("sqrt" | "sin" | "exp2" | "log2", [Value::Quantity(a)]) => Ok(self.elementary(name, *a)),
            ("hypot", [a, b]) => self.hypotenuse(a, b),
            ("mix", [a, b, Value::Quantity(share)]) => self.builder.mix(a, b, *share),
            ("if", [Value::Condition(holds), then, otherwise]) => self.builder.choose([ZERO, *holds], then, otherwise),
            ("curve", [a, Value::List(points)]) if points.iter().any(|it| parts(it)[1].kind().is_none()) => {
                self.curve_of_colours(a, points)
            }
            ("curve", [a, Value::List(points)]) => self.curve(a, points),
            ("rgb", [Value::Quantity(red), Value::Quantity(green), Value::Quantity(blue)]) => {
                Ok(Value::Colour([red.value, green.value, blue.value]))
            }
            ("_relief", [ground, cell, Value::Quantity(octaves)]) => {
                let here = self.here();
                let (lattice, ground) = (self.lattice(cell, &here, salt)?, self.builder.quantity(ground)?);
                let count = self.builder.graph.constant(octaves.value);
                match (1..=MOST_GULLY_OCTAVES).find(|whole| count == Some(*whole as i32 * ONE)) {
                    Some(count) => {
                        let cone = self.builder.cone(ground.value);
                        self.spend(4 * cone.len())?;
                        let slope = self.builder.steering(ground.value, &cone, lattice.frequency);
                        Ok(self.builder.gullies(&lattice, slope, count))
                    }
                    None => Err(format!("`octaves` must be written as a whole number from 1 to {MOST_GULLY_OCTAVES}")),
                }
            }
            ("gradient", [ground]) => {
                let [east, south] = self.builder.quantity(ground)?.slope.map(|rate| Value::level(Kind::Number, rate));
                Ok(Value::pair(east, south))
            }
            ("read", [image, at, blur]) => self.read_image(image, at, blur),
            ("inside", [image, above, at]) => self.inside(image, above, at),
            ("lowest" | "highest", [image]) => self.image_extreme(image, usize::from(name == "highest")),
            ("spacing", [image]) => self.image_spacing(image),
            ("_corner", []) => Ok(self.image_corner()),
            ("island", _) => self.island(arguments),
            _ => unreachable!("the prelude has no primitive {name} with these inputs"),
        }
    }

    fn width(&mut self, name: &str, value: &Value) -> Outcome<Word> {
        self.uniform(name, value, Limit::within(LEAST_CELL, i32::MAX))
    }

    fn lattice(&mut self, cell: &Value, at: &Value, salt: u32) -> Outcome<Lattice> {
        let [x, y] = parts(at);
        let (at, cell) = ([self.builder.coordinate(x)?, self.builder.coordinate(y)?], self.width("cell", cell)?);
        Ok(self.builder.lattice(at, cell, salt))
    }

    fn cellular(&mut self, cell: &Value, at: &Value, salt: u32, wanted: Cellular) -> Outcome {
        let lattice = self.lattice(cell, at, salt)?;
        self.builder.cellular(&lattice, wanted)
    }

    fn stepped(&mut self, name: &str, a: &Value, step: &Value) -> Outcome {
        if a.kind().is_some_and(|kind| kind != Kind::Number) && step.kind() == Some(Kind::Number) {
            return Err(format!("`step` must be {} too, as in `step: 10 m` for a length", a.noun()));
        }
        let builder = &mut self.builder;
        let [a, step] = builder.quantities("divided", a, step)?;
        let step = builder.clamped(step.value, 1, i32::MAX);
        let count = builder.quotient(a.value, step, 0);
        let left = builder.one(Op::Remainder, &[a.value, step, count]);
        Ok(if name == "mod" {
            Quantity { value: left, ..a }.into()
        } else {
            Value::level(a.kind, builder.one(Op::Difference, &[a.value, left]))
        })
    }

    fn elementary(&mut self, name: &str, a: Quantity) -> Value {
        let builder = &mut self.builder;
        let (value, derivative) = match name {
            "sqrt" => {
                let (root, half) = (builder.one(Op::Root, &[a.value]), builder.constant(ONE / 2));
                let derivative = builder.quotient(half, root, 24);
                (root, builder.one(Op::IfLess, &[ZERO, a.value, derivative, ZERO]))
            }
            "sin" => {
                let (quarter, two_pi) = (builder.constant(ONE / 4), builder.constant(TWO_PI));
                let ahead = builder.one(Op::Sum, &[a.value, quarter]);
                let cosine = builder.one(Op::Sine, &[ahead]);
                (builder.one(Op::Sine, &[a.value]), builder.product(cosine, two_pi, 24))
            }
            "exp2" => {
                let (power, factor) = (builder.one(Op::Exp2, &[a.value]), builder.constant(LN_2));
                (power, builder.product(power, factor, 24))
            }
            _log2 => {
                let factor = builder.constant(LOG2_E);
                let derivative = builder.quotient(factor, a.value, 24);
                (builder.one(Op::Log2, &[a.value]), builder.one(Op::IfLess, &[ZERO, a.value, derivative, ZERO]))
            }
        };
        builder.chained(a, value, derivative)
    }

    fn hypotenuse(&mut self, a: &Value, b: &Value) -> Outcome {
        let builder = &mut self.builder;
        let sides = builder.quantities("the sides of a triangle", a, b)?;
        let value = builder.one(Op::Hypotenuse, &sides.map(|side| side.value));
        let [by_a, by_b] = sides.map(|side| {
            let share = if side.slope == LEVEL { ZERO } else { builder.quotient(side.value, value, 24) };
            builder.slope_times(side.slope, share, 24)
        });
        Ok(Quantity { value, slope: builder.slopes(Op::Sum, by_a, by_b), ..sides[0] }.into())
    }

    /// The distance to a line, and how far along it the nearest place is. Of two as near, the earlier counts.
    fn nearest_on(&mut self, line: &[Value], at: &Value) -> Outcome {
        if line.len() < 2 || line.iter().any(|point| point.noun() != "a point") {
            return Err("a line is a list of two or more points, as in `[(0 m, 0 m), (500 m, 200 m)]`".into());
        }
        let (mut nearest, mut gone): (Option<Value>, Value) = (None, Value::level(Kind::Length, ZERO));
        for ends in line.windows(2) {
            let found = self.helper("_segment", &[&ends[0], &ends[1], at])?;
            let [distance, run] = parts(&found);
            let found = Value::pair(distance.clone(), self.builder.add(Op::Sum, &gone, run)?);
            nearest = Some(match nearest {
                Some(earlier) => {
                    let distances = self.builder.quantities("compared", distance, &parts(&earlier)[0])?;
                    self.builder.choose(distances.map(|distance| distance.value), &found, &earlier)?
                }
                None => found,
            });
            let span = self.primitive("distance", ends, 0)?;
            gone = self.builder.add(Op::Sum, &gone, &span)?;
        }
        Ok(nearest.expect("there is a segment"))
    }

    /// Picks the piece that an amount is in, and then works out one cubic.
    fn curve(&mut self, a: &Value, points: &[Value]) -> Outcome {
        if points.len() < 2 {
            return Err("`through` needs two or more pairs, as in `[(0, 0 m), (1, 300 m)]`".into());
        }
        let level = Value::level(Kind::Number, ZERO);
        let (mut leaving, mut chosen): (Value, Option<[Value; 3]>) = (level.clone(), None);
        for (index, ends) in points.windows(2).enumerate() {
            let ([from, low], [to, high]) = (parts(&ends[0]), parts(&ends[1]));
            let (gone, width) = self.piece(a, from, to)?;
            let gone_word = self.builder.quantity(&gone)?.value;
            let [arriving, next] = match points.get(index + 2) {
                Some(after) => parts(&self.helper("_tangents", &[&ends[0], &ends[1], after])?).clone(),
                None => [level.clone(), level.clone()],
            };
            let mut piece = [
                self.builder.divide(&gone, &width)?,
                Value::pair(leaving, arriving),
                Value::pair(low.clone(), high.clone()),
            ];
            for (part, earlier) in piece.iter_mut().zip(chosen.iter().flatten()) {
                *part = self.builder.choose([gone_word, ZERO], earlier, part)?;
            }
            (leaving, chosen) = (next, Some(piece));
        }
        self.helper("_hermite", &chosen.expect("there is a piece").each_ref())
    }

    /// Goes straight from each colour to the next.
    fn curve_of_colours(&mut self, a: &Value, points: &[Value]) -> Outcome {
        let mut colour = parts(&points[0])[1].clone();
        for ends in points.windows(2) {
            let ([from, _], [to, next]) = (parts(&ends[0]), parts(&ends[1]));
            let (gone, width) = self.piece(a, from, to)?;
            let share = self.builder.divide(&gone, &width)?;
            let share = self.builder.quantity(&share)?;
            colour = self.builder.mix(&colour, next, share)?;
        }
        Ok(colour)
    }

    /// How far an amount is past the start of a curve's piece, and that piece's width.
    fn piece(&mut self, a: &Value, from: &Value, to: &Value) -> Outcome<(Value, Value)> {
        let (gone, width) = (self.builder.add(Op::Difference, a, from)?, self.builder.add(Op::Difference, to, from)?);
        let word = self.builder.quantity(&width)?.value;
        let problem = "the first parts of a curve's pairs must rise from each to the next";
        self.check(word, Limit::within(1, i32::MAX), problem.into());
        Ok((gone, width))
    }

    fn island(&mut self, arguments: &[Value]) -> Outcome {
        let word = |(param, value): (&Param, &Value)| {
            self.uniform(param.name(), value, Limit::whole(*param.range().start(), *param.range().end()))
        };
        let words: Vec<Word> = ISLAND_PARAMS.iter().zip(arguments).map(word).collect::<Outcome<_>>()?;
        if self.island.as_ref().is_some_and(|first| *first != words) {
            return Err("a recipe has only one island: name it with `let`, and use that".into());
        }
        self.island = Some(words);
        Ok(Quantity { kind: Kind::Length, value: ISLAND, slope: [ISLAND + 1, ISLAND + 2] }.into())
    }
}
