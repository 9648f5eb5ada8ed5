//! These need an adapter. Mesa's software Vulkan is enough.

use glam::{DVec3, Mat3, UVec3, Vec3};
use wgpu::util::DeviceExt;
use zaroff_core::math::{rotation, unit_circle};
use zaroff_core::{Blocks, Channel, Frame, Key, Serial, Up};
use zaroff_scene::collider::cuboid;
use zaroff_scene::level::{Level, Material, Object};
use zaroff_scene::{Model, Placement, Scene};

use super::device::Device;
use super::row;
use crate::fog::{Fog, Knowledge, Method, SHADER, Settings, TEXTURE_WIDTH, Texture, Unit};

/// Boxes in metres with Y up, turned off the axes, as a level in centimetres with Z up.
fn model(boxes: &[[[f64; 3]; 2]]) -> Model {
    let part = |&[low, high]: &[[f64; 3]; 2]| {
        let mut part = cuboid(low.into(), high.into());
        for vertex in &mut part.vertices {
            let at = turn().as_dmat3() * *vertex * 100.0;
            *vertex = DVec3::new(at.x, -at.z, at.y);
        }
        part
    };
    let (objects, materials) = (vec![Object::default()], vec![Material::new("stone", Blocks::ALL)]);
    let level =
        Level { objects, materials, parts: boxes.iter().map(part).collect(), ..Level::default() };
    Model::new(&level, Frame::default().with_up(Up::Z).with_scale(0.01).with_origin([0.0; 3]))
        .unwrap()
}

fn turn() -> Mat3 {
    rotation(Vec3::Y, 0.4)
}

/// A yard with a thin wall across it, half a roof and some pillars.
fn yard() -> Scene {
    let mut boxes = vec![
        [[-15.0, -0.1, -15.0], [15.0, 0.0, 15.0]],
        // At this height little of the wall is in the cells of the floor.
        [[-1.0, 0.0, 0.0], [1.0, 0.22, 15.0]],
        [[0.0, 0.0, -15.0], [0.1, 3.0, 15.0]],
        [[-15.0, 3.0, -15.0], [15.0, 3.1, 0.0]],
    ];
    boxes.extend(
        (-3..3)
            .map(|n| f64::from(n) * 4.0)
            .map(|at| [[at + 1.0, 0.0, at], [at + 2.0, 2.0, at + 1.0]]),
    );
    Scene::new(model(&boxes))
}

fn unit(number: u8) -> Unit {
    let (step, way) = (f32::from(number), unit_circle(f32::from(number) * 2.4));
    Unit {
        team: number % 2,
        feet: turn() * Vec3::new(-12.3 + 1.3 * step, 0.0, 9.0 * way.y),
        up: Vec3::Y,
        facing: (!number.is_multiple_of(5)).then_some(Vec3::new(way.x, 0.0, way.y)),
        eye_height: 1.7,
        range: 6.0 + step,
        fov: [1.0, 1.6, 3.0][usize::from(number % 3)],
        tilt: 0.2,
        radius: 0.0,
        is_building: false,
        tag: 0,
        instance: None,
    }
}

fn fog(scene: &Scene, method: Method, units: u8) -> (Fog, Vec<Key>) {
    let settings = Settings { method, step: 0.0, fade: 0.0, grey: 0.5, budget: u64::MAX };
    let mut fog = Fog::new(scene, settings).unwrap();
    let keys = (0..units).map(|number| fog.add(unit(number)).unwrap()).collect();
    (fog, keys)
}

fn voxels(scene: &Scene, on_gpu: bool) -> Method {
    let counts = UVec3::new(40, 9, 33);
    Method::Voxels { bounds: scene.bounds(), counts, viewport: [20, 12], on_gpu }
}

#[test]
fn the_gpu_lights_the_voxels_that_the_cpu_does() {
    let mut scene = yard();
    let mut fogs = [false, true].map(|on_gpu| fog(&scene, voxels(&scene, on_gpu), 20));
    for stage in ["at first", "with a screen added", "with units gone"] {
        if stage == "with a screen added" {
            scene
                .add(&model(&[[[-15.0, 0.0, 2.0], [15.0, 3.0, 2.2]]]), Placement::IDENTITY)
                .unwrap();
        }
        for (fog, keys) in &mut fogs {
            if stage == "with units gone" {
                keys[..6].iter().for_each(|&key| fog.remove(key).unwrap());
            }
            fog.update(&scene, 1.0, &Serial, drop).unwrap();
        }
        for team in 0..2 {
            let maps = |texel| [0, 1].map(|side| fogs[side].0.knowledge(team, Some(texel)));
            let lit =
                (0..40 * 9 * 33).filter(|&texel| maps(texel)[0] == Knowledge::Visible).count();
            let unlike = (0..40 * 9 * 33).map(maps).filter(|[cpu, gpu]| cpu != gpu).count();
            assert!(lit > 200 && unlike * 200 <= lit, "{stage}: {unlike} of {lit} differ");
        }
    }
}

