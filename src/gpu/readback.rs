//! Waits for a buffer to come back from the GPU, on the desktop and on the web.

use futures_channel::oneshot;

use super::GpuError;

/// A submitted job whose `MAP_READ` buffer has been asked for.
pub(crate) struct Readback {
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    mapped: oneshot::Receiver<bool>,
}

impl Readback {
    /// Submits commands that end by copying into `buffer`.
    pub fn submit(queue: &wgpu::Queue, encoder: wgpu::CommandEncoder, buffer: wgpu::Buffer) -> Self {
        let submission = queue.submit([encoder.finish()]);
        let (sender, mapped) = oneshot::channel();
        // The receiver is gone if the fill was cancelled.
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result.is_ok()));
        Self { buffer, submission, mapped }
    }

    /// Hands the bytes to `read`, and returns the buffer for use again. It blocks on the desktop.
    pub async fn read<T>(
        self,
        device: &wgpu::Device,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<(T, wgpu::Buffer), GpuError> {
        let wait = wgpu::PollType::Wait { submission_index: Some(self.submission), timeout: None };
        if device.poll(wait).is_err() || self.mapped.await != Ok(true) {
            return Err(GpuError::Unfinished);
        }
        let result = read(&self.buffer.get_mapped_range(..).map_err(|_| GpuError::Unfinished)?);
        self.buffer.unmap();
        Ok((result, self.buffer))
    }
}
