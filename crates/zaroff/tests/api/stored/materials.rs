//! The versions of the materials file.

use std::path::Path;

use zaroff::*;

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kept");

fn yard_with(materials: impl AsRef<Path>) -> Result<Level> {
    let options = LoadOptions::default().with_up(Up::Y).with_materials(materials.as_ref());
    Level::load_with(Path::new(KEPT).join("yard.obj"), &options)
}

#[test]
fn materials_of_version_1() -> Result<()> {
    let scene = Scene::new(&yard_with(Path::new(KEPT).join("materials-1.toml"))?)?;
    assert!(scene.is_clear([-2.0, 1.0, 0.0], [2.0, 1.0, 0.0])?);
    assert_eq!(scene.doors().map(|door| door.name).collect::<Vec<_>>(), ["wall"]);
    Ok(())
}

#[test]
fn a_newer_version_is_named_before_its_unknown_keys() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    for key in ["version", "Version", "VERSION"] {
        std::fs::write(&file, format!("smell = true\n{key} = 2"))?;
        let error = yard_with(&file).unwrap_err();
        assert!(error.message().contains("format version 2"), "{error}");
        assert_eq!(error.line(), Some(2));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn they_may_come_through_a_pipe() -> Result<()> {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    let (reader, mut writer) = std::io::pipe()?;
    writer.write_all(b"[[door]]\nmatch = 'wall'")?;
    drop(writer);
    let yard = yard_with(format!("/dev/fd/{}", reader.as_raw_fd()))?;
    assert_eq!(Scene::new(&yard)?.doors().count(), 1);
    Ok(())
}
