//! Rounds a way's corners, and gives it heights that keep its grade across its whole width.

use std::ops::Range;

use super::{
    Brief, Line,
    survey::{Survey, Surveyor},
};
use crate::{
    edit::piece::{PATH, Piece},
    math::fixed::height_mm,
    water::watershed::node_grid::{METRE, between, length},
    world::{edit::pieces::half_bend, units::Position},
};

/// The percent of the grade that the heights use. The rest is for mitres and rounding.
const USED_GRADE: i64 = 95;
const SMOOTHING_PASSES: [i32; 8] = [50, -45, 50, -45, 50, -45, 50, -45];
/// The ground is smoothed over so many stations to each side.
const SMOOTHING: usize = 6;
/// A road dips into a ford if it would pass no higher than this above it.
const HIGHEST_DIP: i64 = height_mm(1_200) as i64;
/// A station is dropped from a straight run if that moves the road by no more than this, up and aside.
const TOLERANCE: i64 = height_mm(30) as i64;
const MOST_ASIDE: i64 = METRE as i64 / 16;
const LONGEST_RUN: usize = 64;
/// Stands for a bound that does not bind.
const FREE: i64 = 1 << 40;

/// A place on the middle line. They are at most 2 m or a third of the width apart.
struct Station {
    survey: Survey,
    /// The most height steps between it and the one before.
    rise: i64,
}

pub(super) fn towards(from: [i32; 2], to: [i32; 2], part: i32, whole: i32) -> [i32; 2] {
    [0, 1].map(|axis| from[axis] + (i64::from(to[axis] - from[axis]) * i64::from(part) / i64::from(whole)) as i32)
}

/// The way without the wiggles of its lattice. Each pass draws its places towards their neighbours' middle, or pushes
/// them back, so that a hairpin does not shrink: Taubin's smoothing. Places on an earlier deck stay where they are.
pub(super) fn smoothed(surveyor: &Surveyor<'_>, way: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let is_free: Vec<bool> = way[1..].iter().map(|at| !surveyor.at(*at).is_on_deck()).collect();
    SMOOTHING_PASSES.into_iter().fold(way.to_vec(), |way, percent| {
        let inner = way.windows(3).zip(&is_free).map(|(three, is_free)| {
            towards(three[1], towards(three[0], three[2], 1, 2), percent * i32::from(*is_free), 100)
        });
        [way[0]].into_iter().chain(inner).chain([way[way.len() - 1]]).collect()
    })
}

/// The way with each corner cut, from a quarter of the step before it to a quarter of the next.
fn rounded(way: &[[i32; 2]]) -> Vec<[i32; 2]> {
    let cuts = way.windows(3).flat_map(|three| [towards(three[1], three[0], 1, 4), towards(three[1], three[2], 1, 4)]);
    let mut corners: Vec<[i32; 2]> = [way[0]].into_iter().chain(cuts).chain([way[way.len() - 1]]).collect();
    corners.dedup();
    corners
}

fn stations(surveyor: &Surveyor<'_>, brief: &Brief, corners: &[[i32; 2]]) -> Vec<Station> {
    let heading = |pair: &[[i32; 2]]| Piece::stretch(PATH, [pair[0], pair[1]], [0, Position::ISLAND_STEPS]).heading;
    let headings: Vec<[i32; 2]> = corners.windows(2).map(heading).collect();
    // What each corner takes from the inner edge on either side of it.
    let bends =
        headings.windows(2).map(|pair| (i64::from(half_bend(pair[0], pair[1]).abs()) * i64::from(brief.width)) >> 25);
    let losses: Vec<i64> = [0].into_iter().chain(bends).chain([0]).collect();
    let mut stations = vec![Station { survey: surveyor.at(corners[0]), rise: 0 }];
    for (index, pair) in corners.windows(2).enumerate() {
        let whole = length(between(pair[0], pair[1]));
        let count = (whole / (2 * METRE).max(brief.width / 3)).max(1);
        for part in 1..=count {
            let at = towards(pair[0], pair[1], part, count);
            let loss = i64::from(part == 1) * losses[index] + i64::from(part == count) * losses[index + 1];
            let (before, survey) = (stations[stations.len() - 1].survey, surveyor.at(at));
            let given = survey.given_rise(&before).unwrap_or(0);
            stations.push(Station { survey, rise: brief.rise(i64::from(whole / count) - loss, USED_GRADE).max(given) });
        }
    }
    stations
}

/// The highest heights within the grade that are nowhere above some bounds. With a `sign` of −1 they are the lowest
/// that are nowhere below them.
fn envelope(stations: &[Station], sign: i64, bound: impl Fn(usize) -> Option<i64>) -> Vec<i64> {
    let mut heights: Vec<i64> =
        (0..stations.len()).map(|index| bound(index).map_or(FREE, |height| sign * height)).collect();
    for index in 1..stations.len() {
        heights[index] = heights[index].min(heights[index - 1] + stations[index].rise);
    }
    for index in (1..stations.len()).rev() {
        heights[index - 1] = heights[index - 1].min(heights[index] + stations[index].rise);
    }
    heights.into_iter().map(|height| sign * height).collect()
}

