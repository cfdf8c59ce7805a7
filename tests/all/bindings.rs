//! tests/bindings.tsv, which C, C#, Python and JavaScript are held to, is what the reference gives.

use isoterra::{
    Backend, Code, Cpu, Day, Ecosystem, Grid, Ground, Height, Heightmap, Image, InputError, Layer, Mover, Param,
    Passability, Point, Recipe, Scatter, Seed, SiteSearch, Stride, Vegetation, WalkLog, Walker, World, Zone, hash_text,
    hash2,
};
use pollster::block_on;

use crate::outputs::empty_log_of_version_1;

crate::tests![the_vectors_are_the_references_answers, the_vectors_pin_every_function_of_the_language];

/// 32-bit FNV-1a.
fn checksum(bytes: &[u8]) -> f64 {
    bytes.iter().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(16_777_619)).into()
}

/// How many rows there are, and the checksum of their little-endian doubles.
fn summary<const N: usize>(rows: impl Iterator<Item = [f64; N]>) -> Vec<f64> {
    let rows: Vec<_> = rows.collect();
    vec![rows.len() as f64, checksum(bytemuck::cast_slice(rows.as_flattened()))]
}

/// The feet, the eye's height, the steps that met a barrier, the log's checksum, and the feet after a replay.
fn walk(world: &World, x: f64, y: f64, steps: i32, is_version_1: bool) -> Result<Vec<f64>, InputError> {
    let (ground, start) = (Ground::for_walkers(world), world.position(x, y)?);
    let mut log = if is_version_1 { empty_log_of_version_1(world, start) } else { WalkLog::new(world, start) };
    let (mut walker, mut barriers) = (log.walker(&ground)?, 0);
    for step in 0..steps {
        let stride = Stride::new(step / 100 * 67 - 200, 100 - step as u32 % 3)?;
        barriers += u32::from(walker.step(stride).is_some());
        log.push(stride)?;
    }
    let middle = [world.metres(walker.eye().height), barriers.into(), checksum(&log.to_bytes())];
    Ok([world.point_metres(walker.feet()), middle, world.point_metres(log.replay(&ground)?.feet())].concat())
}

/// What a log of that walk says of itself: the hash of its code, its start, and a summary of its strides.
fn logged(world: &World, x: f64, y: f64, steps: i32) -> Result<Vec<f64>, InputError> {
    let start = world.position(x, y)?;
    let strides = (0..steps).map(|step| [(step / 100 * 67 - 200).rem_euclid(360), 100 - step % 3].map(f64::from));
    let (x, y) = world.position_metres(start);
    Ok([vec![hash_text(&world.code().to_string()).into(), x, y, steps.into()], summary(strides)].concat())
}

/// The origin, and the checksums of the positions, normals, colours, water and indices.
fn mesh(world: &World, grid: Grid) -> Result<Vec<f64>, InputError> {
    let mesh = Cpu::new().mesh(world, &grid)?;
    let water: Vec<_> = mesh.water.iter().map(|level| level.unwrap_or(f32::NAN)).collect();
    let (x, y) = world.position_metres(mesh.origin);
    let arrays: [&[u8]; 5] = [
        bytemuck::cast_slice(&mesh.positions),
        bytemuck::cast_slice(&mesh.normals),
        mesh.colours.as_flattened(),
        bytemuck::cast_slice(&water),
        bytemuck::cast_slice(&mesh.indices),
    ];
    Ok([x, y].into_iter().chain(arrays.map(checksum)).collect())
}

/// The checksums of the directions, flow and level of the island's heights. Any rain is its moisture.
fn drain(world: &World, grid: Grid, has_rain: bool) -> Result<Vec<f64>, InputError> {
    let [heights, rain] = [Layer::Height, Layer::Moisture].map(|layer| Cpu::new().fill(world, &grid, layer));
    let heights = heights.as_u16().unwrap().iter().copied().map(Height::from_u16);
    let mut heightmap = Heightmap::new(grid.width(), grid.height(), heights)?;
    if has_rain {
        heightmap = heightmap.with_rain(rain.bytes().into())?;
    }
    let drainage = block_on(Backend::Reference.drain(&heightmap)).unwrap();
    let level: Vec<_> = drainage.levels().map(Height::to_u16).collect();
    Ok([drainage.directions(), bytemuck::cast_slice(drainage.flow()), bytemuck::cast_slice(&level)]
        .map(checksum)
        .into())
}

