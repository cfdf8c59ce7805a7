//! The buffers that a device keeps from one fill to the next, since making one costs more than copying it.

use std::sync::{Mutex, PoisonError};

use wgpu::BufferUsages as Usage;

use crate::setup::buffer;

/// Enough to read back one fill.
const MOST_SPARES: usize = crate::readback::IN_FLIGHT;

/// A buffer that is replaced when it is too small.
#[derive(Debug, Default)]
struct Growing(Mutex<Option<wgpu::Buffer>>);

impl Growing {
    fn of_at_least(&self, bytes: u64, make: impl FnOnce() -> wgpu::Buffer) -> wgpu::Buffer {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        held.take_if(|buffer| buffer.size() < bytes);
        held.get_or_insert_with(make).clone()
    }
}

/// All fills share the samples and the output: a band writes and reads them within one encoder, and the queue runs
/// encoders one after another.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    samples: Growing,
    output: Growing,
    spare_readbacks: Mutex<Vec<wgpu::Buffer>>,
}

impl Scratch {
    pub fn samples(&self, device: &wgpu::Device, bytes: u64) -> wgpu::Buffer {
        self.samples.of_at_least(bytes, || buffer(device, "samples", bytes, Usage::STORAGE))
    }

    pub fn output(&self, device: &wgpu::Device, bytes: u64) -> wgpu::Buffer {
        let usage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        self.output.of_at_least(bytes, || buffer(device, "output", bytes, usage))
    }

    pub fn take_readback(&self, device: &wgpu::Device, bytes: u64) -> wgpu::Buffer {
        let spare = self.spare_readbacks.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let spare = spare.filter(|spare| spare.size() >= bytes);
        spare.unwrap_or_else(|| buffer(device, "readback", bytes, Usage::MAP_READ | Usage::COPY_DST))
    }

    pub fn return_readback(&self, unmapped: wgpu::Buffer) {
        let mut spares = self.spare_readbacks.lock().unwrap_or_else(PoisonError::into_inner);
        if spares.len() < MOST_SPARES {
            spares.push(unmapped);
        }
    }
}
