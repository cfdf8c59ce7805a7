//! A fill in progress, which delivers a grid in bands of whole rows.

use std::fmt;

use isoterra_core::{
    Cpu, Grid, InputError, Layer, Raster, World,
    world::{grid::Bands, reference},
};

#[cfg(feature = "gpu")]
use crate::prepare::prepare_on_gpu;
#[cfg(feature = "gpu")]
use isoterra_gpu::{Gpu, GpuError, readback::Readback};

/// Why a fill gave nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FillError {
    /// The request cannot be met.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The GPU failed.
    #[cfg(feature = "gpu")]
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// The samples of a turned world that the CPU backend fills at once. It takes in 4097².
const MOST_IN_ONE_BAND: u32 = 5 << 22;

/// Bands that the CPU backend or the reference fills.
#[derive(Debug)]
pub struct CpuBands {
    /// `None` is the reference.
    cpu: Option<Cpu>,
    world: World,
    pub bands: Bands,
    /// The next band, which is filled while the caller deals with this one.
    ahead: Option<std::thread::JoinHandle<Raster>>,
}

impl CpuBands {
    pub fn new(cpu: Option<Cpu>, world: &World, grid: &Grid) -> Self {
        let bands = match &cpu {
            // A page's only thread must get back to drawing.
            _ if cfg!(target_arch = "wasm32") => grid.bands(1 << 17, u32::MAX),
            None => grid.bands(1 << 18, u32::MAX),
            // A turn takes the north to the south, so half of a whole grid is a copy, and none of a band is.
            Some(_) if world.params().fold().turns() && grid.sample_count() <= MOST_IN_ONE_BAND.into() => {
                grid.bands(MOST_IN_ONE_BAND, u32::MAX)
            }
            Some(cpu) => grid.bands(1 << 23, if cpu.threads() == 1 { 256 } else { 1024 * cpu.threads() as u32 }),
        };
        Self { cpu, world: world.clone(), bands, ahead: None }
    }

    /// Fills one band, on the spot.
    pub fn fill(&self, band: &mut Raster) {
        match &self.cpu {
            Some(cpu) => cpu.fill_into(&self.world, band),
            None => reference::fill(&self.world, band),
        }
    }

    /// Puts the next band in `band`. False after the last.
    fn next(&mut self, band: &mut Raster) -> bool {
        let mut spare = None;
        if let Some(ahead) = self.ahead.take() {
            let filled = ahead.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            spare = Some(std::mem::replace(band, filled));
        } else if let Some(grid) = self.bands.next() {
            band.reuse_for(&grid);
            self.fill(band);
        } else {
            return false;
        }
        if let Some(cpu) = self.cpu.clone().filter(Cpu::can_work_ahead)
            && let Some(grid) = self.bands.next()
        {
            let (world, mut next) = (self.world.clone(), spare.unwrap_or_else(|| Raster::new(&grid, band.layer())));
            self.ahead = Some(std::thread::spawn(move || {
                next.reuse_for(&grid);
                cpu.fill_into(&world, &mut next);
                next
            }));
        }
        true
    }
}

/// Bands that a GPU fills, with what the CPU needs to take over from it.
#[cfg(feature = "gpu")]
struct GpuBands {
    /// `None` until the world has been prepared, and its kernel checked.
    readback: Option<Readback>,
    gpu: Gpu,
    world: World,
    grid: Grid,
    layer: Layer,
    rows_delivered: u32,
}

#[cfg(feature = "gpu")]
impl GpuBands {
    /// Starts the fill, unless the CPU would finish it sooner.
    async fn start(&self) -> Result<Option<Readback>, GpuError> {
        let Self { gpu, world, grid, layer, .. } = self;
        if *layer != Layer::Fbm {
            prepare_on_gpu(gpu, world, async || ()).await?;
        }
        if let Some(contest) = &gpu.contest
            && !contest.favours(gpu, world, grid, *layer).await?
        {
            return Ok(None);
        }
        Ok(Some(gpu.filler(world, *layer).await?.read_back(grid, false)))
    }

    async fn next(&mut self, destination: &mut Destination<'_>) -> Result<Step, GpuError> {
        if self.readback.is_none() {
            self.readback = self.start().await?;
        }
        let Some(readback) = &mut self.readback else { return Ok(Step::Declined) };
        let Some(grid) = readback.next_grid()? else { return Ok(Step::Done(None)) };
        readback.read_into(destination.bytes_for(&grid)).await?;
        self.rows_delivered += grid.height();
        Ok(Step::Done(Some(grid)))
    }

