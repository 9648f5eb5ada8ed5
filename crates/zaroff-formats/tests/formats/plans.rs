use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zaroff_formats::Options;

use crate::{Folder, PLAIN, png, read, refused, triangles, volume};

pub const PGM: &str = "P2\n# a map\n3 2 255\n0 230 255\n229 255 255\n";

/// Plans of 24 by 16 pixels whose left third is wall, which `samples/make.py` wrote.
pub const SAMPLES: [(&str, &[u8]); 5] = [
    ("plan.jpg", include_bytes!("samples/plan.jpg")),
    ("progressive.jpg", include_bytes!("samples/progressive.jpg")),
    ("plan.gif", include_bytes!("samples/plan.gif")),
    ("lossless.webp", include_bytes!("samples/lossless.webp")),
    ("lossy.webp", include_bytes!("samples/lossy.webp")),
];

/// One bit a pixel, with the bottom row first and each row padded to four bytes.
pub fn bmp(bottom_row: u8) -> Vec<u8> {
    let header = [70, 0, 62, 40, 3, 2, 0x1_0001, 0, 0, 0, 0, 0, 0, 0, 0xff_ffff];
    let pixels = [bottom_row, 0, 0, 0, 0b0110_0000, 0, 0, 0];
    [&b"BM"[..], header.map(u32::to_le_bytes).as_flattened(), &pixels].concat()
}

pub fn plan_png() -> Vec<u8> {
    let pixels = [0, 255, 230, 255, 0, 0, 229, 255, 255, 255, 255, 255];
    png([3, 2], png::ColorType::GrayscaleAlpha, png::BitDepth::Eight, &pixels)
}

#[test]
fn floor_and_walls_are_exactly_their_pixels() {
    for seed in 0..20 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let pixels: Vec<u8> = (0..13 * 9).map(|_| 255 * u8::from(rng.random_bool(0.6))).collect();
        let file = png([13, 9], png::ColorType::Grayscale, png::BitDepth::Eight, &pixels);
        let half_metres = Options { scale: Some(0.5), ..PLAIN };
        let level =
            zaroff_formats::read(&Folder::new().write("a.png", file), &half_metres).unwrap().level;
        let light = || (0..).zip(&pixels).filter(|pixel| *pixel.1 == 255).map(|pixel| pixel.0);
        let walls = level.parts[1..].iter().flat_map(|part| part.corners());
        assert!(
            (volume(walls) - 5.0 * (pixels.len() - light().count()) as f64).abs() < 1e-9,
            "seed {seed}"
        );
        // The floor's area, weighted by place, is the sum of the light pixels' middles.
        let moment =
            level.parts[0].corners().map(|[a, b, c]| (a + b + c) * (b - a).cross(c - a).y / 6.0);
        let middles =
            light().map(|at| DVec3::new(f64::from(at % 13) + 0.5, 0.0, f64::from(at / 13) + 0.5));
        assert!(moment.sum::<DVec3>().abs_diff_eq(middles.sum(), 1e-9), "seed {seed}");
    }
}

#[test]
fn a_plan_is_few_triangles_in_any_kind_of_image() {
    let expected = triangles(&read("a.png", plan_png()));
    assert_eq!(expected.len(), 2 + 8 + 2);
    for (name, bytes) in [("a.pgm", PGM.as_bytes()), ("a.pbm", b"P4 3 2\n\x80\x80")] {
        assert_eq!(triangles(&read(name, bytes)), expected, "{name}");
    }
    let one_corner = read("a.pbm", "P1 3 2 100 000");
    assert_eq!(triangles(&read("a.bmp", bmp(0b1110_0000))), triangles(&one_corner));
    refused("a.pgm", "P2 1 1 255 128", "no floor");
    refused("a.pgm", "P5 99999 99999 255 ", "16385");
}

#[test]
fn a_plan_from_another_encoder_has_its_wall() {
    for (name, bytes) in SAMPLES {
        let parts = read(name, bytes).level.parts;
        let walls = volume(parts[1..].iter().flat_map(|part| part.corners()));
        assert!((walls - 8.0 * 16.0 * 2.5).abs() < 1e-9, "{name}: {walls}");
    }
}
