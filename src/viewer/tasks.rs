//! Runs work that is too long for a frame, in slices between frames.
//!
//! Tasks run on the event loop's own thread, on the desktop as in a browser, so only that thread
//! ever uses the GPU. A second one would make a surface fail to configure, and can time out waiting
//! for OpenGL's context. Work that needs no GPU leaves the thread through [`in_background`].

pub(crate) use platform::{Tasks, in_background, yield_to_frame};

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use std::{
        pin::Pin,
        sync::{Arc, Mutex},
        task::{Context, Poll, Wake, Waker},
    };

    use winit::event_loop::EventLoopProxy;

    /// Sends an event that makes the loop turn, and so poll its tasks.
    struct Alarm<E: 'static>(Mutex<EventLoopProxy<E>>, fn() -> E);

    impl<E: Send> Wake for Alarm<E> {
        fn wake(self: Arc<Self>) {
            if let Ok(proxy) = self.0.lock() {
                _ = proxy.send_event(self.1());
            }
        }
    }

    /// Each task ends in an event for the loop.
    pub struct Tasks<E: 'static> {
        running: Vec<Pin<Box<dyn Future<Output = E>>>>,
        /// The events of those that have ended. They wait here, since the loop delivers none once it is ending.
        ready: Vec<E>,
        waker: Waker,
    }

    impl<E: Send> Tasks<E> {
        /// `wake` makes the event on which the loop is to call [`Tasks::take_ready`].
        pub fn new(proxy: EventLoopProxy<E>, wake: fn() -> E) -> Self {
            Self { running: Vec::new(), ready: Vec::new(), waker: Arc::new(Alarm(proxy.into(), wake)).into() }
        }

        pub fn spawn(&mut self, task: impl Future<Output = E> + 'static) {
            self.running.push(Box::pin(task));
            self.waker.wake_by_ref();
        }

        /// Runs one slice of each task.
        pub fn poll(&mut self) {
            self.running.retain_mut(|task| match task.as_mut().poll(&mut Context::from_waker(&self.waker)) {
                Poll::Pending => true,
                Poll::Ready(event) => {
                    self.ready.push(event);
                    self.waker.wake_by_ref();
                    false
                }
            });
        }

        pub fn take_ready(&mut self) -> Vec<E> {
            std::mem::take(&mut self.ready)
        }
    }

    /// Ends a slice, so that the window can draw and take input.
    pub async fn yield_to_frame() {
        let mut has_waited = false;
        let once = std::future::poll_fn(|context| {
            if std::mem::replace(&mut has_waited, true) {
                return Poll::Ready(());
            }
            context.waker().wake_by_ref();
            Poll::Pending
        });
        once.await;
    }

    /// Runs work that needs no GPU on a thread of its own.
    pub async fn in_background<T: Send + 'static>(work: impl AsyncFnOnce() -> T + Send + 'static) -> T {
        let (sender, result) = futures_channel::oneshot::channel();
        std::thread::spawn(move || _ = sender.send(pollster::block_on(work())));
        result.await.expect("the background thread did not panic")
    }
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use winit::event_loop::EventLoopProxy;

    /// Each task ends in an event for the loop. The browser polls them.
    pub struct Tasks<E: 'static>(pub EventLoopProxy<E>);

    impl<E> Tasks<E> {
        pub fn spawn(&mut self, task: impl Future<Output = E> + 'static) {
            let proxy = self.0.clone();
            wasm_bindgen_futures::spawn_local(async move { _ = proxy.send_event(task.await) });
        }
    }

    /// Ends a slice, so that the page can draw and take input.
    pub async fn yield_to_frame() {
        let timer = js_sys::Promise::new(&mut |resolve, _| {
            _ = web_sys::window().map(|window| window.set_timeout_with_callback(&resolve))
        });
        _ = wasm_bindgen_futures::JsFuture::from(timer).await;
    }

    /// A page has one thread, so the work runs on it.
    pub async fn in_background<T>(work: impl AsyncFnOnce() -> T) -> T {
        work().await
    }
}
