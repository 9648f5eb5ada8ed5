//! A level as a file for other tools.

use zaroff_core::Result;

use crate::Level;

impl Level {
    /// The level as a binary glTF file, which editors and engines import.
    ///
    /// The file is in metres with Y up, whatever the level's frame. Names, colours, cutouts, what
    /// each material stops, doors and hinges are kept, and [`Level::load`] reads them back. Height
    /// grids become triangles, and a map's roads and areas are not kept as features.
    ///
    /// ```no_run
    /// std::fs::write("town.glb", zaroff::BuiltIn::Town.generate(7).to_glb()?)?;
    /// # Ok::<(), zaroff::Error>(())
    /// ```
    pub fn to_glb(&self) -> Result<Vec<u8>> {
        zaroff_formats::export::glb(&self.data, self.frame)
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, Vec2};

    use crate::{Blocks, BuiltIn, Frame, Hinge, Level, LevelMesh, Up, Winding};

    fn saved_and_loaded(level: &Level) -> Level {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.glb");
        std::fs::write(&path, level.to_glb().unwrap()).unwrap();
        Level::load(path).unwrap()
    }

    #[test]
    fn a_built_in_level_comes_back_with_its_triangles_materials_and_doors() {
        let describe = |level: &Level| {
            let mut triangles: Vec<String> = level.triangles().map(|t| format!("{t:?}")).collect();
            triangles.sort();
            triangles.extend(level.data.doors.iter().map(|door| format!("{:.6?}", door.hinge)));
            triangles
        };
        let house = BuiltIn::House.generate(4);
        let back = saved_and_loaded(&house);
        assert_eq!(back.triangle_count(), house.triangle_count());
        describe(&back).iter().zip(&describe(&house)).for_each(|(a, b)| assert_eq!(a, b));
        assert_eq!(back.warnings(), [""; 0]);
    }

    #[test]
    fn a_far_left_handed_level_in_centimetres_becomes_metres_with_y_up() {
        let far = 4e8;
        let pane = [[far, 0.0, 0.0], [far + 100.5, 0.0, 0.0], [far, 0.0, 200.0]];
        let mesh = |name| LevelMesh::new(name, &pane, &[[0, 1, 2]]);
        let hinge = Hinge::new([far, 0.0, 0.0], [0.0, 0.0, 1.0], 90.0);
        let uvs = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
        let frame = Frame::default().with_up(Up::Z).with_scale(0.01).with_left_handed(true);
        let level = Level::builder(frame)
            .with_winding(Winding::Keep)
            .with_mesh(mesh("gate").with_cutout(&uvs, [2, 1], &[0, 255]).into_door(Some(hinge)))
            .with_mesh(mesh("door_sign").with_blocks(Blocks::WALKING));
        let back = saved_and_loaded(&level.build().unwrap());

        assert_eq!(back.doors().collect::<Vec<_>>(), ["gate"]);
        let [gate, sign] = back.triangles().collect::<Vec<_>>()[..] else { panic!("not two") };
        let expected = [[4e6, 0.0, 0.0], [4e6, 2.0, 0.0], [4e6 + 1.005, 0.0, 0.0]];
        for (found, expected) in gate.corners.into_iter().zip(expected) {
            assert!(DVec3::from(found).distance(expected.into()) < 1e-4, "{found:?}");
        }
        assert_eq!((gate.blocks, sign.blocks), (Blocks::ALL, Blocks::WALKING));
        let hinge = back.data.doors[0].hinge.unwrap();
        assert!(hinge.pivot.distance(DVec3::X * 4e6) < 1e-4, "{hinge:?}");
        assert_eq!(hinge.axis * hinge.degrees, DVec3::Y * -90.0);
        let holes = back.data.materials.iter().find_map(|m| m.cutout.as_ref()).unwrap();
        assert_eq!([0.25, 0.75].map(|u| holes.is_solid(Vec2::new(u, 0.5))), [false, true]);
    }
}
