//! Whether an Android device has anything for NNAPI to run on.
//!
//! Where it has not, NNAPI silently uses its reference code for the CPU, which is very slow.

#![allow(unsafe_code)]

use std::{ffi::c_void, ptr};

/// `ANEURALNETWORKS_DEVICE_OTHER`, `_GPU` and `_ACCELERATOR`.
const ACCELERATORS: [i32; 3] = [1, 3, 4];

/// Why NNAPI would be of no use here, if so.
pub fn obstacle() -> Option<&'static str> {
    judge(device_types().as_deref())
}

fn judge(device_types: Option<&[i32]>) -> Option<&'static str> {
    match device_types {
        None => Some("NNAPI needs Android 10 or newer"),
        Some(types) if types.iter().any(|kind| ACCELERATORS.contains(kind)) => None,
        Some(_) => Some("this device has no accelerator for NNAPI"),
    }
}

/// `None` before Android 10, which added these functions.
fn device_types() -> Option<Vec<i32>> {
    type GetCount = unsafe extern "C" fn(*mut u32) -> i32;
    type GetDevice = unsafe extern "C" fn(u32, *mut *mut c_void) -> i32;
    type GetType = unsafe extern "C" fn(*const c_void, *mut i32) -> i32;
    // SAFETY: the library is the system's, and the functions have these types in `NeuralNetworks.h`.
    unsafe {
        // Its drivers start threads, so it is never unloaded.
        let library = std::mem::ManuallyDrop::new(libloading::Library::new("libneuralnetworks.so").ok()?);
        let get_count = library.get::<GetCount>("ANeuralNetworks_getDeviceCount").ok()?;
        let get_device = library.get::<GetDevice>("ANeuralNetworks_getDevice").ok()?;
        let get_type = library.get::<GetType>("ANeuralNetworksDevice_getType").ok()?;
        let (mut count, mut types) = (0, Vec::new());
        get_count(&mut count);
        for index in 0..count {
            let (mut device, mut kind) = (ptr::null_mut(), 0);
            if get_device(index, &mut device) == 0 && get_type(device, &mut kind) == 0 {
                types.push(kind);
            }
        }
        Some(types)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_android_and_a_lone_cpu_are_obstacles() {
        let (cpu, gpu) = (2, 3);
        assert_eq!(judge(None), Some("NNAPI needs Android 10 or newer"));
        assert_eq!(judge(Some(&[cpu])), Some("this device has no accelerator for NNAPI"));
        assert_eq!(judge(Some(&[cpu, gpu])), None);
    }
}
