//! Small pieces of work with the reference's answers, against which other backends are checked.

use super::{World, layer::Layer, raster::Mismatch, units::Position};
use crate::{
    math::{digest::Digest, fixed::height_mm, hash::hash2},
    water::{
        drainage::{
            cell::CellSize,
            erosion::{Eroded, Erosion, powers},
            reference::Reference,
            routes::{Relief, Routes},
            shape::Shape,
            solver::FlowSolver,
        },
        watershed::prepare::at_once,
    },
};

/// A recipe that uses all of the language.
pub const EVERY_OPERATION: &str = include_str!("every_operation.iso");

/// A grid to drain and to erode.
#[derive(Clone, Debug)]
pub struct Trial {
    pub erosion: Erosion,
    rain: Vec<u8>,
    pub routes: Routes,
    pub eroded: Eroded,
}

impl Trial {
    /// The default island's ground, squeezed into a grid, with pits, pockets of sea, flats and ties added.
    pub fn new(width: usize, height: usize) -> Self {
        let shape = Shape { width, height };
        let lines = |count: usize| {
            (0..count as i32).map(|index| (2 * index - count as i32) * (800_000 / count as i32)).collect::<Vec<_>>()
        };
        let mut heights = vec![0; shape.cells()];
        Reference.heights(&World::default().stages.source, &lines(width), &lines(height), &mut heights);
        let chance = |cell: usize| hash2(cell as i32, 0, 0);
        for (cell, height) in heights.iter_mut().enumerate() {
            match chance(cell) % 24 {
                0 => *height -= height_mm(120_000),
                _ if cell % width < width / 2 => *height &= !0x1_ffff,
                _ => {}
            }
        }
        let floors = (0..shape.cells()).map(|cell| if chance(cell) % 7 == 0 { height_mm(90_000) } else { 0 }).collect();
        let erosion = Erosion {
            shape,
            heights,
            floors,
            rain: None,
            cell: CellSize::STANDARD,
            powers: powers(100, CellSize::STANDARD),
            salt: u32::MAX - 1,
        };
        let eroded = at_once(erosion.run(&mut Reference, async || ()));
        let rain = (0..shape.cells()).map(|cell| (chance(cell) >> 8) as u8).collect();
        let mut trial = Self { erosion, rain, routes: Routes::default(), eroded };
        trial.routes = Reference.routes(&trial.relief());
        trial
    }

    pub fn relief(&self) -> Relief<'_> {
        Relief { shape: self.erosion.shape, heights: &self.erosion.heights, rain: Some(&self.rain), salt: 7 }
    }

    /// The digest of the reference's answers.
    pub fn digest(&self) -> Digest {
        let planes = [&self.routes.level, &self.eroded.bedrock, &self.eroded.heights];
        let routed = Digest::of_bytes(&self.routes.directions).then(bytemuck::cast_slice(&self.routes.flow));
        planes.into_iter().fold(routed, |digest, plane| digest.then(bytemuck::cast_slice(plane)))
    }

    /// The cells in which a backend's results are not the reference's. A position is a column and a row.
    pub fn mismatches<'a>(&'a self, routes: &'a Routes, eroded: &'a Eroded) -> impl Iterator<Item = Mismatch> {
        let values = |routes: &Routes, eroded: &Eroded, cell: usize| {
            let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
            [
                (Layer::Flow, pair(routes.directions[cell].into(), routes.flow[cell])),
                (Layer::Water, pair(0, routes.level[cell] as u32)),
                (Layer::Height, pair(eroded.bedrock[cell] as u32, eroded.heights[cell] as u32)),
            ]
        };
        (0..self.erosion.shape.cells()).filter_map(move |cell| {
            let mut pairs = values(&self.routes, &self.eroded, cell).into_iter().zip(values(routes, eroded, cell));
            let ((layer, expected), (_, actual)) = pairs.find(|(expected, actual)| expected != actual)?;
            let [x, y] = self.erosion.shape.place(cell);
            Some(Mismatch { layer, position: Position { x, y }, expected, actual })
        })
    }
}