/// After planting at a place, some ticks and a save: the cells planted, the events, the tick, the hashes of the code
/// and the digest, the weather, the census, the growth at the place, and a summary of every parcel.
fn live(world: &World, x: f64, y: f64, ticks: u32) -> Result<Vec<f64>, InputError> {
    let (mut planted, at) = (Ecosystem::new(world)?, world.position(x, y)?);
    let cells = planted.tend(isoterra::Care::Plant, at)?;
    let events = planted.advance(ticks);
    let it = Ecosystem::from_bytes(&planted.to_bytes())?;
    let (weather, census) = (it.weather(), it.census());
    let mut found =
        vec![cells.into(), events.fires as f64, events.burnt as f64, events.withered as f64, it.tick().into()];
    found.extend([world.code().to_string(), it.digest().to_string()].map(|text| f64::from(hash_text(&text))));
    found.extend(
        [weather.day, weather.minute, hash_text(weather.season.name()), weather.is_night.into()].map(f64::from),
    );
    found.extend([weather.warmth, weather.wind[0], weather.wind[1]].map(f64::from));
    found.extend([census.land, census.burning, census.ash, census.snow, census.thirsty].map(f64::from));
    for vegetation in [Vegetation::Grass, Vegetation::Shrubs, Vegetation::Trees, Vegetation::OldTrees] {
        found.extend([census.with(vegetation), census.room_for(vegetation)].map(f64::from));
    }
    found.push(it.parcel(at).unwrap().growth.into());
    found.extend(summary(it.parcels().map(|parcel| -> [f64; 14] {
        let (x, y) = world.position_metres(parcel.position);
        let [vegetation, ceiling] = [parcel.vegetation, parcel.ceiling].map(|each| f64::from(each as u8));
        let [growth, soil, snow, ash] = [parcel.growth, parcel.soil, parcel.snow, parcel.ash].map(f64::from);
        let [thirst, deadwood, rain] = [parcel.thirst, parcel.deadwood, parcel.rain].map(f64::from);
        let [stream, burning, water] = [parcel.stream.into(), parcel.is_burning.into(), parcel.has_water.into()];
        [x, y, vegetation, ceiling, growth, thirst, soil, snow, deadwood, rain, stream, burning, ash, water]
    })));
    Ok(found)
}

/// The first word describes a grid: its region, its spacing or 0, and a mover's slope, wading depth, radius and objects.
fn on_grid(world: &World, question: &str, words: &[&str]) -> Result<Vec<f64>, InputError> {
    let n = |index: usize| words[index].parse::<f64>().unwrap();
    let at = |first| world.position(n(first), n(first + 1));
    let given: Vec<f64> = words[0].split(' ').map(|word| word.parse().unwrap()).collect();
    let [x, y, width, height, spacing, slope, wading, radius, objects] = given[..] else { panic!("{given:?}") };
    let mover =
        Mover::default().with_slope(slope)?.with_wading(wading)?.with_radius(radius)?.with_objects(objects == 1.0);
    let (ground, region) = (Ground::for_walkers(world), world.region(x, y, width, height)?);
    let grid = if spacing == 0.0 {
        Passability::new(&ground, region, mover)?
    } else {
        Passability::with_spacing(&ground, region, mover, spacing)?
    };
    let points = |points: &[Point]| summary(points.iter().map(|point| world.point_metres(*point)));
    Ok(match question {
        "parts" => {
            let ((x, y), [columns, rows]) = (world.position_metres(grid.position(0, 0)), grid.size());
            let parts = checksum(bytemuck::cast_slice(grid.parts()));
            vec![x, y, grid.spacing(), columns.into(), rows.into(), parts, grid.part(at(1)?).into()]
        }
        // Whether they connect, and then the route if there is one.
        "route" => {
            let mut found = vec![grid.connects(at(1)?, at(3)?)?.into()];
            if let Some(route) = grid.route(at(1)?, at(3)?)? {
                found.extend([route.metres, route.seconds, route.cost.into()]);
                found.extend(points(&route.points));
            }
            found
        }
        // For a goal and a place: the cost, the next place and the heading.
        "flow" => {
            let (field, at) = (grid.flow_field(at(1)?)?, at(3)?);
            let (x, y) = field.next(at).map_or((f64::NAN, f64::NAN), |next| world.position_metres(next));
            let heading = field.stride(at).map_or(f64::NAN, |stride| stride.heading().into());
            vec![field.cost(at).map_or(f64::NAN, f64::from), x, y, heading]
        }
        _ => {
            let near = (words[3] != "any").then(|| words[3].parse()).transpose()?;
            points(&grid.sites(SiteSearch::new(world, n(1) as u32, n(2), near)?))
        }
    })
}

