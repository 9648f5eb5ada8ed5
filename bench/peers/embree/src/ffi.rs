//! Declarations that match Embree 4's C headers.

use std::ffi::{c_char, c_void};

pub type Handle = *mut c_void;

pub const TRIANGLES: u32 = 0;
pub const INDEX_BUFFER: u32 = 0;
pub const VERTEX_BUFFER: u32 = 1;
pub const UINT3: u32 = 0x5003;
pub const FLOAT3: u32 = 0x9003;
pub const ROBUST: u32 = 1 << 2;
pub const HIGH_QUALITY: u32 = 2;
pub const COHERENT: u32 = 1 << 16;
pub const TRIANGLES_ONLY: u32 = 1 << 1;

/// `RTC_DEVICE_PROPERTY_NATIVE_RAY16_SUPPORTED`.
pub const HAS_SIXTEEN_LANES: u32 = 34;

/// `RTCRay` for one lane, `RTCRay8` for eight, `RTCRay16` for sixteen.
#[repr(C, align(64))]
pub struct Rays<const N: usize> {
    pub origin: [[f32; N]; 3],
    pub near: [f32; N],
    pub direction: [[f32; N]; 3],
    pub time: [f32; N],
    pub far: [f32; N],
    pub mask: [u32; N],
    pub id: [u32; N],
    pub flags: [u32; N],
}

/// `RTCRayHit8` and `RTCRayHit16`.
#[repr(C, align(64))]
pub struct RayHits<const N: usize> {
    pub rays: Rays<N>,
    pub normal: [[f32; N]; 3],
    pub uv: [[f32; N]; 2],
    pub primitive: [u32; N],
    pub geometry: [u32; N],
    pub instance: [[u32; N]; 2],
}

/// `RTCOccludedArguments`, and `RTCIntersectArguments`, which has the same shape.
#[repr(C)]
pub struct Arguments {
    pub flags: u32,
    pub features: u32,
    pub callbacks: [usize; 3],
    pub min_width: f32,
}

#[repr(C, align(64))]
pub struct Valid(pub [i32; 16]);

// SAFETY: these match the declarations in Embree's `rtcore.h`.
unsafe extern "C" {
    pub fn rtcNewDevice(config: *const c_char) -> Handle;
    pub fn rtcReleaseDevice(device: Handle);
    pub fn rtcGetDeviceError(device: Handle) -> u32;
    pub fn rtcGetDeviceProperty(device: Handle, property: u32) -> isize;
    pub fn rtcNewScene(device: Handle) -> Handle;
    pub fn rtcSetSceneFlags(scene: Handle, flags: u32);
    pub fn rtcSetSceneBuildQuality(scene: Handle, quality: u32);
    pub fn rtcCommitScene(scene: Handle);
    pub fn rtcReleaseScene(scene: Handle);
    pub fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    pub fn rtcSetNewGeometryBuffer(
        geometry: Handle,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> *mut c_void;
    pub fn rtcCommitGeometry(geometry: Handle);
    pub fn rtcAttachGeometry(scene: Handle, geometry: Handle) -> u32;
    pub fn rtcReleaseGeometry(geometry: Handle);
    pub fn rtcOccluded1(scene: Handle, ray: &mut Rays<1>, arguments: &Arguments);
    pub fn rtcOccluded8(valid: &Valid, scene: Handle, rays: *mut c_void, arguments: &Arguments);
    pub fn rtcOccluded16(valid: &Valid, scene: Handle, rays: *mut c_void, arguments: &Arguments);
    pub fn rtcIntersect8(valid: &Valid, scene: Handle, rays: *mut c_void, arguments: &Arguments);
    pub fn rtcIntersect16(valid: &Valid, scene: Handle, rays: *mut c_void, arguments: &Arguments);
}