/// Moves some heights to between two bounds, as little as the grade allows.
fn bound(
    stations: &[Station],
    heights: &mut [i64],
    low: &dyn Fn(usize) -> Option<i64>,
    high: &dyn Fn(usize) -> Option<i64>,
) {
    let [low, high] = [envelope(stations, -1, low), envelope(stations, 1, high)];
    for (index, height) in heights.iter_mut().enumerate() {
        // Where the bounds cross, half way between them is within the grade too.
        let (low, high) = (low[index], high[index]);
        *height = if low > high { (low + high) / 2 } else { low.max(high.min(*height)) };
    }
}

/// Each run of stations that a river bears on.
fn crossings(surveyor: &Surveyor<'_>, stations: &[Station]) -> Vec<Range<usize>> {
    let mut crossings: Vec<Range<usize>> = Vec::new();
    for index in (0..stations.len()).filter(|index| surveyor.is_by_river(stations[*index].survey.to_river)) {
        match crossings.last_mut() {
            Some(crossing) if crossing.end == index => crossing.end += 1,
            _ => crossings.push(index..index + 1),
        }
    }
    crossings
}

/// Each station's height. The ends come first, then earlier decks, then the water, and last the ground.
fn heights(surveyor: &Surveyor<'_>, stations: &[Station], brief: &Brief) -> Option<Vec<i64>> {
    let last = stations.len() - 1;
    let ground = |index: usize| {
        let reach = SMOOTHING.min(index).min(last - index);
        let around = &stations[index - reach..=index + reach];
        Some(around.iter().map(|station| i64::from(station.survey.surface())).sum::<i64>() / around.len() as i64)
    };
    let mut on_ground: Vec<i64> = (0..=last).filter_map(ground).collect();
    bound(stations, &mut on_ground, &ground, &ground);

    // A road that is wet for only part of a crossing would cut the river in two, so a ford takes all of one or none.
    let mut forded = crossings(surveyor, stations);
    let is_low =
        |index: usize| stations[index].survey.ford.is_some_and(|it| on_ground[index] < i64::from(it) + HIGHEST_DIP);
    forded.retain(|crossing| crossing.clone().all(is_low));
    loop {
        let is_forded = |index: usize| forded.iter().any(|crossing| crossing.contains(&index));
        let ford = |index: usize| stations[index].survey.ford.filter(|_| is_forded(index)).map(i64::from);
        let mut heights = on_ground.clone();
        bound(stations, &mut heights, &|_| None, &ford);
        let floor = |index: usize| ford(index).or(Some(stations[index].survey.dry_floor.into()));
        bound(stations, &mut heights, &floor, &|_| None);
        let deck = |index: usize| stations[index].survey.deck_height().map(i64::from);
        bound(stations, &mut heights, &deck, &deck);
        let end = |index: usize| [0, last].iter().position(|own| *own == index).map(|end| i64::from(brief.ends[end]));
        bound(stations, &mut heights, &end, &end);
        let stays_open = |index: usize| {
            let [before, at, after] = [index.max(1) - 1, index, last.min(index + 1)].map(|it| stations[it].survey.at);
            surveyor.stays_open(at, between(before, after), heights[index])
        };
        let count = forded.len();
        forded.retain(|crossing| crossing.clone().all(stays_open));
        if forded.len() == count {
            return ([heights[0], heights[last]] == brief.ends.map(i64::from)).then_some(heights);
        }
    }
}

/// The road along a way, unless that is too short for the climb between its ends.
pub(super) fn profile(surveyor: &Surveyor<'_>, brief: &Brief, way: &[[i32; 2]]) -> Option<Line> {
    let stations = stations(surveyor, brief, &rounded(way));
    let heights = heights(surveyor, &stations, brief)?;
    let is_straight = |first: usize, last: usize| {
        let climbed = |index: usize| stations[first + 1..=index].iter().map(|station| station.rise).sum::<i64>();
        let (climb, whole) = (heights[last] - heights[first], climbed(last).max(1));
        let is_on_line =
            |index: usize| (heights[first] + climb * climbed(index) / whole - heights[index]).abs() <= TOLERANCE;
        let chord = between(stations[first].survey.at, stations[last].survey.at);
        let aside = |index: usize| {
            let own = between(stations[first].survey.at, stations[index].survey.at);
            i64::from(own[0]) * i64::from(chord[1]) - i64::from(own[1]) * i64::from(chord[0])
        };
        (first + 1..last).all(|index| is_on_line(index) && aside(index).abs() <= MOST_ASIDE * i64::from(length(chord)))
    };
    let next = |&first: &usize| {
        let lasts = (first + 1..stations.len()).take(LONGEST_RUN);
        lasts.take_while(|last| is_straight(first, *last)).last()
    };
    let point = |index: usize| {
        (Position { x: stations[index].survey.at[0], y: stations[index].survey.at[1] }, heights[index] as i32)
    };
    Some(std::iter::successors(Some(0), next).map(point).collect())
}