fn numbers(world: &World, question: &str, words: &[&str]) -> Result<Vec<f64>, InputError> {
    let n = |index: usize| words[index].parse::<f64>().unwrap();
    let at = |first| world.position(n(first), n(first + 1));
    let region = |first| world.region(n(first), n(first + 1), n(first + 2), n(first + 3));
    let point = |position, height| world.point_metres(Point { position, height });
    let fill = |grid: Grid| {
        let raster = block_on(Backend::Reference.fill(world, &grid, world.layer(words[0]).unwrap())).unwrap();
        vec![checksum(raster.bytes())]
    };
    Ok(match question {
        "hash2" => vec![hash2(n(0) as i32, n(1) as i32, n(2) as u32).into()],
        "hash_text" => vec![hash_text(words[0]).into()],
        "seed" => vec![words[0].parse::<Seed>()?.0.into()],
        "stream" => {
            let mut stream = Seed(n(0) as u32).stream(n(1) as u32);
            (0..3).map(|_| stream.next_u32().into()).collect()
        }
        "below" => {
            let mut stream = Seed(n(0) as u32).stream(n(1) as u32);
            (0..3).map(|_| stream.below(n(2) as u32).into()).collect()
        }
        "param" => vec![world.params().get(words[0].parse::<Param>()?).into()],
        "fact" => vec![world.facts().iter().find(|(fact, _)| fact.name() == words[0]).unwrap().1.into()],
        "landmarks" => {
            let facts = world.facts();
            let metres = |at: Option<_>| at.map_or([f64::NAN; 2], |at| world.position_metres(at).into());
            [Some(facts.peak), facts.flat_site, facts.bay].map(metres).concat()
        }
        "height" => vec![world.metres(world.height(at(0)?))],
        "slope" => {
            let slope = world.slope(at(0)?);
            vec![slope.east.into(), slope.south.into(), slope.steepest().into()]
        }
        "rollover" => vec![words[1].parse::<Zone>()?.next_rollover(n(0) as i64)? as f64],
        "spawn" => <[f64; 2]>::from(world.position_metres(world.spawn().unwrap())).into(),
        "sample" => {
            let (it, water) = (world.sample(at(0)?), world.water(at(0)?).map_or(f64::NAN, |level| world.metres(level)));
            vec![world.metres(it.height()), water, it.biome_id().into(), it.moisture().into(), it.temperature().into()]
        }
        "own" => {
            let biome = world.biome_of(world.sample(at(1)?));
            vec![world.mask(words[0], at(1)?)?.into(), hash_text(&biome.name).into()]
        }
        "cover" => {
            let cover = world.cover(at(0)?);
            [cover.grass, cover.rock, cover.sand, cover.snow, cover.forest].map(f64::from).into()
        }
        "normal" => {
            let normal = world.normal(at(0)?);
            [normal.east, normal.south, normal.up].map(|part| f64::from(part) / f64::from(1 << 24)).into()
        }
        "island" => fill(world.whole_grid(n(1) as u32, n(2) as u32)?),
        "fill" => fill(Grid::new(region(3)?, n(1) as u32, n(2) as u32)?),
        "window" => {
            let [column, row, width, height] = [3, 4, 5, 6].map(|index| n(index) as u32);
            fill(Grid::island(n(1) as u32, n(2) as u32)?.window(column..column + width, row..row + height)?)
        }
        "mesh" => mesh(world, Grid::new(region(2)?, n(0) as u32, n(1) as u32)?)?,
        "collider" => mesh(world, Ground::new(world, n(0))?.grid(region(1)?)?)?,
        "drain" => drain(world, Grid::island(n(0) as u32, n(1) as u32)?, n(2) == 1.0)?,
        "solid" => summary(
            world
                .objects(region(0)?)
                .map(|it| [world.size_metres(&it) * f64::from(it.kind.solid_thousandths().unwrap_or(0)) / 1000.0]),
        ),
        "scatter" => summary(Scatter::new(world, n(0), n(1) as u32)?.places(region(2)?).map(|it| {
            let ([x, y, z], biome) = (point(it.position, it.sample.height()), it.sample.biome_id());
            let depth = it.water.map_or(0.0, |level| world.metres(level) - z);
            [it.id as f64, x, y, z, it.yaw.into(), it.roll.into(), biome.into(), it.cover.forest.into(), depth]
        })),
        "mouths" => summary(world.rivers().iter().map(|river| [hash_text(river.mouth.name()).into()])),
        "objects" => summary(world.objects(region(0)?).map(|it| {
            let [x, y, z] = point(it.position, it.height);
            [it.id as f64, hash_text(world.object_name(&it)).into(), x, y, z, it.yaw.into(), world.size_metres(&it)]
        })),
        "rivers" => summary(world.rivers().iter().flat_map(|river| &river.points).map(|it| {
            let [x, y, z] = point(it.position, it.level);
            [x, y, z, f64::from(it.width) * world.metres_per_step(), it.flow.into()]
        })),
        "lakes" => {
            summary(world.lakes().iter().flat_map(|lake| lake.rings.iter().flatten().map(|at| point(*at, lake.level))))
        }
        "ground" => {
            let ground = Ground::new(world, n(0))?;
            vec![world.metres(ground.height(at(1)?)), world.metres(ground.water_depth(at(1)?))]
        }
        "range" => {
            let range = Ground::new(world, n(0))?.height_range(region(1)?)?;
            vec![world.metres(*range.start()), world.metres(*range.end())]
        }
        "ray" => {
            let hit =
                Ground::new(world, n(0))?.raycast(world.point(n(1), n(2), n(3))?, world.point(n(4), n(5), n(6))?)?;
            hit.map_or([f64::NAN; 3], |hit| world.point_metres(hit)).into()
        }
        "sight" => {
            let ground = Ground::new(world, n(0))?;
            let is_clear = ground.line_of_sight(world.point(n(1), n(2), n(3))?, world.point(n(4), n(5), n(6))?)?;
            vec![is_clear.into(), ground.spacing()]
        }
        "logged" => logged(world, n(0), n(1), n(2) as i32)?,
        "live" => live(world, n(0), n(1), n(2) as u32)?,
        "walk" | "walk_2" => walk(world, n(0), n(1), n(2) as i32, question == "walk")?,
        "starts" => summary(world.starts().into_iter().map(|start| world.point_metres(start))),
        "roads" => summary((0_u32..).zip(world.roads()).flat_map(|(road, line)| {
            line.into_iter().map(move |at| world.point_metres(at)).map(move |[x, y, z]| [road.into(), x, y, z])
        })),
        // The height at a place before and after some edits, on one cache.
        "dig" => {
            let ground = Ground::for_walkers(world);
            let before = ground.height(at(1)?);
            let after = ground.for_world(&world.with_json_edits(words[0])?).height(at(1)?);
            vec![world.metres(before), world.metres(after)]
        }
        // A walker's route with no grid, and then the steps that a follower takes and where they end.
        "follow" => {
            let ground = Ground::for_walkers(world);
            let route = ground.route(at(0)?, at(2)?, Mover::default())?.unwrap();
            let (mut walker, mut follower, mut steps) = (Walker::new(&ground, at(0)?)?, route.follower(), 0);
            while let Some(stride) = follower.stride(walker.position()) {
                walker.step(stride);
                steps += 1;
            }
            [&[route.cost.into(), steps.into()], &world.point_metres(walker.feet())[..]].concat()
        }
        "parts" | "route" | "flow" | "sites" => on_grid(world, question, words)?,
        _ => panic!("there is no question called {question}"),
    })
}

