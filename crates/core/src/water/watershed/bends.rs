//! Gives a line of cells a river's shape: curves, meanders on the plains, and falls on the steeps.

use super::{
    course::{CoursePoint, SPACING, respaced, smooth, span},
    lakes::{Lakes, PAST_THE_RIM},
    node_grid::{Coordinates, METRE, between, ease, ramp, resized, share, wobble},
    settings::WaterSettings,
};
use crate::math::{fixed::height_mm, hash::hash2};

/// A river wanders freely below the first slope, and not at all above the second, in 4096ths.
const WANDERING_SLOPES: (i32, i32) = (50, 330);
/// It wanders over ground that is up to this far above its water, and this far below.
const HIGHEST_BANK: i32 = height_mm(4_000);
const LOWEST_BANK: i32 = height_mm(-600);
/// A meander's length, and what each step of the half width adds.
const MEANDER: i32 = 52 * METRE;
const MEANDER_BY_WIDTH: i32 = 24;
/// Even a steep stream strays this far from side to side.
const WIGGLE: i32 = 2 * METRE;
/// A loop of up to this many points is cut off when its ends are within this, and three half widths, of each other.
const LONGEST_LOOP: usize = 90;
const NECK: i32 = 9 * METRE;

/// Above this slope, in 256ths, about one point in [`FALL_ODDS`] is the lip of a fall.
const FALL_STEEPNESS: i32 = 30;
const FALL_ODDS: u32 = 5;
const FALL_LENGTH: i32 = 2 * METRE;

/// A sine wave of ±256 that repeats every 65,536, made of parabolas.
fn sine(phase: i32) -> i32 {
    let within = (phase & 0xffff) - 0x8000;
    (-within * (0x8000 - within.abs())) >> 20
}

/// How freely the river can wander at each point, from 0 to 256. The slope is measured `reach` points each way.
fn freedom(points: &[CoursePoint], reach: usize) -> Vec<i32> {
    let at = |index: usize| {
        let (before, after) = span(points, index, reach);
        let slope = share(before.level - after.level, 128, before.distance(after));
        if points[index].is_still { 0 } else { ramp(slope, WANDERING_SLOPES.1, WANDERING_SLOPES.0) }
    };
    (0..points.len()).map(at).collect()
}

/// The ground on which rivers are shaped.
pub(super) struct Valley<'a> {
    pub settings: &'a WaterSettings,
    pub heights: &'a [i32],
    pub lakes: &'a Lakes,
}

