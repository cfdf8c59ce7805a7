//! Hears of a device's errors.
//!
//! wgpu's WebGPU backend panics on a `GPUInternalError`, which is how a browser says that its driver has
//! rejected a shader. So in a browser the errors are taken from the device itself.

use crate::GpuError;

#[cfg(target_arch = "wasm32")]
mod browser {
    use js_sys::{
        Array, Function, Promise, Reflect,
        futures::JsFuture,
        wasm_bindgen::{JsCast, JsValue, closure::Closure},
    };

    use crate::GpuError;

    fn get(object: &JsValue, key: &str) -> JsValue {
        Reflect::get(object, &key.into()).unwrap_or_default()
    }

    fn call(device: &JsValue, method: &str, arguments: &Array) -> JsValue {
        get(device, method).unchecked_into::<Function>().apply(device, arguments).unwrap_or_default()
    }

    fn describe(error: &JsValue) -> GpuError {
        let message = get(error, "message").as_string().unwrap_or_default();
        match get(&get(error, "constructor"), "name").as_string().as_deref() {
            Some("GPUOutOfMemoryError") => GpuError::OutOfMemory,
            Some("GPUInternalError") => GpuError::refused("WebGPU".into(), &message),
            _ => GpuError::rejected(&message),
        }
    }

    pub async fn first_error<T>(device: &JsValue, make: impl FnOnce() -> T) -> (T, Option<GpuError>) {
        for filter in ["internal", "validation"] {
            call(device, "pushErrorScope", &Array::of1(&filter.into()));
        }
        let made = make();
        let scopes = [(); 2].map(|()| JsFuture::from(Promise::resolve(&call(device, "popErrorScope", &Array::new()))));
        for scope in scopes {
            if let Some(error) = scope.await.ok().filter(JsValue::is_object) {
                return (made, Some(describe(&error)));
            }
        }
        (made, None)
    }

    pub fn on_error(device: &JsValue, handle: impl Fn(GpuError) + 'static) {
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event| handle(describe(&get(&event, "error"))));
        _ = Reflect::set(device, &"onuncapturederror".into(), &listener.into_js_value());
    }
}

/// Makes shaders or pipelines, and gives the first error that this causes.
pub(crate) async fn first_error<T>(device: &wgpu::Device, make: impl FnOnce() -> T) -> (T, Option<GpuError>) {
    #[cfg(target_arch = "wasm32")]
    if let Some(device) = device.as_webgpu() {
        return browser::first_error(device, make).await;
    }
    let (made, validation, internal) = {
        let filters = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation];
        let [internal, validation] = filters.map(|filter| device.push_error_scope(filter));
        (make(), validation.pop(), internal.pop())
    };
    (made, validation.await.or(internal.await).as_ref().map(GpuError::from_wgpu))
}

/// Hands every error that no scope catches to `handle`, where wgpu's default is to panic.
pub(crate) fn on_error(device: &wgpu::Device, handle: impl Fn(GpuError) + Send + Sync + 'static) {
    #[cfg(target_arch = "wasm32")]
    if let Some(device) = device.as_webgpu() {
        return browser::on_error(device, handle);
    }
    device.on_uncaptured_error(std::sync::Arc::new(move |error| handle(GpuError::from_wgpu(&error))));
}
