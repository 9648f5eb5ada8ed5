//! `--png`, on the commands whose own tests do not draw.

use std::collections::BTreeSet;

use crate::Folder;
use crate::run::YARD;

#[test]
fn each_question_draws_a_picture_of_its_own() {
    let pairs = "from_x,from_y,from_z,to_x,to_y,to_z\n-3,0,0,3,0,0\n";
    let folder = Folder::with(&[
        ("yard.obj", YARD),
        ("pairs.csv", pairs),
        ("units.csv", "x,y,z\n-3,1.7,0\n"),
    ]);
    let mut pictures = BTreeSet::new();
    for question in [
        "inspect",
        "run --seconds 5",
        "crowd --pairs pairs.csv",
        "cover --from -5,1.7,0 --to 2,0,5",
        "cover --from -5,1.7,0 --to 2,0,5 --method shadow",
        "survey --spacing 1",
        "survey --spacing 1 --show cover",
        "fog --units units.csv",
        "fog --units units.csv --look black",
    ] {
        folder.ask(&format!("{question} yard.obj --up y --png out.png --png-size 320"));
        let bytes = std::fs::read(folder.0.path().join("out.png")).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        assert!(pictures.insert(pixels), "{question} draws what another did");
    }
}

#[test]
fn the_view_from_an_eye_has_the_size_that_was_asked_for() {
    let folder = Folder::with(&[("yard.obj", YARD)]);
    let line = "see yard.obj --up y --from -3,1.7,0 --to 3,0,5 --png out.png";
    let [small, large] = [600, 700].map(|side| {
        folder.ask(&format!("{line} --png-size {side}"));
        let bytes = std::fs::read(folder.0.path().join("out.png")).unwrap();
        png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap().info().width
    });
    assert_eq!(large - small, 100);
    assert_eq!(folder.run(&format!("{line} --view top")).status, 2);
}