fn answer(world: &mut World, question: &str, words: &[&str]) -> Result<String, InputError> {
    let digest = |world: &World| block_on(Backend::Reference.digest(world)).unwrap().to_string();
    Ok(match question {
        "world" => {
            let options = words[1].split('&').filter_map(|pair| pair.split_once('='));
            *world = Code::from_options(words[0], options, None)?.0.into();
            world.code().to_string()
        }
        "recipe" => {
            let values = words[2].split(';').filter_map(|pair| pair.split_once('='));
            *world = World::from_recipe(words[0].parse()?, &words[1].parse::<Recipe>()?.with(values)?)?;
            Cpu::new().prepare(world);
            digest(world)
        }
        // A name, columns and rows, and the unit of its values, of which some are voids. Those under 1 are greys.
        "image" => {
            let ([columns, rows], unit) =
                ([4, 5].map(|index| words[index].parse().unwrap()), words[6].parse::<f64>().unwrap());
            let values = (0..columns * rows)
                .map(|index| if index % 11 == 5 { f64::NAN } else { f64::from(index * index % 64) * unit });
            let image = if unit < 1.0 {
                Image::from_greys(columns, rows, values)?
            } else {
                Image::from_metres(columns, rows, values)?
            };
            let set = words[2].split(';').filter_map(|pair| pair.split_once('='));
            *world = World::from_recipe(
                words[0].parse()?,
                &words[1].parse::<Recipe>()?.with_image(words[3], &image)?.with(set)?,
            )?;
            Cpu::new().prepare(world);
            digest(world)
        }
        "unpack" => Cpu::new().digest(&World::from_bytes(&world.to_file().to_bytes())?).to_string(),
        // In a world file of version 1, whose rules they keep.
        "edits" => {
            *world =
                World::from_file(&format!(r#"{{"format_version":1,"code":"{}","edits":{}}}"#, world.code(), words[0]))?;
            digest(world)
        }
        "edits_2" => {
            *world = world.with_json_edits(words[0])?;
            digest(world)
        }
        "digest" => digest(world),
        "id" => world.id().to_string(),
        "code" => world.code().to_string(),
        "note" => Code::from_options(words[0], [], None)?.1.unwrap_or_else(|| "none".into()),
        "reopen" => Cpu::new().digest(&World::from_file(&world.to_file().to_string())?).to_string(),
        "day" => words[1].parse::<Zone>()?.day_at(words[0].parse().unwrap())?.to_string(),
        "daily" => Code::new(words[0].parse::<Day>()?.seed(), isoterra::Preset::Island).to_string(),
        _ => numbers(world, question, words)?.iter().map(f64::to_string).collect::<Vec<_>>().join(" "),
    })
}

fn the_vectors_are_the_references_answers() {
    let (mut world, mut wrong) = (World::default(), Vec::new());
    for line in include_str!("../bindings.tsv").lines().filter(|line| !line.starts_with('#')) {
        let [question, words @ .., expected] = &line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let found = answer(&mut world, question, words).unwrap_or_else(|error| error.to_string());
        Cpu::new().prepare(&world);
        if found != *expected {
            wrong.push(format!("{line} is {found}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}\n", wrong.join("\n"));
}

fn the_vectors_pin_every_function_of_the_language() {
    let names = Recipe::PRELUDE.lines().filter_map(|line| Some(line.strip_prefix("fn ")?.split_once('(')?.0));
    for name in names.filter(|name| !name.starts_with('_')) {
        assert!(include_str!("../bindings.tsv").contains(&format!(" {name}(")), "{name}");
    }
}
