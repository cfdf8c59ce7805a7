//! Lets the tests look into the landscape's atlas and its lists.

use isoterra_core::{Grid, Position};
use isoterra_gpu::GpuError;

use crate::{
    Renderer, Scene,
    lists::{Draw, Entry, LIST_IMPOSTORS, LIST_MESHES, span},
    offscreen::read_texels,
    tiles::{CELLS_PER_SIDE, FINEST, HEIGHTS_PER_SIDE, Tile, key::TileSource, slots::cell},
};

impl Renderer {
    /// The heights in the atlas of the finest tile at a position, with their grid, if it is there.
    #[doc(hidden)]
    pub async fn finest_tile(&self, scene: &Scene<'_>, at: Position) -> Result<Option<(Grid, Vec<i32>)>, GpuError> {
        let shift = FINEST + CELLS_PER_SIDE.ilog2();
        let tile = Tile { level: FINEST, column: at.x >> shift, row: at.y >> shift };
        let Some(atlas) = self.land.as_ref().map(|land| &land.atlas) else { return Ok(None) };
        let source = TileSource::new(scene.world, self.staging.maker(scene.backend, true));
        let Some(entry) = atlas.slots.get(source.key(tile)) else { return Ok(None) };
        let [x, y] = cell(entry.slot).map(|index| index * HEIGHTS_PER_SIDE);
        let from = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..atlas.heights.texture().as_image_copy()
        };
        let bytes = read_texels(&self.staging.context, from, [HEIGHTS_PER_SIDE; 2]).await?;
        Ok(Some((tile.apron_grid(), bytemuck::pod_collect_to_vec(&bytes))))
    }

    /// The entries of some lists, in the last landscape.
    #[doc(hidden)]
    pub async fn listed<const N: usize>(&self, wanted: [usize; N]) -> Result<[Vec<Entry>; N], GpuError> {
        let Some(lists) = self.land.as_ref().map(|land| &land.lists) else { return Ok([const { Vec::new() }; N]) };
        let draws: Vec<Draw> = self.staging.context.read(&lists.draws).await?;
        let entries: Vec<Entry> = self.staging.context.read(&lists.entries).await?;
        Ok(wanted.map(|list| entries[span(list).start as usize..][..draws[list][1] as usize].to_vec()))
    }

    /// The kind, the foot relative to the eye, and the size of each mesh and each impostor in the last landscape.
    #[doc(hidden)]
    pub async fn placed_objects(&self) -> Result<Vec<(u8, [f32; 3], f32)>, GpuError> {
        let object = |[x, y, z, size, form, ..]: Entry| {
            ((form >> 12) as u8 & 15, [x, y, z].map(f32::from_bits), f32::from_bits(size))
        };
        Ok(self.listed([LIST_MESHES, LIST_IMPOSTORS]).await?.into_iter().flatten().map(object).collect())
    }
}