impl Valley<'_> {
    pub fn ground(&self, at: Coordinates) -> i32 {
        self.settings.grid.read(self.heights, at)
    }

    fn has_room(&self, at: Coordinates, level: i32) -> bool {
        (LOWEST_BANK..=HIGHEST_BANK).contains(&(self.ground(at) - level))
            && self.lakes.shore_at(&self.settings.grid, at) < PAST_THE_RIM
    }

    /// A smooth line through a river's cells, which meanders where it can. Its ends stay.
    pub fn bend(&self, mut cells: Vec<CoursePoint>) -> Vec<CoursePoint> {
        (0..2).for_each(|_| smooth(&mut cells, |_, _| true));
        // A wide river turns slowly, and its meanders need a line without kinks to swing about.
        let free = freedom(&cells, 4);
        let passes = |index: usize, point: &CoursePoint| free[index] * (4 + point.half_width / 48) / 256;
        for pass in 0..cells.iter().enumerate().map(|(index, point)| passes(index, point)).max().unwrap_or(0) {
            smooth(&mut cells, |index, moved| pass < passes(index, moved) && self.has_room(moved.at, moved.level));
        }
        let mut points = respaced(&cells);
        // The corners between wide cells are far apart.
        let rounds = 3 * self.settings.grid.cell.in_standard(1).max(1);
        (0..rounds).for_each(|_| smooth(&mut points, |_, _| true));
        cut_necks(&mut points);
        points = respaced(&points);
        self.meander(&mut points);
        cut_necks(&mut points);
        // A bend that is tighter than the river is wide would have a pointed inner bank.
        let rounds = |point: &CoursePoint| 1 + (point.half_width / METRE).pow(2) / 16;
        for round in 0..points.iter().map(rounds).max().unwrap_or(0) {
            points = respaced(&points);
            (0..4).for_each(|_| smooth(&mut points, |_, moved| round < rounds(moved)));
        }
        points
    }

    fn meander(&self, points: &mut [CoursePoint]) {
        let (salt, free, last) = (self.settings.salt, freedom(points, 10), points.len() - 1);
        let mut phase = (hash2(points[0].at[0], points[0].at[1], salt) & 0xffff) as i32;
        let (mut swings, mut room) = (Vec::new(), Vec::new());
        for (index, point) in points.iter().enumerate() {
            let wavelength = MEANDER + MEANDER_BY_WIDTH * point.half_width;
            phase +=
                share(share(0x1_0000, SPACING, wavelength), (240 + 2 * wobble(salt ^ 6, 13, point.at)).max(64), 256);
            let from_end = index.min(last - index) as i32 * SPACING;
            let size =
                share(wavelength / 4, free[index] * (190 + 2 * wobble(salt ^ 7, 14, point.at)).min(300), 1 << 16);
            let size = share(size.max(0) + WIGGLE, ease(from_end, 0, wavelength / 2), 256);
            let (before, after) = span(points, index, (wavelength / 4 / SPACING) as usize);
            // A line that is already turning has less room to swing.
            let straightness =
                ramp(share(256, before.distance(after), before.distance(point) + point.distance(after)), 200, 256);
            let size = share(size, straightness, 256);
            let [east, south] = resized(between(before.at, after.at), size);
            // Sliding along the line at twice the rate fattens each wave into a loop.
            let (aside, ahead) = (sine(phase), -share(sine(2 * phase), free[index], 700));
            let swing = [(east * ahead - south * aside) / 256, (south * ahead + east * aside) / 256];
            let fits = |quarters: &i32| {
                self.has_room([0, 1].map(|axis| point.at[axis] + swing[axis] * quarters / 4), point.level)
            };
            room.push(64 * (1..=4).take_while(fits).last().unwrap_or(0));
            swings.push((swing, (wavelength / 6 / SPACING) as usize));
        }
        // The room that is used changes slowly, and nowhere passes the room that there is by much.
        let near = |index: usize| index.saturating_sub(swings[index].1)..=(index + swings[index].1).min(last);
        let least: Vec<i32> = (0..=last).map(|index| room[near(index)].iter().fold(256, |a, b| a.min(*b))).collect();
        for (index, point) in points.iter_mut().enumerate() {
            let used = (least[near(index)].iter().sum::<i32>() / near(index).count() as i32).max(64);
            point.at = [0, 1].map(|axis| point.at[axis] + swings[index].0[axis] * used / 256);
        }
    }
}

/// Takes the short way wherever a loop nearly meets itself.
fn cut_necks(points: &mut Vec<CoursePoint>) {
    let mut index = 0;
    while index < points.len() {
        let own = points[index];
        let neck = 3 * own.half_width + NECK;
        let mut later = (index + (3 * neck / SPACING) as usize..points.len().min(index + LONGEST_LOOP)).rev();
        if let Some(other) = later.find(|other| between(own.at, points[*other].at).iter().all(|part| part.abs() < neck))
        {
            points.drain(index + 1..other);
        }
        index += 1;
    }
}

/// Breaks steep reaches into falls, each with a pool below it. Levels only go down.
pub(super) fn add_falls(points: &mut [CoursePoint], salt: u32) {
    let mut lip = 2;
    while lip + 3 < points.len() {
        let (top, end) = (points[lip], points[lip + 2]);
        if top.steepness(&end) >= FALL_STEEPNESS && hash2(top.at[0], top.at[1], salt).is_multiple_of(FALL_ODDS) {
            let foot = top.towards(points[lip + 1], FALL_LENGTH, top.distance(&points[lip + 1]).max(FALL_LENGTH));
            points[lip + 1] = CoursePoint { level: end.level + (top.level - end.level) / 16, ..foot };
            lip += 2;
        }
        lip += 1;
    }
}