    /// The rows that have not been delivered as the CPU's bands, if it may take over.
    fn rest_on_cpu(&self) -> Option<CpuBands> {
        let rest = self.grid.part(0..self.grid.width(), self.rows_delivered..self.grid.height());
        self.gpu.fallback.clone().map(|cpu| CpuBands::new(Some(cpu), &self.world, &rest))
    }
}

#[cfg(feature = "gpu")]
enum Step {
    /// The rows that were delivered, or `None` after the last.
    Done(Option<Grid>),
    /// The fill is for the CPU.
    Declined,
}

/// Where a band goes: to the start of some bytes if there are any, or else into `band`.
struct Destination<'a> {
    band: &'a mut Raster,
    bytes: Option<&'a mut [u8]>,
}

impl Destination<'_> {
    #[cfg(feature = "gpu")]
    fn bytes_for(&mut self, grid: &Grid) -> &mut [u8] {
        self.bytes.as_deref_mut().unwrap_or_else(|| {
            self.band.reuse_for(grid);
            self.band.bytes_mut()
        })
    }

    fn take_from(&mut self, bands: &mut CpuBands) -> Option<Grid> {
        if !bands.next(self.band) {
            return None;
        }
        if let Some(bytes) = &mut self.bytes {
            bytes[..self.band.bytes().len()].copy_from_slice(self.band.bytes());
        }
        Some(*self.band.grid())
    }
}

enum Producer {
    Cpu(Box<CpuBands>),
    #[cfg(feature = "gpu")]
    Gpu(Box<GpuBands>),
}

/// A fill in progress. See [`Backend::bands`](crate::Backend::bands).
pub struct Fill {
    producer: Producer,
    band: Raster,
}

impl Fill {
    fn new(producer: Producer, grid: &Grid, layer: Layer) -> Self {
        Self { producer, band: Raster::new(&grid.part(0..1, 0..1), layer) }
    }

    /// A fill on the CPU backend, or on the reference if there is none.
    pub(super) fn on_cpu(cpu: Option<Cpu>, world: &World, grid: &Grid, layer: Layer) -> Self {
        Self::new(Producer::Cpu(CpuBands::new(cpu, world, grid).into()), grid, layer)
    }

    #[cfg(feature = "gpu")]
    pub(super) fn on_gpu(gpu: &Gpu, world: &World, grid: &Grid, layer: Layer) -> Self {
        let fallback = gpu.fallback.clone();
        if fallback.is_some() && gpu.fault().is_some() {
            return Self::on_cpu(fallback, world, grid, layer);
        }
        let bands =
            GpuBands { readback: None, gpu: gpu.clone(), world: world.clone(), grid: *grid, layer, rows_delivered: 0 };
        Self::new(Producer::Gpu(Box::new(bands)), grid, layer)
    }

    /// The next rows to the south, or `None` after the last. After an error, every call is one.
    pub async fn next(&mut self) -> Result<Option<&Raster>, FillError> {
        Ok(self.deliver(None).await?.map(|_| &self.band))
    }

    /// Puts the next rows at the start of `bytes`, or else in the fill's own band, and says which they are.
    pub(super) async fn deliver(&mut self, bytes: Option<&mut [u8]>) -> Result<Option<Grid>, FillError> {
        let mut destination = Destination { band: &mut self.band, bytes };
        match &mut self.producer {
            Producer::Cpu(bands) => Ok(destination.take_from(bands)),
            #[cfg(feature = "gpu")]
            Producer::Gpu(bands) => {
                let reason = match bands.next(&mut destination).await {
                    Ok(Step::Done(grid)) => return Ok(grid),
                    Ok(Step::Declined) => None,
                    Err(error) => Some(error),
                };
                if let Some(error) = reason {
                    bands.gpu.fallback_for(error)?;
                }
                let mut rest = bands.rest_on_cpu().expect("only a GPU with a fallback declines or gets this far");
                let grid = destination.take_from(&mut rest);
                self.producer = Producer::Cpu(rest.into());
                Ok(grid)
            }
        }
    }

    /// The band that [`Fill::next`] last gave.
    #[doc(hidden)]
    pub fn band(&self) -> &Raster {
        &self.band
    }
}

impl fmt::Debug for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fill({:?})", self.band)
    }
}