/// The shader's answers for places and normals in the level's own coordinates.
fn sampled(texture: &Texture, probes: &[[Vec3; 2]]) -> Vec<f32> {
    const CALLER: &str = "
        @group(0) @binding(0) var fog_levels: texture_2d<f32>;
        @group(0) @binding(1) var<storage, read> fog_layout: array<u32>;
        @group(0) @binding(2) var<storage, read_write> probes: array<vec4<f32>>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3<u32>) {
            probes[2u * id.x].w = fog_level(probes[2u * id.x].xyz, probes[2u * id.x + 1u].xyz);
        }";
    let (gpu, levels) = (Device::open().unwrap(), &texture.levels.values);
    let [width, height] = [TEXTURE_WIDTH, levels.len() / TEXTURE_WIDTH].map(|side| side as u32);
    let shape = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let words = gpu.checked(|| {
        let image =
            gpu.device.create_texture_with_data(&gpu.queue, &shape, Default::default(), levels);
        let (image, layout) =
            (image.create_view(&Default::default()), gpu.storage(&texture.layout.words.values)?);
        let rows = gpu.storage(&probes.iter().flatten().map(|&v| row(v, 0)).collect::<Vec<_>>())?;
        let resources = [
            wgpu::BindingResource::TextureView(&image),
            layout.as_entire_binding(),
            rows.as_entire_binding(),
        ];
        gpu.dispatch(
            &gpu.pipeline(&format!("{CALLER}{SHADER}")),
            &resources,
            [probes.len() as u32, 1, 1],
        );
        gpu.read(&rows)
    });
    words.unwrap().chunks(8).map(|probe| f32::from_bits(probe[3])).collect()
}

#[test]
fn the_sampling_shader_reads_what_the_cpu_reads() {
    let scene = yard();
    let mapping = scene.level().mapping();
    // Where rays land that start on both sides of the wall. All the units are on its -x side.
    let probe = |number: u16| {
        let (around, step) =
            (unit_circle(f32::from(number) * 2.4), f32::from(number % 100) / 100.0);
        let from =
            turn() * Vec3::new([-5.0, -0.4, 0.4][usize::from(number % 3)], 1.0, 20.0 * step - 10.0);
        let way = Vec3::new(around.x, f32::from(number % 17) / 4.0 - 3.0, around.y);
        let hit = scene.first_hit(from, from + way * 30.0, Channel::Sight)?;
        Some((
            [hit.point, hit.triangle.normal()],
            number % 3 == 2 && (turn().transpose() * hit.point).x > 0.09,
        ))
    };
    let (probes, is_beyond): (Vec<_>, Vec<_>) = (0..6000).filter_map(probe).unzip();
    let outer = |&[place, normal]: &[Vec3; 2]| {
        [mapping.place_out(place), mapping.direction_out(normal)].map(|v| DVec3::from(v).as_vec3())
    };
    for method in [Method::Surface { cell: 0.5 }, voxels(&scene, false)] {
        let ((mut fog, keys), mut texture) = (fog(&scene, method, 9), Texture::default());
        for key in [keys[8], keys[0]] {
            fog.update(&scene, 1.0, &Serial, drop).unwrap();
            texture.refresh(&fog, 0, mapping);
            fog.remove(key).unwrap();
        }
        texture.refresh(&fog, 0, mapping);
        let levels = sampled(&texture, &probes.iter().map(outer).collect::<Vec<_>>());
        let expected =
            probes.iter().map(|&[at, normal]| fog.level(fog.at(&scene, 0, at, Some(normal))));
        let unlike = expected.zip(&levels).filter(|(cpu, gpu)| (cpu - *gpu).abs() > 0.01).count();
        let lit = levels.iter().filter(|&&level| level > 0.0).count();
        assert!(lit > 300 && unlike * 100 <= lit, "{method:?}: {unlike} of {lit} differ");
        let leaks =
            levels.iter().zip(&is_beyond).filter(|&(&level, &is)| is && level > 0.0).count();
        assert_eq!(
            leaks == 0,
            matches!(method, Method::Surface { .. }),
            "{method:?}: {leaks} leaks"
        );
    }
}
