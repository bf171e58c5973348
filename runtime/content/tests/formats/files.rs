//! Writing files whole, and taking turns at them.

use std::path::Path;

use content::{FileLock, write_file};

fn names_in(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(Result::unwrap);
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_write_removes_what_killed_writes_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in [
        ".nightfalls-killed.tmp",
        ".nightfalls-active.tmp",
        ".room.ron.backup",
    ] {
        std::fs::write(path(name), "half").unwrap();
    }
    let writer = std::fs::File::open(path(".nightfalls-active.tmp")).unwrap();
    writer.lock().unwrap();
    write_file(&path("room.ron"), b"whole").unwrap();
    assert_eq!(
        names_in(folder.path()),
        [".nightfalls-active.tmp", ".room.ron.backup", "room.ron"]
    );
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_a_secret_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
    std::fs::write(&file, "").unwrap();
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o646)).unwrap();
    write_file(&file, b"shared").unwrap();
    assert_eq!(mode(), 0o646);
    content::write_private_file(&file, b"secret").unwrap();
    assert_eq!(mode(), 0o600);
}

#[test]
fn holders_of_a_files_lock_take_turns_and_leave_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("count");
    std::fs::write(&file, "0").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..25 {
                    let _turn = FileLock::on(&file).unwrap();
                    let count: u32 = std::fs::read_to_string(&file).unwrap().parse().unwrap();
                    write_file(&file, (count + 1).to_string().as_bytes()).unwrap();
                }
            });
        }
    });
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "100");
    assert_eq!(names_in(folder.path()), ["count"]);
}
